"""One thing that needs a look."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from precedent_cli.core.model import Decision
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import label, quote, shell_word


class Problem(TypedDict):
    kind: str
    project: str | None
    message: str
    fix: str
    ids: list[str]
    uids: list[str]
    option: NotRequired[str]  # the choice that goes against precedent
    against: NotRequired[list[str]]  # the uids of the decisions that it goes against


def finding(kind: str, message: str, fix: str, decisions: Sequence[Decision] = (), project: str = "") -> Problem:
    """A problem to report. `fix` is a command, with capitals where the user must supply words."""
    if decisions and not project:
        project = decisions[0]["project"]
    return {
        "kind": kind,
        "project": project_name(project) or None,
        "message": message,
        "fix": fix,
        "ids": [decision["id"] for decision in decisions],
        "uids": [decision["uid"] for decision in decisions],
    }


def titled(decision: Decision) -> str:
    return f"{quote(decision['title'], 80)} [{label(decision['id'], 60)}]"


def handle(decision: Decision) -> str:
    """Names the decision in a command, from any folder."""
    return shell_word(decision["uid"])


def render(findings: list[Problem], most_of_a_kind: int = 15) -> list[str]:
    rows = []
    for kind in dict.fromkeys(found["kind"] for found in findings):
        alike = [found for found in findings if found["kind"] == kind]
        rows.append(f"== {kind.replace('-', ' ')} ({len(alike)}) ==")
        for found in alike[:most_of_a_kind]:
            where = f"{found['project']}: " if found["project"] else ""
            rows += [f"  {where}{found['message']}", f"    fix: {found['fix']}"]
        if len(alike) > most_of_a_kind:
            rows.append(f"  and {len(alike) - most_of_a_kind} more; --json lists all")
    return rows
