"""`tag`: what kind of project this is, which decides whose precedent it gets."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names, operations
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.text import line, quote, shell_word, some, some_phrases
from precedent_cli.judge import likeness
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

HELP = "Show, propose or set this project's tags; with --project SUB, make a folder a module"
EXAMPLE = "precedent tag --add bot,telegram,python"

MOST_CONTENTS = 60


class Flags(parsing.CommonFlags):
    add: list[str]
    remove: list[str]
    merge: list[str]
    into: str | None


class Tags(TypedDict):
    project: str
    tags: list[str]
    proposed: list[str]  # what the manifests and files suggest, and the project lacks; only for bare `tag`
    vocabulary: dict[str, int]  # each tag in use, with how many projects have it
    contents: list[str]
    comparable: int
    near_tags: dict[str, list[str]]
    _changed: bool
    _below: bool  # it was run in a folder inside the project


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_list(parser, "--add", metavar="TAG", help="tags to give this project")
    parsing.add_list(parser, "--remove", metavar="TAG", help="tags to take from it")
    parsing.add_list(parser, "--merge", metavar="TAG", help="tags to rename in every project")
    parser.add_argument("--into", type=parsing.name, metavar="TAG", help="the tag that they become")


def run(context: Context, args: Flags) -> Tags:
    if bool(args.merge) != bool(args.into):
        raise UsageError("--merge and --into go together", fix="pass both")
    if not (args.add or args.remove or args.merge):
        with context.reading() as view:
            return {**_describe(view, {}), "proposed": _proposed(view, as_module=args.project is not None)}
    with context.writing(as_module=bool(args.add) and args.project is not None) as view:
        in_use = queries.names_in_use(view.graph, "Tag")
        near = {}
        for tag in args.add:
            is_new = view.vocabulary.key("tag", tag) not in in_use
            if is_new and (alike := likeness.near(tag, in_use)):
                near[tag] = alike
        view.append(*_merges(view, args, in_use), *_changes(view, args))
        return {**_describe(view, near), "_changed": True}


def _proposed(view: View, *, as_module: bool) -> list[str]:
    from precedent_cli.capture.scan import tags

    folder = view.workspace.folder if as_module else view.folder
    proposed = tags.in_the_stores_words(view, tags.profile_of_folder(folder, view.workspace.place.root).tags)
    held = view.project["tag_keys"] if folder == view.folder else []
    return [tag for tag in proposed if view.vocabulary.key("tag", tag) not in held]


def _merges(view: View, args: Flags, in_use: dict[str, str]) -> list[Operation]:
    if args.into is None:
        return []
    merges = []
    for tag in args.merge:
        key = view.vocabulary.key("tag", tag)
        if key not in in_use:
            raise UserError(f"no project has the tag {quote(tag)}", fix="bare `tag` lists the tags in use")
        if key != view.vocabulary.key("tag", args.into):
            merges.append(operations.alias("tag", in_use[key], view.spelling("tag", args.into)))
    return merges


def _changes(view: View, args: Flags) -> list[Operation]:
    held = dict(zip(view.project["tag_keys"], view.project["tags"], strict=True))
    adding = {view.vocabulary.key("tag", tag): view.spelling("tag", tag) for tag in parsing.distinct(args.add)}
    removing = {view.vocabulary.key("tag", tag) for tag in args.remove}
    if both := removing & adding.keys():
        raise UsageError(f"{quote(adding[both.pop()])} is both added and removed", fix="list it once")
    remove = [tag for key, tag in held.items() if _is_among(key, removing)]
    kept = [key for key, tag in held.items() if tag not in remove]
    add = [tag for key, tag in adding.items() if not _is_among(key, kept)]
    if not (add or remove):
        return []
    return [operations.tag(view.project["key"], add, remove)]


def _is_among(key: str, others: Iterable[str]) -> bool:
    return any(names.closeness(key, other) for other in others)


def _contents(folder: str) -> list[str]:
    """The names in a folder, with a slash after each subfolder."""
    found = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name != ".git":
                mark = "/" if entry.is_dir() else ""
                found.append(line(entry.name) + mark)
    return sorted(found)


def _describe(view: View, near: dict[str, list[str]]) -> Tags:
    counts = {}
    for key, tag in queries.names_in_use(view.graph, "Tag").items():
        counts[tag] = len(queries.tagged(view.graph, key))
    return {
        "project": view.project["name"],
        "tags": view.project["tags"],
        "proposed": [],
        "vocabulary": dict(sorted(counts.items(), key=lambda item: -item[1])),
        "contents": _contents(view.folder)[:MOST_CONTENTS],
        "comparable": len(view.kinship().comparable),
        "near_tags": near,
        "_changed": False,
        "_below": view.workspace.folder != view.folder,
    }


def render(result: Tags) -> str:
    rows = [f"project: {result['project']}   tags: {some(result['tags'], 50) or 'none'}"]
    if result["tags"]:
        rows.append(f"comparable with {result['comparable']} project(s)")
    for tag, near in result["near_tags"].items():
        rows.append(f"{line(tag)} is a new tag; near ones in use: {some(near)}")
    if not result["_changed"]:
        in_use = [f"{tag} ({count})" for tag, count in result["vocabulary"].items()]
        rows += [
            f"tags in use: {some_phrases(in_use, 60) or 'none'}",
            f"contents: {some(result['contents'], MOST_CONTENTS)}",
        ]
    if result["_below"] and not result["_changed"]:
        rows.append("this folder is part of that project; `tag --project FOLDER --add TAG` makes it a module")
    if result["proposed"]:
        rows.append(f"proposed from its files: {some(result['proposed'], 12)}")
    if result["proposed"] and not result["tags"] and not result["_below"]:
        rows.append(f"next: if they fit, `tag --add {shell_word(','.join(result['proposed']))}`")
    elif not result["tags"]:
        rows.append("next: read the project, then `tag --add KIND,LANGUAGE,PLATFORM`, reusing tags where they fit")
    return "\n".join(rows)
