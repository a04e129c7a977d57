#!/usr/bin/env python3
"""Writes each host's hooks file from the table of events. `--check` fails if one is out of date."""

import argparse
import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from precedent_cli.hosts import HOSTS  # noqa: E402
from precedent_cli.hosts.dialect import EVENTS  # noqa: E402


def hooks_file(name: str) -> str:
    dialect, settings = HOSTS[name].load_dialect(), HOSTS[name].load_settings()
    hooks = {}
    for event in EVENTS:
        if own_name := dialect.event_name(event):
            hooks[own_name] = settings.shipped_entries(event)
    return json.dumps({**settings.hooks_header, "hooks": hooks}, indent=2) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    check = parser.parse_args().check
    for name, host in HOSTS.items():
        path = ROOT / "adapters" / host.load_settings().hooks_template
        if not check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(hooks_file(name), encoding="utf-8", newline="\n")
        elif not path.is_file() or path.read_text(encoding="utf-8") != hooks_file(name):
            print(f"{path} is out of date; run scripts/gen-hooks.py", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
