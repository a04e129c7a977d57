"""`demo` and `selftest`: both play the main loop."""

from precedent_cli.commands.support.command import Command, Output
from precedent_cli.project.context import Context
from precedent_cli.setup import demo


class DemoCommand(Command):
    HELP = "Show the loop on a throwaway store"
    EXAMPLE = "precedent demo"

    def run(self, context: Context) -> Output:
        steps = demo.play()
        rows = [f"# {step['about']}\n{step['project']}$ {step['command']}\n{step['output']}\n" for step in steps]
        return Output({"steps": steps}, *rows, "# That store was a throwaway. Yours was not touched.")


class SelftestCommand(Command):
    HELP = "Play the loop on a throwaway store, and report"
    EXAMPLE = "precedent selftest"

    def run(self, context: Context) -> Output:
        steps = demo.play()
        rows = []
        for step in steps:
            rows += (
                [f"ok    {step['about']}"]
                if step["ok"]
                else [f"FAIL  {step['about']}", step["command"], step["output"]]
            )
        passed = sum(step["ok"] for step in steps)
        ok = passed == len(steps)
        return Output({"ok": ok, "steps": steps}, *rows, f"{passed} of {len(steps)} steps passed", failed=not ok)
