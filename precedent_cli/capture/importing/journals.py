"""Whole stores, which name their own projects: the original precedent's journal, our export, a copy of our journal."""

import json
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from precedent_cli.adr.identifying import why_unfit
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.capture.importing.original import journal as original
from precedent_cli.capture.importing.original.replay import STEPS
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.operations import is_erased
from precedent_cli.store.journal import MOST_LINE_BYTES, Journal
from precedent_cli.system.files import decode
from precedent_cli.system.foreign_files import read_text

MAX_BYTES = 500_000_000
_LINES_TO_RECOGNISE = 50

FORMAT = "precedent-export"
VERSION = 1


def find(path: Path) -> list[Path]:
    """The journals at a path: a file that claims to be one, or those in a store's folder that prove to be."""
    if not path.is_dir():
        if path.name == "location":
            return _pointed_at(path)
        if path.suffix.lower() in (".json", ".jsonl") or _first_operation(path):
            return [path]
        return []
    theirs = _pointed_at(path / "location") or [path / "journal.jsonl"]
    ours = sorted((path if path.name == "journal" else path / "journal").glob("*.jsonl"))
    return [file for file in (*theirs, *ours) if _first_operation(file)]


def read(file: Path, source: str) -> Reading:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise UserError(f"it is past the limit of {MAX_BYTES:,} bytes")
        first = _first_operation(file)
        if first is None and file.suffix.lower() == ".json":
            return _read_export(read_text(file, file.resolve().parent, MAX_BYTES), source)
        if first is None:
            raise UserError("none of its first lines is an operation", fix="name a journal, saved as UTF-8")
        with file.open("rb") as lines:
            if "clock" in first:
                numbered = ((number, _json_value(line)) for number, line in enumerate(lines, 1) if line.strip())
                return _usable(numbered, source, "line")
            return original.read(lines, source, now=time.time_ns() // 1_000_000)
    except UserError as error:
        raise UserError(f"nothing was imported from {file}: {error}") from None


def missing(offered: list[Operation], journal: Journal) -> list[Operation]:
    """Those that the store lacks, each once. What was purged, here or there, stays purged."""
    lacking: list[Operation] = []
    if not offered:
        return lacking
    held = {operation["id"] for operation in journal.operations()}
    purged_there = {operation["target"] for operation in offered if operation["op"] == "purge"}
    purged = journal.purged() | purged_there
    for operation in offered:
        if operation["id"] not in held and not is_erased(operation, purged):
            held.add(operation["id"])
            lacking.append(operation)
    return lacking


def _pointed_at(location: Path) -> list[Path]:
    try:
        store = Path(read_text(location, location.parent, max_bytes=10_000).strip())
    except UserError:
        return []
    journal = store / "journal.jsonl"
    if store.is_absolute() and _first_operation(journal):
        return [journal]
    return []


def _first_operation(file: Path) -> Operation | None:
    try:
        if not file.is_file():
            return None
        with file.open("rb") as opened:
            lines = filter(bytes.strip, iter(lambda: opened.readline(MOST_LINE_BYTES), b""))
            for value in map(_json_value, islice(lines, _LINES_TO_RECOGNISE)):
                if isinstance(value, dict) and _is_operation(value):
                    return value
            return None
    except OSError:
        return None


def _is_operation(value: Operation) -> bool:
    """Whether a line is an operation of a journal that we can read. Other programs keep a `journal.jsonl` too."""
    return {"op", "v", "id", "clock"} <= value.keys() or str(value.get("op")) in STEPS


def _read_export(text: str, source: str) -> Reading:
    try:
        export = json.loads(text)
    except (ValueError, RecursionError):
        raise UserError("it is not JSON, or was cut short", fix="export it again") from None
    is_ours = isinstance(export, dict) and export.get("format") == FORMAT
    if not is_ours or not isinstance(export.get("operations"), list):
        raise UserError("it is JSON, but not an export of precedent", fix="make one with `precedent export`")
    if export.get("version") != VERSION:
        raise UserError(f"it is not an export of version {VERSION}", fix="upgrade precedent")
    return _usable(enumerate(export["operations"], 1), source, "operation")


def _json_value(line: bytes) -> object:
    try:
        return json.loads(decode(line, "strict"))
    except ValueError:
        return None


def _usable(values: Iterable[tuple[int, object]], source: str, unit: str) -> Reading:
    reading = Reading()
    for number, value in values:
        if cause := why_unfit(value):
            reading.skipped.append(Remark(source, f"{unit} {number}: {cause}"))
        elif isinstance(value, dict):
            reading.operations.append(value)
    return reading
