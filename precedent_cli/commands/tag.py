"""`tag` and `alias`: the names by which projects and decisions find each other."""

import os
from collections import Counter
from collections.abc import Iterable

from precedent_cli.commands.support import parsing
from precedent_cli.commands.support.command import Command, Output, argument, listed, option
from precedent_cli.core import names, operations
from precedent_cli.core.aliases import NAME_KINDS
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.model import Operation
from precedent_cli.core.text import line, quote, shell_word, some, some_phrases
from precedent_cli.judge import likeness
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

MOST_CONTENTS = 60
_TOPICS_ONLY = object()


class TagCommand(Command):
    HELP = "Show, propose or set this project's tags; with --project SUB, make a folder a module"
    EXAMPLE = "precedent tag --add bot,telegram,python"

    add: list[str] = listed("tags to give this project", metavar="TAG")
    remove: list[str] = listed("tags to take from it", metavar="TAG")
    merge: list[str] = listed("tags to rename in every project", metavar="TAG")
    into: str | None = option("the tag that they become", kind=parsing.name, metavar="TAG")

    def run(self, context: Context) -> Output:
        if bool(self.merge) != bool(self.into):
            raise UsageError("--merge and --into go together", fix="pass both")
        is_a_change = bool(self.add or self.remove or self.merge)
        names_a_folder = self.project is not None
        near, proposed = {}, []
        with context.writing(as_module=bool(self.add) and names_a_folder) if is_a_change else context.reading() as view:
            if is_a_change:
                in_use = queries.names_in_use(view.graph, "Tag")
                for tag in self.add:
                    is_new = view.vocabulary.key("tag", tag) not in in_use
                    if is_new and (alike := likeness.near(tag, in_use)):
                        near[tag] = alike
                view.append(*self._merges(view, in_use), *self._changes(view))
            else:
                proposed = _proposed(view, as_module=names_a_folder)
            name, tags, comparable = view.project["name"], view.project["tags"], len(view.kinship().comparable)
            counts, contents = _projects_by_tag(view), _contents(view.folder)[:MOST_CONTENTS]
        is_below = context.folder != view.folder
        rows = [f"project: {name}   tags: {some(tags, 50) or 'none'}"]
        if tags:
            rows.append(f"comparable with {comparable} project(s)")
        rows += [f"{line(tag)} is a new tag; near ones in use: {some(alike)}" for tag, alike in near.items()]
        if not is_a_change:
            counted = [f"{tag} ({count})" for tag, count in counts.items()]
            rows += [
                f"tags in use: {some_phrases(counted, 60) or 'none'}",
                f"contents: {some(contents, MOST_CONTENTS)}",
            ]
            if is_below:
                rows.append("this folder is part of that project; `tag --project FOLDER --add TAG` makes it a module")
        if proposed:
            rows.append(f"proposed from its files: {some(proposed, 12)}")
        if proposed and not tags and not is_below:
            rows.append(f"next: if they fit, `tag --add {shell_word(','.join(proposed))}`")
        elif not tags:
            rows.append("next: read the project, then `tag --add KIND,LANGUAGE,PLATFORM`, reusing tags where they fit")
        data = {"project": name, "tags": tags, "proposed": proposed, "vocabulary": counts, "contents": contents}
        return Output({**data, "comparable": comparable, "near_tags": near}, *rows)

    def _merges(self, view: View, in_use: dict[str, str]) -> list[Operation]:
        if self.into is None:
            return []
        merges = []
        for tag in self.merge:
            key = view.vocabulary.key("tag", tag)
            if key not in in_use:
                raise UserError(f"no project has the tag {quote(tag)}", fix="bare `tag` lists the tags in use")
            if key != view.vocabulary.key("tag", self.into):
                merges.append(operations.alias("tag", in_use[key], view.spelling("tag", self.into)))
        return merges

    def _changes(self, view: View) -> list[Operation]:
        held = dict(zip(view.project["tag_keys"], view.project["tags"], strict=True))
        adding = {view.vocabulary.key("tag", tag): view.spelling("tag", tag) for tag in parsing.distinct(self.add)}
        removing = {view.vocabulary.key("tag", tag) for tag in self.remove}
        if both := removing & adding.keys():
            raise UsageError(f"{quote(adding[both.pop()])} is both added and removed", fix="list it once")
        remove = [tag for key, tag in held.items() if _is_among(key, removing)]
        kept = [key for key, tag in held.items() if tag not in remove]
        add = [tag for key, tag in adding.items() if not _is_among(key, kept)]
        if not (add or remove):
            return []
        return [operations.tag(view.project["key"], add, remove)]


def _proposed(view: View, *, as_module: bool) -> list[str]:
    from precedent_cli.capture.scan import tags

    folder = view.workspace.folder if as_module else view.folder
    proposed = tags.in_the_stores_words(view, tags.profile_of_folder(folder, view.workspace.place.root).tags)
    held = view.project["tag_keys"] if folder == view.folder else []
    return [tag for tag in proposed if view.vocabulary.key("tag", tag) not in held]


def _is_among(key: str, others: Iterable[str]) -> bool:
    return any(names.closeness(key, other) for other in others)


def _contents(folder: str) -> list[str]:
    """The names in a folder, with a slash after each subfolder."""
    with os.scandir(folder) as entries:
        return sorted(line(entry.name) + ("/" if entry.is_dir() else "") for entry in entries if entry.name != ".git")


def _projects_by_tag(view: View) -> dict[str, int]:
    """Each tag in use, with how many projects have it, commonest first."""
    in_use = queries.names_in_use(view.graph, "Tag")
    return dict(Counter({tag: len(queries.tagged(view.graph, key)) for key, tag in in_use.items()}).most_common())


class AliasCommand(Command):
    HELP = "Make two names mean one thing"
    EXAMPLE = "precedent alias warehouse --to snowflake"

    name: str = argument("the other name; alias it to itself to undo", kind=parsing.name, metavar="NAME")
    to: str = option("the name to keep", kind=parsing.name, required=True, metavar="NAME")
    topic: object = option(
        "bare: the two names are topics; with a value: they are options, and the same on that topic only",
        kind=parsing.name,
        nargs="?",
        const=_TOPICS_ONLY,
    )

    def run(self, context: Context) -> Output:
        topic = self.topic if isinstance(self.topic, str) else None
        kinds: tuple[str, ...] = NAME_KINDS
        where = ""
        if self.topic is _TOPICS_ONLY:
            kinds, where = ("topic",), " as topics"
        elif topic:
            kinds, where = ("option",), f" for {line(topic)}"
        name, to = line(self.name, 500), line(self.to, 500)
        with context.writing() as view:
            vocabulary = view.vocabulary
            topic_key = vocabulary.key("topic", topic) if topic else ""
            changes = []
            for kind in kinds:
                now, wanted = vocabulary.key(kind, name, topic_key), vocabulary.key(kind, to, topic_key)
                undoing = names.key(name) == names.key(to) != now
                if now != wanted or undoing:
                    changes.append(operations.alias(kind, name, to, topic))
            view.append(*changes)
        data = {"name": name, "to": to, "kinds": list(kinds), "topic": topic, "changed": bool(changes)}
        return Output(data, f"{name} {'now' if changes else 'already'} means {to}{where}")
