"""`decay`: folds the decisions that nobody reads into one line of the brief."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.brief import decay
from precedent_cli.capture import record
from precedent_cli.commands.support import parsing
from precedent_cli.core import operations
from precedent_cli.core.present import decision_line
from precedent_cli.core.results import DecisionJson
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

HELP = "Fold decisions not read in N sessions into one line of the brief"
EXAMPLE = "precedent decay 20"

PREVIEW_SESSIONS = 10


class Flags(parsing.CommonFlags):
    sessions: int | None


class Decay(TypedDict):
    project: str
    decay: int | None  # the setting
    sessions: int | None  # the setting, or the span of a preview
    folded: list[DecisionJson]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sessions", nargs="?", type=_sessions, metavar="N|off", help="leave it out for a preview")


def _sessions(value: str) -> int:
    return 0 if value.strip().lower() in ("off", "0") else parsing.count(value)


def run(context: Context, args: Flags) -> Decay:
    only_a_preview = args.sessions is None
    with context.reading() if only_a_preview else context.writing() as view:
        if not only_a_preview and args.sessions != (view.setting("decay") or 0):
            view.append(operations.setting(view.project["key"], "decay", args.sessions))
        setting = view.setting("decay") or None
        sessions = setting
        if only_a_preview and not setting:
            sessions = PREVIEW_SESSIONS
        return {
            "project": view.project["name"],
            "decay": setting,
            "sessions": sessions,
            "folded": _folded(view, sessions) if sessions else [],
        }


def _folded(view: View, sessions: int) -> list[DecisionJson]:
    headlines = []
    for depth in range(len(view.lineage)):
        headlines += view.headlines(depth)
    return [record.stored_json(view, headline.uid) for headline in decay.cold(view, headlines, sessions)]


def render(result: Decay) -> str:
    if result["decay"]:
        opening = f"Decay is on in {result['project']}. The brief folds"
    elif result["sessions"]:
        opening = f"Decay is off in {result['project']}. `decay {result['sessions']}` would fold"
    else:
        return f"Decay is off in {result['project']}."
    span = "the last session" if result["sessions"] == 1 else f"{result['sessions']} sessions"
    rows = [f"{opening} what was not read in {span}: {len(result['folded'])} now."]
    rows += [f"  {decision_line(decision)}" for decision in result["folded"]]
    return "\n".join([*rows, "`show ID` brings one back. `check` and the guards always see them all."])
