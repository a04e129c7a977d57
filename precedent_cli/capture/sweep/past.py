"""Sweeps the conversations and memory notes that the clients already keep, newest first and within a budget."""

import time
from collections.abc import Iterator
from functools import cache

from precedent_cli.capture.analyze import packets
from precedent_cli.capture.analyze.backlog import Backlog, if_open, open_projects
from precedent_cli.capture.analyze.calls import Call
from precedent_cli.capture.analyze.models import CLIENTS
from precedent_cli.capture.analyze.sources import Source, short_digest, shortened
from precedent_cli.capture.sweep import sessions
from precedent_cli.capture.sweep.excerpts import EXCERPT_CHARS, TURN_CHARS, excerpts
from precedent_cli.capture.sweep.ledger import Job
from precedent_cli.capture.sweep.runner import Sweep
from precedent_cli.core.text import some
from precedent_cli.hosts.transcripts import Origin
from precedent_cli.identity import confidential

BUDGET = 400_000


class Past:
    """What one run would send. Making one sends nothing."""

    def __init__(self, sweep: Sweep, *, everywhere: bool, budget: int = BUDGET) -> None:
        self._sweep = sweep
        self._budget = budget
        self._project = cache(self._open)
        self._notes: list[tuple[Backlog, Origin, list[Source]]] = []
        self._transcripts: list[tuple[Job, int]] = []  # each with its number of calls
        self._names: dict[str, None] = {}
        self._hosts: dict[str, None] = {}
        self.size = 0
        self.is_cut_short = False
        here = Backlog(sweep.context)
        found = list(sessions.newest_first(None if everywhere else here.folder))
        self._folders = [project.folder for project in (open_projects(sweep.context) if everywhere else [here])]
        folders = self._folders + [origin.folder for _, origin in found if origin.folder]
        for folder in dict.fromkeys(folders):  # notes first: they are short, and hold little else
            self._add_notes(folder)
        for path, origin in found:
            if origin.folder and not self.is_cut_short and (project := self._project(origin.folder)):
                self._add_transcript(project, sweep.ledger.with_history(sessions.job_for(path, origin, origin.folder)))

    def _open(self, folder: str) -> Backlog | None:
        """The project in a folder, if its words may be sent from here."""
        project = if_open(self._sweep.context, folder)
        if not project or project.folder in self._folders:
            return project
        if not project.context.place.root:
            return None
        with project.context.reading() as view:  # a checkout is marked confidential only by its first write
            outermost = view.lineage[-1]
            marks = confidential.upkeep(
                view.graph, project.context.place, outermost.project, outermost.folder, is_known=False
            )
        return None if marks else project

    def _add_notes(self, folder: str) -> None:
        for host, client in CLIENTS.items():
            notes = []
            for path, words in client.memory_notes(folder):
                day = time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
                notes.append(Source(short_digest(words), "memory note", "", shortened(words, TURN_CHARS), created=day))
            if notes and (project := self._project(folder)):
                for batch in packets.batches(list(filter(project.progress().is_waiting, notes)), EXCERPT_CHARS):
                    if self._takes(project, host, sum(note.size for note in batch)):
                        self._notes.append((project, Origin(host, folder), batch))

    def _add_transcript(self, project: Backlog, job: Job) -> None:
        count = 0
        with open(job.transcript, "rb") as file:
            for excerpt in excerpts(file, job.host, self._sweep.ledger.cursor(job.transcript, file)):
                if excerpt.new:
                    if not self._takes(project, job.host, excerpt.source().size):
                        break
                    count += 1
        if count:
            self._transcripts.append((job, count))

    def _takes(self, project: Backlog, host: str, size: int) -> bool:
        """Counts one call, if the budget allows it."""
        if self.size + size + packets.OVERHEAD > self._budget:
            self.is_cut_short = True
            return False
        self.size += size + packets.OVERHEAD
        self._names[project.name] = self._hosts[host] = None
        return True

    def notice(self) -> str:
        """How much would go to whom."""
        rest = f" More is left than the budget of {self._budget:,} characters allows." if self.is_cut_short else ""
        if not self.size:
            return f"Nothing is sent.{rest or ' No unread conversation or memory note was found.'}"
        notes = sum(len(batch) for _, _, batch in self._notes)
        return (
            f"About {round(self.size, -3):,} characters go to a small model: {len(self._transcripts)} conversations "
            f"and {notes} memory notes of {some(list(self._names), 8)}, newest first. Each goes through the client "
            f"that wrote it ({', '.join(self._hosts)}) to the provider that it used, on your account. Tool output and "
            f"fenced code are left out of conversations, and what looks like a secret is masked.{rest}"
        )

    def run(self) -> None:
        if not self.size:
            return
        series = [self._note_calls(*notes) for notes in self._notes]
        series += [self._transcript_calls(*transcript) for transcript in self._transcripts]
        with self._sweep.ledger.lock():
            self._sweep.make(series)

    def _note_calls(self, project: Backlog, origin: Origin, notes: list[Source]) -> Iterator[Call]:
        if unread := list(filter(project.progress().is_waiting, notes)):
            yield self._sweep.call(project.context, unread, origin)

    def _transcript_calls(self, job: Job, count: int) -> Iterator[Call]:
        allowance = iter(range(count))
        try:
            for call in self._sweep.transcript(job, lambda: next(allowance, None) is not None):
                yield call
                if call.error:
                    return
        except OSError as error:  # the client has deleted it
            self._sweep.failures.append(str(error))
