"""What an edited file brings up: the decisions that govern it, and the unexplained packages that it imports."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core.model import Decision
from precedent_cli.core.text import label, quote, shell_word, some
from precedent_cli.hooks import memory, tool_call
from precedent_cli.hooks.event import Event

if TYPE_CHECKING:
    from precedent_cli.guards.readers.edits import Edit
    from precedent_cli.guards.watchlist import Watchlist
    from precedent_cli.guards.watchlist_cache import Watchlists


MOST_AT_ONCE = 5
MOST_SOURCE_CHARACTERS = 100_000


def speak_of(event: Event, edits: list[Edit], watchlists: Watchlists) -> None:
    for edit in edits:
        watchlist = watchlists.for_folder(tool_call.folder_of(edit.path))
        if watchlist["paths"]:
            _show_governing(event, edit, watchlist)
        if watchlist["observed"]:
            _invite_reasons(event, edit, watchlist)


def _show_governing(event: Event, edit: Edit, watchlist: Watchlist) -> None:
    from precedent_cli.guards.paths import governs

    governing = {}
    for uid, project_folder, path in watchlist["paths"]:
        top = os.path.join(project_folder, "")
        is_governed = edit.path.startswith(top) and governs(path.removeprefix(top), edit.path.removeprefix(top))
        if is_governed and not memory.was_told(event, uid):
            governing[uid] = path
    if not governing:
        return
    with event.reading(tool_call.folder_of(edit.path)) as view:
        for uid, path in list(governing.items())[:MOST_AT_ONCE]:
            decision = view.decision(uid)
            if decision and memory.is_news(event, uid) and not _was_just_warned_of(event, decision):
                event.say(_governing_text(decision, path, is_shared=uid in view.shared))
                event.note("read", uids=[uid])


def _was_just_warned_of(event: Event, decision: Decision) -> bool:
    references = (f"[{decision['id']}]", f"[{decision['id']},")
    said = "\n".join(event.for_model)
    return any(reference in said for reference in references)


def _governing_text(decision: Decision, path: str, *, is_shared: bool) -> str:
    text = f"precedent: {label(path, 200)} is governed by {quote(decision['title'], 140)}"
    for verb, listed in (
        ("chose", decision["chose"]),
        ("rejected", decision["rejected"]),
        ("forbids", decision["forbid"]),
    ):
        if listed:
            text += f"; {verb} {some(listed)}"
    if reason := decision["despite"] or decision["rationale"]:
        text += f": {quote(reason)}"
    notes = [label(decision["id"], 60)]
    if decision["regretted"]:
        notes.append("regretted since")
    if is_shared:
        notes.append(f"from {quote(decision['source'])}")
    return f"{text}  [{', '.join(notes)}]"


def _invite_reasons(event: Event, edit: Edit, watchlist: Watchlist) -> None:
    from precedent_cli.manifests.languages import language_of

    language = language_of(edit.path)
    if not (language and language.ecosystem):
        return
    uids = {}
    for uid, name, ecosystem in watchlist["observed"]:
        if ecosystem in (language.ecosystem, "") and not memory.was_told(event, uid):
            uids[name] = uid
    if not uids:
        return
    from precedent_cli.core import import_names
    from precedent_cli.guards.readers.imports import imports
    from precedent_cli.manifests.source import Source

    text = (tool_call.change_made_by(event, edit).after or "")[:MOST_SOURCE_CHARACTERS]
    stems = set()
    for each in imports(Source(text, language)):
        stems.update(import_names.stems_of_import(each.module, language.ecosystem))
    imported: dict[str, str] = {}
    for name, uid in uids.items():
        is_imported = any(stem in stems for stem, _ in import_names.stems_of_package(name))
        if is_imported and len(imported) < MOST_AT_ONCE:
            imported[name] = uid
    if imported:
        _invite(event, tool_call.folder_of(edit.path), imported)


def _invite(event: Event, folder: str, uids: dict[str, str]) -> None:
    from precedent_cli.system.processes import cli_path

    with event.reading(folder) as view:  # the watchlist also holds the entries of other modules
        binding = {decision["uid"] for decision in view.decisions(inherited=True)}
    invited = []
    for name, uid in uids.items():
        if uid in binding and memory.is_news(event, uid):
            invited.append(name)
    if invited:
        name = shell_word(invited[0]) if len(invited) == 1 else "NAME"
        promote = f"{cli_path()} promote {name}"
        event.say(
            f"precedent: this file imports {some(invited)}, in use with no reason recorded. If the user has said why, "
            f"`{promote} --topic TOPIC --rationale REASON`. Never invent a reason."
        )
