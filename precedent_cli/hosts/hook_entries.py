"""Our entries among the others in a host's hooks file.

Claude Code and Codex list groups, each with its own `hooks`. Cursor lists the hooks themselves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from precedent_cli.hosts.documents import SettingsFile

OURS = re.compile(r"""(?:^|[\\/'" ])precedent(?:\.py|\.exe)?['"]? (hook [a-z-]+(?: --host [a-z]+)?)$""")


@dataclass(frozen=True)
class Hook:
    event: str
    position: tuple[int, int]
    command: str


def members(entry: Any) -> list[Any]:
    return entry["hooks"] if isinstance(entry, dict) and isinstance(entry.get("hooks"), list) else [entry]


def is_ours(hook: Any) -> bool:
    return isinstance(hook, dict) and bool(OURS.search(str(hook.get("command"))))


def ours(file: SettingsFile) -> Iterator[Hook]:
    for event in file.get("hooks", default={}):
        for group, entry in enumerate(file.get("hooks", event, default=[])):
            for index, hook in enumerate(members(entry)):
                if is_ours(hook):
                    yield Hook(event, (group, index), hook["command"])


def started_by(template: SettingsFile, start: str) -> dict[str, list[Any]]:
    """The template's entries for each event, with `start` as the way to run precedent."""
    wanted: dict[str, list[Any]] = template.data["hooks"]
    for entry in chain.from_iterable(wanted.values()):
        for hook in members(entry):
            hook["command"] = f"{start} {OURS.findall(hook['command'])[0]}"
    return wanted


def replaced(entries: list[Any], new: list[Any]) -> list[Any]:
    """`entries` with `new` as our only ones. They take the old ones' places, as Codex trusts by position."""
    result, pending = [], iter(new)
    for entry in entries:
        foreign = [hook for hook in members(entry) if not is_ours(hook)]
        if foreign == members(entry):
            result.append(entry)
        elif foreign:
            result.append(entry | {"hooks": foreign})
        else:
            result += islice(pending, 1)
    return [*result, *pending]


def keep_only(file: SettingsFile, wanted: dict[str, list[Any]]) -> None:
    for event in dict.fromkeys([*wanted, *(hook.event for hook in ours(file))]):
        file.put("hooks", event, value=replaced(file.get("hooks", event, default=[]), wanted.get(event, [])))
