"""Notices, as a session starts and ends, that a package which a decision chose has left the manifests."""

from __future__ import annotations

from precedent_cli.hooks import brief_cache
from precedent_cli.hooks.event import Event
from precedent_cli.upkeep.dropped import freshness


def handle(event: Event) -> None:
    ready = brief_cache.prepared(event) if event.name == "session-start" else {}
    if ready and (ready["off"] or not ready["stored"]):  # `refresh` would open the store only to learn this
        return
    if freshness.refresh(event.context(), store_is_unchanged=bool(ready)):
        event.opening = {}  # that brief was made before the change
