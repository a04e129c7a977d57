"""The options that an edit adds: packages in a manifest, or a tool by its config file."""

from __future__ import annotations

import os

from precedent_cli.core.errors import UserError
from precedent_cli.features.dependencies.tree import Tree, is_foreign, read_text
from precedent_cli.hooks import tool_call
from precedent_cli.readers import triggers
from precedent_cli.readers.manifests import BrokenManifest
from precedent_cli.readers.specifiers import plain_name
from precedent_cli.system import git

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.hooks.event import Event
    from precedent_cli.readers.edits import Edit
    from precedent_cli.readers.manifests import Dependency


def added_by(event: Event, edit: Edit) -> list[str]:
    context = event.context(tool_call.folder_of(edit.path))
    tree = Tree(os.path.dirname(context.folder), context.place.root)  # its folder's name may tell its format
    if is_foreign(os.path.relpath(edit.path, context.place.root or event.cwd)):
        return []
    before, after = _both_sides(event, edit)
    if not after:
        return []
    if tool := triggers.configured_tool(edit.path):
        return [] if before.strip() else [tool]
    try:
        now = [each.name for each in tree.parse(edit.path, after) if each.scope != "local"]
    except BrokenManifest:
        return []
    try:
        earlier = {plain_name(each.name) for each in tree.parse(edit.path, before)} if before.strip() else set()
    except BrokenManifest:  # the edit that broke it could not be read, so whatever it added is still unannounced
        earlier = {plain_name(each.name) for each in _staged_dependencies(tree, edit.path)}
    return [name for name in now if plain_name(name) not in earlier]


def _both_sides(event: Event, edit: Edit) -> tuple[str, str | None]:
    on_disk = read_text(edit.path)
    if event.name == "pre-tool":
        return on_disk, edit.applied(on_disk)
    response, after = event.payload.get("tool_response"), on_disk or edit.content
    if isinstance(response, dict) and "originalFile" in response:
        return str(response["originalFile"] or ""), after
    before = edit.undone(on_disk)
    return _as_staged(edit.path) if before is None else before, after


def _staged_dependencies(tree: Tree, path: str) -> list[Dependency]:
    try:
        return tree.parse(path, _as_staged(path))
    except BrokenManifest:
        return []


def _as_staged(path: str) -> str:
    """The best guess at a file's earlier text, where the host does not give it. Empty for a new file."""
    folder, name = os.path.split(path)
    try:
        return git.run(folder, "cat-file", "blob", f":./{name}", seconds=2).decode(errors="replace")
    except UserError:
        return ""
