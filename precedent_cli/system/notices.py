"""Tells the user what a write did besides what was asked. It goes to stderr, since stdout may be JSON."""

import sys
from contextlib import suppress


def say(sentence: str) -> None:
    with suppress(OSError):  # the write has succeeded, whether or not anyone listens
        print(f"precedent: {sentence}", file=sys.stderr, flush=True)
