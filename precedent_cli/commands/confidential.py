"""`confidential`: keeps a project's decisions and name out of every other project's output."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.confidentiality import SETTING
from precedent_cli.core.errors import UserError
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "Keep this project's decisions and name out of every other project"
EXAMPLE = "precedent confidential on"


class Flags(parsing.CommonFlags):
    state: str | None


class Confidentiality(TypedDict):
    project: str
    confidential: bool
    changed: bool
    _is_repository: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("state", nargs="?", type=str.lower, choices=("on", "off"), help="leave it out to see the state")


def run(context: Context, args: Flags) -> Confidentiality:
    with context.writing() if args.state else context.reading() as view:
        if args.state == "off":
            _refuse_inside_a_confidential_project(view)
        was_on = bool(view.project["settings"].get(SETTING))
        changed = args.state is not None and was_on != (args.state == "on")
        if changed:
            view.append(operations.setting(view.project["key"], SETTING, None if was_on else True))
        return {
            "project": view.project["name"],
            "confidential": bool(view.setting(SETTING)),
            "changed": changed,
            "_is_repository": bool(context.place.root),
        }


def _refuse_inside_a_confidential_project(view: View) -> None:
    for outer in view.lineage[1:]:
        if outer.project["settings"].get(SETTING):
            cause = f"{view.project['name']} is part of {outer.project['name']}, which is confidential as a whole"
            raise UserError(cause, fix=f"run `confidential off` in {outer.folder}")


def render(result: Confidentiality) -> str:
    name = result["project"]
    if not result["confidential"]:
        state = "no longer" if result["changed"] else "not"
        return f"{name} is {state} confidential: your other projects can see its decisions."
    now = "now " if result["changed"] else ""
    rows = [
        f"{name} is {now}confidential: no other project sees its decisions or its name. It still sees theirs.",
        "Regrets and principles belong to no project and show everywhere. `sync` and `export --out` copy everything.",
    ]
    if not result["_is_repository"]:
        rows.append("A git repository inside this folder is a project of its own: run `confidential on` there too.")
    return "\n".join(rows)
