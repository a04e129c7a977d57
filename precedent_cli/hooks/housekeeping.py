"""What is seen to, with no word to the model, as a session starts and ends."""

from __future__ import annotations

import os
import time

from precedent_cli.hooks import opening
from precedent_cli.hooks.event import Event
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.system import files, locations, processes
from precedent_cli.system.settings import Settings
from precedent_cli.upkeep.dropped import freshness

QUIET_DAYS = 3  # being offline for a while is no news
KEPT_DAYS = 30
MOST_AT_ONCE = 50  # hosts give a closing session about a second


def start_a_sweep(event: Event) -> None:
    """Starts a sweep in the background when a session ends or is compacted, if the user has turned sweeps on."""
    store, transcript = locations.store_folder(event.home), event.text("transcript_path")
    if not event.dialect.has_readable_transcript or not transcript or not Settings(store).get("sweep"):
        return
    from precedent_cli.system import processes

    # The host allows about a second, so it is the child that opens the store and heeds `off`.
    processes.detach(
        ["sweep", f"--home={store}", f"--project={event.cwd}", f"--transcript={os.path.abspath(transcript)}"]
    )


def start_a_sync(event: Event) -> None:
    """Syncs in the background when a session starts and ends, if the user switched that on."""
    store = event.store()
    settings = Settings(store)
    if not settings.get(sync_settings.BACKGROUND) or event.text("source") == "compact":
        return
    processes.detach(["--home", store, "sync"])
    if (days := sync_settings.days_failing(settings)) >= QUIET_DAYS and event.once("sync is failing"):
        event.tell_user(f"precedent: no sync has worked for {days} days. `{processes.cli_path()} sync` says why.")


def refresh_habits(event: Event) -> None:
    """When a session ends, notes what the project uses now, so that habits follow the repositories."""
    context = event.context()
    if context.place.root and context.journal.survey():
        from precedent_cli.project.habits import refresh_uses

        refresh_uses(context)


def notice_dropped_packages(event: Event) -> None:
    """Notices, as a session starts and ends, that a package which a decision chose has left the manifests."""
    ready = opening.prepared(event) if event.name == "session-start" else {}
    if ready and (ready["off"] or not ready["stored"]):  # `refresh` would open the store only to learn this
        return
    if freshness.refresh(event.context(), store_is_unchanged=bool(ready)):
        event.opening = {}  # that brief was made before the change


def prune_sessions(event: Event) -> None:
    """Removes the marks of sessions that are long over."""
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
