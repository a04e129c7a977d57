"""For the commands that print the store as it is, and so cannot leave confidential projects out."""

from argparse import ArgumentParser

from precedent_cli.core.errors import UserError
from precedent_cli.project.view import View


def add_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--include-confidential", action="store_true", help="print even though another project is confidential"
    )


def refuse_if_any_is_hidden(view: View) -> None:
    if view.gate.hides_a_confidential_one():
        cause = "this would print from the whole store, and another project in it is confidential"
        raise UserError(cause, fix="if the user wants its words shown here, pass --include-confidential")
