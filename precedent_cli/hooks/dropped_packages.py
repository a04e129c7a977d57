"""Notices, as a session starts and ends, that a package which a decision chose has left the manifests."""

from __future__ import annotations

from precedent_cli.features.dropped import freshness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    freshness.refresh(event.context())
