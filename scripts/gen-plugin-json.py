#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["pyyaml"]
# ///
"""Writes .claude-plugin/ from agent-plugin.yaml, and the PEP 723 block of precedent.py from pyproject.toml."""

import argparse
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parent.parent
SKILLS = "adapters/claude/skills"
HOOKS = "adapters/claude/hooks/hooks.json"
SCRIPT = f"{SKILLS}/precedent/scripts/precedent.py"


def read(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8-sig")


def manifests(package: dict[str, Any], project: dict[str, Any]) -> dict[str, str]:
    owner, name = package["name"].split("/")
    about = {"name": name, "description": package["description"]}
    plugin = about | {
        "version": package["version"],
        "author": {"name": owner},
        "repository": package["source"]["repository"],
        "license": project["license"],
        "skills": f"./{SKILLS}/",
        "hooks": f"./{HOOKS}",
    }
    marketplace = about | {"owner": {"name": owner}, "plugins": [about | {"source": "./"}]}
    documents = {"plugin": plugin, "marketplace": marketplace}
    return {f".claude-plugin/{kind}.json": json.dumps(value, indent=2) + "\n" for kind, value in documents.items()}


def script(project: dict[str, Any]) -> str:
    """An ACR tree has no pyproject.toml, so the block also carries the extras that the launcher can install."""
    extras = project["optional-dependencies"]
    block = [
        "/// script",
        f'requires-python = "{project["requires-python"]}"',
        "dependencies = [",
        *(f"  {json.dumps(requirement)}," for requirement in project["dependencies"]),
        "]",
        "[tool.precedent.extras]",
        *(f"{extra} = {json.dumps(extras[extra])}" for extra in extras if extra != "dev"),
        "///",
    ]
    return "".join(f"# {line}\n" for line in block) + read(SCRIPT).partition("# ///\n")[2]


def mistakes(package: dict[str, Any], project: dict[str, Any]) -> Iterator[str]:
    skills = [f"{skill['path']}/SKILL.md" for skill in package["artifacts"]["skills"]]
    for path in dict.fromkeys([*skills, *(hook["path"] for hook in package["artifacts"]["hooks"]), HOOKS]):
        if not (ROOT / path).is_file():
            yield f"{path} is missing"
    for found in sorted(ROOT.glob(f"{SKILLS}/*/SKILL.md")):
        if found.relative_to(ROOT).as_posix() not in skills:
            yield f"agent-plugin.yaml does not list the skill {found.parent.name}"
    if package["version"] != project["version"]:
        yield f"agent-plugin.yaml has version {package['version']}, pyproject.toml {project['version']}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    check = parser.parse_args().check
    package, project = yaml.safe_load(read("agent-plugin.yaml")), tomllib.loads(read("pyproject.toml"))["project"]
    problems = list(mistakes(package, project))
    for path, text in (manifests(package, project) | {SCRIPT: script(project)}).items():
        if not check:
            (ROOT / path).parent.mkdir(exist_ok=True)
            (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
        elif not (ROOT / path).is_file() or read(path) != text:
            problems.append(f"{path} is out of date; run scripts/gen-plugin-json.py")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
