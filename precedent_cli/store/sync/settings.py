"""What this machine remembers of syncing, in a form that a hook can read cheaply."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.system.settings import Settings

REMOTE = "sync_remote"
BACKGROUND = "sync_background"
FAILING_SINCE = "sync_failing_since"


def note_outcome(settings: Settings, *, failed: bool) -> None:
    if failed != (settings.get(FAILING_SINCE) is not None):
        settings.set(FAILING_SINCE, int(time.time()) if failed else None)


def days_failing(settings: Settings) -> int:
    now = int(time.time())
    return (now - int(settings.get(FAILING_SINCE, now))) // 86_400
