"""`completion`: prints a shell's completion script."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli import commands
from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.parsing import parser_for
from precedent_cli.project.context import Context
from precedent_cli.setup import completion

HELP = "Print the completion script for bash, zsh, fish or PowerShell"
EXAMPLE = "precedent completion bash"


class Flags(parsing.CommonFlags):
    shell: str


class Script(TypedDict):
    shell: str
    script: str


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=list(completion.SHELLS), help="the shell that will load the script")


def run(context: Context, args: Flags) -> Script:
    described = []
    for name in commands.NAMES:
        described.append(completion.describe(name, commands.load(name).HELP, parser_for(name)))
    return {"shell": args.shell, "script": completion.SHELLS[args.shell](described)}


def render(result: Script) -> str:
    return result["script"]
