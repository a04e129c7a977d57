"""Tells the gate who hears this hook: the project in which the session began, wherever its shell has gone since."""

import os

from precedent_cli.hooks.event import Event
from precedent_cli.project import audience
from precedent_cli.system import files

_HOME = "home"  # a file in the session's folder


def handle(event: Event) -> None:
    audience.speak_to(audience.Audience(_home(event), is_an_agent=True))


def _home(event: Event) -> str:
    """The first repository that the session was in, or the working directory until there is one."""
    here = os.path.realpath(event.cwd)
    is_a_fresh_context = event.name == "session-start" and event.text("source") in ("", "startup", "clear")
    try:
        path = event.session_path(_HOME) if event.session else ""
        if path and not is_a_fresh_context and os.path.exists(path):
            with open(path, "rb") as file:
                return os.fsdecode(file.read())
        if path and event.context().place.root:
            files.replace(path, os.fsencode(here), durable=False)
    except OSError:
        pass
    return here
