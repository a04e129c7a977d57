"""When the store cannot answer in a hook's time: mend it in the background, and never pass for an empty store."""

from __future__ import annotations

import time

from precedent_cli.hooks import count_reads, enter_project, gate, observing, prompt_index
from precedent_cli.project.shared.unfinished import StillReading
from precedent_cli.store.graph import NeedsRebuild
from precedent_cli.system import processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.errors import Busy
    from precedent_cli.hooks.event import Event

# Silence from any other handler would read as an all-clear.
_BOOKKEEPERS = (count_reads, enter_project, gate, observing, prompt_index)
_GUARDED_EVENTS = ("user-prompt-submit", "pre-tool", "post-tool")


def start(event: Event, error: Busy, failed: object) -> None:
    """Starts whatever would help, and tells the agent what the handler that `failed` could not."""
    minute = int(time.time()) // 60
    if isinstance(error, NeedsRebuild) and event.once(f"rebuild {minute}"):
        processes.detach(["--home", event.store(), "rebuild", "--if-needed"])
    if isinstance(error, StillReading) and event.once(f"read the rest {minute}"):
        processes.detach(["--home", event.store(), "list", "--project", error.folder])
    if event.for_model or not event.reaches_the_model():
        return
    cli = processes.cli_path()
    if event.name in ("session-start", "subagent-start"):
        event.say(f"precedent: no brief yet, because {error.cause}. Run `{cli} brief` before a choice.")
    # Each command that was worth a look gets its own word. Edits and prompts are many, so they share one.
    elif failed not in _BOOKKEEPERS and event.once(f"could not look {event.tool_input.get('command') or minute}"):
        _say_unchecked(event, error.cause)


def admit_failure(event: Event, cause: str, failed: object = None) -> None:
    """For a failure that waiting will not mend. It is said once a session, and only where a guard was looking."""
    was_guarding = event.name in _GUARDED_EVENTS and failed not in _BOOKKEEPERS
    has_spoken = event.for_model or event.refusals
    if was_guarding and not has_spoken and event.reaches_the_model() and event.once(f"could not look {cause}"):
        _say_unchecked(event, cause)


def _say_unchecked(event: Event, cause: str) -> None:
    way_out = f"If it makes a choice, run `{processes.cli_path()} check --chose OPTION`."
    event.say(f"precedent could not check this against the decisions on record, because {cause}. {way_out}")
