#!/usr/bin/env python3
"""Writes the plugin's hooks file from Claude Code's tables. `--check` fails if it is out of date."""

import argparse
import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from precedent_cli.hosts import shell  # noqa: E402
from precedent_cli.hosts.claude import ClaudeSettings  # noqa: E402
from precedent_cli.hosts.settings import HOOKS_IN_PLUGIN  # noqa: E402
from precedent_cli.system.installation import SCRIPTS  # noqa: E402

LAUNCHER = '"${CLAUDE_PLUGIN_ROOT}/' + "/".join(SCRIPTS) + '/precedent"'


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is out of date")
    hooks = ClaudeSettings().hooks_table(lambda event: shell.failing_safe(f"{LAUNCHER} hook {event}", event, "sh"))
    path, text = ROOT / HOOKS_IN_PLUGIN, json.dumps({"hooks": hooks}, indent=2) + "\n"
    if not parser.parse_args().check:
        path.write_text(text, encoding="utf-8", newline="\n")
    elif path.read_text(encoding="utf-8") != text:
        print(f"{path} is out of date; run scripts/gen-hooks.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
