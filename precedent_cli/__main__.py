"""The entry point. A hook is dispatched before anything else is imported."""

import os
import sys


def main() -> None:
    words = sys.argv[1:]
    at = 2 if words[:1] == ["--home"] else 1 if words and words[0].startswith("--home=") else 0
    if words[at : at + 1] == ["hook"] and not {"-h", "--help"} & set(words):
        try:
            from precedent_cli.hooks import dispatch

            dispatch.run(words[:at] + words[at + 1 :])
        finally:
            os._exit(0)  # whatever happened, and without the interpreter's slow shutdown

    from precedent_cli import cli

    sys.exit(cli.main(words))


if __name__ == "__main__":
    main()
