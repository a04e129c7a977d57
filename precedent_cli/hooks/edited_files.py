"""What an edited file brings up: the decisions that govern it, and the unexplained packages that it imports."""

from __future__ import annotations

import os

from precedent_cli.core.text import line, quote, shell_word, some
from precedent_cli.hooks import tool_call, watchlist

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Decision
    from precedent_cli.hooks.event import Event
    from precedent_cli.readers.edits import Edit

MOST_AT_ONCE = 5
MOST_SOURCE_CHARACTERS = 100_000


def speak_of(event: Event, edits: list[Edit]) -> None:
    for edit in edits:
        folder = tool_call.folder_of(edit.path)
        watched = watchlist.for_folder(event, folder)
        if watched["paths"]:
            _show_governing(event, edit, folder, watched["paths"])
        if watched["observed"]:
            _invite_reasons(event, edit, watched["observed"])


def _key(uid: str) -> str:
    return f"brought up {uid}"


def _was_said(event: Event, uid: str) -> bool:
    return os.path.exists(event.marker(_key(uid)))


def _show_governing(event: Event, edit: Edit, folder: str, paths: list[list[str]]) -> None:
    from precedent_cli.features.guards.paths import governs

    governing = {
        uid: path
        for uid, top, path in paths
        if governs(path.removeprefix(os.path.join(top, "")), edit.path[len(top) :]) and not _was_said(event, uid)
    }
    if not governing:
        return
    with event.reading(folder) as view:
        for uid, path in list(governing.items())[:MOST_AT_ONCE]:
            if (decision := view.decision(uid)) and event.once(_key(uid)):
                source = decision["source"] if uid in view.shared else None
                event.say(_governing_text(decision, path, source))
                event.note("read", uids=[uid])


def _governing_text(decision: Decision, path: str, source: str | None) -> str:
    notes = [line(decision["id"], 60), "regretted since" * decision["regretted"], source and f"from {line(source)}"]
    parts = [f"precedent: {line(path)} is governed by {quote(decision['title'], 140)}"]
    parts += [f"{verb} {some(decision[verb])}" for verb in ("chose", "rejected") if decision.get(verb)]
    reason = decision["despite"] or decision["rationale"]
    return "; ".join(parts) + (f": {quote(reason)}" if reason else "") + f"  [{', '.join(filter(None, notes))}]"


def _invite_reasons(event: Event, edit: Edit, observed: list[list[str]]) -> None:
    from precedent_cli.readers import imports

    ecosystem = imports.ecosystem_of(edit.path)
    uids = {name: uid for uid, name, known_in in observed if known_in in (ecosystem, "")}
    if not (ecosystem and uids):
        return
    text = _text_after(event, edit)
    unsaid = [name for name in imports.mentioned(text, ecosystem, list(uids)) if not _was_said(event, uids[name])]
    used = imports.imported(text, ecosystem, unsaid) if unsaid else []
    invited = [name for name in used[:MOST_AT_ONCE] if event.once(_key(uids[name]))]
    if invited:
        from precedent_cli.system.processes import cli_path

        promote = f"{cli_path()} promote {shell_word(invited[0]) if len(invited) == 1 else 'NAME'}"
        event.say(
            f"precedent: this file imports {some(invited)}, in use with no reason recorded. If the user has said why, "
            f"`{promote} --topic TOPIC --rationale REASON`. Never invent a reason."
        )


def _text_after(event: Event, edit: Edit) -> str:
    on_disk = ""
    if os.path.isfile(edit.path):
        with open(edit.path, encoding="utf-8-sig", errors="replace") as file:
            on_disk = file.read(MOST_SOURCE_CHARACTERS)
    after = edit.applied(on_disk) if event.name == "pre-tool" else on_disk or edit.content
    return (after or "")[:MOST_SOURCE_CHARACTERS]
