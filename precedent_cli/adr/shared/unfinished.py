"""A hook reads a team's files only for a moment, so in a fresh clone it may not get to the last of them."""

from typing import Protocol

from precedent_cli.core.errors import Busy


class Reader(Protocol):
    """What this module needs of a `View`."""

    folder: str
    unread_files: dict[str, str]


NOT_READ_YET = "it has not been read yet"


class StillReading(Busy):
    """Some files of decisions have not been read yet. Any command that is run in `folder` reads the rest."""

    def __init__(self, folder: str) -> None:
        super().__init__("this repository's decision records are still being read")
        self.folder = folder


def require_all_read(view: Reader) -> None:
    """Raises StillReading unless every file was read.

    Call it before caching what a view shows, or passing on its silence as an answer.
    """
    if NOT_READ_YET in view.unread_files.values():
        raise StillReading(view.folder)
