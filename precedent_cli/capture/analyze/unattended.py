"""The loop of `analyze` over several projects, with a model that we call ourselves."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from precedent_cli.capture.analyze import calls, packets
from precedent_cli.capture.analyze.answers import Outcome
from precedent_cli.capture.analyze.backlog import Backlog, open_project
from precedent_cli.capture.analyze.calls import Call
from precedent_cli.capture.analyze.models import Model
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, some
from precedent_cli.hosts.client import BadAnswer
from precedent_cli.hosts.transcripts import Origin
from precedent_cli.project.context import Context
from precedent_cli.system import files

# A repository's digest fits in one packet, so that the model sees what was undone. A command may be a small model.
_CLIENT_BUDGET = 60_000


@dataclass(slots=True)
class Report:
    outcome: Outcome = field(default_factory=Outcome)
    calls: int = 0
    failures: list[str] = field(default_factory=list)  # each names its project and its cause


class Reading:
    """What a model has yet to read in these folders' projects. Making one sends nothing."""

    def __init__(self, context: Context, folders: Iterable[str], model: Model) -> None:
        self._context = context
        self._model = model
        self._waiting: list[tuple[Backlog, list[Source]]] = []
        self.left_out: list[str] = []  # each names a project or a source, and why it is not sent
        taken: set[object] = set()  # every project has the principles, and two folders may be one project
        for folder in folders:
            try:
                self._add(open_project(context, folder), taken)
            except (UserError, OSError) as error:
                self.left_out.append(f"{line(os.path.basename(folder))}: {error}")

    def _add(self, backlog: Backlog, taken: set[object]) -> None:
        sources = []
        for source in backlog.waiting():
            identity = source.record["uid"] if source.record else (backlog.key, source.id)
            if identity not in taken:
                taken.add(identity)
                sources.append(source)
        if sources:
            self._waiting.append((backlog, sources))
        if given_up := backlog.given_up():
            ids = some([source.id for source in given_up])
            self.left_out.append(f"{line(backlog.name)}: {ids} failed twice; `analyze --retry` there forgets that")

    @property
    def call_count(self) -> int:
        return sum(len(self._batches(sources)) for _, sources in self._waiting)

    def notice(self) -> str:
        """How much would go to whom."""
        if not self._waiting:
            return "Nothing new to read, so nothing is sent."
        size = sum(source.size for _, sources in self._waiting for source in sources)
        size += self.call_count * packets.OVERHEAD
        return (
            f"About {round(size, -3):,} characters go to {self._model.recipient}, in {self.call_count} calls: "
            f"the decisions, and telling commit messages, rule files, notes, comments and build settings, of "
            f"{some([backlog.name for backlog, _ in self._waiting], 8)}. What looks like a secret is masked."
        )

    def run(self, say: Callable[[str], None]) -> Report:
        """Sends it all, and says a line for each call. Each answer is stored as it comes, so any run can be resumed."""
        report = Report()
        if not self._waiting:
            return report

        def after_each(call: Call) -> None:
            report.calls += 1
            if call.outcome:
                report.outcome.add(call.outcome)
                result = f"{call.packet.project}: {call.outcome.summary()}"
            else:
                result = f"{call.packet.project}: {call.error}"
                report.failures.append(result)
            say(line(f"[{report.calls}/{self.call_count}] {result}", 500))

        files.make_private_folder(self._context.settings.folder)
        with files.Lock(os.path.join(self._context.settings.folder, "reading.lock")):
            calls.make([self._calls(*waiting) for waiting in self._waiting], after_each)
        if report.failures and report.calls < self.call_count:
            report.failures.append(f"{self.call_count - report.calls} calls were not made; a new run takes them up")
        return report

    def _calls(self, backlog: Backlog, sources: list[Source]) -> Iterator[Call]:
        origin = Origin(self._model.host, backlog.folder) if self._model.host else None
        for batch in self._batches(sources):
            if unread := list(filter(backlog.progress().is_waiting, batch)):  # another run may have come first
                call = Call(backlog.context, backlog.pack(unread), self._model, origin)
                yield call
                if call.error and not isinstance(call.error, BadAnswer):  # one packet must not hold up the rest
                    return

    def _batches(self, sources: list[Source]) -> list[list[Source]]:
        return list(packets.batches(sources, _CLIENT_BUDGET if self._model.host else packets.AGENT_BUDGET))
