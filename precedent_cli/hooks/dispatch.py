"""Reads a host's JSON, runs the event's handlers, and answers in the host's dialect. Nothing here may fail the host."""

import _thread
import json
import os
import sys
import time
from contextlib import suppress

from precedent_cli.core.errors import Busy, UserError
from precedent_cli.hooks import memory, unchecked
from precedent_cli.hooks.event import Event, SwitchedOff
from precedent_cli.hooks.handlers import Handler, handlers_of
from precedent_cli.hosts.dialect import EVENTS, Payload, Reply
from precedent_cli.project.audience import OutOfReach
from precedent_cli.system import files, usage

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
        _handle(event)
        _right_to_answer.acquire()
        _send_answer(event)
        event.finish()
    except BaseException as error:
        usage.note_fault("hook", error)


def _handle(event: Event) -> None:
    if event.session:
        usage.note_hook_run(event.dialect.agent)
    restart = None
    with suppress(OSError):  # with nowhere to remember, nothing was marked as told either
        restart = memory.missed_start(event)
    if restart:
        _run_handlers(restart)
    unchecked.report_unknown_call(event)
    _run_handlers(event)
    if restart:  # only now, as a handler holds back when the event has something to say already
        event.for_model += restart.for_model
        restart.finish()


def _send_answer(event: Event) -> None:
    if answer := _answer(event):
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()


def _give_up_later(events: list[Event]) -> None:
    """Ends the hook at its deadline, with what has been said so far, or with word that nothing was checked."""
    seconds = _deadline_seconds()
    time.sleep(seconds)
    try:
        usage.note_fault("hook", TimeoutError(f"gave up after {seconds} seconds"))
        if events and _right_to_answer.acquire(blocking=False):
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
    text = files.decode(data).strip()
    try:
        return {**json.loads(text or "{}")}
    except (TypeError, ValueError) as error:
        raise UserError("the hook's input is not a JSON object") from error


def _run_handlers(event: Event) -> None:
    """One handler's failure costs only its own words."""
    try:
        handlers = handlers_of(event.name)
    except Exception as error:  # a package has gone, or an upgrade is half done
        usage.note_fault(f"hook {event.name}", error)
        unchecked.admit_nothing_runs(event, error)
        return
    for handler in handlers:
        try:
            handler(event)
        except SwitchedOff:
            pass
        except OutOfReach:
            if unchecked.is_a_guard(handler):
                unchecked.admit(event, "that project's decisions are held back from this one")
        except Exception as error:
            usage.note_fault(f"hook {event.name}", error)
            _make_up_for(error, event, handler)


def _make_up_for(error: Exception, event: Event, handler: Handler) -> None:
    from precedent_cli.system import environment

    if isinstance(error, Busy):
        unchecked.recover(event, error, handler)
    elif environment.lost_package(error):
        unchecked.admit_nothing_runs(event, error)
    elif unchecked.is_a_guard(handler):
        unchecked.admit(event, error.cause if isinstance(error, UserError) else "of a fault, which `doctor` shows")


def _answer(event: Event) -> Payload:
    """What the handlers said, as far as this host can pass it on."""
    context = notice = ""
    if event.for_model and event.reaches_the_model():
        context = "\n\n".join(event.for_model)[:MOST_CHARACTERS]
        event.note("injected", event=event.name, chars=len(context))
    if event.dialect.shows_notices and event.name != "session-end":
        notice = "\n".join(event.for_user)
    refusal = "\n\n".join(event.refusals)[:MOST_CHARACTERS]
    return event.dialect.answer(event.name, event.payload, Reply(context, notice, refusal))
