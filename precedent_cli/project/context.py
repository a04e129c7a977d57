"""What every command and hook starts from. It opens the store for reading or for writing."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from precedent_cli.core.errors import Busy
from precedent_cli.identity.workspace import Workspace
from precedent_cli.store.closing import Closing
from precedent_cli.store.journal import Journal

if TYPE_CHECKING:
    from precedent_cli.project.view import View


class Context(Workspace):
    """A workspace that opens views of the store. `closing` says when their graphs are closed."""

    def __init__(
        self,
        home: str | None = None,
        project: str | None = None,
        *,
        in_hook: bool = False,
        closing: Closing | None = None,
    ) -> None:
        super().__init__(home, project, in_hook=in_hook)
        self.closing = closing or Closing()
        self.snapshot: dict[str, Any] = {}  # as `project.snapshot` last loaded it, under `snapshot_key`
        self.snapshot_key: object = None
        self._last_view: View | None = None
        self._busy: Busy | None = None

    def without_the_store(self) -> Context:
        """The same folder as a fresh clone on another machine sees it, with only the repository's files."""
        context = Context(self.store, self.folder, in_hook=self.in_hook)
        context.journal = Journal(os.path.join(self.derived, "no-store"))
        return context

    @property
    def open_view(self) -> View | None:
        """The view whose `with` block is running, if any."""
        if self._last_view and self._last_view.graph.in_use:
            return self._last_view
        return None

    def reading(self) -> View:
        """A view to read from. Use it in a `with`. Inside another view of this context it is that view."""
        if self.open_view:
            return self.open_view
        if self._last_view and self._last_view.graph.is_open and not self._last_view.writing:
            return self._last_view
        if self._busy:  # one wait for each hook, not for each handler
            raise self._busy
        try:
            return self._open(writing=False)
        except Busy as error:
            self._busy = error
            raise

    def writing(self, *, as_module: bool = False) -> View:
        """A view to write to.

        Use it in a `with`, and briefly: other commands wait. `as_module` makes the folder a project of its own.
        """
        assert not self.open_view or self.open_view.writing, "close the reading view first"
        return self.open_view or self._open(writing=True, as_module=as_module)

    def _open(self, *, writing: bool, as_module: bool = False) -> View:
        from precedent_cli.project.view import View  # a hook with a prepared answer never needs it

        self._last_view = View(self, self.closing, writing=writing, as_module=as_module)
        return self._last_view
