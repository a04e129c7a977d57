"""The acts in a shell command: the packages that it adds or removes, and the tools that it runs."""

from precedent_cli.core import vocabulary
from precedent_cli.guards.acts import Act
from precedent_cli.guards.readers import programs
from precedent_cli.guards.readers.installs import installs
from precedent_cli.guards.readers.programs import Run
from precedent_cli.guards.readers.shell import Command
from precedent_cli.guards.watchlist import Watchlist
from precedent_cli.manifests import triggers

# Asking a tool a question, or using its registry, is not taking it up.
_ASKING_FLAGS = ("--version", "-version", "--help")
_ASKING_SUBCOMMANDS = """
    -v -V -h help version view info show search list ls freeze why explain outdated audit config whoami login ping
    publish pack index cache
"""


def acts_in_commands(commands: list[Command], watchlist: Watchlist | None) -> list[Act]:
    """What shell commands install, remove and run. With no watchlist, every known tool that runs is an act."""
    acts = []
    for run in programs.runs(commands):
        if run.is_own_script:
            continue
        found = [
            Act("remove" if each.removes else "add", each.name, each.folder, each.ecosystem) for each in installs(run)
        ]
        if not _only_asks(run) and (tools := _tools(run, watchlist)):
            act = Act("run", tools[0], run.folder, triggers.INSTALLERS.get(run.program, ""))
            act.could_be = tools
            found.append(act)
        added = [act.name for act in found if act.kind == "add"]
        for act in found:
            act.line = run.line
            act.adds = added
        acts += found
    return acts


def _only_asks(run: Run) -> bool:
    if not run.arguments:
        return False
    first, *rest = run.arguments
    means_verbose = first == "-v" and rest  # as in `pytest -v tests`
    if first in _ASKING_SUBCOMMANDS.split() and not means_verbose:
        return True
    return any(flag in run.arguments for flag in _ASKING_FLAGS) and "add" not in run.arguments


def _tools(run: Run, watchlist: Watchlist | None) -> list[str]:
    """The options that the program could be."""
    if watchlist is not None and run.program not in watchlist["programs"]:
        return []
    if known := vocabulary.options_running(" ".join([run.program, *run.arguments[:1]])):
        return [option.name for option in known]
    if watchlist is None:
        return []
    return [option for option in watchlist["programs"][run.program] if option.lower() == run.program]
