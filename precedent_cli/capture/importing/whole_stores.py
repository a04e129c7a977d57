"""What the operations of another store would make of its decisions here."""

from collections.abc import Iterator

from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.preview import preview
from precedent_cli.project.view import View
from precedent_cli.store import queries


def outcomes(view: View, operations: list[Operation]) -> Iterator[tuple[Decision, bool]]:
    """Each decision that the operations touch, as it would then be, and whether it is new. Nothing is stored."""
    on_decisions = [operation for operation in operations if operation["op"] in ("record", "amend", "purge")]
    targets = dict.fromkeys(operation["target"] for operation in on_decisions)
    before = {}
    for uid in targets:
        if stored := queries.decision(view.graph, uid):
            before[uid] = stored
    after = preview(before, on_decisions, view.vocabulary, view.regrets())
    for uid in targets:
        if uid in after:
            yield after[uid], uid not in before
