"""Imports run one way, and the hot path stays light."""

import ast
import graphlib
import json
import subprocess
import sys

import pytest

from precedent_cli.hosts import layout
from tests.world import ROOT

PACKAGE = ROOT / "precedent_cli"
ROWS = {
    "words": "__init__ errors text quickjson names vocabulary project_keys model operations fold",
    "think": "rules readers",
    "keep": "files locations settings usage identity store hosts processes",
    "serve": "lineage view context present advice recording brief decay inbox reporting upkeep dependencies importing "
    "team search sweep priors atlas terminal tour",
    "use": "commands",
    "entry": "cli mcp hooks __main__",
}
ROW = {name: row for row, names in enumerate(ROWS.values()) for name in names.split()}
MODULES = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}


def statements(node):
    """All but what only the type checker reads."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and getattr(child.test, "id", "") == "TYPE_CHECKING"):
            yield child
            yield from statements(child)


def imported(path):
    for node in statements(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def own_imports(module):
    for name in imported(MODULES[module]):
        if name.startswith("precedent_cli."):
            name = name.removeprefix("precedent_cli.")
            parent = name.rpartition(".")[0]
            candidates = (name, f"{name}.__init__", parent, f"{parent}.__init__", "__init__")
            yield next(candidate for candidate in candidates if candidate in MODULES)


def test_no_module_imports_from_a_row_above_its_own():
    upward = {
        (module, other)
        for module in MODULES
        for other in own_imports(module)
        if ROW[other.partition(".")[0]] > ROW[module.partition(".")[0]]
    }

    assert upward <= {("commands.mcp", "mcp.server")}  # that command is how the third front end starts


def test_there_is_no_cycle():
    graph = {module: set(own_imports(module)) - {module} for module in MODULES}

    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def test_only_the_store_imports_the_engine():
    users = {module for module, path in MODULES.items() if any(n.startswith("graphdblite") for n in imported(path))}

    assert {module.partition(".")[0] for module in users} == {"store"}


@pytest.mark.parametrize(
    "words",
    [
        ["hook", "session-start"],
        ["hook", "post-tool"],
        ["check", "--topic", "persistence", "--chose", "sqlite"],
        ["record", "--title", "t", "--topic", "queue", "--chose", "nats"],
    ],
    ids=lambda words: " ".join(words[:2]),
)
def test_the_hot_path_loads_nothing_slow(world, bot, words):
    def loaded(*arguments):
        payload = json.dumps({"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "ls"}})
        command = [sys.executable, "-I", "-X", "importtime", *arguments]
        done = subprocess.run(command, cwd=bot, env=world.env, input=payload, capture_output=True, text=True)
        return {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}

    added = loaded(layout.command()[-1], *words) - loaded("-c", "pass")

    assert "precedent_cli.__main__" in added
    assert not added & {"re", "json", "typing", "dataclasses", "pathlib", "argparse", "subprocess", "collections"}
