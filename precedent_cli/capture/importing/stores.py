"""Finds and reads the stores of other tools, and never writes to them."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from precedent_cli.adr.formats.dates import Order
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.capture.importing import journals, tool_records
from precedent_cli.capture.importing.tool_records import Parsed
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import shell_word
from precedent_cli.priors import editing
from precedent_cli.priors import folder as priors
from precedent_cli.project.context import Context
from precedent_cli.store.journal import Journal
from precedent_cli.system.foreign_files import read_text

Reader = Callable[[str, str, Order | None], Parsed]

_PASSIVE_ADR_KEYS = {"id", "date", "status", "supersedes", "title"}


def claimed_by_stores(path: Path) -> list[Path]:
    """The files and folders that are no business of the ADR walk. `path` may lie inside a store."""
    claimed = journals.find(path)
    if claimed and not path.is_dir():
        claimed = [path]  # it may only point at the journal
    for folder, _ in _record_folders(path):
        claimed.append(folder)
    if priors_folder := _priors_folder(path):
        claimed.append(priors_folder)
    return claimed


def read_stores(path: Path, journal: Journal, order: Order | None = None) -> Reading:
    """The records at `path`, and those operations of a whole store that this one lacks."""
    base = path if path.is_dir() else path.parent
    reading = Reading()
    for file in journals.find(path):
        source = file.relative_to(base).as_posix() if base in file.parents else file.name
        reading.extend(journals.read(file, source))
    reading.operations = journals.missing(reading.operations, journal)
    for folder, reader in _record_folders(path):
        for file in _markdown_files(folder):
            _read_record(file, base, reader, order, reading)
    return reading


def copy_priors(path: Path, context: Context, *, dry_run: bool) -> tuple[list[editing.PriorJson], list[Remark]]:
    """The priors that were new to this project, and the files that could not be read."""
    source = _priors_folder(path)
    if source is None:
        return [], []
    if not source.is_dir():
        raise UserError("priors are imported a folder at a time", fix=f"name {shell_word(str(source.parent))}")
    _, failures = priors.pages(str(source))
    unread = [Remark(Path(file).relative_to(path).as_posix(), why) for file, why in failures]
    target = priors.locate(context.folder, context.place.root)
    return editing.copy_from(str(source), target, dry_run=dry_run), unread


def _priors_folder(path: Path) -> Path | None:
    if (".claude", "priors") in pairwise(path.parts):
        return path
    folder = path / "priors" if path.name == ".claude" else path / ".claude" / "priors"
    return folder if folder.is_dir() and not folder.is_symlink() else None


def _record_folders(path: Path) -> list[tuple[Path, Reader]]:
    found: list[tuple[Path, Reader]] = []
    if folder := _part_within(path, ".adr-agent"):
        found.append((folder, tool_records.read_adr_agent))
    if (folder := _part_within(path, ".adr")) and _is_passive_adr(folder):
        found.append((folder, tool_records.read))
    return found


def _part_within(path: Path, name: str) -> Path | None:
    """The folder `name` inside `path`, or `path` itself where it lies in such a folder."""
    if name in path.parts:
        return path
    return path / name if (path / name).is_dir() else None


def _markdown_files(folder: Path) -> list[Path]:
    files = folder.rglob("*") if folder.is_dir() else [folder]
    return sorted(filter(_may_be_a_record, files))


def _may_be_a_record(file: Path) -> bool:
    return file.suffix.lower() == ".md" and file.stem.lower() != "index" and not file.name.startswith(".")


def _is_passive_adr(folder: Path) -> bool:
    """Whether a folder is a store of passive-adr. Other tools keep plain ADRs in a folder of the same name."""
    for file in _markdown_files(folder):
        try:
            parsed = tool_records.read(file.name, read_text(file, folder.parent))
        except UserError:
            continue
        if parsed.fields.keys() & {"decided_by", "last_read"} or parsed.fields.keys() <= _PASSIVE_ADR_KEYS:
            return True
    return False


def _read_record(file: Path, base: Path, reader: Reader, order: Order | None, reading: Reading) -> None:
    source = file.relative_to(base).as_posix()
    try:
        parsed = reader(source, read_text(file, base), order)
    except UserError as error:
        reading.skip_broken(source, str(error))
    else:
        reading.records.append(parsed.record)
        reading.warnings += [Remark(source, warning) for warning in parsed.warnings]
