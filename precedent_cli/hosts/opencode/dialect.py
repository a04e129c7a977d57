"""OpenCode has no hooks of its own. Our plugin, adapters/opencode/precedent.js, calls them in the usual shape."""

from __future__ import annotations

from precedent_cli.hosts.dialect import EVENTS, Dialect, EventName


class OpenCodeDialect(Dialect):
    events_without_context = (*Dialect.events_without_context, "pre-tool")
    shows_notices = False

    def event_name(self, event: EventName) -> str | None:
        if event in ("session-start", "user-prompt-submit", "pre-tool", "post-tool"):
            return EVENTS[event]
        return None
