"""`selftest`: proves that this copy can play the main loop."""

from argparse import ArgumentParser

from precedent_cli.commands.support import parsing
from precedent_cli.core.model import Result
from precedent_cli.features import demo
from precedent_cli.project.context import Context

HELP = "Play the loop on a throwaway store, and report"
EXAMPLE = "precedent selftest"


Flags = parsing.CommonFlags


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(context: Context, args: Flags) -> Result:
    steps = demo.play()
    return {"ok": all(step["ok"] for step in steps), "steps": steps}


def exit_code(result: Result) -> int:
    return 0 if result["ok"] else 1


def render(result: Result) -> str:
    steps = result["steps"]
    rows = [f"ok    {s['about']}" if s["ok"] else f"FAIL  {s['about']}\n{s['command']}\n{s['output']}" for s in steps]
    return "\n".join([*rows, f"{sum(step['ok'] for step in steps)} of {len(steps)} steps passed"])
