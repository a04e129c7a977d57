"""Where things are on this machine."""

from __future__ import annotations

import os
import sys
import zlib

from precedent_cli.core.errors import UsageError, UserError


def _user_folder(variable: str, usual: str, on_windows: str) -> str:
    named = os.environ.get(variable, "")
    if os.path.isabs(named):
        return os.path.join(named, "precedent")
    if sys.platform == "win32" and (local := os.environ.get("LOCALAPPDATA")):
        return os.path.join(local, "precedent", on_windows)
    return os.path.join(os.path.expanduser("~"), *usual.split("/"), "precedent")


def data_root() -> str:
    return _user_folder("XDG_DATA_HOME", ".local/share", "store")


def cache_root() -> str:
    return _user_folder("XDG_CACHE_HOME", ".cache", "cache")


def state_root() -> str:
    return _user_folder("XDG_STATE_HOME", ".local/state", "state")


def sessions_folder() -> str:
    return os.path.join(cache_root(), "sessions")


def pointer_file() -> str:
    """Holds the path that `init` moved the store to. `location`, beside it, belongs to the original precedent."""
    return os.path.join(data_root(), "moved-to")


def store_folder(named: str | None = None) -> str:
    if named is not None and not named.strip():
        raise UsageError("--home is empty", fix="name the store's folder, or leave --home out")
    folder = named or os.environ.get("PRECEDENT_HOME")
    if not folder and os.path.exists(pointer_file()):
        with open(pointer_file(), encoding="utf-8-sig") as file:
            folder = file.read().strip()
        if not os.path.isdir(folder):  # an unmounted drive must not pass for an empty store
            raise UserError(f"the store {folder} is missing", fix=f"mount it, or delete {pointer_file()} to start anew")
    return os.path.realpath(os.path.expanduser(folder or data_root()))


def digest(text: str) -> str:
    """A short file name for any text. It is no secret and no proof; `hashlib` is too slow to load in a hook."""
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"


def cache_folder(store: str) -> str:
    return os.path.join(cache_root(), "stores", digest(store))


def derived_folder(cache: str) -> str:
    """The one part of a store's cache that may hold stored words. A purge empties it."""
    return os.path.join(cache, "derived")


def sync_clone(store: str) -> str:
    """The folder of the clone that syncs a store.

    Not in the cache: a sandboxed agent may write there, and git runs the programs that a clone's config names.
    """
    return os.path.join(state_folder(store), "sync.git")


def state_folder(store: str) -> str:
    return os.path.join(state_root(), digest(store))
