"""Lists a shared project's files, with what tells whether each has changed. It opens none of them."""

import os

from precedent_cli.system import cache

SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rst", ".adoc", ".asciidoc")  # the reader's own table is slow to load
MOST_ENTRIES = 20_000
MOST_DEPTH = 5


class Survey:
    """The files in and below `folders`. Every path is relative to the project, with `/`."""

    def __init__(self, project_folder: str, folders: list[str]) -> None:
        self.files: dict[str, tuple[int, ...]] = {}
        self.folders: dict[str, str] = {}  # each one's signature, which changes when git replaces a file in it
        self.unlisted: dict[str, str] = {}  # the folders that could not be listed in full, and why
        self._entries_seen = 0
        self._waiting = [(folder, 0) for folder in folders]
        while self._waiting and self._entries_seen <= MOST_ENTRIES:
            folder, depth = self._waiting.pop()
            try:
                self._list(os.path.join(project_folder, folder), folder, depth)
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
                if name.lower().endswith(SUFFIXES) and entry.is_file():
                    stat = entry.stat()
                    self.files[f"{folder}/{name}"] = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
                elif depth < MOST_DEPTH and entry.is_dir(follow_symlinks=False):
                    self._waiting.append((f"{folder}/{name}", depth + 1))
