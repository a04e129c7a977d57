"""What operations would make of their decisions, worked out without storing them. A hook may load this."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from precedent_cli.core import fold
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Node, Operation, Regret
from precedent_cli.core.operations import LAST_CLOCK


def preview(
    entries: Mapping[str, Any], operations: Iterable[Operation], vocabulary: Vocabulary, regrets: list[Regret]
) -> dict[str, Decision]:
    """The decisions that `entries` become, and those that the operations add. `entries` are left as they are."""
    decisions = {}
    for uid, entry in applied(entries, operations).items():
        decisions[uid] = fold.derive(entry, vocabulary, regrets)
    return decisions


def applied(entries: Mapping[str, Any], operations: Iterable[Operation]) -> dict[str, Node]:
    """The first and quicker half of `preview`: each decision's entry with its links, ready for `fold.derive`."""
    after: dict[str, Node] = {uid: dict(entry) for uid, entry in entries.items()}
    for number, operation in enumerate(operations):
        if operation["op"] in ("record", "amend", "purge"):
            entry = after.setdefault(operation["target"], {"uid": operation["target"]})
            fold.apply(entry, {"clock": LAST_CLOCK, "id": f"{number:09}"} | operation)
    decisions = {uid: entry for uid, entry in after.items() if fold.label(entry) == "Decision"}
    for entry in decisions.values():
        entry["backlinks"] = [link for link in entry.get("backlinks", []) if link[1] not in after]
    for uid, entry in decisions.items():
        for relation, target in sorted(fold.links(entry)):
            if target in decisions:
                decisions[target]["backlinks"].append([relation, uid])
    return decisions
