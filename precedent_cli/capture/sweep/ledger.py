"""Which transcripts wait to be swept on this machine, and how far each has been read. It holds none of their words."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from precedent_cli.capture.sweep.excerpts import Cursor
from precedent_cli.system import files, locations

_SEAM_BYTES = 256


@dataclass(frozen=True, slots=True)
class Job:
    transcript: str
    host: str
    folder: str  # the project's
    error: str | None = None  # why the last try failed
    failures: int = 0  # paid calls that the next excerpt has had in vain
    route: str | None = None  # see `Client.route`


class Ledger:
    def __init__(self, state_folder: str) -> None:
        self._folder = Path(state_folder, "sweep")

    def lock(self) -> files.Lock:
        """Sweeps take turns, so each one sees the drafts and the cursors of the one before."""
        files.make_private_folder(str(self._folder))
        return files.Lock(str(self._folder / "lock"))

    def queue(self, job: Job) -> None:
        """Puts a job at the back, so that one which keeps failing holds up no other."""
        self._write(job.transcript, "due", asdict(job))

    def with_history(self, job: Job) -> Job:
        """A new job with what is known of its transcript. The route that was noted first was nearest the session."""
        earlier = _read(self._path(job.transcript, "cursor")) | _read(self._path(job.transcript, "due"))
        return replace(job, failures=earlier.get("failures", 0), route=earlier.get("route") or job.route)

    def finish(self, job: Job) -> None:
        self._path(job.transcript, "due").unlink(missing_ok=True)

    def waiting(self) -> list[Job]:
        """The jobs that wait, the oldest first."""
        jobs = []
        for path in self._folder.glob("*.due"):
            try:
                jobs.append((path.stat().st_mtime_ns, Job(**_read(path))))
            except (OSError, TypeError):
                continue
        return [job for _, job in sorted(jobs, key=lambda pair: pair[0])]

    def cursor(self, transcript: str, file: BinaryIO) -> Cursor:
        """The start, for a file that has been replaced since it was swept."""
        saved = _read(self._path(transcript, "cursor"))
        cursor = Cursor(saved.get("swept", 0), saved.get("earlier", 0))
        return cursor if saved.get("seam") == _seam(file, cursor) else Cursor()

    def advance(self, job: Job, cursor: Cursor) -> None:
        with open(job.transcript, "rb") as file:
            place = {"transcript": job.transcript, "route": job.route, "seam": _seam(file, cursor)}
        self._write(job.transcript, "cursor", asdict(cursor) | place)

    def forget_deleted(self) -> None:
        """Clients delete old transcripts."""
        for path in [*self._folder.glob("*.cursor"), *self._folder.glob("*.due")]:
            if not Path(_read(path).get("transcript", "")).is_file():
                path.unlink(missing_ok=True)

    def _path(self, transcript: str, kind: str) -> Path:
        return self._folder / f"{locations.digest(transcript)}.{kind}"

    def _write(self, transcript: str, kind: str, fields: dict[str, Any]) -> None:
        files.make_private_folder(str(self._folder))
        files.replace(str(self._path(transcript, kind)), json.dumps(fields).encode())


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def _seam(file: BinaryIO, cursor: Cursor) -> str:
    """A digest of the bytes just before the cursor."""
    start = file.seek(max(0, cursor.swept - _SEAM_BYTES))
    return locations.digest(file.read(cursor.swept - start).hex())
