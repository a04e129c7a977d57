"""Renews the prompt hook's index at the tool call after a write, so that the next prompt need not wait for it."""

from __future__ import annotations

import os

from precedent_cli.hooks.event import Event


def handle(event: Event) -> None:
    has_spoken = event.for_model or event.refusals  # a warning does not wait for this
    if os.environ.get("PRECEDENT_GATE") == "stale" and not has_spoken:
        from precedent_cli.reminders import index_cache

        index_cache.of(event.context())
