"""`privacy`, `confidential` and `owner`: what is stored where, and who gets to hear of it."""

import os

from precedent_cli.capture.sweep import WHAT_IS_SENT
from precedent_cli.commands.support.command import Command, Output, argument, option
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.owners import CONFIDENTIAL, KINDS, LOCAL, owner_of
from precedent_cli.core.project_keys import is_within, project_name, remote_key
from precedent_cli.core.text import line, quote, some
from precedent_cli.identity import confidential
from precedent_cli.identity.folders import known_folders, lies_in
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.priors import sharing
from precedent_cli.priors.folder import locate
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.system import locations

_EFFECT = """no other project sees its decisions, its regrets or its name. It still sees theirs.
Principles belong to no project and show everywhere. `sync` and `export --out` copy everything."""
_KINDS_EXPLAINED = """
What an owner's projects lend to those of other owners:
  mine   everything
  work   the bare choice, with no reason, title or name
  other  nothing"""


class PrivacyCommand(Command):
    HELP = "Say what is stored where, and what can leave this machine"
    EXAMPLE = "precedent privacy"

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            hooks_speak, shared = not view.setting("off"), shared_folders(view.folder)
        stored, leaves = _stored(context), _leaves(context, hooks_speak, shared)
        return Output(
            {"stored": stored, "leaves": leaves, "telemetry": False},
            "== stored on this machine ==",
            *(f"  {line(place['path'], 500)}\n    {place['holds']}" for place in stored),
            "\n== what can leave it ==",
            *(f"  {way['route']}: {'ON' if way['on'] else 'off'}\n    {way['sends']}" for way in leaves),
            "\nThere is no telemetry. "
            "The launcher downloads its Python libraries from your package index when it lacks them.",
        )


def _stored(context: Context) -> list[dict[str, str]]:
    places = {
        context.store: "The journal: every decision, draft, regret and principle of every project, with earlier "
        "wordings, and each project's remote or path. It is plain text, with secrets masked; only `purge` "
        "erases from it.",
        context.cache: "The graph, search vectors, the map, and what was read from manifests and "
        "shared ADR files. It can be deleted.",
        context.usage.path: "Times, command names, counts, ids, sessions and projects, for `report` and `decay`. It "
        "holds no decision's text (a topic only as a checksum), and at most 4 MB with its `.old` file.",
        locations.cache_root(): "What each session was told and which packages it added, a log of faults, and "
        "each checkout's remotes and git identity.",
        context.settings.folder: "Settings, checkouts, sync's git copy of the journal, and each swept "
        "transcript's path and position.",
        locations.state_root(): "When each agent's hooks last ran, which notices were shown, and what `install` wired.",
        locate(context.folder, context.place.root): "This project's priors, once an agent has written one.",
    }
    return [{"path": path, "holds": holds} for path, holds in places.items()]


def _leaves(context: Context, hooks_speak: bool, shared: list[str]) -> list[dict[str, object]]:
    settings = context.settings.all()
    remote = settings.get(sync_settings.REMOTE)
    when = "Each session's start and end, and `sync`," if settings.get(sync_settings.BACKGROUND) else "`sync`"
    is_on = {
        "agent": hooks_speak,
        "sweep": settings.get("sweep") and hooks_speak,
        "model": False,
        "sync": remote,
        "shared records": shared,
        "shared priors": sharing.is_shared(locate(context.folder, context.place.root)),
        "semantic": settings.get("semantic"),
    }
    sends = {
        "agent": "The brief and warnings enter your agent's context, and so reach its model provider. They can hold "
        "titles, reasons and names from projects of the same owner, and of owners that are `mine`; of any other "
        "project, only bare choices. `off` stops the hooks in a project; the output of a command that the agent "
        "runs reaches it either way.",
        "sweep": WHAT_IS_SENT,
        "model": "Only when you run them, `scan --with`, `audit --with` and `sweep --past` send records, commits, a "
        "diff or conversations to a model. Each first says how much goes to whom.",
        "sync": f"{when} will push the whole journal, unencrypted, to "
        f"{line(remote) or 'the git remote that you name'}. Logs, settings and priors stay here.",
        "shared records": "After `init --shared`, this project's settled decisions are files in its repository, and "
        "go wherever you push it.",
        "shared priors": "After `prior init --shared`, git no longer ignores the priors, so they can be committed "
        "and pushed.",
        "semantic": "`semantic on` downloads a model from Hugging Face. It runs here: no text of yours is sent.",
    }
    return [{"route": route, "on": bool(on), "sends": sends[route]} for route, on in is_on.items()]


class ConfidentialCommand(Command):
    HELP = "Keep this project's decisions and name out of every other project"
    EXAMPLE = "precedent confidential on"

    state: str | None = argument("leave it out to see the state", nargs="?", choices=("on", "off"))

    def run(self, context: Context) -> Output:
        with context.writing() if self.state else context.reading() as view:
            if self.state == "off":
                _refuse_inside_a_confidential_project(view)
            stated = view.project["settings"].get(CONFIDENTIAL)
            changed = self.state is not None and bool(stated) != (self.state == "on")
            if self.state == "on" and changed:
                view.append(*confidential.switched_on(view.project["key"], view.folder), *_projects_inside(view))
            elif self.state == "off" and stated is not False:
                # A stated "off" also holds against the signs by which a project is taken for a confidential one.
                view.append(
                    operations.setting(view.project["key"], CONFIDENTIAL, False if len(view.lineage) == 1 else None)
                )
            name, is_confidential = view.project["name"], bool(view.setting(CONFIDENTIAL))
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
        if outer.project["settings"].get(CONFIDENTIAL):
            cause = f"{view.project['name']} is part of {outer.project['name']}, which is confidential as a whole"
            raise UserError(cause, fix=f"run `confidential off` in {outer.folder}")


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
