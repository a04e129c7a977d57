"""Syncs in the background when a session starts and ends, if the user switched that on."""

from __future__ import annotations

from precedent_cli.hooks.event import Event
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.system import processes
from precedent_cli.system.settings import Settings

QUIET_DAYS = 3  # being offline for a while is no news


def handle(event: Event) -> None:
    store = event.store()
    settings = Settings(store)
    if not settings.get(sync_settings.BACKGROUND) or event.text("source") == "compact":
        return
    processes.detach(["--home", store, "sync"])
    if (days := sync_settings.days_failing(settings)) >= QUIET_DAYS and event.once("sync is failing"):
        event.tell_user(f"precedent: no sync has worked for {days} days. `{processes.cli_path()} sync` says why.")
