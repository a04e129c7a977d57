"""Changes to a folder's ADR files, gathered first and then made all or none."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.system import files
from precedent_cli.system.foreign_files import read_text

_BYTE_ORDER_MARK = "\ufeff".encode()


class Pages:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        self.changed: dict[str, str | None] = {}  # by path within the folder; None removes the file

    def read(self, source: str) -> str:
        try:
            return self.changed.get(source) or read_text(self.folder / source, self.folder)
        except UserError as error:
            raise UserError(f"nothing was changed, because of {source}: {error}") from None

    def put(self, source: str, text: str) -> None:
        if not (self.folder / source).exists() or text != self.read(source):
            self.changed[source] = text

    def diffs(self) -> dict[str, str]:
        """For each file that exists and is to change, the lines that go (`-`) and come (`+`)."""
        import difflib  # `record` loads this module, and never needs it

        found = {}
        for source, text in sorted(self.changed.items()):
            if (self.folder / source).exists():
                before = read_text(self.folder / source, self.folder).splitlines()
                rows = list(difflib.unified_diff(before, (text or "").splitlines(), n=0, lineterm=""))
                found[source] = "\n".join(row for row in rows[2:] if not row.startswith("@@"))
        return found

    @contextmanager
    def written(self) -> Iterator[None]:
        """Writes the files, and puts them back as they were if that or the `with` block fails."""
        before: dict[Path, bytes | None] = {}
        try:
            for source, text in self.changed.items():
                path = (self.folder / source).resolve()
                try:
                    old = path.read_bytes() if path.exists() else None
                    _write(path, None if text is None else _saved_like(old or b"", text))
                except OSError as error:
                    cause = f"nothing was changed: {path} cannot be written ({error.strerror})"
                    raise UserError(cause, fix="check its folder's permissions and the free space") from None
                before[path] = old
            yield
        except BaseException:
            for path, old in before.items():
                _write(path, old)
            raise

    def write(self) -> None:
        with self.written():
            pass


def _saved_like(old: bytes, text: str) -> bytes:
    """Keeps a file's line ends and byte order mark, so that its diff shows only what changed."""
    data = (text.replace("\n", "\r\n") if b"\r\n" in old else text).encode(errors="replace")
    return _BYTE_ORDER_MARK + data if old.startswith(_BYTE_ORDER_MARK) else data


def _write(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    files.replace(str(path), data, mode=stat.S_IMODE(path.stat().st_mode) if path.exists() else 0o666)
