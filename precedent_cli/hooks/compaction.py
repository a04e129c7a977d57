"""Starts a session again after a compaction, in a host that does not do so itself.

The model has lost the brief and every warning by then, so they may all be given once more.
"""

import os

from precedent_cli.hooks.event import Event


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
