"""What every command and hook starts from. It opens the store for reading or for writing."""

from __future__ import annotations

from precedent_cli.core.errors import Busy
from precedent_cli.project.workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.project.view import View

# A hook's handlers each want the same view, and opening one costs more than most of them do. So a hook keeps its last
# view open until it needs another, or ends.
_kept_open: list[View] = []


def let_go() -> None:
    while _kept_open:
        _kept_open.pop().__exit__()


class Context(Workspace):
    """A workspace that opens views of the store."""

    def __init__(self, home: str | None = None, project: str | None = None, *, in_hook: bool = False) -> None:
        super().__init__(home, project, in_hook=in_hook)
        self._last_view: View | None = None
        self._busy: Busy | None = None

    @property
    def open_view(self) -> View | None:
        """The view whose `with` block is running, if any."""
        if self._last_view and self._last_view.is_entered:
            return self._last_view
        return None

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
        self._last_view = View(self, writing=writing, as_module=as_module)
        return self._last_view
