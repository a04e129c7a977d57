"""Tells the agent that a guard could not look, since its silence would read as an all-clear, and mends what it can."""

import sys
import time

from precedent_cli.core.errors import Busy
from precedent_cli.core.text import line
from precedent_cli.hooks.event import Event
from precedent_cli.hosts.dialect import GUARDED
from precedent_cli.system import usage

# The other handlers only keep books.
_GUARDS = ("precedent_cli.hooks.guards", "precedent_cli.hooks.requests")
_GUARDED_EVENTS = ("user-prompt-submit", "pre-tool", "post-tool")


def is_a_guard(handler: object) -> bool:
    return getattr(handler, "__module__", "") in _GUARDS


def report_unknown_call(event: Event) -> None:
    """Logs, for `doctor`, a call that seems to run or write something in a way that its host's table does not have."""
    names = set(event.tool_input)
    if not names or not event.reaches_the_model():
        return
    if event.tool == "shell":
        is_unknown = "command" not in names
    elif event.tool in GUARDED:
        is_unknown = names.isdisjoint(("file_path", "command"))
    else:
        is_unknown = not event.dialect.tool_kind(event.payload) and not names.isdisjoint(("command", "new_string"))
    call = line(f"{event.text('tool_name')}({', '.join(sorted(names))})", 200)
    if not is_unknown or not event.once(f"unknown call {call}"):
        return
    usage.fault_log().note(usage.UNKNOWN_CALL, agent=event.dialect.agent, call=call, guarded=event.tool in GUARDED)
    if event.tool in GUARDED:
        admit(event, "this version of the agent sends it in a form that precedent does not know")


def admit_nothing_runs(event: Event, error: Exception) -> None:
    """Says once a session that the hooks' own code cannot be loaded."""
    if not event.reaches_the_model() or not event.once("cannot be loaded"):
        return
    from precedent_cli.system import environment

    cause = "its own files are damaged. Update or reinstall it."
    if package := environment.lost_package(error):
        way_out = f"Reinstall precedent in {sys.prefix}."
        if environment.rebuild_in_background():
            way_out = "It is being installed again."
        cause = f"its package {package} is missing. {way_out}"
    event.say(f"precedent is checking nothing for now: {cause}")
    event.tell_user(event.for_model[-1])


def admit(event: Event, cause: str) -> None:
    """Says that a call was not checked: once a session for each cause, and not where there is a warning to pass on."""
    has_spoken = event.for_model or event.refusals
    if event.name not in _GUARDED_EVENTS or has_spoken or not event.reaches_the_model():
        return
    if event.once(f"could not look {cause}"):
        say(event, cause)


def say(event: Event, cause: str) -> None:
    from precedent_cli.system import processes

    way_out = f"If it makes a choice, run `{processes.cli_path()} check --chose OPTION`."
    event.say(f"precedent could not check this against the decisions on record, because {cause}. {way_out}")


def recover(event: Event, error: Busy, failed: object) -> None:
    """Starts whatever would help, and tells the agent what the handler that `failed` could not."""
    from precedent_cli.adr.survey import StillReading
    from precedent_cli.store.graph import NeedsRebuild
    from precedent_cli.system import processes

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
    elif is_a_guard(failed) and event.once(f"could not look {event.tool_input.get('command') or minute}"):
        say(event, error.cause)


def read_the_rest(event: Event, folder: str) -> None:
    """Reads, in the background, the shared files that a hook had no time for."""
    from precedent_cli.system import processes

    if event.once(f"read the rest {int(time.time()) // 60}"):
        processes.detach(["--home", event.store(), "list", "--project", folder])
