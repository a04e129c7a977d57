"""The way in to importing: `read_path` reads files, `plan_import` says what would change, `apply_import` stores it.

Reading is the slow step and holds no lock. Nothing here prints.
"""

from dataclasses import dataclass
from pathlib import Path

from precedent_cli.adr.formats.dates import Order
from precedent_cli.adr.formats.walk import Progress, read_adrs
from precedent_cli.adr.records import Reading
from precedent_cli.capture.importing.reconcile import Changes, reconcile
from precedent_cli.capture.importing.stores import claimed_by_stores, read_stores
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context


@dataclass(frozen=True, slots=True)
class Found:
    """All that was read at one path."""

    folder: Path  # what the records' sources are relative to
    reading: Reading
    has_adrs: bool


def read_path(context: Context, path: Path, order: Order | None = None, progress: Progress = iter) -> Found:
    """Reads the ADRs and the other tools' stores in a file, a folder or a repository."""
    claimed = claimed_by_stores(path)
    reading = read_stores(path, context.journal, order)
    adrs = read_adrs(path, claimed, order, progress)
    is_unreadable_file = path.is_file() and not adrs.records and bool(adrs.warnings)
    if is_unreadable_file:
        raise UserError(f"{line(path.name)} was not imported: {adrs.skipped[0].reason}")
    reading.extend(adrs)
    folder = path if path.is_dir() else path.parent
    return Found(folder, reading, has_adrs=bool(adrs.records))


def plan_import(context: Context, found: Found) -> Changes:
    """Works out what importing into the context's project would change, and stores nothing."""
    with context.reading() as view:
        return reconcile(view, found.reading, found.folder)


def apply_import(context: Context, found: Found) -> Changes:
    """Stores what is new or changed. It plans afresh under the lock, so two imports at once add nothing twice."""
    if not found.reading.records and not found.reading.operations:
        return plan_import(context, found)  # opening for writing would create a store
    with context.writing() as view:
        changes = reconcile(view, found.reading, found.folder)
        if changes.operations:
            view.append_all(changes.operations)
        return changes
