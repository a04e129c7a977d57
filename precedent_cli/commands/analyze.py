"""`analyze`: hands a model what it has not read, and stores its cards."""

from precedent_cli.capture.analyze import answers, packets
from precedent_cli.capture.analyze.backlog import Backlog, open_projects
from precedent_cli.capture.analyze.progress import Progress
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.commands.support import terminal
from precedent_cli.commands.support.command import Command, Output, number, switch
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import label, line, quote, shell_word, some
from precedent_cli.hosts.client import BadAnswer
from precedent_cli.project.context import Context


class AnalyzeCommand(Command):
    HELP = "Hand your agent the records and history that no model has read, and store its cards"
    EXAMPLE = "precedent analyze"

    answer: bool = switch("check and store the cards on stdin", group="mode")
    retry: bool = switch("also hand out the sources that failed twice", group="mode")
    everywhere: bool = switch("go on to your other projects on this machine")
    budget: int = number("how much source text a packet holds", packets.AGENT_BUDGET, "CHARS")

    def run(self, context: Context) -> Output:
        answer = _read_answer() if self.answer else None
        backlogs = [Backlog(context)]
        # Outside any project, an answer can only be to a packet of `--everywhere`.
        if self.everywhere or (answer and not context.place.root and not backlogs[0].every_source()):
            backlogs = open_projects(context) or backlogs
        if self.retry:
            for backlog in backlogs:
                _forget_failures(backlog.context)
        if answer and len(backlogs) == 1:
            return _store(backlogs[0], answer)
        waiting = [(backlog, backlog.waiting()) for backlog in backlogs]
        backlog, sources = next((pair for pair in waiting if pair[1]), waiting[0])
        if answer:
            return _store(backlog, answer)
        chosen = next(packets.batches(sources, self.budget), [])
        return _packet(backlog, chosen, left=sum(len(sources) for _, sources in waiting) - len(chosen))


def _read_answer() -> answers.Answer:
    fix = f"pipe in {answers.SHAPE}"
    try:
        return answers.Answer.of(terminal.read_json("--answer", fix))
    except BadAnswer as error:
        raise UsageError(error.cause, fix=fix) from None


def _forget_failures(context: Context) -> None:
    with context.reading() as view:
        progress = Progress(view.project)
    progress.forget_failures()
    if steps := progress.operations():
        with context.writing() as view:
            view.append(*steps)


def _store(backlog: Backlog, answer: answers.Answer) -> Output:
    outcome = answers.store(backlog.context, backlog.every_source(), answer)
    rows = [f"Stored {len(outcome.cards)} cards and {len(outcome.drafts)} drafts."]
    rows += [f"draft {line(draft['id'])}: {quote(draft['statement'])}" for draft in outcome.drafts]
    rows += [f"left out {quote(each['statement'], 80)}: {line(each['reason'])}" for each in outcome.dropped]
    for refused in outcome.refused:
        rows.append(f"refused {label(refused['id'])} {quote(refused['statement'], 80)}: {line(refused['reason'])}")
    if waiting := len(backlog.waiting()):
        rows.append(f"next: `analyze` hands out the {waiting} sources that wait")
    else:
        rows.append("This project is read." + (" `review` accepts or rejects drafts." if outcome.drafts else ""))
    data = {"cards": outcome.cards, "drafts": outcome.drafts, "refused": outcome.refused, "dropped": outcome.dropped}
    return Output({**data, "waiting": waiting}, *rows, failed=bool(outcome.refused))


def _packet(backlog: Backlog, chosen: list[Source], left: int) -> Output:
    packet, skipped = backlog.pack(chosen), [source.id for source in backlog.given_up()]
    rows = ["Nothing is left to read."]
    if chosen:
        command = f"analyze --answer --project {shell_word(backlog.folder)}"
        rows = [packet.prompt(), f"\nPipe the answer to `{command}`. {left} more sources wait."]
    if skipped:
        rows.append(f"Skipped after two failures: {some(skipped, 20)}. `analyze --retry` hands them out.")
    data = {
        "project": {"name": backlog.name, "path": backlog.folder},
        "instructions": packet.instructions() if chosen else "",
        "sources": [
            {"id": source.id, "kind": source.kind, "source": source.source, "note": source.note, "text": source.sent}
            for source in chosen
        ],
        "waiting": left,
        "skipped": skipped,
    }
    return Output(data, *rows)
