"""Removes the marks of sessions that are long over."""

from __future__ import annotations

import os
import time

from precedent_cli.system import files, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.hooks.event import Event

KEPT_DAYS = 30
MOST_AT_ONCE = 50  # hosts give a closing session about a second


def handle(event: Event) -> None:
    folder, cutoff = locations.sessions_folder(), time.time() - KEPT_DAYS * 86_400
    if os.path.isdir(folder):
        for path in [each.path for each in os.scandir(folder) if each.stat().st_mtime < cutoff][:MOST_AT_ONCE]:
            files.remove_folder(path)
