"""`merge-project`: one project under two names."""

import os
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.project_keys import any_case_key, path_key, project_name, remote_key
from precedent_cli.core.text import quote, some
from precedent_cli.identity import place as identity
from precedent_cli.identity import remotes
from precedent_cli.identity.lineage import lineage
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

HELP = "Join a moved or renamed project to its new self"
EXAMPLE = "precedent merge-project --from old-name --into ."


class Flags(parsing.CommonFlags):
    source: str
    into: str


Merged = TypedDict("Merged", {"from": str, "into": str, "decisions": int})


def add_arguments(parser: ArgumentParser) -> None:
    either = "a name, folder or remote"
    parser.add_argument("--from", dest="source", type=parsing.text, required=True, metavar="PROJECT", help=either)
    parser.add_argument("--into", type=parsing.text, required=True, metavar="PROJECT", help=either)


def run(context: Context, args: Flags) -> Merged:
    with context.writing() as view:
        into = _key(view, args.into, may_be_new=True)
        source = _key(view, args.source, may_be_new=False, other_than=into)
        if source == into:
            raise UserError("--from and --into are one project already", fix="`maintain` lists those that moved")
        moved = len(queries.headlines(view.graph, source))
        view.append(*remotes.joining(view.graph, source, into))
    return {"from": project_name(source), "into": project_name(into), "decisions": moved}


def _key(view: View, written: str, *, may_be_new: bool, other_than: str = "") -> str:
    folder = os.path.realpath(os.path.expanduser(written))
    known = [project["key"] for project in queries.stored_projects(view.graph)]
    if written in known:
        return written
    named = []
    for key in known:
        if project_name(key).casefold() == written.casefold() and key != other_than:
            named.append(key)
    if len(named) == 1:
        return named[0]
    if os.path.isdir(folder):
        member = lineage(view.graph, view.vocabulary, identity.locate(folder), as_module=True)[0]
        if may_be_new:
            return member.key
        if member.known:
            return next(key for key in member.keys if key in known)
    if named:
        raise UserError(f"several projects are called {quote(written)}", fix=f"use one of {some(named, 10)}")
    for key in (path_key(folder), remote_key(written), remote_key(f"https://{written}")):
        if (resolved := view.vocabulary.project(_stored_spelling(view, key))) in known:
            return resolved
    shown = remote_key(written) if "@" in written else written  # an address may hold a password
    raise UserError(f"no project is known as {quote(shown)}", fix="`list --everywhere` shows their names")


def _stored_spelling(view: View, key: str) -> str:
    """The key in the letter case that the store has, on a forge that ignores case."""
    in_any_case = any_case_key(key)
    if not in_any_case or queries.project(view.graph, key):
        return key
    spellings = queries.projects_in_any_case(view.graph, in_any_case)
    return spellings[0]["key"] if spellings else key


def render(result: Merged) -> str:
    return f"Merged {result['from']} into {result['into']}, with {result['decisions']} decision(s) and its tags"
