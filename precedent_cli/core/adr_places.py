"""What the names of a record's file and folder tell. The store asks too, so this loads none of the reader."""

import re
from pathlib import PurePosixPath

FOLDER_PAGES = {"index", "_index", "readme"}

_NUMBERED = re.compile(r"(?:[a-z]{1,15}[-_ ]){0,3}?(?:m?adr|dr|ad)?[-_ ]?(\d{1,8})(?=$|[-_. ])", re.IGNORECASE)
DATED = re.compile(r"(?:adr[-_])?(?:19|20)\d\d-?\d\d-?\d\d", re.IGNORECASE)
_ADR_FOLDER = re.compile(
    r"(?:^|[\W_])(?:m?adrs?|decisions?|decision[\W_]?(?:records?|logs?))(?:$|[\W_\d])", re.IGNORECASE
)


def is_adr_folder(name: str) -> bool:
    return bool(_ADR_FOLDER.search(name))


def home_of(source: str) -> PurePosixPath:
    """The folder in which a record has its siblings."""
    file = PurePosixPath(source)
    return file.parent.parent if file.stem.lower() in FOLDER_PAGES else file.parent


def name_of(file: PurePosixPath) -> str:
    """What a record's file is called; for `0007-queue/index.md`, its folder."""
    return file.parent.name if file.stem.lower() in FOLDER_PAGES else file.stem


def number_of(name: str) -> int | None:
    """The serial number in a file's name or an id: 7 for `0007-queue` and for `ADR-007`. A date is none."""
    found = None if DATED.match(name) else _NUMBERED.match(name)
    return int(found[1]) if found else None


def is_serial(name: str) -> bool:
    """Whether a name starts as one in a series does, with a number or a date."""
    return bool(DATED.match(name)) or number_of(name) is not None
