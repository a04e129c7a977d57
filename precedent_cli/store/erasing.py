"""Removes what was derived from a journal, since any of it may hold the words of a purged entry."""

import contextlib
import glob
import os
import tempfile

from precedent_cli.system import files, locations


def scratch_prefix(store: str) -> str:
    """How the name of a temporary copy of this store's graph begins."""
    return f"precedent-{locations.digest(store)}-"


def erase_derived(store: str, scratch_in_use: str | None = None) -> None:
    """Erases as much as can go: in a sandbox that may be nothing. The caller holds the graph's lock."""
    derived = locations.derived_folder(locations.cache_folder(store))
    files.remove_folder(derived)
    files.remove_folder(locations.sync_clone(store))
    with contextlib.suppress(OSError):
        files.make_private_folder(derived)
    with contextlib.suppress(OSError):  # a process that was killed leaves its temporary copy behind
        for folder in glob.glob(os.path.join(glob.escape(tempfile.gettempdir()), f"{scratch_prefix(store)}*")):
            if folder != scratch_in_use:
                files.remove_folder(folder)
