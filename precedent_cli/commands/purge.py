"""`purge`: erases a record for good."""

from __future__ import annotations

from precedent_cli.commands import parsing
from precedent_cli.errors import UsageError
from precedent_cli.store import queries, sync_settings, writer
from precedent_cli.text import line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from precedent_cli.context import Context
    from precedent_cli.model import Result

HELP = "Erase a record's text from the store and its caches"
EXAMPLE = "precedent purge k7m2 --yes"

_SHORTEST_CLUE = 8  # shorter words would match torn lines of other records


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=parsing.text, metavar="ID", help="a decision, regret or principle")
    parser.add_argument("--yes", action="store_true", help="confirm: this cannot be undone")


def run(context: Context, args: Namespace) -> Result:
    if not args.yes:
        raise UsageError("purge cannot be undone", fix="add --yes, or use `retract`, which keeps the text")
    with context.writing() as view:
        old = view.find_entry(args.id, [*queries.regrets(view.graph), *queries.principles(view.graph)])
        view.append({"op": "purge", "target": old["uid"]})
        words = [old[name] for name in ("title", "statement", "rationale") if len(old[name] or "") >= _SHORTEST_CLUE]
        writer.scrub(view.graph, words)
    return {"id": old["id"], "still_held": _still_held(old["source"], context.settings.get(sync_settings.REMOTE))}


def _still_held(source: str | None, remote: str | None) -> list[str]:
    notes = []
    if source:
        notes.append(f"the file {line(source)} that it came from, and its git history, are yours to clean")
    if remote:
        notes.append(
            f"if it was synced, {line(remote)} has it until you run `sync`, and each other machine until its own"
        )
        notes.append("the remote's git history keeps it after that, until you replace the repository with an empty one")
    return notes


def render(result: Result) -> str:
    rows = [f"Purged {line(result['id'])}: its text is gone from this store and its caches."]
    rows += [f"still held: {note}" for note in result["still_held"]]
    return "\n".join([*rows, "Backups, exports, git history and agents' transcripts that hold a copy are not touched."])
