"""When the store cannot answer in a hook's time: mend it in the background, and never pass for an empty store."""

from __future__ import annotations

import time

from precedent_cli.store.graph import NeedsRebuild
from precedent_cli.system import processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.errors import Busy
    from precedent_cli.hooks.event import Event


def start(event: Event, error: Busy) -> None:
    if isinstance(error, NeedsRebuild) and event.once(f"rebuild {int(time.time()) // 60}"):
        processes.detach(["--home", event.context().store, "rebuild", "--if-needed"])
    if event.name in ("session-start", "subagent-start") and not event.for_model:
        event.say(
            f"precedent: no brief yet, because {error.cause}. Run `{processes.cli_path()} brief` before a choice."
        )
