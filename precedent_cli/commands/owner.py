"""`owner`: whose each project is, which decides what it lends to the others."""

from precedent_cli.commands.support.command import Command, Output, argument, option
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.owners import KINDS, LOCAL, owner_of
from precedent_cli.core.project_keys import project_name, remote_key
from precedent_cli.core.text import line, quote, some
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

_KINDS_EXPLAINED = """
What an owner's projects lend to those of other owners:
  mine   everything
  work   the bare choice, with no reason, title or name
  other  nothing"""


class OwnerCommand(Command):
    HELP = "List the owners of your projects, or say which are yours"
    EXAMPLE = "precedent owner github.com/me mine"

    name: str | None = argument("such as github.com/me, or local", nargs="?", metavar="NAME")
    kind: str | None = argument("what it lends to other owners", nargs="?", choices=KINDS)
    same_as: str | None = option("treat it as one with this owner; naming itself undoes that", metavar="NAME")

    def run(self, context: Context) -> Output:
        if bool(self.name) != bool(self.kind or self.same_as) or (self.kind and self.same_as):
            raise UsageError("an owner takes either a kind or --same-as", fix=f"write it as `{self.EXAMPLE}`")
        with context.writing() if self.name else context.reading() as view:
            changed = []
            if self.name:
                name = _meant(view, self.name)
                if self.same_as:
                    view.append(operations.owner(name, same_as=_meant(view, self.same_as)))
                else:
                    view.append(operations.owner(view.owners.main_name(name), kind=self.kind))
                changed.append(view.owners.main_name(name))
            by_owner: dict[str, list[str]] = {name: [] for name in changed}
            for key in queries.project_keys(view.graph):
                projects = by_owner.setdefault(view.owners.of(key), [])
                if not view.gate.hides(key):
                    projects.append(project_name(key))
            owners, rows = [], []
            for name, projects in sorted(by_owner.items()):
                if projects or name in changed:
                    owners.append({"name": name, "kind": view.gate.kind(name), "projects": projects})
                    rows.append(f"{view.gate.kind(name):<6} {line(name, 100)}  ({some(projects) or 'no project yet'})")
        if not owners:
            return Output({"owners": []}, "No project is on record yet; `scan DIR` finds them.")
        return Output({"owners": owners}, *rows, _KINDS_EXPLAINED, "`precedent owner NAME mine` changes one.")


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
