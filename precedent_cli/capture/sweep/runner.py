"""Sweeps transcripts, each from where the last sweep stopped."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from precedent_cli.capture.analyze import calls, packets
from precedent_cli.capture.analyze.answers import Outcome
from precedent_cli.capture.analyze.backlog import if_open
from precedent_cli.capture.analyze.calls import Call
from precedent_cli.capture.analyze.models import Model
from precedent_cli.capture.analyze.progress import MOST_FAILURES
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.capture.sweep import sessions
from precedent_cli.capture.sweep.excerpts import excerpts
from precedent_cli.capture.sweep.ledger import Job, Ledger
from precedent_cli.core.errors import UserError
from precedent_cli.hosts.client import BadAnswer
from precedent_cli.hosts.transcripts import Origin
from precedent_cli.project.context import Context
from precedent_cli.system import usage

MOST_CALLS = 8
TIMEOUT_SECONDS = 180


@dataclass(slots=True)
class Sweep:
    context: Context
    say: Callable[[str], None] | None = None  # told of each call
    outcome: Outcome = field(default_factory=Outcome)
    calls: int = 0
    failures: list[str] = field(default_factory=list)

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.context.settings.folder)

    def model(self, host: str) -> Model:
        settings = self.context.settings.get("sweep") or {}
        seconds = settings.get("timeout") or TIMEOUT_SECONDS
        return Model(host, name=settings.get(f"{host}_model"), is_small_enough=True, seconds=seconds)

    def run_queue(self, asked: Job | None) -> None:
        """The transcript that was asked for, then those that earlier sweeps left behind."""
        if asked:
            asked = self.ledger.with_history(asked)
            self.ledger.queue(asked)  # before the wait, in case this process never gets its turn
        with self.ledger.lock():
            self.ledger.forget_deleted()
            jobs = self.ledger.waiting()
            if asked:
                self.ledger.queue(asked)  # the sweep before may have finished an earlier part of it
                jobs = [asked, *(job for job in jobs if job.transcript != asked.transcript)]
            self.make(map(self._queued, jobs))

    def make(self, series: Iterable[Iterator[Call]]) -> None:
        calls.make(series, self._after)

    def call(self, project: Context, sources: list[Source], origin: Origin) -> Call:
        self.calls += 1
        with project.reading() as view:
            return Call(project, packets.pack(view, sources), self.model(origin.host), origin)

    def _queued(self, job: Job) -> Iterator[Call]:
        """The calls for a job that waits. It stays in the queue until it is done, or may no longer be sent."""
        try:
            if os.path.isdir(job.folder):
                project = Context(self.context.store, job.folder)
                if self._is_on(project) and not if_open(self.context, job.folder):
                    return  # a sweep inside that project takes it up
                for call in self.transcript(job, lambda: self.calls < MOST_CALLS and self._is_on(project)):
                    yield call
                    if call.error and not self._gives_up(job, call):
                        failures = job.failures + isinstance(call.error, BadAnswer)
                        self.ledger.queue(replace(job, error=str(call.error), failures=failures))
                        return
                    job = replace(job, failures=0)
                if self.calls >= MOST_CALLS and self._is_on(project):
                    return
            self.ledger.finish(job)
        except (UserError, OSError) as error:
            self.failures.append(str(error))
            self.ledger.queue(replace(job, error=str(error)))

    def transcript(self, job: Job, may_go_on: Callable[[], bool]) -> Iterator[Call]:
        """A call for each unread excerpt. The cursor moves when the caller asks for the next one."""
        project = Context(self.context.store, job.folder)
        origin = sessions.origin_of(job.transcript) or Origin(job.host)
        origin = replace(origin, folder=origin.folder or job.folder, route=job.route)
        day = time.strftime("%Y-%m-%d", time.localtime(os.path.getmtime(job.transcript)))
        with open(job.transcript, "rb") as file:
            for excerpt in excerpts(file, job.host, self.ledger.cursor(job.transcript, file)):
                if excerpt.new:
                    if not may_go_on():
                        return
                    yield self.call(project, [excerpt.source(day)], origin)
                self.ledger.advance(job, excerpt.end)

    def _gives_up(self, job: Job, call: Call) -> bool:
        """Whether to pass over an excerpt that has been paid for twice."""
        if not isinstance(call.error, BadAnswer) or job.failures + 1 < MOST_FAILURES:
            return False
        self.failures.append(f"a part of {job.transcript} failed twice, and is skipped")
        return True

    def _is_on(self, project: Context) -> bool:
        """Asked before every call, since the user may switch the sweep off meanwhile."""
        with project.reading() as view:
            return bool(project.settings.get("sweep")) and not view.setting("off")

    def _after(self, call: Call) -> None:
        project = call.context
        if call.error:
            self.failures.append(str(call.error))
            usage.note_fault("sweep", call.error)
        if call.outcome:
            self.outcome.add(call.outcome)
            if call.outcome.touched:
                project.note("read", project=project.project_key, uids=call.outcome.touched)
            size = len(call.packet.prompt())
            project.note("sweep", project=project.project_key, chars=size, drafts=len(call.outcome.drafts))
        if self.say:
            self.say(f"{call.packet.project}: {call.outcome.summary() if call.outcome else call.error}")
