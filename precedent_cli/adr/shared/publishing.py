"""Carries each write to a shared project's decisions through to its files."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from precedent_cli.adr import git_files
from precedent_cli.adr.formats import note
from precedent_cli.adr.joining import is_settled
from precedent_cli.adr.live import Live
from precedent_cli.adr.shared import checkouts, madr
from precedent_cli.adr.shared.madr import revise
from precedent_cli.adr.shared.naming import Namer
from precedent_cli.adr.shared.pages import Pages
from precedent_cli.core import secrets
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Operation
from precedent_cli.core.preview import preview
from precedent_cli.core.text import label, some
from precedent_cli.store import queries, writer
from precedent_cli.system import notices

FindDecision = Callable[[str], Decision | None]
"""Gives the decision that has a uid, from the files or from the store."""


@contextmanager
def published(teams: list[Live], find: FindDecision, operations: Collection[Operation]) -> Iterator[list[Operation]]:
    """Changes the files, and gives the operations that the journal should get as well. If that fails, so does this."""
    safe = [secrets.masked_operation(operation) for operation in operations]
    recorded = {operation["target"] for operation in safe if operation["op"] == "record"}
    for_the_journal = []
    for operation in safe:
        uid = operation.get("target", "")
        is_in_a_file = operation["op"] == "amend" and any(uid in shared.decisions for shared in teams)
        if not is_in_a_file or uid in recorded or queries.decision(teams[0].graph, uid):
            for_the_journal.append(operation)
        elif "card" in operation:  # a card is the user's own, even on a decision that only a file holds
            for_the_journal.append({"op": "amend", "target": uid, "card": operation["card"]})
    updates = [_Update(find, shared, safe) for shared in teams]
    with ExitStack() as stack:
        for update in updates:
            stack.enter_context(update.pages.written())
        yield for_the_journal
    if safe != list(operations):
        writer.say_masked()
    for shared, update in zip(teams, updates, strict=True):
        checkouts.remember(shared.workspace, shared.member)
        for file, text in update.pages.changed.items():
            notices.say(f"{'removed' if text is None else 'wrote'} {label(file, 200)}")


def fit_to_publish(project_folder: str, decisions: list[Decision]) -> list[Decision]:
    """The decisions, less those whose words come from a file that git ignores. It says which those are."""
    private = git_files.private(project_folder, decisions)
    if held_back := [decision["id"] for decision in decisions if decision["uid"] in private]:
        cause = "their words come from a file that git ignores. To share one, record it in words of your own"
        notices.say(f"no ADR file is written for {some(held_back, 10)}: {cause}")
    return [decision for decision in decisions if decision["uid"] not in private]


def add_files(shared: Live, decisions: list[Decision], sources: dict[str, str], pages: Pages) -> None:
    """Gives a file to each of these decisions that should have one, and adds it to `sources`."""
    new = []
    for decision in decisions:
        if is_settled(decision) and decision["source"] not in shared.unread:
            new.append(decision)
    new = fit_to_publish(shared.member.folder, new)
    folder = shared.folders[0]
    neighbours = [file for file in shared.survey.files if posixpath.dirname(file) == folder]
    namer = Namer(map(posixpath.basename, neighbours))
    for decision in new:
        if file := shared.unread_uids.get(decision["uid"]):  # in the middle of a merge, say
            raise UserError(f"nothing was changed, because of {label(file, 200)}: {shared.unread[file]}")
        sources[decision["uid"]] = f"{folder}/{namer.name(decision['uid'], decision)}"
    for decision in new:
        pages.put(sources[decision["uid"]], madr.render(decision["uid"], decision, *madr.links(decision, sources)))


class _Update:
    """What some operations change in one project's files."""

    def __init__(self, find: FindDecision, shared: Live, operations: Collection[Operation]) -> None:
        self.pages = Pages(shared.member.folder)
        self._before: dict[str, Any] = shared.decisions
        self._sources = {uid: decision["source"] or "" for uid, decision in shared.decisions.items()}
        mine = [operation for operation in operations if self._concerns(find, shared, operation)]
        targets = dict.fromkeys(operation["target"] for operation in mine)
        unshared = {}
        for uid in targets:
            if uid not in self._before and (old := find(uid)):
                unshared[uid] = old
        self._after: dict[str, Decision] = {}
        if mine:
            regrets = queries.regrets_in_force(shared.graph)
            self._after = preview(unshared | self._before, mine, shared.vocabulary, regrets)

        new = []
        for uid in targets:
            after = self._after.get(uid)
            if uid in self._before and not after:
                self.pages.changed[self._sources.pop(uid)] = None
            elif uid not in self._before and after and after["project"] in shared.member.keys:
                new.append(after)
        add_files(shared, new, self._sources, self.pages)
        for uid in self._before.keys() & self._after.keys():
            self._revise(self._before[uid], self._after[uid])

    def _concerns(self, find: FindDecision, shared: Live, operation: Operation) -> bool:
        uid = operation.get("target", "")
        if operation["op"] == "record":  # importing the files themselves changes none of them
            is_import = operation.get("source") is not None and operation["source"] == self._sources.get(uid)
            return shared.vocabulary.project(operation["project"]) in shared.member.keys and not is_import
        if operation["op"] not in ("amend", "purge"):
            return False
        if operation.keys() == {"op", "target", "card"}:
            return False
        if uid in shared.absent:  # only accepting it again brings it to this checkout
            return operation.get("status") == "accepted"
        old = find(uid)
        return old is None or old["project"] in shared.member.keys

    def _revise(self, old: Any, new: Any) -> None:
        changes = {}
        for name in note.FIELDS:
            if name != "status" and new[name] != old[name]:
                changes[name] = new[name]
        supersedes, successors = madr.links(new, self._sources)
        has_linked_successors = successors or any(uid in self._before for uid in old["successors"])
        gained_or_lost = has_linked_successors and set(new["successors"]) != set(old["successors"])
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
