"""Looks at a project again only when its decisions or its manifests have changed. Every session start asks."""

from __future__ import annotations

import os
from collections.abc import Iterable

from precedent_cli.project import dropped
from precedent_cli.project.context import Context
from precedent_cli.system import cache, locations


def refresh(context: Context, *, thorough: bool = False, store_is_unchanged: bool = False) -> bool:
    """Brings the dropped decisions of the context's project up to date. Returns whether any of them changed.

    `thorough` trusts no earlier answer. `store_is_unchanged` spares opening the store while no manifest has changed.
    """
    path = os.path.join(context.derived, f"dropped-inputs-{locations.digest(context.folder)}.json")
    last = {} if thorough else dropped.read_object(path)
    is_usable = "files" in last and (last["is_complete"] or context.in_hook)
    has_same_files = is_usable and last["files"] == _signatures(last["files"])
    if has_same_files and (store_is_unchanged or not last["has_manifests"]):
        return False
    with context.reading() as view:
        if not view.lineage[0].known or (context.in_hook and view.setting("off")):
            return False
        folder = view.folder
        decisions = locations.digest(
            "".join(headline.uid + headline.standing + headline.summary for headline in view.headlines())
        )
    if has_same_files and last["decisions"] == decisions:
        return False

    from precedent_cli.manifests.ecosystems import manifests_in

    before = cache.file_signature(dropped.path(context))
    has_manifests = bool(manifests_in(folder))
    looked_at, is_complete = {folder}, True
    if has_manifests:
        from precedent_cli.upkeep.dropped.review import Review

        review = Review(context, thorough=thorough)
        review.run()
        looked_at, is_complete = review.looked_at, review.is_complete
    files = _signatures([*looked_at, dropped.path(context)])
    inputs = {"files": files, "decisions": decisions, "has_manifests": has_manifests, "is_complete": is_complete}
    dropped.write_object(path, inputs)
    if context.in_hook and not is_complete:  # a long history; `maintain` reads it all, and stores nothing else
        from precedent_cli.system import processes

        processes.detach(["--home", context.store, "--project", context.folder, "maintain"])
    return files[dropped.path(context)] != before


def _signatures(paths: Iterable[str]) -> dict[str, str]:
    return {path: cache.file_signature(path) for path in paths}
