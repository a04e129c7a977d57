"""The command line: parsing, printing, and the one place where errors become exit codes."""

from __future__ import annotations

import io
import os
import sys

from precedent_cli import __version__, commands
from precedent_cli.commands.support import parsing
from precedent_cli.core import quickjson
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.text import line, printable, quote
from precedent_cli.project.context import Context
from precedent_cli.system import usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Result
    from precedent_cli.store.closing import Closing


class Outcome:
    """A command that has run."""

    def __init__(self, name: str, result: Result, *, as_json: bool) -> None:
        self.name = name
        self.result = result
        self.as_json = as_json
        self._module = commands.load(name)
        self.exit_code: int = self._module.exit_code(result) if hasattr(self._module, "exit_code") else 0

    def json(self) -> Result:
        return {name: value for name, value in self.result.items() if not name.startswith("_")}

    def text(self) -> str:
        return printable(self._module.render(self.result))


def execute(name: str, words: list[str], home: str | None = None, closing: Closing | None = None) -> Outcome:
    """Runs one command without printing. Raises UserError, or UsageError for bad flags."""
    name = commands.ALIASES.get(name, name)
    _refuse_unknown(name)
    args = parsing.parse(name, words)
    context = Context(home if args.home is None else args.home, args.project, closing=closing)
    result = commands.load(name).run(context, args)
    if name != "statusline":  # a host redraws it many times a minute
        outcome = {"wrote": context.wrote, "verdict": result.get("verdict")}
        context.note("command", name=name, project=context.project_key, **outcome)
    return Outcome(name, result, as_json=args.json)


def main(name: str | None, flags: list[str], closing: Closing | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        exit_code = _run(name, flags, closing)
        sys.stdout.flush()
        return exit_code
    except BrokenPipeError:  # the reader has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        message, exit_code = failure(error)
        print(f"precedent: {message}", file=sys.stderr, flush=True)
        return exit_code


def failure(error: Exception) -> tuple[str, int]:
    """What to tell the user of a command that raised, and its exit code. A bug is logged."""
    if isinstance(error, UserError):
        return printable(str(error)), error.exit_code
    if isinstance(error, OSError):
        about = f"{error.filename}: " if error.filename else ""
        return printable(f"{about}{error.strerror or error}; check the path, its permissions and the free space"), 1
    if os.environ.get("PRECEDENT_DEBUG"):
        raise error
    usage.note_fault("command", error)
    log = usage.fault_log().path
    return f"internal error ({type(error).__name__}: {line(str(error))}); please report it, with {log}", 1


def _run(name: str | None, flags: list[str], closing: Closing | None) -> int:
    if name is None:
        if "--version" in flags:
            print(f"precedent {__version__}")
            return 0
        if not {"-h", "--help"} & set(flags):
            raise UsageError("no command was given", fix="`precedent --help` lists them")
        print(commands.overview())
        return 0
    outcome = execute(name, flags, closing=closing)
    if outcome.as_json:
        print(quickjson.dumps(outcome.json()))
    elif not _shown_as_table(outcome) and (text := outcome.text()):
        print(text)
    return outcome.exit_code


def _refuse_unknown(name: str) -> None:
    if name not in commands.NAMES:
        import difflib

        close = difflib.get_close_matches(name[:40].lower(), commands.NAMES, n=1)
        fix = f"did you mean `{close[0]}`?" if close else "`precedent --help` lists them"
        raise UsageError(f"there is no command {quote(name, 40)}", fix=fix)


def _shown_as_table(outcome: Outcome) -> bool:
    if not sys.stdout.isatty():
        return False
    from precedent_cli.commands.support import tables

    return tables.show(outcome.name, outcome.result)
