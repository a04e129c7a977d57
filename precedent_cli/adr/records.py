"""Decisions as read from files, whichever tool or template wrote them."""

from dataclasses import dataclass, field

from precedent_cli.core.model import Draft, Operation


@dataclass(slots=True)
class Record:
    """One decision as a file states it. Its links stay as they were written until every file is read."""

    source: str  # the file, relative to what is being imported, with `/`
    id: str  # what its authors call it, such as `ADR-0007`; need not be unique
    draft: Draft
    supersedes: list[str] = field(default_factory=list)  # ids, numbers or relative links
    superseded_by: list[str] = field(default_factory=list)
    uid: str | None = None  # set where the file itself says which decision this is; else derived from `source`
    entry: str | None = None  # tells it from the other records of a one-file log
    from_prose: list[str] = field(default_factory=list)  # the fields that were read from `body` and from nothing else
    is_alone: bool = False  # its file was named, and the rest of its folder was not read

    @property
    def place(self) -> str:
        return place_of(self.source, self.entry)


def place_of(source: str, entry: str | None) -> str:
    """Where a record stands: its file and, in a log, its entry."""
    return f"{source}#{entry}" if entry else source


@dataclass(frozen=True, slots=True)
class Remark:
    """Why a file was skipped, or what in it could not be read."""

    file: str
    reason: str


@dataclass(slots=True)
class Reading:
    """All that one import found."""

    records: list[Record] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)  # of a whole store, ready to append

    def skip_broken(self, file: str, cause: str) -> None:
        """Skips what should have been a record, and warns of it."""
        self.skipped.append(Remark(file, cause))
        self.warnings.append(Remark(file, f"skipped: {cause}"))

    def extend(self, other: "Reading") -> None:
        self.records += other.records
        self.skipped += other.skipped
        self.warnings += other.warnings
        self.operations.extend(other.operations)
