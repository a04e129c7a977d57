"""Which decision each record is, so that the same file is the same decision on every import and every machine."""

import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from precedent_cli.adr.records import Reading, Record, Remark
from precedent_cli.core import operations
from precedent_cli.core.adr_places import home_of, name_of
from precedent_cli.core.errors import UserError
from precedent_cli.core.operations import id_of
from precedent_cli.core.text import quote


def drop_unstorable(reading: Reading) -> None:
    """Skips each record that the store would refuse, since one would hold up all the others."""
    records, reading.records = reading.records, []
    for record in records:
        operation = operations.record(record.uid or record.id, "-", record.draft) | {"source": record.source}
        if cause := why_unfit(operations.stamped([operation], 0)[0]):
            reading.skip_broken(record.source, cause)
        else:
            reading.records.append(record)


def why_unfit(operation: object) -> str | None:
    """Why an append would refuse this, and with it the whole import."""
    if (cause := operations.fault(operation)) or not isinstance(operation, dict):
        return cause
    try:
        operations.check_limits(operation)
    except UserError as error:
        return error.cause
    return None


def derived_uid(project: str, place: str, id_: str) -> str:
    """The uid of a record whose file names none: its id, and a digest of where it stands."""
    digest = hashlib.sha256("\n".join((project, place)).encode(errors="replace")).hexdigest()
    return f"{'-'.join(id_.replace('~', '-').split())}~{digest[:10]}"


def identify(
    records: list[Record], project: str, known_as: Callable[[Record], str | None], ids_in_use: Iterable[str]
) -> tuple[dict[str, Record], list[Remark]]:
    """The records by uid. `known_as` gives the uid that a record already has, if any."""
    identified: dict[str, Record] = {}
    new = []
    for record in sorted(records, key=_is_renamed_copy):
        uid = known_as(record)
        if uid and uid not in identified:
            identified[uid] = record
        elif not uid or identified[uid].draft["title"] != record.draft["title"]:  # else one decision in two files
            new.append(record)
    taken = {*ids_in_use, *(id_of(uid).casefold() for uid in identified)}
    for record in new:
        id_ = _longer_id(record) if record.id.casefold() in taken else record.id
        taken.add(id_.casefold())
        identified[derived_uid(project, record.place, id_)] = record
    in_order = dict(sorted(identified.items(), key=lambda entry: entry[1].source))
    return in_order, _repeated_ids(identified)


def _repeated_ids(identified: dict[str, Record]) -> list[Remark]:
    warnings = []
    first_with: dict[tuple[PurePosixPath, str], Record] = {}
    for uid, record in identified.items():
        first = first_with.setdefault((home_of(record.source), record.id.casefold()), record)
        if first.place != record.place and not record.uid:
            said = f"its id {quote(record.id)} is also that of {first.source}, so it is known as {quote(id_of(uid))}"
            warnings.append(Remark(record.source, said))
    return warnings


def _is_renamed_copy(record: Record) -> bool:
    """A file that was copied to start a new record still carries the old one's uid, but not in its name."""
    return bool(record.uid) and (record.uid or "")[-6:] not in record.source


def _longer_id(record: Record) -> str:
    """An id for a record whose own is taken: its file's name, with its folder's where that says no more."""
    name = name_of(PurePosixPath(record.source))
    if record.entry:
        return "-".join([record.id, *re.findall(r"\w+", record.draft["title"].lower())[:3]])
    if name.casefold() == record.id.casefold():
        return f"{home_of(record.source).name}-{name}".strip("-")
    return name
