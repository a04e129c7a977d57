"""Lists the ADR files that a project is read from. It opens none of them."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from precedent_cli.core.errors import Busy
from precedent_cli.system import cache
from precedent_cli.system.file_names import ADR_SUFFIXES

if TYPE_CHECKING:
    from precedent_cli.identity.lineage import Member

MOST_ENTRIES = 20_000
MOST_DEPTH = 5
NOT_READ_YET = "it has not been read yet"


class Survey:
    """A project's files, with what tells whether each has changed. Every path is relative to the project, with `/`.

    A project has either `shared` folders or `imported` places. Such a place is a file, or a folder with a `/` at its
    end, and has a text that changes when it is stored anew.
    """

    def __init__(self, member: Member, shared: list[str], imported: dict[str, str]) -> None:
        self.member = member
        self.shared = shared
        self.imported = imported
        self.files: dict[str, object] = {}
        self.folders: dict[str, str] = {}  # each one's signature, which changes when git replaces a file in it
        self.unlisted: dict[str, str] = {}  # the folders that could not be listed in full, and why
        self.single_files = [place for place in imported if not place.endswith("/")]
        for file in self.single_files:
            if signature := cache.file_signature(os.path.join(member.folder, file)):
                self.files[file] = signature
        self._entries_seen = 0
        self._waiting = [(folder, 0) for folder in shared]
        self._waiting += [(place[:-1], 0) for place in imported if place.endswith("/")]
        while self._waiting and self._entries_seen <= MOST_ENTRIES:
            folder, depth = self._waiting.pop()
            try:
                self._list(os.path.join(member.folder, folder), folder, depth)
            except FileNotFoundError:
                continue
            except OSError as error:
                self.unlisted[folder] = f"it cannot be read: {error.strerror}"

    def _list(self, path: str, folder: str, depth: int) -> None:
        self.folders[folder] = cache.file_signature(path)
        with os.scandir(path) as entries:
            for entry in entries:
                self._entries_seen += 1
                if self._entries_seen > MOST_ENTRIES:
                    self.unlisted[folder] = f"it is past the limit of {MOST_ENTRIES:,} files"
                    return
                name = entry.name
                if name[0] == ".":
                    continue
                if name.lower().endswith(ADR_SUFFIXES) and entry.is_file():
                    stat = entry.stat()
                    self.files[f"{folder}/{name}"] = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
                elif depth < MOST_DEPTH and entry.is_dir(follow_symlinks=False):
                    self._waiting.append((f"{folder}/{name}", depth + 1))


class StillReading(Busy):
    """Some files of decisions have not been read yet. Any command that is run in `folder` reads the rest."""

    def __init__(self, folder: str) -> None:
        super().__init__("this repository's decision records are still being read")
        self.folder = folder


def require_all_read(unread_files: dict[str, str], folder: str) -> None:
    """Call it before caching what a view shows, or passing on its silence as an answer."""
    if NOT_READ_YET in unread_files.values():
        raise StillReading(folder)
