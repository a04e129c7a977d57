"""What the operations of another store would make of its decisions here, worked out a few thousand at a time."""

from collections.abc import Iterator

from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.packed_list import PackedList
from precedent_cli.core.preview import preview
from precedent_cli.project.view import View
from precedent_cli.store import queries

DECISIONS_AT_ONCE = 2000


def outcomes(view: View, operations: PackedList[Operation]) -> Iterator[tuple[Decision, bool]]:
    """Each decision that the operations touch, as it would then be, and whether it is new. Nothing is stored."""
    group_of = _groups(operations)
    regrets = view.regrets()
    for number, group in _operations_by_group(operations, group_of).items():
        some_operations = list(group)
        targets = dict.fromkeys(operation["target"] for operation in some_operations)
        before = {}
        for uid in targets:
            if stored := queries.decision(view.graph, uid):
                before[uid] = stored
        after = preview(before, some_operations, view.vocabulary, regrets)
        for uid in targets:
            if uid in after and group_of[uid] == number:
                yield after[uid], uid not in before


def _groups(operations: PackedList[Operation]) -> dict[str, int]:
    """The number of each entry's group, in the order that the entries first appear."""
    group_of: dict[str, int] = {}
    for operation in operations:
        if _is_about_a_decision(operation):
            group_of.setdefault(operation["target"], len(group_of) // DECISIONS_AT_ONCE)
    return group_of


def _operations_by_group(
    operations: PackedList[Operation], group_of: dict[str, int]
) -> dict[int, PackedList[Operation]]:
    """A group also gets the operations of whatever supersedes one of its members, since those decide its status."""
    also_needed_by: dict[str, set[int]] = {}
    for operation in filter(_is_about_a_decision, operations):
        for superseded in operation.get("supersedes") or []:
            if superseded in group_of:
                also_needed_by.setdefault(operation["target"], set()).add(group_of[superseded])
    groups: dict[int, PackedList[Operation]] = {number: PackedList() for number in sorted(set(group_of.values()))}
    for operation in filter(_is_about_a_decision, operations):
        uid = operation["target"]
        for number in {group_of[uid], *also_needed_by.get(uid, ())}:
            groups[number].append(operation)
    return groups


def _is_about_a_decision(operation: Operation) -> bool:
    return operation["op"] in ("record", "amend", "purge")
