"""Finds the conversations that Claude Code and Codex keep."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from precedent_cli.capture.analyze.models import CLIENTS
from precedent_cli.capture.sweep.ledger import Job
from precedent_cli.hosts import transcripts
from precedent_cli.hosts.transcripts import Origin


def origin_of(transcript: str | Path) -> Origin | None:
    with open(transcript, "rb") as file:
        return transcripts.origin(file, CLIENTS)


def job_for(path: Path, origin: Origin, folder: str) -> Job:
    """The job of sweeping a transcript into the project in `folder`."""
    route = CLIENTS[origin.host].route(replace(origin, folder=origin.folder or folder))
    return Job(str(path.resolve()), origin.host, folder, route=route)


def newest_first(folder: str | None, session: str | None = None) -> Iterator[tuple[Path, Origin]]:
    """The transcripts that began in or below `folder`, or anywhere. That of `session` comes before all.

    Each belongs to the project where it began, which may be one below `folder`.
    """
    found: list[Path] = []
    for client in CLIENTS.values():
        found += filter(Path.is_file, client.transcripts(folder))
    found.sort(key=lambda path: (bool(session and session in path.name), path.stat().st_mtime), reverse=True)
    for path in found:
        try:
            origin = origin_of(path)
        except OSError:
            continue
        began_in = Path(origin.folder).resolve() if origin and origin.folder else None
        if origin and began_in and began_in.is_dir() and (not folder or began_in.is_relative_to(folder)):
            yield path, origin
