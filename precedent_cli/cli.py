"""The command line: parsing, printing, and the one place where errors become exit codes."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Mapping
from typing import Any

from precedent_cli import __version__, commands
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError, WriteRefused
from precedent_cli.core.gate import HELD_BACK
from precedent_cli.core.text import line, printable
from precedent_cli.project import audience
from precedent_cli.project.audience import Audience
from precedent_cli.project.context import Context
from precedent_cli.store.closing import Closing
from precedent_cli.system import usage


class Outcome:
    """A command that has run, and the ways to show its result."""

    def __init__(self, name: str, result: Mapping[str, object], *, as_json: bool, is_held_back: bool) -> None:
        self.is_held_back = is_held_back
        self.result = result
        self.as_json = as_json
        self._command = commands.load(name)
        self.exit_code = 0
        if hasattr(self._command, "exit_code"):
            self.exit_code = self._command.exit_code(result)

    def json(self) -> dict[str, object]:
        """The result as `--json` shows it, without the keys that start with `_`, which serve only the text."""
        shown = {name: value for name, value in self.result.items() if not name.startswith("_")}
        return shown | {"held_back": True} if self.is_held_back else shown

    def text(self) -> str:
        text = printable(self._command.render(self.result))
        return f"{text}\n{HELD_BACK}" if text and self.is_held_back else text

    def print(self) -> None:
        """Prints the result: as JSON if that was asked for, else as a table on a terminal, else as text."""
        if self.as_json:
            print(json.dumps(self.json(), default=str))
            return
        if hasattr(self._command, "print_table") and sys.stdout.isatty() and self._command.print_table(self.result):
            if self.is_held_back:
                print(HELD_BACK)
            return
        if text := self.text():
            print(text)


# By these the user works on the whole store, and no allow rule covers them.
FOR_THE_USER = ("scan", "review", "sweep", "map", "export", "cypher", "owner")
# The brief says once that something is held back, and a status line has no room to.
_WITHOUT_THE_NOTE = ("brief", "statusline")


def execute(
    name: str, words: list[str], home: str | None = None, closing: Closing | None = None, *, from_a_shell: bool = False
) -> Outcome:
    """Runs one command without printing. Raises UserError, or UsageError for bad flags."""
    name = commands.ALIASES.get(name, name)
    if name not in commands.NAMES:
        from precedent_cli.commands.support import guidance

        raise guidance.unknown_command(name)
    args = parsing.parse(name, words)
    reader = _audience(name, args, by_an_agent=not from_a_shell)
    audience.speak_to(reader)
    context = Context(home if args.home is None else args.home, args.project, closing=closing)
    if (args.home or args.project) and os.environ.get("PRECEDENT_FIXED_PATH"):  # see system.fixed_path
        from precedent_cli.setup import allowing

        allowing.refuse_writing_elsewhere(name, context)
    result = commands.load(name).run(context, args)
    if name != "statusline":  # a host redraws it many times a minute
        _log_use(context, name, result)
    is_held_back = reader.has_missed_something and not context.wrote and name not in _WITHOUT_THE_NOTE
    return Outcome(name, result, as_json=args.json, is_held_back=is_held_back)


def _audience(name: str, args: Any, *, by_an_agent: bool) -> Audience:
    """A command is heard by the project that it is run in, whichever project it names."""
    if name in FOR_THE_USER or (name == "audit" and args.everywhere):
        return Audience()
    try:
        folder = os.path.realpath(os.getcwd())
    except FileNotFoundError:
        return Audience(is_an_agent=True)
    return Audience(folder, is_an_agent=by_an_agent)


def _log_use(context: Context, name: str, result: Mapping[str, object]) -> None:
    facts = {"wrote": context.wrote, "verdict": result.get("verdict")}
    topic = result.get("topic")
    if name == "check" and isinstance(topic, str):
        facts["topic"] = usage.topic_checksum(topic)
    context.note("command", name=name, project=context.project_key, **facts)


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
    if isinstance(error, WriteRefused):
        from precedent_cli.setup import sandbox

        if way_out := sandbox.way_out():
            error = UserError(error.cause, fix=way_out)
    if isinstance(error, UserError):
        return printable(str(error)), error.exit_code
    if isinstance(error, OSError):
        about = f"{error.filename}: " if error.filename else ""
        return printable(f"{about}{error.strerror or error}; check the path, its permissions and the free space"), 1
    from precedent_cli.system import environment

    if package := environment.lost_package(error):
        return environment.way_out(package), 1
    if os.environ.get("PRECEDENT_DEBUG"):
        raise error
    usage.note_fault("command", error)
    log = usage.fault_log().path
    return f"internal error ({type(error).__name__}: {line(str(error))}); please report it, with {log}", 1


def _run(name: str | None, flags: list[str], closing: Closing | None) -> int:
    if name is None:
        _answer_without_a_command(flags)
        return 0
    outcome = execute(name, flags, closing=closing, from_a_shell=True)
    outcome.print()
    return outcome.exit_code


def _answer_without_a_command(flags: list[str]) -> None:
    if "--version" in flags:
        print(f"precedent {__version__}")
        return
    from precedent_cli.commands.support import guidance

    if "-h" in flags or "--help" in flags:
        print(guidance.full_help() if "--all" in flags else guidance.short_help())
        return
    # It stays a usage error, so that a script whose command came out empty still fails.
    try:
        common = parsing.parse_common(flags)
        standing = guidance.where_things_stand(Context(common.home, common.project))
    except (UserError, OSError) as error:
        standing = failure(error)[0]
    raise UsageError(f"no command was given; `precedent --help` lists them\n\n{standing}")
