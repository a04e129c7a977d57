"""Finds the transcript of a project's latest session, for a sweep that is started by hand."""

import re
from pathlib import Path

from precedent_cli.features.capture.sweep.ledger import Job
from precedent_cli.hosts.claude.settings import ClaudeSettings
from precedent_cli.hosts.codex.settings import CodexSettings
from precedent_cli.readers import transcripts

_MOST_LOOKED_AT = 300


def latest(folder: str, session: str | None) -> Job | None:
    """The transcript of `session` if it began in or below `folder`, else the newest one that did.

    It is swept into the project where it began, which may be one below `folder` that is switched off.
    """
    slug = re.sub(r"[^A-Za-z0-9]", "-", folder)[:150]
    found = [
        *ClaudeSettings().folder.glob(f"projects/{slug}*/*.jsonl"),
        *CodexSettings().folder.glob("sessions/*/*/*/rollout-*.jsonl"),
    ]
    found = [path for path in found if path.is_file()]
    found.sort(key=lambda path: (bool(session and session in path.name), path.stat().st_mtime), reverse=True)
    for path in found[:_MOST_LOOKED_AT]:
        with path.open("rb") as file:
            origin = transcripts.origin(file)
        if origin and origin.folder and Path(origin.folder).resolve().is_relative_to(folder):
            return Job(str(path.resolve()), origin.host, origin.folder)
    return None
