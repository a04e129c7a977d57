"""Notices, as a session starts and ends, that a package which a decision chose has left the manifests."""

from __future__ import annotations

from precedent_cli.features.dropped import freshness
from precedent_cli.hooks import brief_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    has_a_brief_ready = event.name == "session-start" and bool(brief_cache.prepared(event))
    if freshness.refresh(event.context(), store_is_unchanged=has_a_brief_ready):
        event.opening = {}  # that brief was made before the change
