"""What an edit brings up: the records whose signs or paths it meets, and the unexplained packages that it imports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core.text import shell_word, some
from precedent_cli.guards.watchlist_cache import top_folder
from precedent_cli.hooks import memory, tool_call
from precedent_cli.hooks.event import Event

if TYPE_CHECKING:
    from precedent_cli.guards.readers.edits import Edit
    from precedent_cli.guards.watchlist import Watchlist
    from precedent_cli.guards.watchlist_cache import Watchlists
    from precedent_cli.reminders.signs import Touch


MOST_AT_ONCE = 5
MOST_REMINDER_CHARACTERS = 500
MOST_SOURCE_CHARACTERS = 100_000


def speak_of(event: Event, edits: list[Edit], watchlists: Watchlists) -> None:
    for edit in edits:
        watchlist = watchlists.for_folder(tool_call.folder_of(edit.path))
        if any(trigger["signs"] or trigger["paths"] for trigger in watchlist["triggers"]):
            _remind(event, edit, watchlist)
        if watchlist["observed"]:
            _invite_reasons(event, edit, watchlist)


def _remind(event: Event, edit: Edit, watchlist: Watchlist) -> None:
    from precedent_cli.reminders import signs

    folder = tool_call.folder_of(edit.path)
    top = top_folder(event.context(folder))
    change = tool_call.change_made_by(event, edit)
    already_said = "\n".join(event.for_model)
    touches = [each for each in signs.touched(watchlist["triggers"], change, top) if _is_untold(event, each)]
    if already_said:  # what another project settled is not piled on a warning
        touches = [touch for touch in touches if not touch.trigger["is_borrowed"]]
    if not touches:
        return
    from precedent_cli.hooks.requests import remind
    from precedent_cli.reminders.reminder import Reminder, applies, record_of

    reminders = []
    with event.reading(folder) as view:
        for touch in touches[:MOST_AT_ONCE]:
            record = record_of(view, touch.trigger["uid"])
            was_just_warned_of = record and any(f"[{record['id']}{end}" in already_said for end in "],")
            if applies(view, record) and not was_just_warned_of and signs.is_news(touch, change, top):
                reminders.append(Reminder(view, record))
    remind(event, reminders, "edit", MOST_REMINDER_CHARACTERS)


def _is_untold(event: Event, touch: Touch) -> bool:
    return not memory.was_told(event, touch.trigger["uid"])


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
