"""`merge-project`: one project under two names, and the way back."""

import os

from precedent_cli.commands.support.command import Command, Output, option, switch
from precedent_cli.core import operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.project_keys import (
    any_case_key,
    distinct_names,
    path_key,
    project_name,
    remote_key,
    repository_of,
)
from precedent_cli.core.text import quote, some
from precedent_cli.identity import remotes
from precedent_cli.identity.lineage import lineage, stored_spellings
from precedent_cli.identity.place import locate
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries


class MergeProjectCommand(Command):
    HELP = "Join a moved or renamed project to its new self, or undo a join"
    EXAMPLE = "precedent merge-project --from old-name --into ."

    source: str | None = option("a name, folder or remote", metavar="PROJECT", names=("--from",))
    into: str | None = option("a name, folder or remote", metavar="PROJECT")
    undo: bool = switch("part --from again from the project that it was joined to")
    only: list[str] | None = option("move just these decisions, and join nothing", kind=str, nargs="+", metavar="ID")

    def run(self, context: Context) -> Output:
        if self.undo and self.only:
            raise UsageError("--undo takes no --only", fix="undo the join first")
        if not self.undo and not (self.source and self.into):
            raise UsageError("--from and --into are both needed", fix=f"try `{self.EXAMPLE}`")
        with context.writing() as view:
            into = _key(view, self.into, may_be_new=True) if self.into else view.project["key"]
            if self.undo:
                source = _joined_key(view, self.source, into)
                into = view.vocabulary.project(source)
                view.append(*remotes.parting(view.graph, view.vocabulary, source))
                moved = len(queries.headlines(view.graph, source))
            else:
                source = _key(view, self.source or "", may_be_new=False, other_than=into)
                moved = _merge(view, source, into, self.only)
        names = distinct_names([source, into])
        source, into = names[source], names[into]
        text = f"Merged {source} into {into}, with {moved} decision(s) and its tags"
        if self.only:
            text = f"Moved {moved} decision(s) from {source} to {into}"
        elif self.undo:
            text = (
                f"Parted {source} from {into}, with {moved} decision(s). Those made since the join stay with {into}: "
            )
            text += "`merge-project --only ID` moves one."
        return Output({"from": source, "into": into, "decisions": moved, "undone": self.undo}, text)


def _merge(view: View, source: str, into: str, only: list[str] | None) -> int:
    """Returns how many decisions moved."""
    if source == into:
        raise UserError("--from and --into are one project already", fix="`maintain` lists those that moved")
    uids = {headline.uid for headline in queries.headlines(view.graph, source)}
    if not only:
        view.append(*remotes.joining(view.graph, source, into))
        return len(uids)
    named = {view.find(text)["uid"] for text in only}
    if not named <= uids:
        raise UserError(
            "--only names a decision of another project than --from", fix="`list --all` there shows its own"
        )
    view.append_all([operations.amend(uid, project=into) for uid in sorted(named)], publish=False)
    return len(named)


def _key(view: View, written: str, *, may_be_new: bool, other_than: str = "") -> str:
    """The project that a name, folder or remote stands for."""
    known = [project["key"] for project in queries.stored_projects(view.graph)]
    if written in known:
        return written
    named = [key for key in known if _is_called(key, written) and key != other_than]
    if len(named) == 1:
        return named[0]
    folder = os.path.realpath(os.path.expanduser(written))
    if os.path.isdir(folder):
        member = lineage(view.graph, view.vocabulary, locate(folder), as_module=True)[0]
        if may_be_new:
            return member.key
        if member.known:
            return next(key for key in member.keys if key in known)
    if named:
        raise UserError(f"several projects are called {quote(written)}", fix=_choice_of(view, named))
    for key in _as_keys(written):
        if spellings := stored_spellings(view.graph, view.vocabulary, key):
            return spellings[0]["key"]
    raise UserError(f"no project is known as {_shown(written)}", fix="`list --everywhere` shows their names")


def _joined_key(view: View, written: str | None, into: str) -> str:
    """The key to part again: the one that is named, or else the only one that was joined to `into`."""
    joined = remotes.joined_keys(view.vocabulary)
    here = [key for key in joined if view.vocabulary.project(key) == into]
    if written:
        keys = _as_keys(written)
        if os.path.isdir(folder := os.path.realpath(os.path.expanduser(written))):
            keys.append(locate(folder).levels[0].key)
        spellings = {any_case_key(key) or key for key in keys}
        here = [key for key in joined if _is_called(key, written) or (any_case_key(key) or key) in spellings]
    if len(here) > 1:
        raise UserError("several joins could be meant", fix=_choice_of(view, here) + ", in --from")
    if not here:
        cause = f"{_shown(written)} is joined to no project" if written else "nothing is joined to this project"
        raise UserError(cause, fix="run `merge-project --undo` in a checkout of either project")
    return here[0]


def _choice_of(view: View, keys: list[str]) -> str:
    """Names only those that the reader may hear of."""
    shown = view.gate.named(keys)
    return "give its remote" + (f", such as {some(shown, 10)}" if shown else "")


def _is_called(key: str, name: str) -> bool:
    """Whether this is the project's name, perhaps with its owner before it, as `distinct_names` prints it."""
    owner_and_name = f"{os.path.basename(os.path.dirname(repository_of(key)))}/{project_name(key)}"
    return name.casefold() in (project_name(key).casefold(), owner_and_name.casefold())


def _as_keys(written: str) -> list[str]:
    folder = os.path.realpath(os.path.expanduser(written))
    return [path_key(folder), remote_key(written), remote_key(f"https://{written}")]


def _shown(written: str) -> str:
    return quote(remote_key(written) if "@" in written else written)  # an address may hold a password
