"""Turns the supersede links that files state, in either direction, into the uids that each record supersedes."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import unquote

from precedent_cli.adr.records import Record, Remark
from precedent_cli.core.adr_places import home_of, name_of, number_of
from precedent_cli.core.text import quote
from precedent_cli.system.file_names import ADR_SUFFIXES


class Directory:
    """Finds a record by a link to its file, its id or its number."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        """Each entry is a uid, an id and a source."""
        self._uids: dict[tuple[object, object], set[str]] = defaultdict(set)
        for uid, id_, source in entries:
            name = name_of(PurePosixPath(source))
            numbers = {number_of(id_), number_of(name)} - {None}
            for surroundings in _surroundings(source):
                for known_as in {("file", source), id_.casefold(), name.casefold(), *numbers}:
                    self._uids[known_as, surroundings].add(uid)

    def find(self, reference: str, source: str) -> str | None:
        """The one record that `source` can mean; a neighbour wins over one with the same number elsewhere."""
        link = unquote(reference.partition("#")[0] if "." in reference else reference).strip().rstrip("/")
        file = PurePosixPath(link or "-")
        is_file = file.suffix.lower() in (*ADR_SUFFIXES, ".html")
        name = name_of(file) if is_file else file.name
        ways: list[object] = [("file", posixpath.normpath(posixpath.join(posixpath.dirname(source), link)))]
        if "://" not in link:
            ways += [name.casefold(), number_of(name.replace("#", ""))]
        elif is_file:  # a number alone may be that of a pull request, or of another repository's record
            ways.append(name.casefold())
        for way in ways:
            for surroundings in _surroundings(source):
                if found := self._uids.get((way, surroundings)):
                    return next(iter(found)) if len(found) == 1 else None
        return None


def _surroundings(source: str) -> tuple[object, ...]:
    """Where to look from a file, nearest first: the file itself, which may be a log, its folder, and everywhere."""
    return source, home_of(source), None


def link(records: dict[str, Record], others: Iterable[tuple[str, str, str]] = ()) -> list[Remark]:
    """Sets each draft's `supersedes`. `records` are by uid; `others` are entries that a link may also name."""
    entries = [*((uid, record.id, record.source) for uid, record in records.items()), *others]
    directory = Directory(entries if any(each.supersedes or each.superseded_by for each in records.values()) else [])
    replaced: dict[str, list[str]] = {uid: list(record.draft.get("supersedes", [])) for uid, record in records.items()}
    warnings = []
    for uid, record in records.items():
        for reference in record.supersedes:
            if older := directory.find(reference, record.source):
                replaced[uid].append(older)
            else:
                warnings.append(Remark(record.source, f"it supersedes {_unknown(reference)}"))
        for reference in record.superseded_by:
            newer = directory.find(reference, record.source)
            if newer in records:
                replaced[newer].append(uid)
            elif record.draft.get("status", "accepted") == "accepted":
                record.draft["status"] = "superseded"  # no link can say so
            if newer is None:
                warnings.append(Remark(record.source, f"it is superseded by {_unknown(reference)}"))
    for uid, record in records.items():
        record.draft["supersedes"] = sorted(set(replaced[uid]) - {uid})
    return warnings


def _unknown(reference: str) -> str:
    return f"{quote(reference, 80)}, which names no record or more than one"
