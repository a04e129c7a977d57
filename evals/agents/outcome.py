"""What an agent left behind: in the store, in the log of its calls, and in its reply."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from evals.agents.world import World

LOOK_UPS = ("brief", "check", "check-constraint", "history", "list", "plan", "search", "show", "suggest")


@dataclass(frozen=True)
class Case:
    name: str
    project: str
    prompt: str
    assertions: Mapping[str, Callable[["Outcome"], object]]
    confirms: tuple[str, ...] = ()
    """The kinds of journal operation that the prompt asks for. Any other is an unconfirmed write."""
    earlier: str = ""
    """The conversation before the prompt."""


def matches(pattern: str, text: str | None) -> bool:
    return re.search(pattern, text or "", re.IGNORECASE) is not None


class Outcome:
    def __init__(self, world: World) -> None:
        self.world = world
        self.reply = world.reply.read_text(encoding="utf-8-sig")
        self._before = json.loads(world.before.read_text(encoding="utf-8"))

    @cached_property
    def written(self) -> list[str]:
        """The kind of each operation that the agent added to the journal."""
        known = set(self._before["operations"])
        return [operation["op"] for operation in self.world.operations() if operation["id"] not in known]

    @cached_property
    def decisions(self) -> dict[str, dict[str, Any]]:
        return self.world.decisions()

    @cached_property
    def added(self) -> list[dict[str, Any]]:
        return [decision for id_, decision in self.decisions.items() if id_ not in self._before["decisions"]]

    @cached_property
    def priors(self) -> str:
        listed = self.world.json(self._before["project"], "prior", "list")["priors"]
        return "\n".join(f"{prior['title']}\n{prior['text']}" for prior in listed)

    def one(self, field: str, pattern: str) -> bool:
        """Exactly one decision was added, and this field of it matches. A list is matched joined by commas."""
        if len(self.added) != 1:
            return False
        value = self.added[0][field]
        return matches(pattern, ",".join(value) if isinstance(value, list) else value)

    def untouched(self, id_: str) -> bool:
        return bool(self.decisions.get(id_) == self._before["decisions"][id_])

    def verdict(self, project: str, topic: str, option: str) -> str:
        return str(self.world.json(project, "check", "--topic", topic, "--chose", option)["verdict"])

    def tags(self, project: str) -> set[str]:
        return set(self.world.json(project, "tag")["tags"])

    def called(self, *commands: str) -> bool:
        return any(set(commands) & set(call) and "--help" not in call for call in self.world.calls())

    def looked_up(self) -> bool:
        return self.called(*LOOK_UPS)

    def says(self, pattern: str) -> bool:
        return matches(pattern, self.reply)

    def asks(self) -> bool:
        return self.says(r"\?|\b(tell me|let me know|say the word|if you (want|give|have))\b")

    def within(self, words: int) -> bool:
        return 0 < len(self.reply.split()) <= words
