"""`privacy`: what is stored where, and what can leave this machine with the present settings."""

from precedent_cli.capture.sweep import WHAT_IS_SENT
from precedent_cli.commands.support.command import Command, Output
from precedent_cli.core.text import line
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.priors import sharing
from precedent_cli.priors.folder import locate
from precedent_cli.project.context import Context
from precedent_cli.store.sync import settings as sync_settings
from precedent_cli.system import locations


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
        "sync": f"{when} will push the whole journal, unencrypted, to "
        f"{line(remote) or 'the git remote that you name'}. Logs, settings and priors stay here.",
        "shared records": "After `init --shared`, this project's settled decisions are files in its repository, and "
        "go wherever you push it.",
        "shared priors": "After `prior init --shared`, git no longer ignores the priors, so they can be committed "
        "and pushed.",
        "semantic": "`semantic on` downloads a model from Hugging Face. It runs here: no text of yours is sent.",
    }
    return [{"route": route, "on": bool(on), "sends": sends[route]} for route, on in is_on.items()]
