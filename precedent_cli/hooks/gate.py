"""Writes the two files with which gate.sh ends an idle tool hook before any Python starts.

The *words* are the watchlist in a form that gate.awk reads. They only have to be wide enough: a call that holds one
reaches the handlers, which decide. The session's *state* says where the words are and which files they rest on.
A session starts with no words, so its first call that is not plainly harmless starts Python, which writes them.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from precedent_cli.hooks.event import Event
from precedent_cli.project.context import Context
from precedent_cli.system import files, locations

if TYPE_CHECKING:
    from precedent_cli.guards.watchlist import Watchlist


_NEVER_ESCAPED = "abcdefghijklmnopqrstuvwxyz0123456789 _.,:;!?*=+-()[]{}@#$%|"
_NO_LETTERS = bytes(code for code in range(128) if not "a" <= chr(code) <= "z")


def handle(event: Event) -> None:
    if sys.platform == "win32" or not event.session or os.sep in event.agent:
        return
    # The gate takes the state's folder for one that `enter_project` has seen.
    if not os.path.exists(event.marker(f"in {event.cwd}")):
        return
    if event.name in ("session-start", "subagent-start"):
        _write_state(event, [])
    elif os.environ.get("PRECEDENT_GATE") == "stale" and not (event.for_model or event.refusals):
        _renew(event)  # a warning does not wait for this


def _write_state(event: Event, rows: list[str]) -> str:
    path = event.session_path(f"gate-{event.agent}" if event.agent else "gate")
    rows = [event.cwd, os.environ.get("PRECEDENT_HOME", ""), *rows]
    if any("\n" in row for row in rows):
        rows = []
    _write(path, rows)
    return path


def _renew(event: Event) -> None:
    """Writes the words for the project, and points the session's state at them."""
    from precedent_cli.guards.watchlist_cache import Watchlists
    from precedent_cli.hooks import manifest_copies

    watchlists = Watchlists(event.context)
    context = watchlists.top(event.cwd)
    survey = context.journal.survey()
    watchlist = watchlists.for_folder(event.cwd)
    words_path = os.path.join(context.derived, f"gate-words-{locations.digest(context.folder)}")
    files.make_private_folder(context.derived)
    _write(words_path, list(dict.fromkeys(_words(watchlist, context))))
    if event.tool not in ("shell", "edit", "write"):  # for these, `guards` has just done it
        manifest_copies.update(event)
    heard = "before" if event.dialect.accepts_context("pre-tool") else "after"
    sources = [*_sources(context), *manifest_copies.paths(event)]
    state = _write_state(event, [context.folder, words_path, heard, *sources])
    if survey != context.journal.survey():  # a write came meanwhile
        os.remove(state)


def _sources(context: Context) -> list[str]:
    """A change to any of these, or to a file in one, makes the words stale."""
    from precedent_cli.identity import shared_marker
    from precedent_cli.project import snapshot

    root = context.place.root or context.folder
    found = [context.journal.folder, locations.pointer_file(), os.path.join(root, ".git", "config")]
    for place in ("", shared_marker.USUAL_FOLDER):
        found.append(os.path.join(context.folder, place, shared_marker.NAME))
    for path in snapshot.paths_behind(context):
        if not os.path.isdir(path):  # the gate takes a folder for every file in it, as `/*` means
            found.append(path.removesuffix("/*"))
    return found


def _words(watchlist: Watchlist, context: Context) -> Iterator[str]:
    """One `kind word` a line. gate.awk describes the kinds, and stops reading at the imports if it has none."""
    from precedent_cli.guards.holdings import Holdings
    from precedent_cli.manifests import languages, triggers
    from precedent_cli.system import file_names

    manifest_pieces = triggers.telltales(triggers.MANIFESTS)
    yield from _rows("installer", [*triggers.INSTALLERS, "uvx"])
    yield from _rows("verb", [*triggers.CHANGING_VERBS, "with"])
    yield from _rows("mover", map(_letters, triggers.FOLDER_CHANGERS))
    yield from _rows("manifest", manifest_pieces)
    if watchlist["counts_reads"]:
        yield from _rows("read", file_names.ADR_SUFFIXES)
    paths, signs = list(watchlist["files"]), []
    for trigger in watchlist["triggers"]:
        signs += trigger["signs"]
        if not (trigger["signs"] or trigger["is_borrowed"]):
            paths += trigger["paths"]
    yield from _rows("sign", {_piece_of_text(sign) for sign in signs})
    yield from _rows("path", map(_piece_of_path, paths))
    observed_in = {ecosystem for _, _, ecosystem in watchlist["observed"]}
    for ending, language in languages.BY_ENDING.items():
        if not language.ecosystem:
            yield f"script {ending}"
            continue
        yield f"source {ending}"
        if language.ecosystem in observed_in or "" in observed_in:  # any such file may import an observed package
            yield f"path .{ending}"
    yield from _rows("text", map(_piece_of_text, [*watchlist["forbidden"], *watchlist["identifiers"]]))

    # Another project's rejection says nothing of what this one has already.
    held = set()
    if watchlist["borrowed"]:
        listed = Holdings(context.folder, context.folder).packages()
        held = {name for name in watchlist["borrowed"] if name.lower() in listed}
    for program, options in watchlist["programs"].items():
        if not held.issuperset(options):
            yield f"program {_letters(program)}"
    for stem, packages in watchlist["imports"].items():
        if not held.issuperset(package for _, package in packages):
            yield f"import {_letters(stem)}"


def _rows(kind: str, words: Iterable[str]) -> list[str]:
    return [f"{kind} {word}" for word in sorted(words)]


def _letters(name: str) -> str:
    return name.encode("ascii", "ignore").translate(None, _NO_LETTERS).decode()


def _piece_of_path(pattern: str) -> str:
    """A piece of text that is in every path that the pattern matches."""
    pieces = _longest_first(pattern.partition("[")[0].replace("*", "/").replace("?", "/"))
    return next((piece for piece in pieces if piece != "."), "")


def _piece_of_text(text: str) -> str:
    """A piece of the text that looks the same in any host's JSON."""
    return _longest_first(text)[0]


def _longest_first(text: str) -> list[str]:
    """The pieces of the text between the characters that JSON may escape."""
    pieces = [""]
    for character in text.strip().lower():
        if character in _NEVER_ESCAPED:
            pieces[-1] += character
        else:
            pieces.append("")
    return sorted(pieces, key=len, reverse=True)


def _write(path: str, rows: list[str]) -> None:
    files.replace_disposable(path, os.fsencode("\n".join(rows) + "\n"))
