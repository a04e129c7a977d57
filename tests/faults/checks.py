"""What must hold after every kind of fault."""

import os

from precedent_cli.hosts.dialect import EVENTS

INSTALL = {"tool_name": "Bash", "tool_input": {"command": "pip install kafka-python"}, "tool_response": {}}


def record_words(name, padding=0):
    why = "because " + "r" * padding
    return ["record", "--title", name, "--topic", f"on-{name}", "--chose", name, "--rationale", why]


def brief_after_every_hook(machine):
    """Fires each hook, which must exit 0 with nothing on stderr and no crash in its log. Returns the brief."""
    machine.hooks_may_fail = True  # but only as expected
    session = os.urandom(4).hex()
    said = [machine.hook(machine.app, event, session=session, **INSTALL) for event in EVENTS]
    crashes = [row for row in machine.faults().splitlines() if not any(kind in row for kind in _EXPECTED)]
    assert not crashes, crashes
    return said[0]


def assert_nothing_is_lost(machine, acknowledged):
    """Also that the graph which lived through the fault says what a new one does."""
    survivor = machine.decisions()
    assert acknowledged - machine.chosen() == set()
    machine.json(machine.app, "rebuild")
    assert machine.decisions() == survivor


# A hook that finds the store busy or the disk closed gives way. Running into its deadline is not among these.
_EXPECTED = ('"Busy"', '"NeedsRebuild"', '"OSError"', '"PermissionError"', '"UserError"')
