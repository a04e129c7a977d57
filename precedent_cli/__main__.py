"""The entry point. A hook is dispatched before anything else is imported."""

import gc
import os
import sys

# Agents wait on these many times a session. They live for moments, so they collect no garbage and skip the
# interpreter's shutdown.
_BRIEF_LIVED = ("hook", "check", "record")


def main() -> None:
    name, flags = split_command(sys.argv[1:])
    if name in _BRIEF_LIVED:
        gc.disable()
    if name == "hook" and not {"-h", "--help"} & set(flags):
        try:
            from precedent_cli.hooks import dispatch

            dispatch.run(flags)
        finally:
            os._exit(0)  # whatever happened

    from precedent_cli import cli
    from precedent_cli.store.closing import LateClosing

    if name not in _BRIEF_LIVED:
        sys.exit(cli.main(name, flags))
    # `check` has the most time to spare, so it is mostly the one to fold SQLite's log into the file.
    closing = LateClosing(most_log_bytes=1_500_000 if name == "record" else 200_000)
    exit_code = cli.main(name, flags, closing)
    closing.before_exit()
    os._exit(exit_code)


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
