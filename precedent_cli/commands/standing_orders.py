"""`standing-orders`: the agent's instructions, for a host with no hooks."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.brief.orders import standing_orders
from precedent_cli.commands.support import parsing
from precedent_cli.core.present import principle_json, principle_line
from precedent_cli.core.results import PrincipleJson
from precedent_cli.project.context import Context

HELP = "Print the agent's short instructions and your principles"
EXAMPLE = "precedent standing-orders"


Flags = parsing.CommonFlags


class Orders(TypedDict):
    text: str
    principles: list[PrincipleJson]


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(context: Context, args: Flags) -> Orders:
    with context.reading() as view:
        principles = view.principles()
    text = standing_orders()
    if principles:
        text += "\n\n== principles =="
    for principle in principles:
        text += f"\n  {principle_line(principle)}"
    return {"text": text, "principles": [principle_json(principle) for principle in principles]}


def render(result: Orders) -> str:
    return result["text"]
