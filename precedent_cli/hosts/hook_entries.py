"""Our entries among the others in a host's hooks file.

Claude Code and Codex list groups, each with its own `hooks`. Cursor lists the hooks themselves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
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


def started_by(template: SettingsFile, start: str) -> dict[str, Any]:
    """The template's entry for each event, with `start` as the way to run precedent."""
    entries = {event: entry for event, (entry,) in template.data["hooks"].items()}
    for entry in entries.values():
        for hook in members(entry):
            hook["command"] = f"{start} {OURS.findall(hook['command'])[0]}"
    return entries


def replaced(entries: list[Any], new: Any) -> list[Any]:
    """`entries` with `new`, if any, as our only one. It takes the old one's place, as Codex trusts by position."""
    result, pending = [], [new] if new else []
    for entry in entries:
        foreign = [hook for hook in members(entry) if not is_ours(hook)]
        if foreign == members(entry):
            result.append(entry)
        elif foreign:
            result.append(entry | {"hooks": foreign})
        else:
            result, pending = result + pending, []
    return result + pending


def keep_only(file: SettingsFile, wanted: dict[str, Any]) -> None:
    for event in dict.fromkeys([*wanted, *(hook.event for hook in ours(file))]):
        file.put("hooks", event, value=replaced(file.get("hooks", event, default=[]), wanted.get(event)))
