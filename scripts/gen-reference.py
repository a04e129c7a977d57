#!/usr/bin/env python3
"""Writes the files that list every command. `--check` fails if one is out of date."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))


from precedent_cli import commands  # noqa: E402
from precedent_cli.commands.support.command import Command  # noqa: E402
from precedent_cli.commands.support.decision_flags import DecisionFlags  # noqa: E402

OPENING = """\
# Commands

`scripts/gen-reference.py` writes this page. `precedent COMMAND --help` explains each flag, and gives an example.

Every command takes `--project PATH` (default: the working directory), `--home DIR` (the store) and `--json` (one JSON
object, and nothing else, on standard output). A list of tags, topics, options, ids or paths takes commas, repeats or
both, with `\\,` for a real comma. An id may be cut to any unique start. Nothing prompts unless standard input is a
terminal.

| exit code | meaning |
|---|---|
| 0 | Done, whatever the verdict |
| 1 | It failed, or `audit` or `doctor` found something |
| 2 | Bad usage |

An error goes to standard error, names the cause and the way out, and changes nothing.
"""
# ACR packs only declared folders, so the package ships as a skill, and a skill needs this file.
SKILL = """\
---
name: precedent-cli
description: The precedent program itself. Use only to look up a command; the other skills say when to run one.
license: MIT
---

Run these with the path that the session's standing orders give. `COMMAND --help` lists a command's flags.

"""


def row(name: str) -> str:
    command = commands.load(name)
    is_like_record = issubclass(command, DecisionFlags) and name != "record"
    told_elsewhere = (DecisionFlags if is_like_record else Command).flags()
    usage, flags = [name], ["`record`'s flags for a decision's fields, and"] if is_like_record else []
    for action in commands.parser_for(name)._actions:
        if not action.option_strings:
            value = str(action.metavar or "\\|".join(action.choices or ()))
            usage.append(f"[{value}]" if action.nargs in ("?", "*") else value)
        elif action.dest not in ("help", *told_elsewhere):
            flags.append(f"`{action.option_strings[0]}`")
    return f"| `{' '.join(usage)}` | {command.HELP} | {' '.join(flags)} |"


def reference() -> str:
    blocks = [OPENING.rstrip()]
    for group, names in commands.GROUPS.items():
        blocks += [f"## {group}", "\n".join(["| command | does | flags |", "|---|---|---|", *map(row, names)])]
    return "\n\n".join(blocks) + "\n"


def skill() -> str:
    return SKILL + "".join(f"- `{name}`: {commands.load(name).HELP}\n" for name in commands.NAMES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    wanted = {ROOT / "docs" / "commands.md": reference(), ROOT / "precedent_cli" / "SKILL.md": skill()}

    stale = [path for path, text in wanted.items() if not path.exists() or path.read_text("utf-8") != text]
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is out of date; run scripts/gen-reference.py", file=sys.stderr)
        else:
            path.write_text(wanted[path], "utf-8", newline="\n")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
