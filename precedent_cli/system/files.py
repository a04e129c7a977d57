"""Locks, whole-file writes that survive a crash, and bytes as text."""

from __future__ import annotations

import codecs
import os
import sys
import time
from collections.abc import Iterable

from precedent_cli.core.errors import Busy

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int, shared: bool, wait: bool) -> None:
        try:  # Windows has neither shared locks nor an unbounded wait here
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            raise BlockingIOError from error

else:
    import fcntl

    def _take(descriptor: int, shared: bool, wait: bool) -> None:
        flags = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        if not wait:
            flags |= fcntl.LOCK_NB
        fcntl.flock(descriptor, flags)


class Lock:
    """A lock on a file.

    Held from construction until `release` or the end of the process. `seconds=None` waits as long as it takes.
    """

    def __init__(self, path: str, *, shared: bool = False, seconds: float | None = None) -> None:
        access = os.O_RDONLY if shared else os.O_RDWR
        self._descriptor = os.open(path, access | os.O_CREAT, 0o600)
        began = time.monotonic()
        try:
            while not self._try(shared, wait=seconds is None):
                if seconds is not None and time.monotonic() - began >= seconds:
                    raise Busy("another precedent command is using the store", fix="try again in a moment")
                time.sleep(0.005)
        except BaseException:
            self.release()
            raise

    def _try(self, shared: bool, wait: bool) -> bool:
        try:
            _take(self._descriptor, shared, wait)
        except BlockingIOError:
            return False
        return True

    def release(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1

    def __enter__(self) -> Lock:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def make_private_folder(path: str) -> None:
    os.makedirs(path, mode=0o700, exist_ok=True)


def remove(path: str) -> None:
    try:
        os.remove(path)
    except FileNotFoundError:
        pass


def sync_folder(path: str) -> None:
    """Makes a new or renamed file's name as durable as its contents."""
    if sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace(path: str, data: bytes | Iterable[bytes], *, mode: int = 0o600, durable: bool = True) -> None:
    """Writes a whole file, so that readers see the old one or the new one, never a part.

    A cache can do without `durable`, which is slow.
    """
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        remove(draft)
        raise
    if durable:
        sync_folder(os.path.dirname(path) or ".")


def replace_disposable(path: str, data: bytes) -> None:
    """As `replace`, for a file whose readers can do without it for a moment.

    Renaming over a file makes ext4 write the new one out first, which costs a hook 2 ms each time.
    """
    remove(path)
    replace(path, data, durable=False)


def entries_in(folder: str) -> list[os.DirEntry[str]]:
    """What a folder holds, by name. Empty where it cannot be listed."""
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def remove_folder(path: str) -> None:
    """Removes as much of a folder as can go. Windows does not delete read-only files, and git's objects are."""
    import shutil

    if sys.platform == "win32":
        for folder, _, names in os.walk(path):
            for name in names:
                os.chmod(os.path.join(folder, name), 0o600)
    shutil.rmtree(path, ignore_errors=True)


def decode(data: bytes, errors: str = "replace") -> str:
    """A file's bytes as text: UTF-8, or UTF-16 where its byte-order mark says so, as PowerShell writes it."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8", errors).removeprefix("\ufeff")
