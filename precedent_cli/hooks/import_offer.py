"""Adds to a session's brief the offer to import another tool's store."""

from __future__ import annotations

from precedent_cli.capture.importing import offers
from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    if offers.waiting(event.context()):
        with event.reading() as view:
            for offer in offers.take(view):
                event.say(offer)
