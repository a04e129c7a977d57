"""What a session remembers: where it began, and what its model has been told, so that it is told once.

It forgets what was told when the model does: after `/clear`, and after a compaction.
"""

from __future__ import annotations

import os

from precedent_cli.hooks.event import Event
from precedent_cli.project import audience
from precedent_cli.system import files

_FORGETTING = ("clear", "compact")
_TIMES_FORGOTTEN = "forgotten"  # a file in the session's folder, one byte longer each time
_HOME = "home"  # a file in the session's folder


def forget_with_the_model(event: Event) -> None:
    """At the start of a session."""
    if event.session and event.text("source") in _FORGETTING:
        with open(event.session_path(_TIMES_FORGOTTEN), "ab") as file:
            file.write(b".")


def is_news(event: Event, subject: str) -> bool:
    """True the first time that a subject comes up, which it then remembers. Ask only when about to say it."""
    return event.once(_key(event, subject))


def was_told(event: Event, subject: str) -> bool:
    """Whether the model has been told of the subject. Asking remembers nothing."""
    try:
        return bool(event.session) and os.path.exists(event.marker(_key(event, subject)))
    except OSError:
        return False


def may_pause(event: Event, subject: str) -> bool:
    """True once for a subject. With nowhere to remember it, never: the retry would be refused too."""
    key = f"paused {subject}"
    return is_news(event, key) and was_told(event, key)


def _key(event: Event, subject: str) -> str:
    try:
        times = os.path.getsize(event.session_path(_TIMES_FORGOTTEN)) if event.session else 0
    except OSError:
        times = 0
    return f"told {times} {subject}"


def set_the_audience(event: Event) -> None:
    """Tells the gate who hears this hook: the project in which the session began, wherever its shell has gone since."""
    audience.speak_to(audience.Audience(_home(event), is_an_agent=True))


def _home(event: Event) -> str:
    """The first repository that the session was in, or the working directory until there is one."""
    here = os.path.realpath(event.cwd)
    is_a_fresh_context = event.name == "session-start" and event.text("source") in ("", "startup", "clear")
    try:
        path = event.session_path(_HOME) if event.session else ""
        if path and not is_a_fresh_context and os.path.exists(path):
            with open(path, "rb") as file:
                return os.fsdecode(file.read())
        if path and event.context().place.root:
            files.replace(path, os.fsencode(here), durable=False)
    except OSError:
        pass
    return here


def missed_start(event: Event) -> Event | None:
    """The session-start that the host left out, at the first event after a compaction that reaches the model."""
    if event.dialect.starts_again_after_compaction or not event.session:
        return None
    if event.name == "pre-compact":
        event.once("compacted")
    if not event.reaches_the_model():
        return None
    summary = event.dialect.last_summary(event.payload)
    has_a_new_summary = bool(summary) and event.once(f"summary {summary}")
    try:
        os.remove(event.marker("compacted"))
    except OSError:
        if not has_a_new_summary:
            return None
    if event.name == "session-start":  # the session was left just after the compaction, and is now resumed
        event.payload["source"] = "compact"
        return None
    payload = {"session_id": event.session, "cwd": event.dialect.folder(event.payload), "source": "compact"}
    return Event("session-start", payload, event.dialect.agent, event.home)
