"""Finds and reads the ADRs in a file, a folder or a whole repository."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from precedent_cli.adr.formats import record
from precedent_cli.adr.formats.dates import Order, order_in
from precedent_cli.adr.formats.recognition import NotARecord
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.core.adr_places import FOLDER_PAGES, home_of, is_adr_folder, is_serial, name_of
from precedent_cli.core.errors import UserError
from precedent_cli.system.file_names import ADR_SUFFIXES, NOT_SEARCHED_FOR_ADRS
from precedent_cli.system.foreign_files import read_text

MAX_DEPTH = 20
_TEST_DATA = re.compile(
    r"(?:\w+ )*(?:fixtures?|snapshots|test ?(?:data|cases|files|resources|repos?)|golden|mocks)(?: \w+)*"
    r"|(?:(?:adrs?|code|docs?) )?(?:samples?|examples?)(?: (?:adrs?|data|projects?|repos?|docs|decisions|records))?"
    r"|tests?|e2e(?: tests?)?|(?:integration|unit) tests?|demos?"
)

Progress = Callable[[list[Path]], Iterable[Path]]


def read_adrs(
    path: Path, claimed: Iterable[Path] = (), order: Order | None = None, progress: Progress = iter
) -> Reading:
    """Read the records at `path`, except the `claimed` paths. Sources are relative to it, or to a file's folder."""
    reading, left_out = Reading(), set(claimed)
    if left_out & {path, *path.parents}:
        return reading
    files = sorted(_files(path, path, left_out, reading)) if path.is_dir() else [path]
    return _read_files(progress(files), path, order, reading)


def read_as_imported(file: Path, path: Path) -> Reading:
    """What `read_adrs(path)` would find in one file."""
    between = [folder for folder in file.parents if path in folder.parents]
    is_reached = all(_is_worth_a_look(folder) and not _why_not_entered(folder, path) for folder in between)
    return _read_files([file] if is_reached else [], path, None, Reading())


def read_as_shared(source: str, project: Path) -> Reading:
    """A file in a team's folder, which is one record or none, whatever lies beside it."""
    reading = Reading()
    try:
        reading.records.append(record.read(source, read_text(project / source, project)).record)
    except NotARecord:
        pass
    except UserError as error:
        reading.skip_broken(source, str(error))
    return reading


def _read_files(files: Iterable[Path], path: Path, order: Order | None, reading: Reading) -> Reading:
    base = path if path.is_dir() else path.parent
    parsed: list[record.Parsed] = []
    for file in files:
        parsed += _read(file, base, order, reading)
    homes = _homes_of_records(parsed, path)
    for found in _without_repeats(parsed, reading):
        source = found.record.source
        is_in_adr_folder = any(map(is_adr_folder, [base.name, *home_of(source).parts]))
        if found.certain or home_of(source) in homes or is_in_adr_folder:
            found.record.is_alone = path != base
            reading.records.append(found.record)
            reading.warnings += [Remark(source, warning) for warning in found.warnings]
        else:
            reading.skipped.append(Remark(source, "it is not a decision record"))
    return reading


def _homes_of_records(parsed: list[record.Parsed], path: Path) -> set[PurePosixPath]:
    """The folders in which a page that only may be a record is taken for one."""
    homes = set()
    for found in parsed:
        source = found.record.source
        if found.certain and is_serial(name_of(PurePosixPath(source))):
            homes.add(home_of(source))
    # Whoever names a file, or a folder below the top of a repository, says that the records are there.
    if not (path / ".git").exists():
        homes.add(PurePosixPath())
    return homes


def _without_repeats(parsed: list[record.Parsed], reading: Reading) -> list[record.Parsed]:
    """Leave out the entries of a log that only sum up records with files of their own."""
    in_files = [found.record for found in parsed if not found.record.entry]
    titles = {each.draft["title"].casefold() for each in in_files}
    ids = {each.id for each in in_files}
    kept = []
    repeating = set()
    for found in parsed:
        has_its_title = found.record.draft["title"].casefold() in titles
        if found.record.entry and (has_its_title or (found.may_be_an_index_line and found.record.id in ids)):
            repeating.add(found.record.source)
        else:
            kept.append(found)
    for source in sorted(repeating):
        reading.skipped.append(Remark(source, "it repeats records that have files of their own"))
    return kept


def _read(file: Path, base: Path, order: Order | None, reading: Reading) -> list[record.Parsed]:
    source = file.relative_to(base).as_posix()
    # A page such as `0007-queue/index.md` takes its number from its folder, even where that folder was named.
    named = f"{base.name}/{source}" if file.parent == base and file.stem.lower() in FOLDER_PAGES else source
    try:
        if file.suffix.lower() not in ADR_SUFFIXES:
            raise NotARecord("it is not Markdown, reStructuredText or AsciiDoc")
        text = read_text(file, base)
        parsed = record.read_all(named, text, order)
        is_undated = any("is ambiguous" in warning for found in parsed for warning in found.warnings)
        if is_undated and not order and (usual := _order_of_dates(file.parent, base, file.parent.stat().st_mtime_ns)):
            parsed = record.read_all(named, text, usual)
    except NotARecord as error:
        reading.skipped.append(Remark(source, str(error)))
        return []
    except UserError as error:
        reading.skip_broken(source, str(error))
        return []
    for found in parsed:
        found.record.source = source
    return parsed


@lru_cache(maxsize=1)
def _order_of_dates(folder: Path, base: Path, changed_at: int) -> Order | None:
    """How the pages of a folder write their dates."""
    texts = []
    for file in folder.iterdir():
        if file.suffix.lower() in ADR_SUFFIXES:
            with suppress(UserError):
                texts.append(read_text(file, base))
    return order_in("\n".join(texts))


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
            if path.suffix.lower() in ADR_SUFFIXES and not entry.name.startswith("."):
                yield path
        elif _is_worth_a_look(path):
            if reason := _why_not_entered(path, base):
                skip(path, reason)
            else:
                yield from _files(path, base, claimed, reading)


def _is_worth_a_look(folder: Path) -> bool:
    hidden = folder.name.startswith(".") and folder.name not in (".github", ".docs") and not is_adr_folder(folder.name)
    return not hidden and folder.name not in NOT_SEARCHED_FOR_ADRS


def _why_not_entered(folder: Path, base: Path) -> str | None:
    if folder.is_symlink():
        return "it is a link to a folder"
    if os.path.lexists(folder / ".git"):
        return "it is a repository of its own"
    if _holds_made_up_records(folder, base):
        return "it holds test data or samples; name it to import it"
    if len(folder.relative_to(base).parts) > MAX_DEPTH:
        return f"it is past the limit of {MAX_DEPTH} folders deep"
    return None


def _holds_made_up_records(folder: Path, base: Path) -> bool:
    name = " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", folder.name).lower()))
    if not _TEST_DATA.fullmatch(name) or is_serial(folder.name):
        return False
    # Among records, `tests` holds the decisions about testing.
    is_among_records = any(map(is_adr_folder, [base.name, *folder.parent.relative_to(base).parts]))
    return not (is_among_records and name in ("test", "tests", "e2e"))
