"""The commands. Each is a class, whose module is loaded only when it runs.

To add `my-thing`, write `MyThingCommand` in `my_thing.py` (`support/command.py` says what it holds), name it in
`GROUPS`, and run `scripts/gen-reference.py`.
"""

import importlib
from argparse import ArgumentParser

from precedent_cli.commands.support.command import Command

GROUPS = {
    "Ask": ("brief", "check", "plan", "search", "list", "show", "history", "check-constraint", "suggest", "map"),
    "Decide": ("record", "propose", "diverge", "regret", "principle"),
    "Correct": ("amend", "deprecate", "retract", "purge"),
    "Keep tidy": ("tag", "alias", "merge-project", "maintain", "consolidate"),
    "Dependencies": ("observe", "promote", "audit", "first-run-audit"),
    "Capture": ("scan", "import", "analyze", "sweep", "review", "prior"),
    "The store": ("init", "sync", "export", "rebuild", "cypher", "semantic"),
    "Cost and control": ("on", "off", "owner", "confidential", "guard", "decay", "report", "privacy"),
    "Agents": ("install", "uninstall", "doctor", "standing-orders", "statusline", "hook", "mcp", "completion"),
    "Try it": ("demo", "selftest"),
}
NAMES = tuple(name for names in GROUPS.values() for name in names)
# What `--help` shows, in the order in which a new user meets them.
MAIN = ("scan", "review", "install", "brief", "check", "search", "list", "show", "record", "amend", "regret", "audit")
ALIASES = {"rebuild-index": "rebuild"}
# The modules that hold commands of other names.
_MODULES = {
    "demo": ("selftest",),
    "endings": ("deprecate", "retract", "purge"),
    "history": ("check-constraint",),
    "hosts": ("hook", "mcp", "statusline", "standing-orders", "completion"),
    "import_": ("import",),
    "install": ("uninstall",),
    "list": ("show",),
    "maintain": ("consolidate",),
    "observe": ("first-run-audit",),
    "privacy": ("confidential", "owner"),
    "record": ("diverge", "propose"),
    "search": ("plan",),
    "store": ("export", "cypher", "rebuild"),
    "switches": ("on", "off", "guard", "decay"),
    "tag": ("alias",),
}


def load(name: str) -> type[Command]:
    module = next((module for module, names in _MODULES.items() if name in names), name.replace("-", "_"))
    class_name = name.title().replace("-", "") + "Command"
    command: type[Command] = getattr(importlib.import_module(f"{__name__}.{module}"), class_name)
    return command


def parser_for(name: str) -> ArgumentParser:
    command = load(name)
    return command.parser(prog=f"precedent {name}", description=command.HELP, epilog=f"example:\n  {command.EXAMPLE}")


def parse(name: str, words: list[str]) -> Command:
    """Adding a flag to a parser takes time, and `record` has thirty. Only help needs those that were not typed."""
    command, typed = load(name), {word.partition("=")[0] for word in words}
    parser = parser_for(name) if typed & {"-h", "--help"} else command.parser(typed, prog=f"precedent {name}")
    return parser.parse_args(words, command())
