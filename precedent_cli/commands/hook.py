"""`hook`: the flags of the hook entry point, for help and completion. `__main__` runs hooks without a parser."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.hosts.dialect import EVENTS
from precedent_cli.hosts.dialects import HOSTS
from precedent_cli.project.context import Context

HELP = "Answer a host's hook: its JSON in, its JSON out, always exit 0"
EXAMPLE = "precedent hook session-start --host claude"


class Flags(parsing.CommonFlags):
    event: str
    host: str | None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("event", choices=list(EVENTS), metavar="EVENT", help=", ".join(EVENTS))
    parser.add_argument("--host", choices=sorted(HOSTS), help="default: detected")


def run(context: Context, args: Flags) -> dict[str, object]:
    raise UsageError("a hook needs a process of its own", fix="run `precedent hook EVENT`")


def render(result: dict[str, object]) -> str:
    return ""
