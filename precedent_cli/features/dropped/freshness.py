"""Whether a project must be looked at again, told from file times alone. Every session start asks."""

from __future__ import annotations

import os

from precedent_cli.project import dropped
from precedent_cli.system import cache, locations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from precedent_cli.project.context import Context


def refresh(context: Context, *, thorough: bool = False) -> None:
    """Brings the dropped decisions of the context's project up to date. `thorough` trusts no earlier answer."""
    survey = context.journal.survey()
    if not survey:
        return
    path = os.path.join(context.derived, f"dropped-inputs-{locations.digest(context.folder)}")
    last = None if thorough else cache.load(path, survey)
    if last and (last["is_complete"] or context.in_hook) and last["files"] == _signatures(last["files"]):
        return
    looked_at, is_complete = _look(context, thorough)
    files = _signatures([*looked_at, dropped.path(context)])
    cache.save(path, survey, {"files": files, "is_complete": is_complete})


def _look(context: Context, thorough: bool) -> tuple[Iterable[str], bool]:
    """Returns the files that the answer rests on, and whether there was time for all of it."""
    from precedent_cli.project.ecosystems import manifests_in

    with context.reading() as view:
        folder = view.folder
        has_anything_to_watch = view.lineage[0].known and not (context.in_hook and view.setting("off"))
    if not has_anything_to_watch:
        return [], not context.in_hook
    if not manifests_in(folder):
        return [folder], True
    from precedent_cli.features.dropped.review import Review

    review = Review(context, thorough=thorough)
    review.run()
    return review.looked_at, review.is_complete


def _signatures(paths: Iterable[str]) -> dict[str, str]:
    return {path: cache.file_signature(path) for path in paths}
