"""Brings up, once, a decision whose date for review has come."""

from __future__ import annotations

from precedent_cli.hooks import brief_cache
from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    opening = brief_cache.of(event)
    if opening["reminders"] and not opening["off"]:
        from precedent_cli.upkeep import review_dates as reminders

        if notice := reminders.take_due(opening["reminders"]):
            event.say(notice)
