"""One sweep: the transcript that was asked for, then those that earlier sweeps left behind."""

import os
from dataclasses import dataclass, field, replace

from precedent_cli.capture import drafts as inbox
from precedent_cli.capture.sweep import clients, drafts, prompt
from precedent_cli.capture.sweep.excerpts import Excerpt, excerpts
from precedent_cli.capture.sweep.ledger import Job, Ledger
from precedent_cli.core.errors import UserError
from precedent_cli.project.context import Context
from precedent_cli.system import usage

MOST_CALLS = 8


@dataclass(slots=True)
class Sweep:
    context: Context
    calls: int = 0
    drafted: list[inbox.DraftJson] = field(default_factory=list)
    dropped: list[dict[str, str]] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # by host: a client that failed once is not asked again

    def run(self, asked: Job | None) -> None:
        ledger = Ledger(self.context.settings.folder)
        if asked:
            ledger.queue(asked)  # before the wait, in case this process never gets its turn
        with ledger.lock():
            ledger.forget_deleted()
            jobs = ledger.waiting()
            if asked:
                ledger.queue(asked)  # the sweep before may have finished an earlier part of it
                jobs = [asked, *(job for job in jobs if job.transcript != asked.transcript)]
            for job in jobs:
                if job.host not in self.failures:
                    self._attempt(ledger, job)

    def _attempt(self, ledger: Ledger, job: Job) -> None:
        try:
            if not os.path.isdir(job.folder) or self._catch_up(ledger, job):
                ledger.finish(job)
        except (UserError, OSError) as error:
            self.failures[job.host] = str(error)
            ledger.queue(replace(job, error=str(error)))
            usage.note_fault("sweep", error)

    def _catch_up(self, ledger: Ledger, job: Job) -> bool:
        """Whether the job is over. The cursor moves only once an excerpt's drafts are in the journal."""
        project = Context(self.context.store, job.folder)
        with open(job.transcript, "rb") as file:
            for excerpt in excerpts(file, job.host, ledger.cursor(job.transcript, file)):
                if not _allowed(project):
                    return True
                if excerpt.new:
                    if self.calls == MOST_CALLS:
                        return False
                    self._sweep(project, job.host, excerpt)
                ledger.advance(job.transcript, excerpt.end)
        return True

    def _sweep(self, project: Context, host: str, excerpt: Excerpt) -> None:
        with project.reading() as view:
            question = prompt.build(excerpt, view.decisions(inherited=True))
        self.calls += 1
        settings = project.settings.get("sweep") or {}
        timeout = settings.get("timeout") or clients.TIMEOUT_SECONDS
        answer = clients.ask(host, question, model=settings.get(f"{host}_model"), timeout=timeout)
        with project.reading() as view:
            findings = drafts.verify(answer, excerpt, view.decisions(inherited=True))
        drafted_before = len(self.drafted)
        self.dropped += findings.dropped
        if findings.drafts:
            self._propose(project, findings)
        if findings.touched:
            project.note("read", project=project.project_key, uids=findings.touched)
        drafted = len(self.drafted) - drafted_before
        project.note("sweep", project=project.project_key, chars=len(question), drafts=drafted)

    def _propose(self, project: Context, findings: drafts.Findings) -> None:
        with project.writing() as view:
            proposed = inbox.propose(view, findings.drafts)
            self.drafted += [inbox.draft_json(view, decision) for decision in proposed.stored]
        for repeat in proposed.repeats:
            self.dropped.append({"title": repeat.title, "reason": repeat.reason})
            if repeat.uid:
                findings.touched.append(repeat.uid)


def _allowed(project: Context) -> bool:
    """Whether the sweep may run. It is asked before every call, since the user may switch it off meanwhile."""
    with project.reading() as view:
        return bool(project.settings.get("sweep")) and not view.setting("off")
