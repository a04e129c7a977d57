"""The entry point. A hook is dispatched before anything else is imported."""

import os
import sys


def main() -> None:
    name, flags = split_command(sys.argv[1:])
    if name == "hook" and not {"-h", "--help"} & set(flags):
        try:
            from precedent_cli.hooks import dispatch

            dispatch.run(flags)
        finally:
            os._exit(0)  # whatever happened, and without the interpreter's slow shutdown

    from precedent_cli import cli

    exit_code = cli.main(name, flags)
    if name in ("check", "record"):  # they leave nothing open, and the interpreter's shutdown is a tenth of their time
        os._exit(exit_code)
    sys.exit(exit_code)


def split_command(words: list[str]) -> tuple[str | None, list[str]]:
    """The command's name, and every other word: the common flags may stand on either side of it."""
    at = 0
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in ("--home", "--project") else 1
    if at >= len(words):
        return None, words
    name, flags = words[at], words[:at] + words[at + 1 :]
    return split_command([*flags, "--help"]) if name == "help" else (name, flags)


if __name__ == "__main__":
    main()
