"""Speaks when a tool call adds an option that was turned down, or edits a file that a record bears on."""

from __future__ import annotations

import os

from precedent_cli.hooks import tool_call
from precedent_cli.readers import triggers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.verdicts.results import Finding
    from precedent_cli.hooks.event import Event

MOST_WARNINGS = 6


def handle(event: Event) -> None:
    if not event.reaches_the_model():
        return
    installs, edits = tool_call.installs(event), tool_call.edits(event)
    adding = [edit for edit in edits if triggers.manifest_format(edit.path) or triggers.configured_tool(edit.path)]
    # Both events guard, as a host may fire only one. The first has the better view of what was there before.
    if (installs or adding) and (event.name == "pre-tool" or not os.path.exists(event.marker(_call_key(event)))):
        added = list(installs)
        if adding:
            from precedent_cli.hooks.additions import added_by

            added += [(name, tool_call.folder_of(edit.path)) for edit in adding for name in added_by(event, edit)]
        for folder in dict.fromkeys(folder for _, folder in added):
            _guard(event, folder, list(dict.fromkeys(name for name, where in added if where == folder)))
        if event.name == "pre-tool" and event.session:
            event.once(_call_key(event))
    if edits:
        from precedent_cli.hooks import edited_files

        edited_files.speak_of(event, edits)


def _call_key(event: Event) -> str:
    return f"guarded {event.text('tool_use_id')} {event.tool_input}"


def _guard(event: Event, folder: str, options: list[str]) -> None:
    from precedent_cli.features.guards.objections import objections
    from precedent_cli.hooks import reminding

    warnings: list[tuple[str, Finding]] = []
    with event.reading(folder) as view:
        kin = view.kinship()
        for option in options:
            found = objections(view, option, kin) if len(warnings) < MOST_WARNINGS else []
            fresh = [each for each in found if event.once(f"guard {each['uid']} {each['option']}")]
            warnings += [(option, each) for each in fresh]
            if fresh:
                event.note("warning", verdict=fresh[0]["kind"], uid=fresh[0]["uid"], via="guard")
        if view.lineage[0].known:
            reminding.note_coming(event, folder, options)
    if warnings:
        event.say(_worded(warnings))


def _worded(warnings: list[tuple[str, Finding]]) -> str:
    from precedent_cli.core.text import line, quote, shell_word
    from precedent_cli.features.guards.objections import in_a_sentence
    from precedent_cli.system.processes import cli_path

    rows, said = [], set()
    for option, found in warnings:
        if (option, found["reason"]) not in said:
            said.add((option, found["reason"]))
            title = "" if found["kind"] == "regret" else f"{quote(found['title'], 140)}, "
            source = f", from {line(found['source'], 120)}" if found["source"] else ""
            rows.append(f"precedent: {in_a_sentence(option, found)}  [{title}{line(found['id'], 60)}{source}]")
    if len(warnings) >= MOST_WARNINGS:
        rows.append("There may be more; `audit` lists them all.")
    first = warnings[0][1]
    topic, option = shell_word(first["topic"] or "TOPIC"), shell_word(first["option"] or "OPTION")
    flags = f"--topic {topic} --chose {option} --because REASON"
    step = "This is no veto. Tell the user, and say whether that reason holds here."
    return "\n".join([*rows, f"{step} If they go ahead: `{cli_path()} diverge {flags}`"])
