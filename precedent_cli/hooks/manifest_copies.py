"""Keeps a copy of the nearby manifests for each session, to see what any command did to them."""

import marshal

from precedent_cli.guards.holdings import nearby_manifests
from precedent_cli.hooks.event import Event
from precedent_cli.manifests.tree import read_text
from precedent_cli.system import cache, files
from precedent_cli.system.diffs import FileChange


def update(event: Event) -> list[FileChange]:
    """Brings the copies up to date, and returns what had changed. The first call finds no change."""
    context = event.context()
    kept = _load(event)
    is_the_first_call = kept is None
    earlier = kept or {}
    copies = {}
    changes = []
    for path in nearby_manifests(context.folder, context.place.root or context.folder):
        signature = cache.file_signature(path)
        old_signature, old_text = earlier.get(path, ("", None))
        text = old_text if signature == old_signature else read_text(path)
        copies[path] = (signature, text)
        if text != old_text and not is_the_first_call:
            changes.append(FileChange(path, old_text, text))
    if copies != kept:
        files.replace(_path(event), marshal.dumps(copies), durable=False)
    return changes


def paths(event: Event) -> list[str]:
    return list(_load(event) or ())


def _load(event: Event) -> dict[str, tuple[str, str | None]] | None:
    """Each manifest's signature and text, by its path. None where the session has kept no copies yet."""
    try:
        with open(_path(event), "rb") as file:
            return dict(marshal.loads(file.read()))
    except (OSError, EOFError, ValueError, TypeError):
        return None


def _path(event: Event) -> str:
    return event.marker(f"manifests near {event.cwd}")
