"""The words and options of a file that precedent wrote, for as long as they stand as it wrote them.

The general reader changes from one version to the next, and may then see a label or a mark in a stored name.
"""

import re
from typing import Any

from precedent_cli.adr.formats.document import plain
from precedent_cli.core.text import line

_LIST = re.compile(r"\n## Considered Options\n\n((?:\* .+\n)+)")
_STATEMENT = re.compile(r"\n## Decision Outcome\n\n(?!Chosen option)(.+)\n(?=\nChosen option|\n## |\s*\Z)")
_RATIONALE = re.compile(r"\n## Rationale\n\n(.+)\n(?=\n## |\s*\Z)")
_REASON = re.compile(r"\n### (.+)\n\n\* Bad, because (.+)(?=\n\n#|\s*\Z)")
_MARKS = {" (viable)": "considered", " (rejected)": "rejected"}
_EXPLAINED = re.compile(r" [–—-]{1,2} |—|: |\. |, (?:which|because)| because | \(|^\W")


def restored(text: str, noted: dict[str, Any]) -> dict[str, Any]:
    """Each field that nobody has edited: the note's exact value where the text shows it, and else the text's."""
    options, rationale = _options_and_reason(text)
    fields: dict[str, Any] = {}
    texts = {"statement": _STATEMENT.findall(text), "rationale": [rationale, *_RATIONALE.findall(text)]}
    for name, found in texts.items():
        written = next(filter(None, found), "")
        if written and (name not in noted or _shows(written, noted[name])):
            fields[name] = noted.get(name, plain(written))
    if options and all(_is_unedited(names, noted.get(field)) for field, names in options.items()):
        fields |= {field: noted.get(field, list(map(plain, names))) for field, names in options.items()}
        reasons = _REASON.findall(text)
        explained = [each for each in noted.get("alternatives", []) if each.get("reason")]
        if "alternatives" in noted and len(explained) == len(reasons) and all(map(_is_shown, explained, reasons)):
            fields["alternatives"] = noted["alternatives"]
        elif len(reasons) == text.count("\n### "):
            unknown = {"constraint": None, "reversible": None}
            fields["alternatives"] = [{"name": plain(name), "reason": plain(why)} | unknown for name, why in reasons]
    return fields


def _shows(written: str, value: str | None) -> bool:
    return re.sub(r"\\(.)", r"\1", written).strip() == line(value, len(written) + 1)


def _is_shown(alternative: dict[str, Any], written: tuple[str, str]) -> bool:
    return _shows(written[0], alternative["name"]) and _shows(written[1], alternative["reason"])


def _is_unedited(written: list[str], noted: list[str] | None) -> bool:
    if noted is None:  # a name with an explanation after it would have needed a note, so a person added it
        return not any(_EXPLAINED.search(plain(name)) for name in written)
    return len(written) == len(noted) and all(map(_shows, written, noted))


def _options_and_reason(text: str) -> tuple[dict[str, list[str]], str]:
    """The list by field, with the chosen options first, and the words after `because`. Nothing if it was edited."""
    found = _LIST.search(text)
    items = [row.removeprefix("* ") for row in found[1].splitlines()] if found else []
    chosen, reason = 0, ""
    for count in range(1, len(items) + 1):
        names = " and ".join(f'"{item}"' for item in items[:count])
        opening = re.escape(f"\nChosen option{'s' * (count > 1)}: {names}")
        if declared := re.search(rf"{opening}(?:\.|, because (.+))\n(?=\n#|\s*\Z)", text):
            chosen, reason = count, declared[1] or ""
    if not items or (not chosen and re.search(r"(?im)^\W*chosen option", text.replace("\n* ", " "))):
        return {}, ""
    written: dict[str, list[str]] = {"chose": items[:chosen], "rejected": [], "considered": []}
    for item in items[chosen:]:
        mark = next(filter(item.endswith, _MARKS), "")
        if not mark and not chosen:
            return {}, ""
        written[_MARKS.get(mark, "rejected")].append(item.removesuffix(mark))
    return written, reason
