"""When the store cannot answer in a hook's time: mend it in the background, and never pass for an empty store."""

import time

from precedent_cli.adr.shared.unfinished import StillReading
from precedent_cli.core.errors import Busy
from precedent_cli.hooks import unchecked
from precedent_cli.hooks.event import Event
from precedent_cli.store.graph import NeedsRebuild
from precedent_cli.system import processes


def start(event: Event, error: Busy, failed: object) -> None:
    """Starts whatever would help, and tells the agent what the handler that `failed` could not."""
    minute = int(time.time()) // 60
    if isinstance(error, NeedsRebuild) and event.once(f"rebuild {minute}"):
        processes.detach(["--home", event.store(), "rebuild", "--if-needed"])
    if isinstance(error, StillReading):
        read_the_rest(event, error.folder)
    if event.for_model or not event.reaches_the_model():
        return
    cli = processes.cli_path()
    if event.name in ("session-start", "subagent-start"):
        event.say(f"precedent: no brief yet, because {error.cause}. Run `{cli} brief` before a choice.")
    # Each command that was worth a look gets its own word. Edits and prompts are many, so they share one.
    elif unchecked.is_a_guard(failed) and event.once(f"could not look {event.tool_input.get('command') or minute}"):
        unchecked.say(event, error.cause)


def read_the_rest(event: Event, folder: str) -> None:
    """Reads, in the background, the shared files that a hook had no time for."""
    if event.once(f"read the rest {int(time.time()) // 60}"):
        processes.detach(["--home", event.store(), "list", "--project", folder])
