"""`confidential`: keeps a project's decisions and name out of every other project's output."""

import os

from precedent_cli.commands.support.command import Command, Output, argument
from precedent_cli.core import operations
from precedent_cli.core.confidentiality import SETTING
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.project_keys import is_within
from precedent_cli.identity import confidential
from precedent_cli.identity.folders import known_folders, lies_in
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

_EFFECT = """no other project sees its decisions, its regrets or its name. It still sees theirs.
Principles belong to no project and show everywhere. `sync` and `export --out` copy everything."""


class ConfidentialCommand(Command):
    HELP = "Keep this project's decisions and name out of every other project"
    EXAMPLE = "precedent confidential on"

    state: str | None = argument("leave it out to see the state", nargs="?", choices=("on", "off"))

    def run(self, context: Context) -> Output:
        with context.writing() if self.state else context.reading() as view:
            if self.state == "off":
                _refuse_inside_a_confidential_project(view)
            stated = view.project["settings"].get(SETTING)
            changed = self.state is not None and bool(stated) != (self.state == "on")
            if self.state == "on" and changed:
                view.append(*confidential.switched_on(view.project["key"], view.folder), *_projects_inside(view))
            elif self.state == "off" and stated is not False:
                # A stated "off" also holds against the signs by which a project is taken for a confidential one.
                view.append(operations.setting(view.project["key"], SETTING, False if len(view.lineage) == 1 else None))
            name, is_confidential = view.project["name"], bool(view.setting(SETTING))
        if is_confidential:
            text = f"{name} is {'now ' if changed else ''}confidential: {_EFFECT}"
        else:
            state = "no longer" if changed else "not"
            text = f"{name} is {state} confidential: your other projects hear of it as far as `owner` allows."
        return Output({"project": name, "confidential": is_confidential, "changed": changed}, text)


def _projects_inside(view: View) -> list[Operation]:
    """Makes the known repositories in this folder confidential too. Any other becomes so with its first write."""
    if view.folder == os.path.realpath(os.path.expanduser("~")):  # the home directory contains nothing
        return []
    switches = []
    for key, folder in known_folders(view.workspace).items():
        is_inside = folder != view.folder and lies_in(folder, view.folder) and not is_within(key, view.project["key"])
        if is_inside and queries.project(view.graph, key):
            switches += confidential.switched_on(key, folder)
    return switches


def _refuse_inside_a_confidential_project(view: View) -> None:
    for outer in view.lineage[1:]:
        if outer.project["settings"].get(SETTING):
            cause = f"{view.project['name']} is part of {outer.project['name']}, which is confidential as a whole"
            raise UserError(cause, fix=f"run `confidential off` in {outer.folder}")
