"""Removes the marks of sessions that are long over."""

import os
import time

from precedent_cli.hooks.event import Event
from precedent_cli.system import files, locations

KEPT_DAYS = 30
MOST_AT_ONCE = 50  # hosts give a closing session about a second


def handle(event: Event) -> None:
    for folder in _old_sessions()[:MOST_AT_ONCE]:
        files.remove_folder(folder)


def _old_sessions() -> list[str]:
    """The folders of old sessions.

    Never a link: a sandboxed agent may write here, and hooks run outside its sandbox.
    """
    sessions = locations.sessions_folder()
    if os.path.islink(sessions) or not os.path.isdir(sessions):
        return []
    cutoff = time.time() - KEPT_DAYS * 86_400
    old = []
    for entry in os.scandir(sessions):
        if entry.is_dir(follow_symlinks=False) and entry.stat().st_mtime < cutoff:
            old.append(entry.path)
    return old
