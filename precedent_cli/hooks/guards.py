"""Speaks when a tool call goes against a decision, and pauses it where the user asked for that."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core.text import label
from precedent_cli.hooks import memory, tool_call
from precedent_cli.hooks.event import Event

if TYPE_CHECKING:
    from precedent_cli.guards.acts import Act
    from precedent_cli.guards.objection import Objection
    from precedent_cli.project.view import View


MOST_WARNINGS = 6
# These bring other people's changes to a manifest, or the user's own earlier ones.
_VERSION_CONTROL = ("git", "gh", "jj", "hg")


def handle(event: Event) -> None:
    is_too_late = event.name == "post-tool" and not event.reaches_the_model()
    if event.tool not in ("shell", "edit", "write") or is_too_late:
        return
    # Both events guard, as a host may pass on only one. The first has the better view of what was there before.
    if event.name == "pre-tool" or not memory.was_told(event, _call(event)):
        _guard_the_call(event)
    if event.session and not (event.for_model or event.refusals):
        _guard_the_manifests(event)


def _call(event: Event) -> str:
    """Names the tool call, the same way before and after it."""
    return f"the call {event.text('tool_use_id') or event.tool_input}"


def _guard_the_call(event: Event) -> None:
    from precedent_cli.guards.watchlist_cache import Watchlists
    from precedent_cli.hooks import tool_acts

    watchlists = Watchlists(event.context)
    _judge(event, tool_acts.in_call(event, watchlists))
    if not event.reaches_the_model() or event.refusals:
        return
    if edits := tool_call.edits(event) or tool_call.shell_edits(tool_call.commands(event)):
        from precedent_cli.hooks import edited_files

        edited_files.speak_of(event, edits, watchlists)
    if event.name == "pre-tool":
        memory.is_news(event, _call(event))


def _guard_the_manifests(event: Event) -> None:
    """After a command, judges what it did to the manifests. At any other time, only takes note of them."""
    from precedent_cli.hooks import manifest_copies

    try:
        changes = manifest_copies.update(event)
    except OSError:  # there is nowhere to keep the copies
        return
    if not changes or (event.name, event.tool) != ("post-tool", "shell"):
        return
    if not any(command.words[0] in _VERSION_CONTROL for command in tool_call.commands(event)):
        from precedent_cli.hooks import tool_acts

        acts = []
        for change in changes:
            acts += tool_acts.in_manifest(event, change)
        _judge(event, acts)


def _judge(event: Event, acts: list[Act]) -> None:
    """Warns of each objection once a session, or refuses the call once where the project has asked for that."""
    by_folder: dict[str, list[Act]] = {}
    for act in acts:
        by_folder.setdefault(act.folder, []).append(act)
    warnings: list[Objection] = []
    is_paused = False
    for folder, acts_there in by_folder.items():
        objections, wants_pauses = _objections(event, folder, acts_there)
        for objection in objections:
            subject = f"{objection.uid} {objection.option.casefold()}"
            this_act = f"{subject} {objection.act.kind} {objection.act.name} {objection.act.file}"
            must_pause = wants_pauses and objection.is_firm and memory.may_pause(event, this_act)
            if must_pause:
                is_paused = True
            would_be_read = must_pause or event.reaches_the_model()
            if not would_be_read or len(warnings) == MOST_WARNINGS:
                continue
            is_news = memory.is_news(event, subject)
            if is_news or must_pause:
                warnings.append(objection)
                event.note("warning", verdict=objection.verdict, uid=objection.uid, via="guard")
    if is_paused:
        event.refuse(_worded(warnings, is_paused=True))
    elif warnings:
        event.say(_worded(warnings, is_paused=False))


def _objections(event: Event, folder: str, acts: list[Act]) -> tuple[list[Objection], bool]:
    """What speaks against the acts in one folder, firm objections first, and whether the call is to be paused."""
    from precedent_cli.guards.matcher import Matcher

    with event.reading(folder) as view:
        matcher = Matcher(view)
        objections = []
        for act in acts:
            objections += matcher.objections(act)
        if view.unread_files and not objections:
            from precedent_cli.adr.survey import require_all_read

            require_all_read(view.unread_files, view.folder)
        if not objections and event.reaches_the_model():
            _mention_habits(event, view, acts)
        pauses = event.name == "pre-tool" and view.setting("guard") == "pause"
        added = [act.name for act in acts if act.kind == "add"]
        if added and view.lineage[0].known:
            from precedent_cli.hooks import packages

            packages.note_coming(event, folder, added)
    return sorted(objections, key=lambda objection: not objection.is_firm), pauses


def _mention_habits(event: Event, view: View, acts: list[Act]) -> None:
    """Reminds once of each habit whose rival is taken up. A habit has no reason, so this asks nothing of the user."""
    taken_up = [act.name for act in acts if act.kind in ("add", "run", "create", "import")]
    if not taken_up or not view.has_habits():
        return
    from precedent_cli.judge import usual
    from precedent_cli.project.habits import habits_for

    rows = []
    for habit in habits_for(view):
        rival = next((name for name in taken_up if usual.is_a_rival(name, habit)), "")
        if rival and memory.is_news(event, f"habit {habit['option']} {rival}"):
            rows.append(f"precedent: {usual.sentence(habit)}, and not {label(rival)}.")
    if rows:
        event.say("\n".join([*rows[:MOST_WARNINGS], "Prefer that, unless the request or this work calls for another."]))


def _worded(warnings: list[Objection], *, is_paused: bool) -> str:
    from precedent_cli.guards.objection import QUESTIONS
    from precedent_cli.system.processes import cli_path

    rows = [f"precedent: {warning.sentence()}  {warning.reference()}" for warning in warnings]
    if len(warnings) == MOST_WARNINGS:
        rows.append("There may be more; `audit` lists them all.")
    first = warnings[0]
    if is_paused:
        step = "Paused once, as the user asked. Ask them whether that reason holds; the same call then goes through."
    elif first.kind in QUESTIONS:
        step = "Ask the user whether this is a change of mind, and why."
    else:
        step = "This is no veto. Tell the user, and say whether that reason holds here."
    if way_ahead := first.way_ahead():
        step += f" If they go ahead: `{cli_path()} {way_ahead}`"
    return "\n".join([*rows, step])
