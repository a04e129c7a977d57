"""Finds the transcript of a project's latest session, for a sweep that is started by hand."""

from pathlib import Path

from precedent_cli.capture.sweep.clients import CLIENTS, FORMATS
from precedent_cli.capture.sweep.ledger import Job
from precedent_cli.hosts import transcripts

_MOST_LOOKED_AT = 300


def latest(folder: str, session: str | None) -> Job | None:
    """The transcript of `session` if it began in or below `folder`, else the newest one that did.

    It is swept into the project where it began, which may be one below `folder` that is switched off.
    """
    found: list[Path] = []
    for client in CLIENTS.values():
        found += filter(Path.is_file, client.transcripts(folder))
    found.sort(key=lambda path: (bool(session and session in path.name), path.stat().st_mtime), reverse=True)
    for path in found[:_MOST_LOOKED_AT]:
        with path.open("rb") as file:
            origin = transcripts.origin(file, FORMATS)
        if origin and origin.folder and Path(origin.folder).resolve().is_relative_to(folder):
            return Job(str(path.resolve()), origin.host, origin.folder)
    return None
