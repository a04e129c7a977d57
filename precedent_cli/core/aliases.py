"""The user's own aliases, laid over the fixed rules of `names`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import names, questions
from precedent_cli.core.text import line

if TYPE_CHECKING:
    from precedent_cli.core.model import Operation

NAME_KINDS = ("option", "topic", "tag")


def alias_key(kind: str, name: str) -> str:
    """What an alias is matched by. An alias of `jobs` moves that word alone, not every topic of its question."""
    if kind == "project":
        return name
    if kind == "topic" and not questions.question_of(name):
        return questions.topic_key(name)
    return names.key(name)


class Vocabulary:
    def __init__(self, aliases: list[list[str]] | None = None) -> None:
        # (kind, the topic as written or "", source key) -> (stamp, target key, target as written)
        self.aliases: dict[tuple[str, str, str], tuple[str, str, str]] = {}
        for row in aliases or []:
            self.aliases[row[0], row[1], row[2]] = (row[3], row[4], row[5])

    def rows(self) -> list[list[str]]:
        return sorted([*source, *target] for source, target in self.aliases.items())

    def learn(self, operation: Operation, stamp: str) -> str | None:
        """Takes in an `alias` operation. Returns the key that its source was filed by, unless it is out of date."""
        kind, source, target = operation["kind"], operation["name"], operation["to"]
        source_key, target_key = alias_key(kind, source), alias_key(kind, target)
        entry = (kind, self._scope(operation.get("topic") or ""), source_key)
        if not (source_key and target_key) or (entry in self.aliases and self.aliases[entry][0] >= stamp):
            return None
        self.aliases[entry] = (stamp, target_key, line(target))
        return questions.topic_key(source) if kind == "topic" else source_key

    def targets(self, kind: str) -> set[str]:
        """The keys that aliases of one kind lead to."""
        found = set()
        for (alias_kind, _, _), (_, target_key, target) in self.aliases.items():
            if alias_kind == kind:
                found.add(questions.topic_key(target) if kind == "topic" else target_key)
        return found

    def name(self, kind: str, written: str, topic_key: str = "") -> tuple[str, str]:
        """A name's key, and its spelling: as written, or that of the name it is an alias of."""
        if kind == "topic":
            return self._topic_name(written)
        key = names.key(written)
        if not self.aliases:
            return key, line(written)
        scopes = [scope for scope in self._scopes() if self._topic(scope) == topic_key]
        return self._follow(kind, key, line(written), [*scopes, ""])

    def key(self, kind: str, written: str, topic_key: str = "") -> str:
        return self.name(kind, written, topic_key)[0]

    def option_keys(self, written: str) -> set[str]:
        """Every key that an option has, on whatever topic."""
        topics = ["", *map(self._topic, self._scopes())]
        return {self.key("option", written, topic) for topic in topics}

    def project(self, key: str) -> str:
        """The project that `key` was merged into, or `key`."""
        return self._follow("project", key, key, [""])[0] if self.aliases else key

    def merged_into(self, key: str) -> list[str]:
        sources = {source for kind, _, source in self.aliases if kind == "project"} | {key}
        return sorted(source for source in sources if self.project(source) == key)

    def _scope(self, topic: str) -> str:
        """One spelling for the topic that an alias is limited to, so that a later alias replaces an earlier one."""
        return " ".join(topic.casefold().replace("-", " ").replace("_", " ").split())

    def _scopes(self) -> list[str]:
        return sorted({scope for _, scope, _ in self.aliases if scope})

    def _topic(self, written: str) -> str:
        return self._topic_name(written)[0]

    def _topic_name(self, written: str) -> tuple[str, str]:
        """A topic's key and spelling. Aliases come first, so that one can lead a topic onto a question of the table."""
        spelling = line(written)
        if self.aliases:
            _, spelling = self._follow("topic", alias_key("topic", written), spelling, [""])
        return questions.topic_key(spelling), spelling

    def _follow(self, kind: str, key: str, written: str, scopes: list[str]) -> tuple[str, str]:
        path = [(key, written)]
        while (step := self._step(kind, path[-1], scopes)) and len(path) <= len(self.aliases):
            seen = [key for key, _ in path]
            if step[0] in seen:  # two machines aliased in opposite directions
                return min([*path[seen.index(step[0]) + 1 :], step])
            path.append(step)
        return path[-1]

    def _step(self, kind: str, name: tuple[str, str], scopes: list[str]) -> tuple[str, str] | None:
        key, written = name
        family, _, detail = key.partition(" ")
        for scope in scopes:
            if alias := self.aliases.get((kind, scope, key)):
                return alias[1], alias[2]
            # An alias of `acme` carries `acme 2` and acme's client packages along.
            if kind != "project" and detail[:1] in ("@", ">") and (alias := self.aliases.get((kind, scope, family))):
                return f"{alias[1]} {detail}", written
        return None
