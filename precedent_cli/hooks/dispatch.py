"""Reads a host's JSON, runs the event's handlers, and answers in the host's dialect. Nothing here may fail the host."""

from __future__ import annotations

import _thread
import os
import sys
import time

from precedent_cli.core import quickjson
from precedent_cli.core.errors import Busy, UserError
from precedent_cli.hooks.event import Event, SwitchedOff

MOST_INPUT_BYTES = 8_000_000
MOST_CHARACTERS = 7_900
DEADLINE_SECONDS = 4

# event -> the hosts' name for it where it can carry context, and its handlers in order
EVENTS: dict[str, tuple[str | None, tuple[str, ...]]] = {
    "session-start": ("SessionStart", ("observing", "briefing", "enter_project", "import_offer", "syncing", "gate")),
    "subagent-start": ("SubagentStart", ("briefing", "enter_project", "gate")),
    "pre-tool": ("PreToolUse", ("guards", "gate")),
    "post-tool": ("PostToolUse", ("guards", "enter_project", "observing", "count_reads", "gate")),
    "stop": (None, ("reminding",)),
    "pre-compact": (None, ("sweep",)),
    "session-end": (None, ("sweep", "syncing", "prune_sessions")),
}


def run(words: list[str]) -> None:
    """`words` are the event and its flags."""
    if os.environ.get("PRECEDENT_SWEEPING"):
        return
    _thread.start_new_thread(_give_up_later, ())
    try:
        event = _read_event(words)
        for handler in EVENTS[event.name][1]:
            _run_handler(handler, event)
        if reply := _reply(event):
            sys.stdout.write(quickjson.dumps(reply) + "\n")
            sys.stdout.flush()
        event.finish()
    except BaseException as error:
        _log("hook", error)


def _give_up_later() -> None:
    time.sleep(DEADLINE_SECONDS)
    _log("hook", TimeoutError(f"gave up after {DEADLINE_SECONDS} seconds"))
    os._exit(0)


def _log(where: str, error: BaseException) -> None:
    from precedent_cli.system import usage

    usage.note_fault(where, error)


def _read_event(words: list[str]) -> Event:
    pieces = [piece for word in words for piece in (word.split("=", 1) if word.startswith("--") else [word])]
    flags = {flag: value for flag, value in zip(pieces, pieces[1:], strict=False) if flag in ("--host", "--home")}  # noqa: RUF007
    name = next((piece for piece in pieces if piece in EVENTS), None)
    if name is None:
        raise UserError("the hook was given no event that it knows")
    data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(MOST_INPUT_BYTES + 1)
    if len(data) > MOST_INPUT_BYTES:
        raise UserError(f"the hook's input is past the limit of {MOST_INPUT_BYTES:,} bytes")
    text = data.decode(errors="replace").removeprefix("\ufeff").strip()
    try:
        payload = {**quickjson.loads(text or "{}")}
    except (TypeError, ValueError) as error:
        raise UserError("the hook's input is not a JSON object") from error
    return Event(name, payload, flags.get("--host"), flags.get("--home"))


def _run_handler(handler: str, event: Event) -> None:
    """One handler's failure costs only its own words."""
    try:
        module = f"{__package__}.{handler}"
        __import__(module)
        sys.modules[module].handle(event)
    except SwitchedOff:
        pass
    except Exception as error:
        _log(f"hook {event.name}", error)
        if isinstance(error, Busy):
            from precedent_cli.hooks import recovery

            recovery.start(event, error)


def _reply(event: Event) -> dict[str, object]:
    host_event = EVENTS[event.name][0]
    context = "\n\n".join(event.for_model)[:MOST_CHARACTERS] if host_event else ""
    if event.host == "cursor":
        context = context if event.name in ("session-start", "post-tool") else ""
    if context:
        event.note("injected", event=event.name, chars=len(context))
    if event.host == "cursor":
        return {"additional_context": context} if context else {}
    reply: dict[str, object] = {}
    if context:
        reply["hookSpecificOutput"] = {"hookEventName": host_event, "additionalContext": context}
    if event.for_user and event.name != "session-end":
        reply["systemMessage"] = "\n".join(event.for_user)
    return reply
