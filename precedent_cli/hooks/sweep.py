"""Starts a sweep in the background when a session ends or is compacted, if the user has turned sweeps on."""

from __future__ import annotations

import os

from precedent_cli.hooks.event import Event
from precedent_cli.system import locations
from precedent_cli.system.settings import Settings


def handle(event: Event) -> None:
    store, transcript = locations.store_folder(event.home), event.text("transcript_path")
    if not event.dialect.has_readable_transcript or not transcript or not Settings(store).get("sweep"):
        return
    from precedent_cli.system import processes

    # The host allows about a second, so it is the child that opens the store and heeds `off`.
    processes.detach(
        ["sweep", f"--home={store}", f"--project={event.cwd}", f"--transcript={os.path.abspath(transcript)}"]
    )
