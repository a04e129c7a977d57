"""`selftest`: proves that this copy can play the main loop."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.project.context import Context
from precedent_cli.setup import demo

HELP = "Play the loop on a throwaway store, and report"
EXAMPLE = "precedent selftest"


Flags = parsing.CommonFlags


class Tested(TypedDict):
    ok: bool
    steps: list[demo.Step]


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(context: Context, args: Flags) -> Tested:
    steps = demo.play()
    return {"ok": all(step["ok"] for step in steps), "steps": steps}


def exit_code(result: Tested) -> int:
    return 0 if result["ok"] else 1


def render(result: Tested) -> str:
    steps = result["steps"]
    rows = []
    for step in steps:
        if step["ok"]:
            rows.append(f"ok    {step['about']}")
        else:
            rows += [f"FAIL  {step['about']}", step["command"], step["output"]]
    return "\n".join([*rows, f"{sum(step['ok'] for step in steps)} of {len(steps)} steps passed"])
