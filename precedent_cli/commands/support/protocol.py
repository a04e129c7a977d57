"""What a command's module must hold. `commands/conformance.py` has mypy check every command against it."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Protocol, TypeVar

from precedent_cli.project.context import Context

FlagsT = TypeVar("FlagsT")
ResultT = TypeVar("ResultT", bound=Mapping[str, object])


class Command(Protocol[FlagsT, ResultT]):
    """A module with these names.

    It may also have `exit_code(result)`, where a result can mean failure, and `print_table(result)`, which is tried
    first on a terminal and returns False to ask for the plain text.
    """

    HELP: str
    EXAMPLE: str

    @property
    def Flags(self) -> type[FlagsT]:
        """A class with one annotated attribute for each flag that `add_arguments` adds."""

    def add_arguments(self, parser: ArgumentParser) -> None: ...

    def run(self, context: Context, args: FlagsT) -> ResultT:
        """Does the work and prints nothing. `--json` prints the result, less the keys that start with `_`."""

    def render(self, result: ResultT) -> str:
        """The result as text."""


class CommandWithExitCode(Command[FlagsT, ResultT], Protocol[FlagsT, ResultT]):
    def exit_code(self, result: ResultT) -> int: ...


def fits(command: Command[FlagsT, ResultT]) -> None:
    """mypy accepts a call only if the module is a command whose `run` makes what its `render` takes."""


def fits_with_exit_code(command: CommandWithExitCode[FlagsT, ResultT]) -> None:
    """As `fits`, for a command that can exit with 1 after it has run."""
