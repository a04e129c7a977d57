"""Which questions a project's own files answer. It is cached, so that a hook seldom loads the manifests' readers."""

import os

from precedent_cli.core.operations import today
from precedent_cli.core.uses import Answers
from precedent_cli.system import cache, locations
from precedent_cli.system.files import entries_in


def answers_in(folder: str, cache_folder: str, *, top_only: bool) -> Answers:
    """With `top_only`, the manifests in its subfolders are left out."""
    path = os.path.join(cache_folder, f"answers-{locations.digest(folder)}-{int(top_only)}")
    # A manifest may appear in any subfolder. Source files are not watched, so they are read again each day.
    subfolders = [entry.path for entry in entries_in(folder) if entry.is_dir() and entry.name != ".git"]
    inputs = today(), cache.signatures([folder, *subfolders])
    kept: Answers | None = cache.load(path, inputs)
    if kept and cache.are_unchanged(kept["files"]):
        return kept
    from precedent_cli.manifests.uses import Uses

    read = Uses(folder, top_only=top_only)
    answers = Answers(ecosystems=read.ecosystems, answered=read.answered(), files=cache.signatures(read.paths))
    cache.save(path, inputs, answers)
    return answers
