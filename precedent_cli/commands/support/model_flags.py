"""The flags by which a command is given a model to call."""

from __future__ import annotations

from argparse import ArgumentParser
from typing import TYPE_CHECKING

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError

if TYPE_CHECKING:
    from precedent_cli.capture.analyze.models import Model


class ModelFlags(parsing.CommonFlags):
    with_client: str | None
    with_command: str | None
    model: str | None


def add_arguments(parser: ArgumentParser, task: str) -> None:
    """`task` is what the model does, such as "read the repositories"."""
    which = parser.add_mutually_exclusive_group()
    about = f"have this client's model {task}, on your account"
    which.add_argument("--with", dest="with_client", choices=("claude", "codex"), help=about)
    about = "as --with, for a shell command that reads a prompt on stdin and prints the answer"
    which.add_argument("--with-command", type=parsing.text, metavar="CMD", help=about)
    parser.add_argument("--model", type=parsing.text, metavar="NAME", help="the model that --with asks for")


def model_from(args: ModelFlags) -> Model | None:
    if args.model and not args.with_client:
        raise UsageError("--model names a model of the client that --with names", fix="pass --with too")
    if not args.with_client and not args.with_command:
        return None
    from precedent_cli.capture.analyze.models import Model

    return Model(args.with_client, args.with_command, args.model)
