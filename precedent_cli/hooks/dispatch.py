"""Reads a host's JSON, runs the event's handlers, and answers in the host's dialect. Nothing here may fail the host."""

from __future__ import annotations

import _thread
import json
import os
import sys
import time

from precedent_cli.core.errors import Busy, UserError
from precedent_cli.hooks.event import Event, SwitchedOff
from precedent_cli.hooks.handlers import HANDLERS, Handler
from precedent_cli.hosts.dialect import EVENTS, Payload, Reply

MOST_INPUT_BYTES = 8_000_000
MOST_CHARACTERS = 7_900
DEADLINE_SECONDS = 4

_right_to_answer = _thread.allocate_lock()  # taken once, by the handlers or by the deadline


def run(words: list[str]) -> None:
    """Runs a hook's handlers. `words` are the event and its flags."""
    if os.environ.get("PRECEDENT_SWEEPING"):
        return
    events: list[Event] = []  # for the deadline, which also runs while the input is awaited
    _thread.start_new_thread(_give_up_later, (events,))
    try:
        event = _read_event(words)
        events.append(event)
        for handler in _handlers(event):
            _run_handler(handler, event)
        _right_to_answer.acquire()
        _send_answer(event)
        event.finish()
    except BaseException as error:
        _log("hook", error)


def _send_answer(event: Event) -> None:
    if answer := _answer(event):
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()


def _give_up_later(events: list[Event]) -> None:
    """Ends the hook at its deadline, with what has been said so far, or with word that nothing was checked."""
    seconds = _deadline_seconds()
    time.sleep(seconds)
    try:
        _log("hook", TimeoutError(f"gave up after {seconds} seconds"))
        if events and _right_to_answer.acquire(blocking=False):
            from precedent_cli.hooks import unchecked

            unchecked.admit(events[0], f"it took more than {seconds} s")
            _send_answer(events[0])
    finally:
        os._exit(0)


def _deadline_seconds() -> int:
    """How long a hook may take. A slow machine can ask for more time, from 1 to 999 seconds."""
    asked = os.environ.get("PRECEDENT_HOOK_SECONDS", "")
    if asked.isdecimal() and len(asked) <= 3 and int(asked) > 0:
        return int(asked)
    return DEADLINE_SECONDS


def _log(where: str, error: BaseException) -> None:
    from precedent_cli.system import usage

    usage.note_fault(where, error)


def _read_event(words: list[str]) -> Event:
    for name in EVENTS:
        if name in words:
            return Event(name, _read_payload(), _flag(words, "--host"), _flag(words, "--home"))
    raise UserError("the hook was given no event that it knows")


def _flag(words: list[str], flag: str) -> str | None:
    """The value of `--flag VALUE` or `--flag=VALUE`. A parser would cost too much, and could exit with an error."""
    for position, word in enumerate(words):
        if word.startswith(f"{flag}="):
            return word.partition("=")[2]
        if word == flag and position + 1 < len(words):
            return words[position + 1]
    return None


def _read_payload() -> Payload:
    if sys.stdin.isatty():
        return {}
    data = sys.stdin.buffer.read(MOST_INPUT_BYTES + 1)
    if len(data) > MOST_INPUT_BYTES:
        raise UserError(f"the hook's input is past the limit of {MOST_INPUT_BYTES:,} bytes")
    text = data.decode(errors="replace").removeprefix("\ufeff").strip()
    try:
        return {**json.loads(text or "{}")}
    except (TypeError, ValueError) as error:
        raise UserError("the hook's input is not a JSON object") from error


def _handlers(event: Event) -> list[Handler]:
    try:
        return HANDLERS[event.name]()
    except ImportError as error:
        _log(f"hook {event.name}", error)
        _report_lost_package(event, error)
        return []


def _run_handler(handler: Handler, event: Event) -> None:
    """One handler's failure costs only its own words."""
    try:
        handler.handle(event)
    except SwitchedOff:
        pass
    except Exception as error:
        _log(f"hook {event.name}", error)
        if isinstance(error, Busy):
            from precedent_cli.hooks import recovery

            recovery.start(event, error, handler)
        elif isinstance(error, ImportError):
            _report_lost_package(event, error)
        else:
            from precedent_cli.hooks import unchecked

            unchecked.admit_fault(event, error, handler)


def _report_lost_package(event: Event, error: ImportError) -> None:
    """Says that a package that the hooks need is missing.

    Silence would read as an all-clear, in this session and every later one.
    """
    from precedent_cli.system import environment

    package = environment.lost_package(error)
    if not package or not event.reaches_the_model() or not event.once("lost a package"):
        return
    way_out = f"Reinstall precedent in {sys.prefix}."
    if environment.rebuild_in_background():
        way_out = "It is being installed again."
    message = f"precedent is checking nothing for now: its package {package} is missing. {way_out}"
    event.say(message)
    event.tell_user(message)


def _answer(event: Event) -> Payload:
    """What the handlers said, as far as this host can pass it on."""
    reply = Reply(refusal="\n\n".join(event.refusals)[:MOST_CHARACTERS])
    if event.for_model and event.reaches_the_model():
        reply.context = "\n\n".join(event.for_model)[:MOST_CHARACTERS]
        event.note("injected", event=event.name, chars=len(reply.context))
    if event.dialect.shows_notices and event.name != "session-end":
        reply.notice = "\n".join(event.for_user)
    return event.dialect.answer(event.name, reply)
