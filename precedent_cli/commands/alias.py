"""`alias`: teaches precedent that two names are one thing."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names, operations
from precedent_cli.core.aliases import NAME_KINDS
from precedent_cli.core.text import line
from precedent_cli.project.context import Context

HELP = "Make two names mean one thing"
EXAMPLE = "precedent alias warehouse --to snowflake"

_TOPICS_ONLY = object()


class Flags(parsing.CommonFlags):
    name: str
    to: str
    topic: object  # a name, None, or `_TOPICS_ONLY` when the flag stands bare


class Aliased(TypedDict):
    name: str
    to: str
    kinds: list[str]
    topic: str | None
    changed: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=parsing.name, metavar="NAME", help="the other name; alias it to itself to undo")
    parser.add_argument("--to", type=parsing.name, required=True, metavar="NAME", help="the name to keep")
    about = "bare: the two names are topics; with a value: they are options, and the same on that topic only"
    parser.add_argument("--topic", type=parsing.name, nargs="?", const=_TOPICS_ONLY, help=about)


def run(context: Context, args: Flags) -> Aliased:
    topic = args.topic if isinstance(args.topic, str) else None
    kinds: tuple[str, ...] = NAME_KINDS
    if args.topic is _TOPICS_ONLY:
        kinds = ("topic",)
    elif topic:
        kinds = ("option",)
    name, to = line(args.name, 500), line(args.to, 500)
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
    return {"name": name, "to": to, "kinds": list(kinds), "topic": topic, "changed": bool(changes)}


def render(result: Aliased) -> str:
    where = ""
    if result["topic"]:
        where = f" for {line(result['topic'])}"
    elif result["kinds"] == ["topic"]:
        where = " as topics"
    when = "now" if result["changed"] else "already"
    return f"{result['name']} {when} means {result['to']}{where}"
