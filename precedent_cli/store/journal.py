"""The journal: one append-only file of JSON lines for each writer. Every `*.jsonl` in the folder is read."""

import json
import os
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import IO, TYPE_CHECKING, TypedDict

from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.system import files

if TYPE_CHECKING:
    from precedent_cli.core.model import Operation


class Mark(TypedDict):
    """How far one file has been read. The graph stores it with what was read."""

    signature: str  # as in `Journal.survey`
    offset: int  # the end of the last whole line
    checksum: int  # of all before `offset`
    skipped: int  # whole lines that could not be applied
    unfinished: bool  # whether the file ends in the middle of an operation
    unread_targets: list[str]  # the entries that those lines speak of


MOST_LINE_BYTES = 64_000_000
BYTE_ORDER_MARK = b"\xef\xbb\xbf"

_BLOCK_BYTES = 1 << 20
_MOST_UNREAD_TARGETS = 200  # every command loads the marks
# Some editors and tools break lines at these.
_LINE_BREAKS = {chr(code): f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Rewritten(Exception):
    """What was read of a file before is no longer its beginning."""


def new_mark() -> Mark:
    """The mark of a file that has not been read."""
    return {"signature": "", "offset": 0, "checksum": 0, "skipped": 0, "unfinished": False, "unread_targets": []}


def encode(operation: "Operation") -> bytes:
    """An operation as a journal line."""
    return _as_json(operation) + b"\n"


def as_stored(text: str) -> bytes:
    """A text as it stands inside a journal line."""
    return _as_json(text)[1:-1]


def _as_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False)
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    return text.encode()


def decode(line: bytes) -> "Operation":
    """The operation in a line. Raises ValueError, with the cause, for one that this version cannot apply."""
    operation: Operation = json.loads(line.removeprefix(BYTE_ORDER_MARK).decode())
    if cause := operations.fault(operation):
        raise ValueError(cause)
    return operation


def speaks_of(line: bytes) -> str | None:
    """The entry whose words a line holds, even if it is torn or of a newer format. A tombstone holds none."""
    fields = _json_object(line)
    if fields is None:
        fields = {name: _text_field(line, name) for name in ("op", "target")}
    target = fields.get("target")
    if fields.get("op") == "purge" or not isinstance(target, str):
        return None
    return target


def _json_object(line: bytes) -> "Operation | None":
    try:
        value = json.loads(line.removeprefix(BYTE_ORDER_MARK).decode())
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _text_field(torn_line: bytes, name: str) -> str | None:
    """The value of a short text field, if the tear left it whole."""
    after_name = torn_line.partition(f'"{name}":'.encode())[2].lstrip()
    value, closing_quote, _ = after_name[1:].partition(b'"')
    if not after_name.startswith(b'"') or not closing_quote:
        return None
    try:
        return str(json.loads(f'"{value.decode()}"').encode().decode())
    except ValueError:
        return None


class Journal:
    """The journal of the store in one folder. Making one touches nothing on disk."""

    def __init__(self, store: str) -> None:
        self.store = store
        self.folder = os.path.join(store, "journal")

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def survey(self) -> dict[str, str]:
        """Each file's name, and a signature that starts with its size and changes when the file does."""
        found = {}
        for name in self._listing():
            if name.endswith(".jsonl") and os.path.isfile(self.path(name)):
                stat = os.stat(self.path(name))
                found[name] = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino}"
        return found

    def absent_files(self) -> dict[str, str]:
        """The path of each file that belongs to the journal but is not here to read, and why."""
        absent = {}
        for name in self._listing():
            if name.startswith(".") and name.endswith(".jsonl.icloud"):
                absent[self.path(name[1:].removesuffix(".icloud"))] = "iCloud has not downloaded it"
            elif name.endswith(".jsonl") and not os.path.exists(self.path(name)):
                absent[self.path(name)] = "it is a link to a file that is not there"
        return absent

    def _listing(self) -> list[str]:
        try:
            return sorted(os.listdir(self.folder))
        except FileNotFoundError:
            return []
        except NotADirectoryError as error:
            raise UserError(f"the store {self.store} is not a folder", fix="name another with --home") from error

    def lines(self, name: str) -> Iterator[bytes]:
        """The lines of one file, with their line ends."""
        with open(self.path(name), "rb") as file:
            while line := file.readline(MOST_LINE_BYTES):
                yield line

    def operations(self, wanted: Callable[[bytes], bool] = bool) -> Iterator["Operation"]:
        """Every readable line that `wanted` lets through, repeats included."""
        for name in self.survey():
            for line in filter(wanted, self.lines(name)):
                try:
                    yield decode(line)
                except ValueError:
                    continue

    def operations_of_kind(self, kind: str) -> Iterator["Operation"]:
        """The operations of one kind.

        Far quicker than `operations` for a rare kind, since a line without the word is not parsed.
        """
        word = kind.encode()
        for operation in self.operations(lambda line: word in line):
            if operation["op"] == kind:
                yield operation

    def purged(self) -> set[str]:
        """The uids that have a tombstone."""
        return {tombstone["target"] for tombstone in self.operations_of_kind("purge")}

    def damage(self) -> Iterator[tuple[str, int, str]]:
        """The file, line number and cause of each line that is kept but skipped."""
        for name in self.survey():
            for number, line in enumerate(self.lines(name), 1):
                try:
                    if line.strip():
                        decode(line)
                except ValueError as error:
                    yield name, number, "not UTF-8" if isinstance(error, UnicodeError) else str(error)

    def read_on(self, name: str, mark: Mark, *, verify: bool) -> Iterator["Operation"]:
        """Each operation past `mark`, which moves along.

        A last line with no end yet is tried, and read again later. `verify` raises Rewritten unless the file still
        begins with what was read before.
        """
        with open(self.path(name), "rb") as file:
            if verify:
                _verify(file, mark)
            file.seek(mark["offset"])
            mark["unfinished"] = False
            while line := file.readline(MOST_LINE_BYTES):
                is_whole = line.endswith(b"\n") or len(line) == MOST_LINE_BYTES
                if is_whole:
                    mark["offset"] += len(line)
                    mark["checksum"] = zlib.crc32(line, mark["checksum"])
                try:
                    operation = decode(line)
                except ValueError:
                    _note_unread(mark, line, is_whole=is_whole)
                else:
                    yield operation
                if not is_whole:
                    return

    def lock(self) -> files.Lock:
        """The lock that is held while a file grows or is rewritten. Makes the store if there is none."""
        if not os.path.isdir(self.folder):
            files.make_private_folder(self.store)
            files.make_private_folder(self.folder)
            files.sync_folder(self.store)
            files.sync_folder(os.path.dirname(self.store))
        return files.Lock(os.path.join(self.store, "journal.lock"))

    def append(self, name: str, lines: Iterable[bytes]) -> None:
        """Adds lines to a file. They are on disk when this returns. If it raises, the file is as it was."""
        with self.lock(), open(self.path(name), "a+b", buffering=0, opener=_open_privately) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            block = bytearray()
            if size and file.read(1) != b"\n":  # a torn line must not swallow the first new one
                block += b"\n"
            try:
                for line in lines:
                    block += line
                    if len(block) >= _BLOCK_BYTES:
                        _write_out(file, block)
                _write_out(file, block)
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise
            if not size:
                files.sync_folder(self.folder)

    def scrub(self, words: Iterable[str] = ()) -> bool:
        """Takes the lines of purged entries out of every file, and says whether there were any.

        A piece of a line that has lost its beginning goes if it holds one of `words`.
        """
        changed = False
        with self.lock():
            purged = self.purged()
            clues = [as_stored(word) for word in (*purged, *words) if word]
            self._remove_unfinished_scrubs()
            for name in self.survey():
                if any(_is_erased(line, purged, clues) for line in self.lines(name)):
                    kept = (line for line in self.lines(name) if not _is_erased(line, purged, clues))
                    files.replace(self.path(name), kept)
                    changed = True
        return changed

    def _remove_unfinished_scrubs(self) -> None:
        """Removes the drafts that a killed `scrub` left. One that starts with a dot is a sync tool's."""
        for name in self._listing():
            is_draft = ".jsonl." in name and name.endswith(".tmp")
            if is_draft and not name.startswith("."):
                files.remove(self.path(name))


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _write_out(file: IO[bytes], block: bytearray) -> None:
    """Empties `block` into an unbuffered file, which may take only part of it at a time."""
    while block:
        del block[: file.write(block)]


def _verify(file: IO[bytes], mark: Mark) -> None:
    checksum = 0
    left = mark["offset"]
    while left and (block := file.read(min(left, _BLOCK_BYTES))):
        checksum = zlib.crc32(block, checksum)
        left -= len(block)
    if left or checksum != mark["checksum"]:
        raise Rewritten


def _note_unread(mark: Mark, line: bytes, *, is_whole: bool) -> None:
    if not line.removeprefix(BYTE_ORDER_MARK).strip():
        return
    if is_whole:
        mark["skipped"] += 1
    else:
        mark["unfinished"] = True
    target = speaks_of(line)
    if target and len(mark["unread_targets"]) < _MOST_UNREAD_TARGETS:
        mark["unread_targets"] = sorted({*mark["unread_targets"], target})


def _is_erased(line: bytes, purged: Collection[str], clues: list[bytes]) -> bool:
    fields = _json_object(line)
    if fields is not None:
        return operations.is_erased(fields, purged)
    return speaks_of(line) in purged or any(clue in line for clue in clues)
