"""One module for each command, loaded only when it runs.

Each has `HELP`, `EXAMPLE`, `add_arguments(parser)`, `run(context, args) -> Result` and `render(result) -> str`, and may
have `exit_code(result)`.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

GROUPS = {
    "Ask": ("brief", "check", "plan", "search", "list", "show", "history", "check-constraint", "suggest", "map"),
    "Decide": ("record", "propose", "diverge", "regret", "principle"),
    "Correct": ("amend", "deprecate", "retract", "purge"),
    "Keep tidy": ("tag", "alias", "merge-project", "maintain", "consolidate"),
    "Dependencies": ("observe", "promote", "audit", "first-run-audit"),
    "Capture": ("import", "sweep", "review", "prior"),
    "The store": ("init", "sync", "export", "rebuild", "cypher", "semantic"),
    "Cost and control": ("on", "off", "decay", "report", "privacy"),
    "Agents": ("install", "uninstall", "doctor", "standing-orders", "statusline", "hook", "mcp", "completion"),
    "Try it": ("demo", "selftest"),
}
NAMES = tuple(name for group in GROUPS.values() for name in group)
ALIASES = {"rebuild-index": "rebuild"}


def load(name: str) -> ModuleType:
    module = f"{__name__}.{'import_' if name == 'import' else name.replace('-', '_')}"
    __import__(module)  # `importlib` would load `warnings`
    return sys.modules[module]


def overview() -> str:
    rows = ["usage: precedent [--home DIR] COMMAND [--project PATH] [--json] ...", ""]
    rows.append("Remembers the decisions you settled, across all your projects.")
    for group, members in GROUPS.items():
        rows += ["", f"{group}:"]
        for name in members:
            rows += [f"  {name:<17}{load(name).HELP}", f"  {'':<17}  $ {load(name).EXAMPLE}"]
    return "\n".join([*rows, "", "`precedent COMMAND --help` lists a command's flags."])
