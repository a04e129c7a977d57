"""Finds and reads the ADRs in a file, a folder or a whole repository."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from precedent_cli.core.errors import UserError
from precedent_cli.readers.adr import record
from precedent_cli.readers.adr.dates import Order
from precedent_cli.readers.adr.recognition import NotARecord, is_adr_folder
from precedent_cli.readers.adr.titles import FOLDER_PAGES, is_serial, name_of
from precedent_cli.readers.files import read_text
from precedent_cli.readers.records import Reading, Remark

MAX_DEPTH = 20
_OTHER_PEOPLES = {"node_modules", "vendor", "third_party", "site-packages", "venv", "target", "dist", "_build", "_site"}
_MADE_UP = {"fixtures", "__fixtures__", "testdata", "test-data", "__snapshots__"}

Progress = Callable[[list[Path]], Iterable[Path]]


def read_adrs(
    path: Path, claimed: Iterable[Path] = (), order: Order | None = None, progress: Progress = iter
) -> Reading:
    """Sources are relative to `path`, or to its folder where it is a file. `claimed` paths are left out."""
    base = path if path.is_dir() else path.parent
    reading, left_out = Reading(), set(claimed)
    if left_out & {path, *path.parents}:
        return reading
    files = sorted(_files(path, base, left_out, reading)) if path.is_dir() else [path]
    parsed = [found for file in progress(files) if (found := _read(file, base, order, reading))]
    homes = {home_of(found.record.source) for found in parsed if found.certain and _is_in_series(found.record.source)}
    # Whoever names a file, or a folder below the top of a repository, says that the records are there.
    homes |= set() if (path / ".git").exists() else {PurePosixPath()}
    for found in parsed:
        source = found.record.source
        if found.certain or home_of(source) in homes or any(map(is_adr_folder, [base.name, *home_of(source).parts])):
            reading.records.append(found.record)
            reading.warnings += [Remark(source, warning) for warning in found.warnings]
        else:
            reading.skipped.append(Remark(source, "it is not a decision record"))
    return reading


def home_of(source: str) -> PurePosixPath:
    """The folder in which a record has its siblings."""
    file = PurePosixPath(source)
    return file.parent.parent if file.stem.lower() in FOLDER_PAGES else file.parent


def _is_in_series(source: str) -> bool:
    return is_serial(name_of(PurePosixPath(source)))


def _read(file: Path, base: Path, order: Order | None, reading: Reading) -> record.Parsed | None:
    source = file.relative_to(base).as_posix()
    # A page such as `0007-queue/index.md` takes its number from its folder, even where that folder was named.
    named = f"{base.name}/{source}" if file.parent == base and file.stem.lower() in FOLDER_PAGES else source
    try:
        if file.suffix.lower() not in record.MARKUPS:
            raise NotARecord("it is not Markdown, reStructuredText or AsciiDoc")
        parsed = record.read(named, read_text(file, base), order)
    except UserError as error:
        reading.skipped.append(Remark(source, str(error)))
        if not isinstance(error, NotARecord):
            reading.warnings.append(Remark(source, f"skipped: {error}"))
        return None
    parsed.record.source = source
    return parsed


def _files(folder: Path, base: Path, claimed: set[Path], reading: Reading) -> Iterator[Path]:
    def skip(path: Path, reason: str) -> None:
        reading.skipped.append(Remark(path.relative_to(base).as_posix(), reason))

    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        return skip(folder, f"it cannot be read: {error.strerror}")
    for entry in entries:
        path = Path(entry.path)
        if path in claimed:
            continue
        if not os.path.isdir(path):
            if path.suffix.lower() in record.MARKUPS and not entry.name.startswith("."):
                yield path
        elif _is_worth_a_look(path):
            if reason := _why_not_entered(path, base):
                skip(path, reason)
            else:
                yield from _files(path, base, claimed, reading)


def _is_worth_a_look(folder: Path) -> bool:
    hidden = folder.name.startswith(".") and folder.name not in (".github", ".docs") and not is_adr_folder(folder.name)
    return not hidden and folder.name not in _OTHER_PEOPLES


def _why_not_entered(folder: Path, base: Path) -> str | None:
    if folder.is_symlink():
        return "it is a link to a folder"
    if os.path.lexists(folder / ".git"):
        return "it is a repository of its own"
    if folder.name in _MADE_UP:
        return "it holds test data"
    if len(folder.relative_to(base).parts) > MAX_DEPTH:
        return f"it is past the limit of {MAX_DEPTH} folders deep"
    return None
