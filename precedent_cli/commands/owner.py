"""`owner`: whose each project is, which decides what it lends to the others."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.owners import KINDS, LOCAL, owner_of
from precedent_cli.core.project_keys import project_name, remote_key
from precedent_cli.core.text import line, quote, some
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

HELP = "List the owners of your projects, or say which are yours"
EXAMPLE = "precedent owner github.com/me mine"

_KINDS_EXPLAINED = """\
What an owner's projects lend to those of other owners:
  mine   everything
  work   the bare choice, with no reason, title or name
  other  nothing"""


class Flags(parsing.CommonFlags):
    name: str | None
    kind: str | None
    same_as: str | None


class Owner(TypedDict):
    name: str
    kind: str
    projects: list[str]


class Owners(TypedDict):
    owners: list[Owner]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", type=parsing.text, metavar="NAME", help="such as github.com/me, or local")
    parser.add_argument("kind", nargs="?", type=str.lower, choices=KINDS, help="what it lends to other owners")
    about = "treat it as one with this owner; naming itself undoes that"
    parser.add_argument("--same-as", type=parsing.text, metavar="NAME", help=about)


def run(context: Context, args: Flags) -> Owners:
    if bool(args.name) != bool(args.kind or args.same_as) or (args.kind and args.same_as):
        raise UsageError("an owner takes either a kind or --same-as", fix=f"write it as `{EXAMPLE}`")
    with context.writing() if args.name else context.reading() as view:
        changed = []
        if args.name:
            name = _meant(view, args.name)
            if args.same_as:
                view.append(operations.owner(name, same_as=_meant(view, args.same_as)))
            else:
                view.append(operations.owner(view.owners.main_name(name), kind=args.kind))
            changed.append(view.owners.main_name(name))
        by_owner: dict[str, list[str]] = {name: [] for name in changed}
        for key in queries.project_keys(view.graph):
            projects = by_owner.setdefault(view.owners.of(key), [])
            if not view.gate.hides(key):
                projects.append(project_name(key))
        owners: list[Owner] = []
        for name, projects in sorted(by_owner.items()):
            if projects or name in changed:
                owners.append({"name": name, "kind": view.gate.kind(name), "projects": projects})
        return {"owners": owners}


def _meant(view: View, written: str) -> str:
    """The owner that a name or an address means. An account's bare name is enough where only one host has it."""
    name = written.casefold().strip("/")
    if name == LOCAL:
        return name
    if "/" in name or ":" in name:
        return owner_of(remote_key(name if ":" in name else f"https://{name}"))
    known = sorted(set(map(owner_of, queries.project_keys(view.graph))))
    fitting = [owner for owner in known if owner.rpartition("/")[2] == name]
    if len(fitting) != 1:
        cause = f"{quote(written, 80)} names {'several owners' if fitting else 'no owner'}"
        raise UserError(cause, fix=f"give its host too, as in {some(fitting) or 'github.com/me'}")
    return fitting[0]


def render(result: Owners) -> str:
    if not result["owners"]:
        return "No project is on record yet; `scan DIR` finds them."
    rows = []
    for owner in result["owners"]:
        rows.append(f"{owner['kind']:<6} {line(owner['name'], 100)}  ({some(owner['projects']) or 'no project yet'})")
    return "\n".join([*rows, "", _KINDS_EXPLAINED, "`precedent owner NAME mine` changes one."])
