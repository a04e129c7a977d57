"""`confidential`: keeps a project's decisions and name out of every other project's output."""

import os
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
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

HELP = "Keep this project's decisions and name out of every other project"
EXAMPLE = "precedent confidential on"


class Flags(parsing.CommonFlags):
    state: str | None


class Confidentiality(TypedDict):
    project: str
    confidential: bool
    changed: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("state", nargs="?", type=str.lower, choices=("on", "off"), help="leave it out to see the state")


def run(context: Context, args: Flags) -> Confidentiality:
    with context.writing() if args.state else context.reading() as view:
        if args.state == "off":
            _refuse_inside_a_confidential_project(view)
        stated = view.project["settings"].get(SETTING)
        changed = args.state is not None and bool(stated) != (args.state == "on")
        if args.state == "on" and changed:
            view.append(*confidential.switched_on(view.project["key"], view.folder), *_projects_inside(view))
        elif args.state == "off" and stated is not False:
            # A stated "off" also holds against the signs by which a project is taken for a confidential one.
            view.append(operations.setting(view.project["key"], SETTING, False if len(view.lineage) == 1 else None))
        return {"project": view.project["name"], "confidential": bool(view.setting(SETTING)), "changed": changed}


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


def render(result: Confidentiality) -> str:
    name = result["project"]
    if not result["confidential"]:
        state = "no longer" if result["changed"] else "not"
        return f"{name} is {state} confidential: your other projects hear of it as far as `owner` allows."
    now = "now " if result["changed"] else ""
    return (
        f"{name} is {now}confidential: no other project sees its decisions, its regrets or its name. It still sees "
        "theirs.\nPrinciples belong to no project and show everywhere. `sync` and `export --out` copy everything."
    )
