#!/usr/bin/env python3
"""Writes the files that list every command. `--check` fails if one is out of date."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))


from precedent_cli import commands  # noqa: E402

COMMON = {"help", "home", "project", "json"}
OPENING = """\
# Commands

`scripts/gen-reference.py` writes this page from the commands' own parsers.

Every command takes `--project PATH` (default: the working directory), `--home DIR` (the store) and `--json` (one JSON
object, and nothing else, on standard output). A flag marked *list* takes commas, repeats or both, with `\\,` for a real
comma. An id may be cut to any unique start. Nothing prompts unless standard input is a terminal.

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


def flag_rows(parser: argparse.ArgumentParser) -> Iterator[str]:
    for action in parser._actions:
        if action.dest not in COMMON and action.help != argparse.SUPPRESS:
            value = action.metavar or ("\\|".join(map(str, action.choices)) if action.choices else action.dest.upper())
            value = "" if action.nargs == 0 else f"[{value}]" if action.nargs in ("?", "*") else str(value)
            written = " ".join(filter(None, [", ".join(action.option_strings), value]))
            notes = ["required"] * bool(action.required and action.option_strings)
            notes += ["list"] * isinstance(action, argparse._ExtendAction)
            about = (action.help or "").replace("|", "\\|") + (f" *({', '.join(notes)})*" if notes else "")
            yield f"| `{written}` | {about} |"


def reference() -> str:
    blocks = [OPENING.rstrip()]
    for group, names in commands.GROUPS.items():
        blocks.append(f"## {group}")
        for name in names:
            command = commands.load(name)
            blocks += [f"### {name}", f"{command.HELP}.", f"```sh\n{command.EXAMPLE}\n```"]
            if rows := list(flag_rows(commands.parser_for(name))):
                blocks.append("\n".join(["| flag | meaning |", "|---|---|", *rows]))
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
