"""Checks a card against the repository as it is today."""

import os
from collections import defaultdict
from enum import IntEnum

from precedent_cli.capture.analyze.sources import Source
from precedent_cli.core.model import Card
from precedent_cli.core.operations import today
from precedent_cli.guards.paths import governs
from precedent_cli.manifests.tree import is_foreign
from precedent_cli.manifests.triggers import manifest_format
from precedent_cli.system import git

# Prose remembers what was dropped, and a lock file holds what others depend on.
_NOT_THE_WORK = [f":(exclude,icase)*{ending}" for ending in (".md", ".rst", ".adoc", ".lock", "lock.json", "lock.yaml")]
_NOT_THE_WORK += [":(exclude,icase)*changelog*", ":(exclude)*go.sum"]
_MOST_FILES_WITH_A_SIGN = 10
_SECONDS = 20


class _Hold(IntEnum):
    """How firmly a commit's files hold a name."""

    ABSENT = 0
    NAMED = 1
    LISTED = 2  # in a manifest


def why_undone(folder: str, source: Source, card: Card) -> str | None:
    """What shows that an old choice no longer stands: all that it chose has gone, or a loser has come in."""
    commit = _commit_of(folder, source)
    if not commit:
        return None
    try:
        changes = {name: (_hold(folder, commit, name), _hold(folder, "HEAD", name)) for name in card["chose"]}
        brought = {name: now >= then for name, (then, now) in changes.items() if then}
        if brought and not any(brought.values()):
            return f"{next(iter(brought))} has since left the repository"
        for name in card["rejected"]:
            if _hold(folder, "HEAD", name) == _Hold.LISTED and _hold(folder, commit, name) != _Hold.LISTED:
                return f"{name} has since come into a manifest"
    except git.GitError:  # a partial clone lacks the old files
        pass
    return None


def _commit_of(folder: str, source: Source) -> str:
    """The repository as it was when the source was written. Empty for a source of today."""
    if source.kind == "commit":
        return source.source.removeprefix("git:")
    if not source.created or source.created >= today():
        return ""
    return git.answer(folder, "rev-list", "-1", f"--before={source.created} 23:59:59", "HEAD", "--").strip()


def _hold(folder: str, commit: str, name: str) -> _Hold:
    words = ("grep", "-I", "-i", "-w", "-F", "-l", "-z", "-e", name, commit, "--", *_NOT_THE_WORK)
    found = os.fsdecode(git.run(folder, *words, seconds=_SECONDS, exit_codes=(0, 1)))
    paths = [entry.partition(":")[2] for entry in found.split("\0") if entry]
    if any(manifest_format(path) and not is_foreign(path) for path in paths):
        return _Hold.LISTED
    return _Hold.NAMED if paths else _Hold.ABSENT


def drop_common_signs(folder: str, cards: list[Card]) -> None:
    """Takes out the signs that much of the code holds already, which would fire on routine work."""
    signs = {sign for card in cards for sign in card["signs"]}
    if not signs:
        return
    try:
        words = ("grep", "-I", "-o", "-z", "-F", "--no-line-number", "--no-column", "-f", "-", "--", *_NOT_THE_WORK)
        found = git.run(folder, *words, stdin="\n".join(signs).encode(), seconds=_SECONDS, exit_codes=(0, 1))
    except git.GitError:
        return
    holders = defaultdict(set)
    for row in os.fsdecode(found).split("\n"):
        path, _, sign = row.partition("\0")
        holders[sign].add(path)
    for card in cards:
        counts = {sign: sum(_is_within(card, path) for path in holders[sign]) for sign in card["signs"]}
        # The rarest stays in any case: a card with paths and no signs is brought by every edit there.
        most = max(_MOST_FILES_WITH_A_SIGN, min(counts.values(), default=0))
        card["signs"] = [sign for sign in card["signs"] if counts[sign] <= most]


def _is_within(card: Card, path: str) -> bool:
    return not card["paths"] or any(governs(pattern, path) for pattern in card["paths"])
