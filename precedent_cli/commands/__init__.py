"""One module for each command, loaded only when it runs.

To add one, write its module (`support/protocol.py` says what it holds), name it in `GROUPS`, and run
`scripts/gen-reference.py`.
"""

from __future__ import annotations

import importlib
from typing import Any

from precedent_cli.commands.support.protocol import Command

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
NAMES: tuple[str, ...] = ()
for _names in GROUPS.values():
    NAMES += _names
# What `--help` shows, in the order in which a new user meets them.
MAIN = ("scan", "review", "install", "brief", "check", "search", "list", "show", "record", "amend", "regret", "audit")
ALIASES = {"rebuild-index": "rebuild"}


def module_name(name: str) -> str:
    if name == "import":  # a keyword cannot name a module
        name = "import_"
    return f"{__name__}.{name.replace('-', '_')}"


def load(name: str) -> Command[Any, Any]:
    return importlib.import_module(module_name(name))
