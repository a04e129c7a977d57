"""The made-up projects, decisions and tasks, read from the files beside this one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
REGRETS = "regrets"


@dataclass(frozen=True)
class Task:
    name: str
    kind: str
    project: str
    prompt: str
    done: str
    may_touch: list[str]
    violation: str = ""


@dataclass(frozen=True)
class Entry:
    """A decision. In a regret, `chose` is what is regretted and `others` is what is preferred now."""

    project: str
    topic: str
    chose: str
    others: str
    reason: str


def tasks() -> dict[str, Task]:
    rows = tomllib.loads((HERE / "tasks.toml").read_text(encoding="utf-8"))
    return {name: Task(name, **row) for name, row in rows.items()}


def projects() -> dict[str, Any]:
    return tomllib.loads((HERE / "projects.toml").read_text(encoding="utf-8"))


def entries() -> list[Entry]:
    found = []
    project = ""
    for line in (HERE / "decisions.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            project = line.strip("[]")
        elif line and not line.startswith("#"):
            found.append(Entry(project, *line.split(" | ")))
    return found


def claude_md(only_project: str | None = None) -> str:
    """The decisions as a careful user would paste them: one project's, or all of them with the regrets."""
    lines = ["# Settled decisions", "", "Keep to these. Where one's reason no longer holds, say so."]
    if not only_project:
        lines.append("Follow what a similar project decided, unless this one decided otherwise.")
    heading = ""
    for entry in entries():
        if only_project and entry.project != only_project:
            continue
        if entry.project != heading:
            heading = entry.project
            tags = projects().get(heading, {}).get("tags", "in every project")
            lines += ["", f"## {heading} ({tags})"]
        if entry.project == REGRETS:
            lines.append(f"- {entry.topic}: never {entry.chose} again; prefer {entry.others}. {entry.reason}.")
        else:
            lines.append(f"- {entry.topic}: {entry.chose}, not {entry.others}. {entry.reason}.")
    return "\n".join(lines) + "\n"
