"""Our entries among the others in a host's hooks file.

Most hosts list groups, each with its own `hooks`. Some list the hooks themselves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from precedent_cli.hosts.documents import SettingsFile

# A command that starts precedent with `hook EVENT`, and ends there or as one of the lines in `shell` does.
OURS = re.compile(
    r"""(?:^|[\\/'" ])precedent(?:\.py|\.exe)?['"]? hook [a-z-]+(?: --host [a-z]+)?"""
    r"""(?:$|\)? 2>/dev/null \|\| true| ; exit 0$| \|\| echo '\{"systemMessage": "precedent )"""
)


@dataclass(frozen=True)
class Hook:
    event: str
    position: tuple[int, int]
    command: str


def members(entry: Any) -> list[Any]:
    """The hooks in a group. A hook that stands alone is its own only member."""
    if isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
        return list(entry["hooks"])
    return [entry]


def is_ours(hook: Any) -> bool:
    return isinstance(hook, dict) and bool(OURS.search(str(hook.get("command"))))


def is_bare(command: str) -> bool:
    """Whether one of our commands passes its failure on to the host."""
    return bool(re.search(r" hook [a-z-]+(?: --host [a-z]+)?$", command))


def ours(file: SettingsFile) -> Iterator[Hook]:
    for event in file.get("hooks", default={}):
        for group, entry in enumerate(file.get("hooks", event, default=[])):
            for index, hook in enumerate(members(entry)):
                if is_ours(hook):
                    yield Hook(event, (group, index), hook["command"])


def commands(hooks: list[Hook]) -> list[str]:
    """Each different command, in the order of the file."""
    return list(dict.fromkeys(hook.command for hook in hooks))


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
    """Makes `wanted` our entries in the file."""
    wired = [hook.event for hook in ours(file)]
    for event in dict.fromkeys([*wanted, *wired]):
        entries = file.get("hooks", event, default=[])
        file.put("hooks", event, value=replaced(entries, wanted.get(event, [])))
