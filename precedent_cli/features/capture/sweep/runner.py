"""One sweep: the transcript that was asked for, then those that earlier sweeps left behind."""

import os
from dataclasses import dataclass, field, replace

from precedent_cli.core import operations
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Draft, Operation, Result
from precedent_cli.features.capture import drafts as inbox
from precedent_cli.features.capture.sweep import clients, drafts, prompt
from precedent_cli.features.capture.sweep.excerpts import Excerpt, excerpts
from precedent_cli.features.capture.sweep.ledger import Job, Ledger
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.system import usage

MOST_CALLS = 8


@dataclass(slots=True)
class Sweep:
    context: Context
    calls: int = 0
    drafted: list[Result] = field(default_factory=list)
    dropped: list[dict[str, str]] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # by host: a client that failed once is not asked again

    def run(self, asked: Job | None) -> None:
        ledger = Ledger(self.context.settings.folder)
        if asked:
            ledger.queue(asked)  # before the wait, in case this process never gets its turn
        with ledger.lock():
            ledger.forget_deleted()
            left = [job for job in ledger.waiting() if not asked or job.transcript != asked.transcript]
            if asked:
                ledger.queue(asked)  # the sweep before may have finished an earlier part of it
            for job in [asked, *left] if asked else left:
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
            findings = drafts.verify(answer, excerpt, view.decisions(inherited=True), view.vocabulary)
        if findings.drafts:
            with project.writing() as view:
                self.drafted += _store(view, findings.drafts)
        self.dropped += findings.dropped
        if findings.touched:
            project.note("read", project=project.project_key, uids=findings.touched)
        project.note("sweep", project=project.project_key, chars=len(question), drafts=len(findings.drafts))


def _allowed(project: Context) -> bool:
    """Asked before every call: either switch may be thrown while a job waits or runs."""
    with project.reading() as view:
        return bool(project.settings.get("sweep")) and not view.setting("off")


def _store(view: View, found: list[Draft]) -> list[Result]:
    uids = [operations.new_uid() for _ in found]
    view.append(*(step for uid, draft in zip(uids, found, strict=True) for step in _proposal(view, uid, draft)))
    return [inbox.draft_json(view, decision) for decision in map(view.decision, uids) if decision]


def _proposal(view: View, uid: str, draft: Draft) -> list[Operation]:
    """A draft can replace only this project's own records. An unconfirmed draft that it reverses is withdrawn."""
    replaced = [old for old in map(view.decision, draft["supersedes"]) if old and view.depths[old["project"]] == 0]
    stale = [old for old in replaced if old["status"] == "proposed" and inbox.is_swept(old)]
    supersedes = [each for old in replaced for each in (old["supersedes"] if old in stale else [old["uid"]])]
    draft = draft | {
        "topics": [view.spelling("topic", topic) for topic in draft["topics"]],
        "supersedes": list(dict.fromkeys(supersedes)),
        "created": operations.today(),
    }
    withdrawals = [operations.amend(old["uid"], status="retracted", because="reversed before review") for old in stale]
    return [operations.record(uid, view.project["key"], draft), *withdrawals]
