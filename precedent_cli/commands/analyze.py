"""`analyze`: hands a model what it has not read, and stores its cards."""

import json
import sys
from argparse import ArgumentParser
from typing import TypedDict, final

from precedent_cli.capture.analyze import answers, packets
from precedent_cli.capture.analyze.backlog import Backlog, open_projects
from precedent_cli.capture.analyze.progress import Progress
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.capture.drafts import DraftJson
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import label, line, quote, shell_word, some
from precedent_cli.hosts.client import BadAnswer
from precedent_cli.project.context import Context
from precedent_cli.system import files

HELP = "Hand your agent the records and history that no model has read, and store its cards"
EXAMPLE = "precedent analyze"

_MOST_BYTES = 10_000_000


class Flags(parsing.CommonFlags):
    answer: bool
    retry: bool
    everywhere: bool
    budget: int


@final
class PacketJson(TypedDict):
    project: dict[str, str]
    instructions: str
    sources: list[dict[str, str]]
    waiting: int  # sources that are left after these
    skipped: list[str]  # ids of the sources that failed twice
    _prompt: str


@final
class Answered(TypedDict):
    cards: list[answers.StoredCard]
    drafts: list[DraftJson]
    refused: list[answers.Refusal]
    dropped: list[answers.Refusal]
    waiting: int


def add_arguments(parser: ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--answer", action="store_true", help="check and store the cards on stdin")
    mode.add_argument("--retry", action="store_true", help="also hand out the sources that failed twice")
    parser.add_argument("--everywhere", action="store_true", help="go on to your other projects on this machine")
    about = f"how much source text a packet holds (default: {packets.AGENT_BUDGET})"
    parser.add_argument("--budget", type=parsing.count, default=packets.AGENT_BUDGET, metavar="CHARS", help=about)


def run(context: Context, args: Flags) -> PacketJson | Answered:
    answer = _read_answer() if args.answer else None
    backlogs = [Backlog(context)]
    # Outside any project, an answer can only be to a packet of `--everywhere`.
    if args.everywhere or (answer and not context.place.root and not backlogs[0].every_source()):
        backlogs = open_projects(context) or backlogs
    if args.retry:
        for backlog in backlogs:
            _forget_failures(backlog.context)
    if answer and len(backlogs) == 1:
        return _store(backlogs[0], answer)
    waiting = [(backlog, backlog.waiting()) for backlog in backlogs]
    backlog, sources = next((pair for pair in waiting if pair[1]), waiting[0])
    if answer:
        return _store(backlog, answer)
    chosen = next(packets.batches(sources, args.budget), [])
    return _packet(backlog, chosen, left=sum(len(sources) for _, sources in waiting) - len(chosen))


def _read_answer() -> answers.Answer:
    fix = f"pipe in {answers.SHAPE}"
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("--answer reads JSON on stdin", fix=fix)
    raw = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(raw) > _MOST_BYTES:
        raise UsageError(f"the answer is past the limit of {_MOST_BYTES:,} bytes", fix="send it in parts")
    try:
        return answers.Answer.of(json.loads(files.decode(raw), strict=False))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"stdin is not JSON: {error}", fix=fix) from None
    except BadAnswer as error:
        raise UsageError(error.cause, fix=fix) from None


def _forget_failures(context: Context) -> None:
    with context.reading() as view:
        progress = Progress(view.project)
    progress.forget_failures()
    if steps := progress.operations():
        with context.writing() as view:
            view.append(*steps)


def _store(backlog: Backlog, answer: answers.Answer) -> Answered:
    outcome = answers.store(backlog.context, backlog.every_source(), answer)
    return {
        "cards": outcome.cards,
        "drafts": outcome.drafts,
        "refused": outcome.refused,
        "dropped": outcome.dropped,
        "waiting": len(backlog.waiting()),
    }


def _packet(backlog: Backlog, chosen: list[Source], left: int) -> PacketJson:
    packet = backlog.pack(chosen)
    return {
        "project": {"name": backlog.name, "path": backlog.folder},
        "instructions": packet.instructions() if chosen else "",
        "sources": [
            {"id": source.id, "kind": source.kind, "source": source.source, "note": source.note, "text": source.sent}
            for source in chosen
        ],
        "waiting": left,
        "skipped": [source.id for source in backlog.given_up()],
        "_prompt": packet.prompt() if chosen else "",
    }


def exit_code(result: PacketJson | Answered) -> int:
    return 1 if result.get("refused") else 0


def render(result: PacketJson | Answered) -> str:
    if "cards" in result:
        return "\n".join(_answer_rows(result))
    return "\n".join(_packet_rows(result))


def _packet_rows(packet: PacketJson) -> list[str]:
    rows = ["Nothing is left to read."]
    if packet["sources"]:
        command = f"analyze --answer --project {shell_word(packet['project']['path'])}"
        rows = [packet["_prompt"], f"\nPipe the answer to `{command}`. {packet['waiting']} more sources wait."]
    if packet["skipped"]:
        rows.append(f"Skipped after two failures: {some(packet['skipped'], 20)}. `analyze --retry` hands them out.")
    return rows


def _answer_rows(result: Answered) -> list[str]:
    rows = [f"Stored {len(result['cards'])} cards and {len(result['drafts'])} drafts."]
    for draft in result["drafts"]:
        rows.append(f"draft {line(draft['id'])}: {quote(draft['statement'])}")
    for dropped in result["dropped"]:
        rows.append(f"left out {quote(dropped['statement'], 80)}: {line(dropped['reason'])}")
    for refused in result["refused"]:
        rows.append(f"refused {label(refused['id'])} {quote(refused['statement'], 80)}: {line(refused['reason'])}")
    if result["waiting"]:
        return [*rows, f"next: `analyze` hands out the {result['waiting']} sources that wait"]
    return [*rows, "This project is read." + (" `review` accepts or rejects drafts." if result["drafts"] else "")]
