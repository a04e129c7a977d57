"""Looks at a project again only when its decisions or its manifests have changed. Every session start asks."""

import os

from precedent_cli.project import dropped
from precedent_cli.project.context import Context
from precedent_cli.system import cache, locations


def refresh(context: Context, *, thorough: bool = False, store_is_unchanged: bool = False) -> bool:
    """Brings the dropped decisions of the context's project up to date. Returns whether any of them changed.

    `thorough` trusts no earlier answer. `store_is_unchanged` spares opening the store while no manifest has changed.
    """
    path = os.path.join(context.derived, f"dropped-inputs-{locations.digest(context.folder)}")
    last = None if thorough else cache.load(path, None)
    has_same_files = last and (last["is_complete"] or context.in_hook) and cache.are_unchanged(last["files"])
    if last and has_same_files and (store_is_unchanged or not last["has_manifests"]):
        return False
    with context.reading() as view:
        if not view.lineage[0].known or (context.in_hook and view.setting("off")):
            return False
        decisions = locations.digest("".join(each.uid + each.standing + each.summary for each in view.headlines()))
    if last and has_same_files and last["decisions"] == decisions:
        return False

    from precedent_cli.manifests.ecosystems import manifests_in

    before = dropped.dropped_decisions(context)
    looked_at, is_complete = {view.folder}, True
    if manifests := list(manifests_in(view.folder)):
        from precedent_cli.upkeep.dropped.review import Review

        review = Review(context, manifests, thorough=thorough)
        review.run()
        looked_at, is_complete = review.tree.looked_at, review.is_complete
    files = cache.signatures([*looked_at, dropped.path(context)])
    inputs = {"files": files, "decisions": decisions, "has_manifests": bool(manifests), "is_complete": is_complete}
    cache.save(path, None, inputs)
    if context.in_hook and not is_complete:  # a long history; `maintain` reads it all, and stores nothing else
        from precedent_cli.system import processes

        processes.detach(["--home", context.store, "--project", context.folder, "maintain"])
    return dropped.dropped_decisions(context) != before
