"""What every command and hook starts from: a store, and the folder that is being worked in."""

from __future__ import annotations

import os

from precedent_cli.core.errors import Busy, UserError
from precedent_cli.core.text import quote
from precedent_cli.store.journal import Journal
from precedent_cli.system import identity, locations
from precedent_cli.system.settings import Settings
from precedent_cli.system.usage import usage_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.project.view import View

# A hook's handlers each want the same view, and opening one costs more than most of them do. So a hook keeps its last
# view open until it needs another, or ends.
_kept_open: list[View] = []


def let_go() -> None:
    while _kept_open:
        _kept_open.pop().__exit__()


class Context:
    """Making one touches nothing on disk."""

    def __init__(self, home: str | None = None, project: str | None = None, *, in_hook: bool = False) -> None:
        self.store = locations.store_folder(home)
        self.cache = locations.cache_folder(self.store)
        self.derived = locations.derived_folder(self.cache)
        self.journal = Journal(self.store)
        self.settings = Settings(self.store)
        self.usage = usage_log(self.store)
        self.folder = _existing_folder(project)
        self.place = identity.locate(self.folder)
        self.in_hook = in_hook
        self.session = os.environ.get("CLAUDE_CODE_SESSION_ID") or os.environ.get("CODEX_THREAD_ID")
        self.open_view: View | None = None
        self.project_key: str | None = None  # known once a view has opened
        self.wrote = False
        self._busy: Busy | None = None

    def reading(self) -> View:
        """Use it in a `with`. Inside another view of this context it is that view."""
        if self.open_view:
            return self.open_view
        if not self.in_hook:
            return self._open(writing=False)
        if self._busy:  # one wait for each hook, not for each handler
            raise self._busy
        try:
            _kept_open.append(self._open(writing=False).__enter__())
        except Busy as error:
            self._busy = error
            raise
        return _kept_open[-1]

    def writing(self, *, as_module: bool = False) -> View:
        """Use it in a `with`, and briefly: other commands wait. `as_module` makes the folder a project of its own."""
        let_go()
        assert not self.open_view or self.open_view.writing, "close the reading view first"
        return self.open_view or self._open(writing=True, as_module=as_module)

    def _open(self, *, writing: bool, as_module: bool = False) -> View:
        from precedent_cli.project.view import View  # a hook with a prepared answer never needs it

        let_go()
        return View(self, writing=writing, as_module=as_module)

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
