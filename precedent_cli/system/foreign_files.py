"""Reads other people's files: within a size limit, and never through a link that leaves the folder."""

import os
import stat
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.system.files import decode

MAX_BYTES = 1_000_000


def read_text(file: Path, within: Path, max_bytes: int = MAX_BYTES) -> str:
    """A file's text, with `\\n` for every line end. The `UserError`'s cause reads well after the file's name."""
    try:
        if not _is_plainly_within(file, within) and not file.resolve().is_relative_to(within.resolve()):
            raise UserError("it is a link that leads out of the folder")
        found = file.stat()
        if not stat.S_ISREG(found.st_mode):
            raise UserError("it is not a regular file")
        if found.st_size > max_bytes:
            raise UserError(f"it is past the limit of {max_bytes:,} bytes")
        return decode(file.read_bytes(), "strict").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise UserError("it is not UTF-8 text", fix="save it as UTF-8") from None
    except OSError as error:
        raise UserError(f"it cannot be read: {error.strerror}") from None
    except RuntimeError:  # how `resolve` reports a loop before Python 3.13
        raise UserError("it is a link that leads back to itself") from None


def _is_plainly_within(file: Path, within: Path) -> bool:
    """Resolving both paths costs a tenth of a large import, and is needed only where a link or `..` is on the way."""
    depth = len(within.parts)
    below = file.parts[depth:]
    if file.parts[:depth] != within.parts or ".." in below or os.name == "nt":  # `islink` misses a junction
        return False
    return not any(os.path.islink(os.path.join(within, *below[: end + 1])) for end in range(len(below)))
