"""What the model has been told in this session, so that it is told once.

It forgets when the model does: after `/clear`, and after a compaction.
"""

from __future__ import annotations

import os

from precedent_cli.hooks.event import Event

_FORGETTING = ("clear", "compact")
_TIMES_FORGOTTEN = "forgotten"  # a file in the session's folder, one byte longer each time


def handle(event: Event) -> None:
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
