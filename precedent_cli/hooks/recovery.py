"""When the store cannot answer in a hook's time: mend it in the background, and never pass for an empty store."""

from __future__ import annotations

import time

from precedent_cli.hooks import count_reads, enter_project, gate, observing, prompt_index
from precedent_cli.store.graph import NeedsRebuild
from precedent_cli.system import processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.errors import Busy
    from precedent_cli.hooks.event import Event

# Silence from any other handler would read as an all-clear.
_BOOKKEEPERS = (count_reads, enter_project, gate, observing, prompt_index)


def start(event: Event, error: Busy, failed: object) -> None:
    """Starts a rebuild if one would help, and tells the agent what the handler that `failed` could not."""
    minute = int(time.time()) // 60
    if isinstance(error, NeedsRebuild) and event.once(f"rebuild {minute}"):
        processes.detach(["--home", event.store(), "rebuild", "--if-needed"])
    if event.for_model or not event.reaches_the_model():
        return
    cli = processes.cli_path()
    if event.name in ("session-start", "subagent-start"):
        event.say(f"precedent: no brief yet, because {error.cause}. Run `{cli} brief` before a choice.")
    # Each command that was worth a look gets its own word. Edits and prompts are many, so they share one.
    elif failed not in _BOOKKEEPERS and event.once(f"could not look {event.tool_input.get('command') or minute}"):
        way_out = f"If it makes a choice, run `{cli} check --chose OPTION`."
        event.say(f"precedent could not check this against the decisions on record, because {error.cause}. {way_out}")
