"""What every reader of bans gives, and the steps that they share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Ban:
    name: str
    ecosystem: str
    linter: str
    message: str  # empty where it has none
    instead: str = ""  # the replacement, where the linter has a field for it


def line_of(ban: Ban, text: str) -> tuple[int, str]:
    """The number and text of the first line that names the package, from where the linter's bans begin."""
    section = re.search(r"banned-api|no-restricted-(?:imp|mod)|\[bans|depguard:|banneddep", text, re.IGNORECASE)
    name = re.compile(rf"^[ \t]*+(?!#|//).*?(?<![\w./-]){re.escape(ban.name)}(?![\w-]).*", re.MULTILINE)
    section_start = text.rfind("\n", 0, section.start()) + 1 if section else 0
    found = name.search(text, section_start) or name.search(text)
    if not found:
        return 1, ban.name
    return text.count("\n", 0, found.start()) + 1, found[0].strip()


def values_under(key: str, document: object) -> Iterator[object]:
    """The value of every key of this name, however deep. Linters move their settings from version to version."""
    if isinstance(document, dict):
        for name, value in document.items():
            if str(name).lower() == key:
                yield value
            else:
                yield from values_under(key, value)
    for item in items(document):
        yield from values_under(key, item)


def items(value: object) -> list[object]:
    return value if isinstance(value, list) else []
