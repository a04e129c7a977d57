"""The dependencies in a tree that go against what is on record, each judged in its own project or module."""

from __future__ import annotations

import os
import re
from typing import Literal, TypedDict

from precedent_cli.core.model import Verdict
from precedent_cli.core.verdicts.results import Finding
from precedent_cli.features.dependencies.inventory import Inventory
from precedent_cli.features.dependencies.tree import read_text
from precedent_cli.features.guards.objections import in_a_sentence, objections
from precedent_cli.project.context import Context
from precedent_cli.readers.manifests import Dependency


class AuditFinding(TypedDict):
    name: str
    manifest: str
    line: int
    verdict: Verdict
    severity: Literal["error", "note"]
    id: str
    project: str | None
    title: str
    topic: str | None
    option: str | None
    reason: str | None
    message: str


def findings(context: Context, inventory: Inventory) -> list[AuditFinding]:
    """One for each dependency and manifest. A rejection that binds only another project is a note."""
    found = []
    for folder, dependencies in inventory.by_project.items():
        external = [each for each in dependencies if each.scope != "local"]
        with Context(context.store, folder).reading() as view:
            kin = view.kinship()
            against = {name: objections(view, name, kin) for name in {each.name for each in external}}
        found += [_finding(inventory, each, against[each.name][0]) for each in external if against[each.name]]
    return sorted(found, key=lambda finding: finding["severity"])


def _finding(inventory: Inventory, dependency: Dependency, objection: Finding) -> AuditFinding:
    return {
        "name": dependency.name,
        "manifest": dependency.manifest,
        "line": _line_of(dependency.name, read_text(os.path.join(inventory.tree.folder, dependency.manifest))),
        "verdict": objection["kind"],
        "severity": "note" if objection["where"] == "comparable" else "error",
        "id": objection["id"],
        "project": objection["project"],
        "title": objection["title"],
        "topic": objection["topic"],
        "option": objection["option"],
        "reason": objection["reason"],
        "message": in_a_sentence(dependency.name, objection),
    }


def _line_of(name: str, text: str) -> int:
    """The first line outside a comment that names it. The parsers keep no positions."""
    written = re.compile(rf"(?<![\w-]){re.escape(name.rpartition(':')[2])}(?![\w-])", re.IGNORECASE)
    lines = enumerate(text.split("\n"), 1)
    return next((n for n, line in lines if written.search(line) and not line.lstrip().startswith(("#", "//"))), 1)
