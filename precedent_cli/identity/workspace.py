"""Where a command or hook runs: the store's folders, the settings, and the folder that is being worked in."""

import os

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote
from precedent_cli.identity.place import locate
from precedent_cli.store.journal import Journal
from precedent_cli.system import locations
from precedent_cli.system.settings import Settings
from precedent_cli.system.usage import usage_log


class Workspace:
    """The store and the folder that a command works in. Making one writes nothing to disk and opens no graph."""

    def __init__(self, home: str | None = None, project: str | None = None, *, in_hook: bool = False) -> None:
        self.store = locations.store_folder(home)
        self.cache = locations.cache_folder(self.store)
        self.derived = locations.derived_folder(self.cache)
        self.journal = Journal(self.store)
        self.settings = Settings(self.store)
        self.usage = usage_log(self.store)
        self.folder = _existing_folder(project)
        self.place = locate(self.folder)
        self.in_hook = in_hook
        self.session = os.environ.get("CLAUDE_CODE_SESSION_ID") or os.environ.get("CODEX_THREAD_ID")
        self.project_key: str | None = None  # known once a view has opened
        self.wrote = False

    def note(self, kind: str, **fields: object) -> None:
        """Adds a row to the usage log, unless there is no store. Pass ids and counts, never a decision's words."""
        if os.path.isdir(self.journal.folder):
            self.usage.note(kind, session=self.session, **fields)


def _existing_folder(named: str | None) -> str:
    try:
        folder = os.getcwd() if named is None else os.path.expanduser(named)
    except FileNotFoundError as error:
        raise UserError("the working directory no longer exists", fix="pass --project FOLDER") from error
    if not os.path.isdir(folder):
        raise UserError(f"{quote(folder)} is not a folder", fix="pass the project's folder to --project")
    return os.path.realpath(folder)
