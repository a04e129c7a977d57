"""An act is one thing that a command or a change does which a decision could be against."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

ActKind: TypeAlias = Literal["add", "remove", "import", "run", "create", "identifier", "text", "mention"]


class Act:
    """Adding or removing a package, importing it, running a tool, creating its file, writing a watched text,
    or proposing an option in a prompt or a plan, which is a `mention`.

    `name` is the package, tool or text. `folder` decides which project or module judges the act.
    """

    def __init__(self, kind: ActKind, name: str, folder: str, ecosystem: str = "") -> None:
        self.kind = kind
        self.name = name
        self.folder = folder
        self.ecosystem = ecosystem
        self.file = ""  # absolute; empty for a command
        self.line = 1
        self.topic: str | None = None  # what a prompt says that the option is for
        self.module = ""  # of an import, as written
        self.could_be: Sequence[str] = (name,)
        """Every option that the evidence fits. Several tools can share a config file."""
        self.adds: Sequence[str] = ()
        """The packages added along with it. `npm install -g pnpm` is a way to pnpm, and no choice of npm."""

    def in_file(self, file: str, line: int) -> Act:
        self.file = file
        self.line = line
        return self
