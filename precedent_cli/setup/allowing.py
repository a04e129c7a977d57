"""The commands that `install --allow` lets an agent run unasked, and what such a command may not do."""

import os
from pathlib import Path
from typing import Literal

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import shell_word
from precedent_cli.identity import place as identity
from precedent_cli.identity.shared_marker import shared_folders
from precedent_cli.project.context import Context
from precedent_cli.system import installation, locations

Level = Literal["reads", "all"]

# No flag of these writes a file. `export` and `map` are no reads: their --out overwrites any.
READS = ("check", "brief", "search", "plan", "show", "list", "history", "suggest")
# `analyze` only prints a packet or stores its answer. What starts a model or sees the whole store is never allowed.
RECORDING = ("record", "diverge", "amend", "analyze")
COMMANDS: dict[Level, tuple[str, ...]] = {"reads": READS, "all": READS + RECORDING}


def refuse_writing_elsewhere(command: str, context: Context) -> None:
    """For a command started by the fixed path. An allow rule matches only its first words, whatever flags follow."""
    if command not in RECORDING:
        return
    fix = f"run it as {shell_word(installation.launcher())}, which the user is asked about"
    if context.store != locations.store_folder():
        raise UserError("a command that runs without asking writes only to your own store, not to --home", fix=fix)
    if command == "analyze":  # it writes no ADR file
        return
    here = os.path.realpath(os.getcwd())
    is_elsewhere = not Path(context.folder).is_relative_to(identity.locate(here).root or here)
    if is_elsewhere and any(shared_folders(level.folder) for level in context.place.levels):
        raise UserError("a command that runs without asking writes no files in another repository", fix=fix)
