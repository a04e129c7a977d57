"""What this machine remembers of syncing, in a form that a hook can read cheaply."""

import time

from precedent_cli.system.settings import Settings

REMOTE = "sync_remote"
BACKGROUND = "sync_background"
WITHOUT_HOOKS = "sync_without_git_hooks"
FAILING_SINCE = "sync_failing_since"


def note_outcome(settings: Settings, *, failed: bool) -> None:
    """Remembers when syncs began to fail, until one works."""
    was_failing = settings.get(FAILING_SINCE) is not None
    if failed != was_failing:
        settings.set(FAILING_SINCE, int(time.time()) if failed else None)


def days_failing(settings: Settings) -> int:
    """For how many whole days every sync has failed."""
    now = int(time.time())
    return (now - int(settings.get(FAILING_SINCE, now))) // 86_400
