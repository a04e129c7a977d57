"""Tells the agent that a guard could not look, since its silence would read as an all-clear."""

from __future__ import annotations

from precedent_cli.core.errors import UserError
from precedent_cli.hooks.event import Event
from precedent_cli.system import processes

# The other handlers only keep books.
_GUARDS = ("precedent_cli.hooks.guards", "precedent_cli.hooks.reopening")
_GUARDED_EVENTS = ("user-prompt-submit", "pre-tool", "post-tool")


def is_a_guard(handler: object) -> bool:
    return getattr(handler, "__name__", "") in _GUARDS


def admit_fault(event: Event, error: Exception, handler: object) -> None:
    if is_a_guard(handler):
        cause = "of a fault, which `doctor` shows"
        if isinstance(error, UserError):
            cause = error.cause
        admit(event, cause)


def admit(event: Event, cause: str) -> None:
    """Says that a call was not checked: once a session for each cause, and not where there is a warning to pass on."""
    has_spoken = event.for_model or event.refusals
    if event.name not in _GUARDED_EVENTS or has_spoken or not event.reaches_the_model():
        return
    if event.once(f"could not look {cause}"):
        say(event, cause)


def say(event: Event, cause: str) -> None:
    way_out = f"If it makes a choice, run `{processes.cli_path()} check --chose OPTION`."
    event.say(f"precedent could not check this against the decisions on record, because {cause}. {way_out}")
