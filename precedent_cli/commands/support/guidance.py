"""What a user who has not named a command sees: the help, a pointer from a wrong name, or where things stand."""

import difflib

from precedent_cli import commands
from precedent_cli.capture import drafts
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line, quote, some
from precedent_cli.project.context import Context

_HEADING = [
    "usage: precedent [--home DIR] COMMAND [--project PATH] [--json] ...",
    "",
    "Remembers the decisions you settled, across all your projects.",
]

# Words that people bring from other tools, by what to run instead.
_WAYS = {
    "`precedent` alone says where this project stands, and `brief` what was decided": "status info summary",
    "`record` stores a decision": "new add create decide decision save remember write",
    "`record … --supersedes ID` replaces a decision": "supersede supercede replace",
    "`retract ID` withdraws a record, and `purge ID` erases its text": "delete remove rm del drop forget undo erase",
    "`amend --id ID` changes a decision's words": "edit update change fix rename",
    "`review` accepts or turns down drafts": "accept approve confirm reject dismiss drafts inbox",
    "`diverge` records an exception": "exception except override allow ignore",
    "`search TEXT` finds decisions": "find grep query ask why",
    "`list` shows this project's decisions": "ls log decisions toc",
    "`show ID` prints one decision": "get view cat open",
    "`scan DIR` finds what your repositories have settled, and `install` wires your agent": "setup start analyze",
    "`audit` checks the code against what was decided": "lint verify validate enforce",
    "`on` and `off` switch the hooks in this project": "enable disable",
    "`map` draws your decisions": "graph",
    "`report` counts what precedent did": "stats usage",
    "`prior add` keeps a fact that the agent learned": "learn note",
    "`precedent --version` prints it": "version",
}


def short_help() -> str:
    """The commands that most people need, on one screen."""
    rows = [*_HEADING, ""]
    for name in commands.MAIN:
        rows.append(f"  {name:<9}{commands.load(name).HELP}")
    rows += ["", "`precedent` alone says where this project stands."]
    rows.append("`precedent COMMAND --help` lists a command's flags.")
    rows.append(f"`precedent --help --all` adds the other {len(commands.NAMES) - len(commands.MAIN)} commands.")
    return "\n".join(rows)


def full_help() -> str:
    """Every command, with an example."""
    rows = list(_HEADING)
    for group, names in commands.GROUPS.items():
        rows += ["", f"{group}:"]
        for name in names:
            command = commands.load(name)
            rows += [f"  {name:<17}{command.HELP}", f"  {'':<17}  $ {command.EXAMPLE}"]
    return "\n".join([*rows, "", "`precedent COMMAND --help` lists a command's flags."])


def unknown_command(written: str) -> UsageError:
    """The error for a name that is no command. It points to what was probably meant."""
    advice = {name: f"did you mean `{name}`?" for name in commands.NAMES}
    for way, words in _WAYS.items():
        for word in words.split():
            advice.setdefault(word, way)
    closest = difflib.get_close_matches(written[:40].lower(), advice, n=1, cutoff=0.7)
    fix = advice[closest[0]] if closest else "`precedent --help` lists them"
    return UsageError(f"there is no command {quote(written, 40)}", fix=fix)


def where_things_stand(context: Context) -> str:
    """A few lines on the project in the working directory, and the one step to take next."""
    with context.reading() as view:
        if not (context.place.root or view.lineage[0].known):
            return "This folder is in no project.\nnext: `precedent scan DIR` reads the repositories in DIR"
        name, tags = view.project["name"], view.project["tags"]
        in_force = sum(decision["status"] == "accepted" for decision in view.decisions(inherited=True))
        waiting = len(drafts.waiting(view))
        comparable = len(view.kinship().comparable)
        is_off = bool(view.setting("off"))

    if is_off:
        step = "the hooks are silent here; `precedent on` lets them speak"
    elif waiting:
        step = "`precedent review` goes through the drafts"
    elif not (in_force or tags):
        step = "`precedent scan .` finds what this repository has already settled"
    elif not tags:
        step = "`precedent tag` proposes tags, by which projects share their decisions"
    elif not (in_force or comparable):
        step = "`precedent record` stores a decision"
    else:
        step = "`precedent brief` shows what was decided"
    return "\n".join(
        [
            f"project: {line(name, 80)}   tags: {some(tags, 12) or 'none'}",
            f"{in_force} decision(s) in force, {waiting} draft(s) to review, {comparable} comparable project(s)",
            f"next: {step}",
        ]
    )
