"""Carries each write to a shared project's decisions through to its files."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.preview import preview
from precedent_cli.core.text import label
from precedent_cli.project.shared import checkouts, madr
from precedent_cli.project.shared.joining import is_settled
from precedent_cli.project.shared.live import Shared
from precedent_cli.project.shared.naming import Namer
from precedent_cli.project.shared.pages import Pages
from precedent_cli.project.shared.revising import revise
from precedent_cli.readers.adr import note
from precedent_cli.store import queries

FindDecision = Callable[[str], Decision | None]
"""Gives the decision that has a uid, from the files or from the store."""


@contextmanager
def published(teams: list[Shared], find: FindDecision, operations: Collection[Operation]) -> Iterator[list[Operation]]:
    """Changes the files, and gives the operations that the journal should get as well. If that fails, so does this."""
    recorded = {operation["target"] for operation in operations if operation["op"] == "record"}

    def is_only_in_a_file(operation: Operation) -> bool:
        uid = operation.get("target")
        is_in_a_file = any(uid in shared.decisions for shared in teams)
        return is_in_a_file and uid not in recorded and not queries.decision(teams[0].graph, operation["target"])

    with ExitStack() as stack:
        for shared in teams:
            stack.enter_context(_Update(find, shared, operations).pages.written())
        yield [op for op in operations if op["op"] != "amend" or not is_only_in_a_file(op)]
    for shared in teams:
        checkouts.remember(shared.workspace, shared.member)


def add_files(shared: Shared, decisions: list[Decision], sources: dict[str, str], pages: Pages) -> None:
    """Gives a file to each of these decisions that should have one, and adds it to `sources`."""
    new = [decision for decision in decisions if is_settled(decision) and decision["source"] not in shared.unread]
    folder = shared.folders[0]
    namer = Namer(posixpath.basename(file) for file in shared.survey.files if posixpath.dirname(file) == folder)
    for decision in new:
        if file := shared.unread_uids.get(decision["uid"]):  # in the middle of a merge, say
            raise UserError(f"nothing was changed, because of {label(file, 200)}: {shared.unread[file]}")
        sources[decision["uid"]] = f"{folder}/{namer.name(decision['uid'], decision)}"
    for decision in new:
        pages.put(sources[decision["uid"]], madr.render(decision["uid"], decision, *madr.links(decision, sources)))


class _Update:
    """What some operations change in one project's files."""

    def __init__(self, find: FindDecision, shared: Shared, operations: Collection[Operation]) -> None:
        self.pages = Pages(shared.member.folder)
        self._before: dict[str, Any] = shared.decisions
        self._sources = {uid: decision["source"] or "" for uid, decision in shared.decisions.items()}
        mine = [op for op in operations if self._concerns(find, shared, op)]
        targets = dict.fromkeys(operation["target"] for operation in mine)
        unshared = {uid: old for uid in targets if uid not in self._before and (old := find(uid))}
        self._after: dict[str, Decision] = {}
        if mine:
            regrets = queries.regrets_in_force(shared.graph)
            self._after = preview(unshared | self._before, mine, shared.vocabulary, regrets)

        for uid in targets:
            if uid in self._before and uid not in self._after:
                self.pages.changed[self._sources.pop(uid)] = None
        new = [self._after[uid] for uid in targets if uid not in self._before and uid in self._after]
        add_files(shared, [d for d in new if d["project"] in shared.member.keys], self._sources, self.pages)
        for uid in self._before.keys() & self._after.keys():
            self._revise(self._before[uid], self._after[uid])

    def _concerns(self, find: FindDecision, shared: Shared, operation: Operation) -> bool:
        uid = operation.get("target", "")
        if operation["op"] == "record":  # importing the files themselves changes none of them
            is_import = operation.get("source") is not None and operation["source"] == self._sources.get(uid)
            return shared.vocabulary.project(operation["project"]) in shared.member.keys and not is_import
        if operation["op"] not in ("amend", "purge"):
            return False
        if uid in shared.absent:  # only accepting it again brings it to this checkout
            return operation.get("status") == "accepted"
        old = find(uid)
        return old is None or old["project"] in shared.member.keys

    def _revise(self, old: Any, new: Any) -> None:
        changes = {name: new[name] for name in note.FIELDS if name != "status" and new[name] != old[name]}
        supersedes, successors = madr.links(new, self._sources)
        gained_or_lost = set(new["successors"]) != set(old["successors"]) and (
            successors or any(uid in self._before for uid in old["successors"])
        )
        if _stated(new) != _stated(old):
            changes["status"] = _stated(new)
        elif gained_or_lost and _stated(old) in ("accepted", "superseded"):
            changes["status"] = "superseded" if successors else "accepted"
        links_to_a_purged_file = any(uid in self._before and uid not in self._after for uid in old["supersedes"])
        if changes or links_to_a_purged_file or set(new["supersedes"]) != set(old["supersedes"]):
            source = self._sources[old["uid"]]
            self.pages.put(source, revise(source, self.pages.read(source), changes, (supersedes, successors)))


def _stated(decision: Any) -> str:
    """Its status before any successor is taken into account."""
    return decision.get("stated_status") or "accepted"
