"""The journal: one append-only file of JSON lines for each writer. Every `*.jsonl` in the folder is read."""

from __future__ import annotations

import os
import zlib

from precedent_cli.core import operations, quickjson
from precedent_cli.core.errors import UserError
from precedent_cli.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from precedent_cli.core.model import Node, Operation

MOST_LINE_BYTES = 64_000_000
# Some editors and tools break lines at these.
_LINE_BREAKS = {chr(code): f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Rewritten(Exception):
    """What was read of a file before is no longer its beginning."""


def encode(operation: Operation) -> bytes:
    text = quickjson.dumps(operation, ascii_only=False)
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    return text.encode() + b"\n"


def decode(line: bytes) -> Operation:
    """Raises ValueError, with the cause, for a line that this version cannot apply."""
    operation: Operation = quickjson.loads(line.removeprefix(b"\xef\xbb\xbf").decode())
    if cause := operations.fault(operation):
        raise ValueError(cause)
    return operation


class Journal:
    def __init__(self, store: str) -> None:
        self.store = store
        self.folder = os.path.join(store, "journal")

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def survey(self) -> dict[str, str]:
        """Each file's name, and a signature that starts with its size and changes when the file does."""
        try:
            listed = sorted(name for name in os.listdir(self.folder) if name.endswith(".jsonl"))
        except FileNotFoundError:
            return {}
        except NotADirectoryError as error:
            raise UserError(f"the store {self.store} is not a folder", fix="name another with --home") from error
        found = {}
        for name in listed:
            if os.path.isfile(self.path(name)):
                stat = os.stat(self.path(name))
                found[name] = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino}"
        return found

    def lines(self, name: str) -> Iterator[bytes]:
        with open(self.path(name), "rb") as file:
            yield from iter(lambda: file.readline(MOST_LINE_BYTES), b"")

    def operations(self, wanted: Callable[[bytes], bool] = bool) -> Iterator[Operation]:
        """Every readable line that `wanted` lets through, repeats included."""
        for name in self.survey():
            for line in filter(wanted, self.lines(name)):
                try:
                    yield decode(line)
                except ValueError:
                    continue

    def damage(self) -> Iterator[tuple[str, int, str]]:
        """The file, line number and cause of each line that is kept but skipped."""
        for name in self.survey():
            for number, line in enumerate(self.lines(name), 1):
                try:
                    if line.strip():
                        decode(line)
                except ValueError as error:
                    yield name, number, "not UTF-8" if isinstance(error, UnicodeError) else str(error)

    def read_on(self, name: str, mark: Node, *, verify: bool) -> Iterator[Operation]:
        """The operations past `mark`, which moves along. A last line with no end yet is tried, and read again later."""
        with open(self.path(name), "rb") as file:
            if verify:
                checksum, left = 0, mark["offset"]
                while left and (block := file.read(min(left, 1 << 20))):
                    checksum, left = zlib.crc32(block, checksum), left - len(block)
                if left or checksum != mark["checksum"]:
                    raise Rewritten
            file.seek(mark["offset"])
            while line := file.readline(MOST_LINE_BYTES):
                whole = line.endswith(b"\n") or len(line) == MOST_LINE_BYTES
                if whole:
                    mark.update(offset=mark["offset"] + len(line), checksum=zlib.crc32(line, mark["checksum"]))
                try:
                    yield decode(line)
                except ValueError:
                    mark["skipped"] += whole and bool(line.strip())
                if not whole:
                    return

    def lock(self) -> files.Lock:
        """Held while a file grows or is rewritten. Makes the store if there is none."""
        if not os.path.isdir(self.folder):
            files.make_private_folder(self.store)
            files.make_private_folder(self.folder)
            files.sync_folder(self.store)
            files.sync_folder(os.path.dirname(self.store))
        return files.Lock(os.path.join(self.store, "journal.lock"))

    def append(self, name: str, lines: Iterable[bytes]) -> None:
        """The lines are on disk when this returns. If it raises, the file is as it was."""
        with self.lock(), open(self.path(name), "a+b", buffering=0, opener=_open_privately) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            after_torn_line = b"\n" if size and file.read(1) != b"\n" else b""
            left = memoryview(after_torn_line + b"".join(lines))
            try:
                while left:
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise
            if not size:
                files.sync_folder(self.folder)

    def scrub(self, words: Iterable[str] = ()) -> bool:
        """Rewrites the files without the lines of purged entries, and without torn lines that hold one of `words`."""
        changed = False
        with self.lock():
            purged = {op["target"] for op in self.operations(lambda line: b"purge" in line) if op["op"] == "purge"}
            clues = [encode({"": word})[6:-3] for word in (*purged, *words) if word]
            for name in os.listdir(self.folder):
                if ".jsonl." in name and name.endswith(".tmp") and not name.startswith("."):  # a scrub that was killed
                    files.remove(self.path(name))
            for name in self.survey():
                lines = list(self.lines(name))
                kept = [line for line in lines if not _is_erased(line, purged, clues)]
                if len(kept) < len(lines):
                    files.replace(self.path(name), b"".join(kept))
                    changed = True
        return changed


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _is_erased(line: bytes, purged: set[str], clues: list[bytes]) -> bool:
    try:
        fields = quickjson.loads(line.removeprefix(b"\xef\xbb\xbf").decode())
        return fields.get("target") in purged and fields.get("op") != "purge"
    except (AttributeError, TypeError, ValueError):
        return any(clue in line for clue in clues)
