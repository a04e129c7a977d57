"""The command line: parsing, printing, and the one place where errors become exit codes."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Mapping

from precedent_cli import __version__, commands
from precedent_cli.commands.support.command import Command, Output
from precedent_cli.core.errors import UsageError, UserError, WriteRefused
from precedent_cli.core.gate import HELD_BACK
from precedent_cli.core.text import line, printable
from precedent_cli.project import audience
from precedent_cli.project.audience import Audience
from precedent_cli.project.context import Context
from precedent_cli.store.closing import Closing
from precedent_cli.system import usage

# By these the user works on the whole store, and no allow rule covers them.
FOR_THE_USER = ("scan", "review", "sweep", "map", "export", "cypher", "owner")
# The brief says once that something is held back, and a status line has no room to.
_WITHOUT_THE_NOTE = ("brief", "statusline")


def parse(name: str, words: list[str]) -> tuple[str, Command]:
    """The command's usual name, and the command with its flags. Raises UsageError."""
    name = commands.ALIASES.get(name, name)
    if name not in commands.NAMES:
        from precedent_cli.commands.support import guidance

        raise guidance.unknown_command(name)
    return name, commands.parse(name, words)


def execute(name: str, command: Command, closing: Closing | None = None, *, from_a_shell: bool = False) -> Output:
    """Runs one command without printing. Raises UserError."""
    reader = _audience(name, command, by_an_agent=not from_a_shell)
    audience.speak_to(reader)
    context = Context(command.home, command.project, closing=closing)
    if (command.home or command.project) and os.environ.get("PRECEDENT_FIXED_PATH"):  # see system.fixed_path
        from precedent_cli.setup import allowing

        allowing.refuse_writing_elsewhere(name, context)
    output = command.run(context)
    if name != "statusline":  # a host redraws it many times a minute
        _log_use(context, name, output.data)
    output.text = printable(output.text)
    if reader.has_missed_something and not context.wrote and name not in _WITHOUT_THE_NOTE:
        output.data = {**output.data, "held_back": True}
        output.text = output.text and f"{output.text}\n{HELD_BACK}"
    return output


def _audience(name: str, command: Command, *, by_an_agent: bool) -> Audience:
    """A command is heard by the project that it is run in, whichever project it names."""
    if name in FOR_THE_USER or (name == "audit" and vars(command)["everywhere"]):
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
        output = Output({})
        if name is None:
            _answer_without_a_command(flags)
        else:
            name, command = parse(name, flags)
            output = execute(name, command, closing, from_a_shell=True)
            if shown := json.dumps(output.data, default=str) if command.json else output.text:
                print(shown)
        sys.stdout.flush()
        return output.exit_code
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
        common = Command.parser(prog="precedent").parse_args(flags, Command())
        standing = guidance.where_things_stand(Context(common.home, common.project))
    except (UserError, OSError) as error:
        standing = failure(error)[0]
    raise UsageError(f"no command was given; `precedent --help` lists them\n\n{standing}")
