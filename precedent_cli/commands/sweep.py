"""`sweep`: drafts the decisions that a conversation settled and nobody recorded."""

import os
from pathlib import Path

from precedent_cli.capture import drafts
from precedent_cli.capture.analyze.backlog import if_open
from precedent_cli.capture.analyze.models import CLIENTS, MARKER
from precedent_cli.capture.sweep import WHAT_IS_SENT, sessions
from precedent_cli.capture.sweep.ledger import Job
from precedent_cli.capture.sweep.past import BUDGET, Past
from precedent_cli.capture.sweep.runner import TIMEOUT_SECONDS, Sweep
from precedent_cli.commands.support import parsing, terminal
from precedent_cli.commands.support.command import Command, Output, option, switch
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.text import line, quote
from precedent_cli.project.context import Context

_MODEL_HELP = "with --enable: the model for {}'s transcripts (default: {})"
_OPTIONS = ("claude_model", "codex_model", "timeout")


class SweepCommand(Command):
    HELP = "Draft the decisions in a conversation, with a small model"
    EXAMPLE = "precedent sweep --enable"

    transcript: str | None = option("default: this project's latest session", metavar="FILE", group="mode")
    past: bool = switch("read the conversations and memory notes that are kept", group="mode")
    enable: bool = switch("allow sweeps on this machine, and say what they send", group="mode")
    disable: bool = switch("stop them, and forget the transcripts that wait", group="mode")
    status: bool = switch("say whether they are on, and which transcripts wait", group="mode")
    everywhere: bool = switch("with --past: those of every project")
    budget: int | None = option(
        f"with --past: how much to send (default: {BUDGET})", kind=parsing.count, metavar="CHARS"
    )
    yes: bool = switch("with --past: send it, though sweeps are off")
    dry_run: bool = switch("with --past: only say what would be sent")
    timeout: int | None = option(
        f"with --enable: how long one answer may take (default: {TIMEOUT_SECONDS})",
        kind=parsing.count,
        metavar="SECONDS",
    )
    claude_model: str | None = option(_MODEL_HELP.format("claude", CLIENTS["claude"].small_model), metavar="NAME")
    codex_model: str | None = option(_MODEL_HELP.format("codex", CLIENTS["codex"].small_model), metavar="NAME")

    def run(self, context: Context) -> Output:
        options = {name: getattr(self, name) for name in _OPTIONS if getattr(self, name)}
        if options and not self.enable:
            raise UsageError("a model or a timeout is a lasting setting", fix="pass it with --enable")
        if (self.everywhere or self.budget or self.yes or self.dry_run) and not self.past:
            raise UsageError("--everywhere, --budget, --yes and --dry-run belong to --past", fix="pass it too")
        sweep = Sweep(context, _say if self.past else None)
        sends = WHAT_IS_SENT
        only_settings = self.enable or self.disable or self.status
        if self.enable:
            context.settings.set("sweep", {"enabled": True, **options})
        elif self.disable:
            context.settings.set("sweep", None)
            for job in sweep.ledger.waiting():
                sweep.ledger.finish(job)
        elif self.past:
            sends = self._sweep_the_past(sweep)
        elif not only_settings:
            _sweep(sweep, self.transcript)
        enabled = bool(context.settings.get("sweep"))
        outcome = Output({}, _state(enabled=enabled)) if only_settings else _swept(sweep)
        waiting, rows = [], []
        for job in sweep.ledger.waiting():
            if if_open(context, job.folder):
                waiting.append(
                    {"transcript": job.transcript, "host": job.host, "folder": job.folder, "error": job.error}
                )
                why = f"; the last try failed: {line(job.error, 400)}" if job.error else ""
                rows.append(f"left for the next sweep: {line(job.transcript, 500)}{why}")
        data = {"enabled": enabled, "sends": sends, "waiting": waiting, **outcome.data}
        return Output(data, outcome.text, *rows, failed=self.past and bool(sweep.failures))

    def _sweep_the_past(self, sweep: Sweep) -> str:
        """Returns what was said of it beforehand."""
        _folder_to_sweep(sweep.context)
        unread = Past(sweep, everywhere=self.everywhere, budget=self.budget or BUDGET)
        _say(unread.notice())
        if self.dry_run or not unread.size:
            return unread.notice()
        if not self.yes and not sweep.context.settings.get("sweep"):
            if not terminal.can_ask():
                raise UserError("the sweep is off, so nothing was sent", fix="pass --yes, or run `sweep --enable`")
            if not terminal.agrees("Send it?"):
                raise UserError("nothing was sent")
        unread.run()
        return unread.notice()


def _say(words: str) -> None:
    terminal.say(line(words, 1000))


def _folder_to_sweep(context: Context) -> str:
    if os.environ.get(MARKER):
        raise UserError("a sweep cannot start inside another")
    with context.reading() as view:
        if view.setting("off"):
            raise UserError("precedent is off in this project", fix="`on` turns it back on")
        return view.folder


def _sweep(sweep: Sweep, named: str | None) -> None:
    context = sweep.context
    if not context.settings.get("sweep"):
        raise UserError("the sweep is off", fix="`sweep --enable` turns it on, and says what is sent where")
    folder = _folder_to_sweep(context)
    job = None
    if named:
        job = _job(Path(named).expanduser(), context.folder)
    elif latest := next(sessions.newest_first(folder, context.session), None):
        job = sessions.job_for(*latest, latest[1].folder or folder)
    elif not sweep.ledger.waiting():
        raise UserError("no Claude Code or Codex session was found for this project", fix="pass --transcript FILE")
    sweep.run_queue(job)
    if sweep.failures and not sweep.outcome.drafts:
        raise UserError("; ".join(dict.fromkeys(sweep.failures)), fix="`sweep --status` shows what waits for a new try")


def _job(path: Path, folder: str) -> Job:
    if not path.is_file():
        raise UserError(f"{quote(str(path))} is not a file", fix="pass a session's .jsonl transcript")
    origin = sessions.origin_of(path)
    if origin is None:
        raise UserError(f"{quote(str(path))} is not a Claude Code or Codex transcript", fix="pass one, in UTF-8")
    return sessions.job_for(path, origin, folder)


def _state(*, enabled: bool) -> str:
    if not enabled:
        return "The sweep is off, and sends nothing. `sweep --enable` turns it on."
    return (
        f"The sweep is on for every project on this machine.\n{WHAT_IS_SENT}\n"
        "What it finds waits for `review`. `off` exempts one project; `sweep --disable` ends it. "
        "`sweep --past` reads earlier conversations."
    )


def _swept(sweep: Sweep) -> Output:
    found, left_out = sweep.outcome.drafts, sweep.outcome.refused + sweep.outcome.dropped
    rows = [drafts.draft_text(draft) for draft in found]
    rows += [f"dropped {quote(each['statement'])}: {line(each['reason'])}" for each in left_out]
    if found:
        rows.append("next: `review` accepts, edits or rejects drafts")
    elif sweep.failures:
        rows.append("A call failed. The same command takes up what is left.")
    else:
        rows.append("No decision to draft." if sweep.calls else "Nothing was swept.")
    dropped = [{"title": each["statement"], "reason": each["reason"]} for each in left_out]
    return Output({"dropped": dropped, "drafts": found, "calls": sweep.calls, "failures": sweep.failures}, *rows)
