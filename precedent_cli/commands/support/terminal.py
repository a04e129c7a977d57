"""Standard input, and talk with a person at a terminal. It goes to stderr, since stdout may be JSON."""

import json
import sys

from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import printable
from precedent_cli.system import files

MOST_INPUT_BYTES = 50_000_000


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def say(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, file=sys.stderr, flush=True)


def ask(question: str) -> str | None:
    """None where the input has ended."""
    say(question, end=" ")
    answer = sys.stdin.readline()
    return answer.strip() if answer else None


def agrees(question: str) -> bool:
    """Anything but a clear yes is a no."""
    return (ask(f"{question} [y/N]") or "").casefold() in ("y", "yes")


def show_progress(done: int, total: int, things: str) -> None:
    """Each count overwrites the one before, and the last leaves the line blank."""
    if sys.stderr.isatty():
        text = f"Read {done} of {total} {things}"
        say(text if done < total else " " * len(text), end="\r")


def read_json(flag: str, fix: str) -> object:
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError(f"{flag} reads JSON on stdin", fix=fix)
    raw = sys.stdin.buffer.read(MOST_INPUT_BYTES + 1)
    if len(raw) > MOST_INPUT_BYTES:
        raise UsageError(f"stdin is past the limit of {MOST_INPUT_BYTES:,} bytes", fix="send it in parts")
    try:
        return json.loads(files.decode(raw), strict=False)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"stdin is not JSON: {error}", fix=fix) from None
