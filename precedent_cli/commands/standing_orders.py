"""`standing-orders`: the agent's instructions, for a host with no hooks."""

from __future__ import annotations

from precedent_cli.brief.orders import standing_orders
from precedent_cli.present import principle_json, principle_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from precedent_cli.context import Context
    from precedent_cli.model import Result

HELP = "Print the agent's short instructions and your principles"
EXAMPLE = "precedent standing-orders"


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(context: Context, args: Namespace) -> Result:
    with context.reading() as view:
        principles = view.principles()
    rows = [f"  {principle_line(principle)}" for principle in principles]
    text = "\n".join([standing_orders(), *(["", "== principles ==", *rows] if rows else [])])
    return {"text": text, "principles": [principle_json(principle) for principle in principles]}


def render(result: Result) -> str:
    return str(result["text"])
