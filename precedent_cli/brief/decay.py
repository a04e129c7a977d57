"""Which decisions have gone unread for a number of sessions. Only the brief asks: verdicts never see decay."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.core.model import Decision
from precedent_cli.core.stances import IN_FORCE

if TYPE_CHECKING:
    from precedent_cli.core.headlines import Headline
    from precedent_cli.project.view import View


def cold(view: View, headlines: list[Headline], sessions: int) -> list[Headline]:
    """Those in force that were neither recorded nor read in this project's last `sessions` sessions."""
    since, read = _recent(view, sessions)
    found = []
    for headline in headlines:
        is_unread = headline.standing in IN_FORCE and headline.uid not in read
        if is_unread and _recorded_at(view, headline) < since:
            found.append(headline)
    return found


def _recent(view: View, sessions: int) -> tuple[float, set[str]]:
    """When the oldest of the last sessions began, and the uids read since. With too short a history, nothing is old."""
    projects = [json.dumps(key) for key in view.lineage[0].keys]
    sessions_seen = set()
    read: set[str] = set()
    for text in _newest_lines(view.workspace.usage.path):
        # Parsing every row would cost a session's start more than the rest of the brief.
        is_session_here = '"kind": "session"' in text and any(key in text for key in projects)
        if not (is_session_here or '"read"' in text):
            continue
        try:
            row = json.loads(text)
        except ValueError:
            continue
        read.update(row.get("uids", ()))
        if row["kind"] == "session":
            sessions_seen.add(row["session"] or row["at"])
            if len(sessions_seen) == sessions:
                return row["at"], read
    return 0, read


def _newest_lines(log: str) -> Iterator[str]:
    for path in filter(os.path.exists, (log, f"{log}.old")):
        with open(path, encoding="utf-8", errors="replace") as file:
            yield from reversed(file.readlines())


def _recorded_at(view: View, headline: Headline) -> float:
    if headline.uid not in view.shared:
        return recorded_at(headline.stamp)
    path = source_file(view, view.shared[headline.uid])
    return os.path.getmtime(path) if os.path.exists(path) else 0


def recorded_at(stamp: str) -> float:
    """A stamp starts with a clock in milliseconds."""
    return int(stamp.partition(".")[0]) / 1000


def source_file(view: View, decision: Decision) -> str:
    """The file that a decision of this project, or of one above it, came from."""
    folder = view.lineage[view.depths[decision["project"]]].folder
    return os.path.join(folder, decision["source"] or "")
