"""Adds to a session's brief the offer to import another tool's store, or to analyze what an old release read."""

from __future__ import annotations

from precedent_cli.capture.importing import offers
from precedent_cli.hooks.event import Event
from precedent_cli.system import locations, mentions


def handle(event: Event) -> None:
    if offers.waiting(event.context()):
        with event.reading() as view:
            for offer in offers.take(view):
                event.say(offer)
    root = event.context().place.root
    if root and event.context().journal.survey() and mentions.is_first(f"analyze-{locations.digest(root)}"):
        with event.reading() as view:
            if offer := offers.to_analyze(view):
                event.say(offer)
