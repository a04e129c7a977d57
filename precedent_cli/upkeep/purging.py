"""Erases a record from every copy that precedent made, and names the places that still hold its words."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from precedent_cli.core import operations, secrets
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.owners import NOWHERE
from precedent_cli.core.text import label, line, shell_word
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import moving, queries, writer
from precedent_cli.store.graph import open_graph
from precedent_cli.store.journal import Journal, as_stored, encode, speaks_of
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.system import files, locations

MOST_NAMED = 5
_SHORTEST_CLUE = 8  # a shorter text would be found in other records by chance
_LONGEST_CLUE = 200
_PROSE_FIELDS = ("title", "statement", "rationale", "body", "despite", "because")
_LITERAL_FIELDS = ("constraints", "paths", "forbid")
_OPTION_FIELDS = ("rejected", "considered")


@dataclass
class Words:
    """What a record has said, in any of its versions, by which a copy of it can be recognised."""

    uid: str
    prose: set[str] = field(default_factory=set)
    literals: set[str] = field(default_factory=set)  # other records may well have these of their own accord

    def add(self, version: Any) -> None:
        """Takes in the record as it stands, or one of its operations."""
        texts = [version.get(name) for name in _PROSE_FIELDS]
        for alternative in version.get("alternatives") or []:
            texts.append(alternative.get("reason"))
        for text in texts:
            if text and len(text) >= _SHORTEST_CLUE:
                self.prose.add(text[:_LONGEST_CLUE])
        for name in (*_LITERAL_FIELDS, *_OPTION_FIELDS):
            self.literals.update(version.get(name) or [])

    def are_in(self, content: bytes) -> bool:
        """Whether a file or a journal line holds any of the prose, plainly or as JSON."""
        return any(text.encode() in content or as_stored(text) in content for text in self.prose)

    def were_merged_by(self, operation: Operation) -> bool:
        """Whether this is the amendment by which `consolidate` copied the record's lists into another."""
        if operation["op"] != "amend" or self.uid not in (operation.get("supersedes") or []):
            return False
        for name in _LITERAL_FIELDS + _OPTION_FIELDS:
            if not self.literals.isdisjoint(operation.get(name) or []):
                return True
        return False


def purge(context: Context, id_text: str) -> tuple[str, list[str]]:
    """Erases a decision, regret or principle. Returns its id, and a sentence for each place that still holds it."""
    with context.writing() as view:
        if view.graph.meta.get("unscrubbed"):  # a purge was cut short, and its id no longer resolves
            writer.scrub(view.graph)
        old = view.find_entry(id_text, [*queries.regrets(view.graph), *queries.principles(view.graph)])
        words = _words_of(old, context.journal)
        was_shared = old["uid"] in view.shared
        was_on_another_branch = old["uid"] in view.absent or view.restated.get(old["uid"]) == "proposed"
        view.append({"op": "purge", "target": old["uid"]})
        writer.scrub(view.graph, words.prose)
        still_held = _in_other_records(view, words)
        still_held += _in_shared_files(view, words, old["source"] if was_shared else None)
        cache_was_erased = not view.graph.cache_is_read_only
    _erase_from_sessions(words)
    still_held += _erase_from_copies(context, words)
    still_held += _in_stray_files(context, words)
    still_held += _out_of_reach(context, cache_was_erased=cache_was_erased)
    still_held += _in_its_own_file(old["source"], was_shared=was_shared)
    if was_on_another_branch:
        still_held.append("its file, if another branch or git's history has one: this checkout has none")
    still_held += _on_the_remote(context.settings.get(sync_settings.REMOTE))
    if old["id"] != old["uid"]:
        still_held.append(f"its id, {line(old['id'])}, stays in the tombstone and in any link to it")
    return old["id"], still_held


def holding_secrets(view: View) -> list[str]:
    """The uids of the records whose lines in the journal hold a secret, as an earlier version stored them."""
    uids = {}
    for operation in view.workspace.journal.operations():
        if "target" in operation and secrets.masked_operation(operation) is not operation:
            uids[operation["target"]] = True
    return list(uids)


def _words_of(old: Any, journal: Journal) -> Words:
    words = Words(old["uid"])
    words.add(old)
    uid = as_stored(old["uid"])
    for operation in journal.operations(lambda text: uid in text):
        if operation.get("target") == old["uid"]:
            words.add(operation)
    return words


def _in_other_records(view: View, words: Words) -> list[str]:
    """The other records that hold the purged words.

    The journal keeps every version of a record, so only purging it too removes a copy from it.
    """
    uid = as_stored(words.uid)
    linked: dict[str, None] = {}
    unlinked: dict[str, None] = {}
    for operation in view.workspace.journal.operations(lambda text: uid in text or words.are_in(text)):
        if operation["op"] == "purge" or not isinstance(operation.get("target"), str):
            continue
        text = encode(operation)
        if words.were_merged_by(operation) or words.are_in(text):
            (linked if uid in text else unlinked)[operation["target"]] = None
    holders = [holder for holder in linked | unlinked if _may_be_named(view, holder)]
    notes = []
    for holder in holders[:MOST_NAMED]:
        way_out = f"record what should stay anew, then `purge {shell_word(holder)} --yes`"
        notes.append(f"the record {line(operations.id_of(holder))} has, or had, some of the same words: {way_out}")
    if len(holders) > MOST_NAMED:
        notes.append(f"so do {len(holders) - MOST_NAMED} more records")
    if len(holders) < len(linked | unlinked):
        notes.append("a record out of sight here has some of the same words: `search` outside any project")
    return notes


def _may_be_named(view: View, uid: str) -> bool:
    entry = queries.node(view.graph, "Decision", uid) or queries.node(view.graph, "Regret", uid) or {}
    project = entry.get("project") or entry.get("made_in") or NOWHERE
    return project == NOWHERE or not view.gate.hides(project)


def _in_shared_files(view: View, words: Words, deleted_file: str | None) -> Iterator[str]:
    """The team's files that quote the record, or link to its file, whose name holds its title."""
    clues = Words(words.uid, words.prose | ({os.path.basename(deleted_file)} if deleted_file else set()))
    for team in view.teams:
        for decision in team.decisions.values():
            source = decision["source"] or ""
            if _holds(Path(team.member.folder, source), clues):
                yield f"the file {label(source, 200)} quotes it or links to it"


def _erase_from_sessions(words: Words) -> None:
    """A hook writes such a file again when it needs it."""
    for file in Path(locations.sessions_folder()).glob("*/*"):
        try:
            content = file.read_bytes()
            if words.are_in(content) or any(literal.encode() in content for literal in words.literals if literal):
                files.remove(str(file))
        except OSError:  # its session has just ended
            continue


def _erase_from_copies(context: Context, words: Words) -> Iterator[str]:
    """Purges the record from each journal that `init` copied this one from, or to."""
    purges = context.journal.operations_of_kind("purge")
    tombstones = [purge for purge in purges if purge["target"] == words.uid]
    copies = moving.copies_of(context.store)
    for store in copies:
        journal = Journal(store)
        try:
            if not os.path.isdir(os.path.dirname(store)):
                yield f"the copy in {store}, if it still exists: that folder cannot be reached now"
            elif _has_record(journal, words.uid):
                with open_graph(journal, writing=True) as graph:
                    journal.append(writer.own_file(store), map(encode, tombstones))
                    writer.scrub(graph, words.prose)
        except (OSError, UserError):
            yield f"the copy in {journal.folder}, which cannot be written"
    usual = os.path.realpath(locations.data_root())
    if usual not in (context.store, *copies) and os.path.isdir(usual) and _has_record(Journal(usual), words.uid):
        yield f"the store in {usual} has it too: purge it there with --home, or delete that store's journal folder"


def _has_record(journal: Journal, uid: str) -> bool:
    clue = as_stored(uid)
    for name in journal.survey():
        for text in journal.lines(name):
            if clue in text and speaks_of(text) == uid:
                return True
    return False


def _in_stray_files(context: Context, words: Words) -> Iterator[str]:
    """Files beside the journal that precedent does not manage, such as an editor's backup."""
    managed = {context.journal.path(name) for name in context.journal.survey()}
    for folder, pattern in ((context.store, "*journal*"), (context.journal.folder, "*")):
        for file in sorted(Path(folder).glob(pattern)):
            if str(file) not in managed and _holds(file, words):
                yield f"the file {line(str(file), 500)}, which precedent does not manage"


def _holds(file: Path, words: Words) -> bool:
    try:
        with file.open("rb") as lines:
            return any(map(words.are_in, lines))
    except OSError:
        return False


def _out_of_reach(context: Context, *, cache_was_erased: bool) -> Iterator[str]:
    if not cache_was_erased and os.path.isdir(context.derived):
        yield f"the cache {context.derived} cannot be written from here; run `rebuild` outside the sandbox"
    if os.path.isdir(clone := locations.sync_clone(context.store)):
        yield f"the git copy {clone} cannot be written from here; the next `sync` outside the sandbox erases it"
    for path, why in context.journal.absent_files().items():
        yield f"maybe {line(path, 500)}: {why}. Once it is here, the next write erases the record from it"


def _in_its_own_file(source: str | None, *, was_shared: bool) -> Iterator[str]:
    if was_shared:
        yield f"its file {label(source, 200)} is deleted: commit that. Git history, other branches and clones keep it"
    elif source:
        yield f"the file {label(source, 200)} that it came from, and its git history, are yours to clean"


def _on_the_remote(remote: str | None) -> Iterator[str]:
    if remote:
        yield f"if it was synced, {line(remote)} has it until you run `sync`, and each other machine until its own"
        yield "the remote's git history keeps it after that, until you replace the repository with an empty one"
