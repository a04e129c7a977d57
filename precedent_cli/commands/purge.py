"""`purge`: erases a record for good."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context
from precedent_cli.store import queries, writer
from precedent_cli.store.sync import settings

HELP = "Erase a record's text from the store and its caches"
EXAMPLE = "precedent purge k7m2 --yes"

_SHORTEST_CLUE = 8  # shorter words would match torn lines of other records


class Flags(parsing.CommonFlags):
    id: str
    yes: bool


class Purged(TypedDict):
    id: str
    still_held: list[str]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=parsing.text, metavar="ID", help="a decision, regret or principle")
    parser.add_argument("--yes", action="store_true", help="confirm: this cannot be undone")


def run(context: Context, args: Flags) -> Purged:
    if not args.yes:
        raise UsageError("purge cannot be undone", fix="add --yes, or use `retract`, which keeps the text")
    with context.writing() as view:
        if view.graph.meta.get("unscrubbed"):  # a purge was cut short, and its id no longer resolves
            writer.scrub(view.graph)
        old = view.find_entry(args.id, [*queries.regrets(view.graph), *queries.principles(view.graph)])
        shared = old["uid"] in view.shared
        view.append({"op": "purge", "target": old["uid"]})
        words = [old[name] for name in ("title", "statement", "rationale") if len(old[name] or "") >= _SHORTEST_CLUE]
        writer.scrub(view.graph, words)
    notes = _in_a_file(old["source"], shared=shared) + _on_the_remote(context.settings.get(settings.REMOTE))
    return {"id": old["id"], "still_held": notes}


def _in_a_file(source: str | None, *, shared: bool) -> list[str]:
    if shared:
        return [f"its file {line(source)} is deleted: commit that. Git history, other branches and clones keep it"]
    return [f"the file {line(source)} that it came from, and its git history, are yours to clean"] if source else []


def _on_the_remote(remote: str | None) -> list[str]:
    if not remote:
        return []
    return [
        f"if it was synced, {line(remote)} has it until you run `sync`, and each other machine until its own",
        "the remote's git history keeps it after that, until you replace the repository with an empty one",
    ]


def render(result: Purged) -> str:
    rows = [f"Purged {line(result['id'])}: its text is gone from this store and its caches."]
    rows += [f"still held: {note}" for note in result["still_held"]]
    return "\n".join([*rows, "Backups, exports, git history and agents' transcripts that hold a copy are not touched."])
