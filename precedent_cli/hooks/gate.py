"""Leaves the ticket by which the launcher's `gate.sh` ends idle tool hooks with no Python.

The patterns only have to be wide enough: whatever matches one reaches the handlers, which decide.
"""

from __future__ import annotations

import os
import sys

from precedent_cli.readers import triggers
from precedent_cli.system import locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from precedent_cli.core.model import Result
    from precedent_cli.hooks.event import Event
    from precedent_cli.project.context import Context

_START, _END = r"([^a-z]|\\[a-z])", "([^a-z]|$)"  # the command is still JSON, where a new line is `\n`
_SPECIAL = {ord(character): f"\\{character}" for character in "\\.[()*+?{|^$"}


def handle(event: Event) -> None:
    starting = event.name in ("session-start", "subagent-start")
    if sys.platform == "win32" or not event.session or not (starting or os.environ.get("PRECEDENT_TICKET") == "stale"):
        return
    # The gate takes the ticket's folder for one that `entering` has seen.
    if not os.path.exists(event.marker(f"in {event.cwd}")) or os.sep in event.agent:
        return
    from precedent_cli.hooks import brief_cache

    ticket = event.session_path(f"ticket-{event.agent}" if event.agent else "ticket")
    context = event.context()
    if not (facts := event.opening):
        with context.reading() as view:
            facts = brief_cache.facts(view)
    rows = [event.cwd, os.environ.get("PRECEDENT_HOME", ""), context.place.root or "", *_sources(context, facts)]
    installing = f"{_START}{_any(triggers.INSTALLERS)}([^a-z].*)?{_START}{_any(triggers.CHANGING_VERBS)}{_END}"
    _write(f"{ticket}.pre-tool", [installing])
    _write(f"{ticket}.post-tool", [installing, *_after_a_command(decay=facts["decay"])])
    _write(f"{ticket}.paths", _edited_paths(facts["watched"]))
    _write(ticket, rows)
    if facts["survey"] != context.journal.survey() or any("\n" in row for row in rows):  # a write came meanwhile
        os.remove(ticket)


def _sources(context: Context, facts: Result) -> list[str]:
    """A change to any of these, or to a file in one, ends the ticket."""
    from precedent_cli.project import shared_marker

    root = context.place.root or context.folder
    found = [context.journal.folder, locations.pointer_file(), os.path.join(root, ".git", "config")]
    found += [os.path.join(root, place, shared_marker.NAME) for place in ("", shared_marker.USUAL_FOLDER)]
    return [*found, *facts["team_folders"]]


def _after_a_command(*, decay: bool) -> list[str]:
    words = triggers.telltales(triggers.MANIFESTS) | set(triggers.DOCUMENT_SUFFIXES if decay else ())
    return [_START + _any(triggers.FOLDER_CHANGERS) + _END, _any(words)]


def _edited_paths(watched: list[str]) -> list[str]:
    words = triggers.telltales(triggers.MANIFESTS) | triggers.telltales(triggers.TOOL_FILES)
    if "" in watched:
        words.update(suffix for suffixes in triggers.SOURCE_SUFFIXES.values() for suffix in suffixes.split())
    words.update(_longest_literal(path) for path in watched if path)
    return ["."] if "" in words else [_any(words), "[^ -~]"]  # grep folds the case of ASCII only


def _longest_literal(pattern: str) -> str:
    """A piece of text that is in every path that the pattern governs."""
    plain = pattern.partition("[")[0].strip()
    pieces = "".join(c if c.isascii() and c.isprintable() and c not in "*?\\" else "/" for c in plain).split("/")
    return max((piece for piece in pieces if piece != "."), key=len, default="")


def _any(words: Iterable[str]) -> str:
    return f"({'|'.join(word.translate(_SPECIAL) for word in sorted(words))})"


def _write(path: str, rows: list[str]) -> None:
    from precedent_cli.system import files

    files.replace(path, os.fsencode("\n".join(rows) + "\n"), durable=False)
