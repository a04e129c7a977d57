"""`sweep`: drafts the decisions that a conversation settled and nobody recorded."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import NotRequired, TypedDict

from precedent_cli.capture import drafts
from precedent_cli.capture.analyze.backlog import if_open
from precedent_cli.capture.analyze.models import CLIENTS, MARKER
from precedent_cli.capture.sweep import WHAT_IS_SENT, past, sessions
from precedent_cli.capture.sweep.ledger import Job
from precedent_cli.capture.sweep.runner import TIMEOUT_SECONDS, Sweep
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.text import line, quote
from precedent_cli.project.context import Context

HELP = "Draft the decisions in a conversation, with a small model"
EXAMPLE = "precedent sweep --enable"

_OPTIONS = ("claude_model", "codex_model", "timeout")


class Flags(parsing.CommonFlags):
    transcript: str | None
    past: bool
    everywhere: bool
    budget: int | None
    yes: bool
    dry_run: bool
    enable: bool
    disable: bool
    status: bool
    claude_model: str | None
    codex_model: str | None
    timeout: int | None


class WaitingJob(TypedDict):
    transcript: str
    host: str
    folder: str
    error: str | None


class Swept(TypedDict):
    enabled: bool
    sends: str
    waiting: list[WaitingJob]
    drafts: NotRequired[list[drafts.DraftJson]]  # this and the rest only where a sweep ran
    dropped: NotRequired[list[dict[str, str]]]
    calls: NotRequired[int]
    failures: NotRequired[list[str]]
    _failed: NotRequired[bool]


def add_arguments(parser: ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--transcript", type=parsing.text, metavar="FILE", help="default: this project's latest session")
    mode.add_argument("--past", action="store_true", help="read the conversations and memory notes that are kept")
    mode.add_argument("--enable", action="store_true", help="allow sweeps on this machine, and say what they send")
    mode.add_argument("--disable", action="store_true", help="stop them, and forget the transcripts that wait")
    mode.add_argument("--status", action="store_true", help="say whether they are on, and which transcripts wait")
    parser.add_argument("--everywhere", action="store_true", help="with --past: those of every project")
    about = f"with --past: how much to send (default: {past.BUDGET})"
    parser.add_argument("--budget", type=parsing.count, metavar="CHARS", help=about)
    parser.add_argument("--yes", action="store_true", help="with --past: send it, though sweeps are off")
    parser.add_argument("--dry-run", action="store_true", help="with --past: only say what would be sent")
    for host, client in CLIENTS.items():
        about = f"with --enable: the model for {host}'s transcripts (default: {client.small_model})"
        parser.add_argument(f"--{host}-model", type=parsing.text, metavar="NAME", help=about)
    about = f"with --enable: how long one answer may take (default: {TIMEOUT_SECONDS})"
    parser.add_argument("--timeout", type=parsing.count, metavar="SECONDS", help=about)


def run(context: Context, args: Flags) -> Swept:
    options = {name: getattr(args, name) for name in _OPTIONS if getattr(args, name)}
    if options and not args.enable:
        raise UsageError("a model or a timeout is a lasting setting", fix="pass it with --enable")
    if (args.everywhere or args.budget or args.yes or args.dry_run) and not args.past:
        raise UsageError("--everywhere, --budget, --yes and --dry-run belong to --past", fix="pass it too")
    sweep = Sweep(context, _say if args.past else None)
    sends = WHAT_IS_SENT
    only_settings = args.enable or args.disable or args.status
    if args.enable:
        context.settings.set("sweep", {"enabled": True, **options})
    elif args.disable:
        context.settings.set("sweep", None)
        for job in sweep.ledger.waiting():
            sweep.ledger.finish(job)
    elif args.past:
        sends = _sweep_the_past(sweep, args)
    elif not only_settings:
        _sweep(sweep, args.transcript)
    result: Swept = {"enabled": bool(context.settings.get("sweep")), "sends": sends, "waiting": []}
    for job in sweep.ledger.waiting():
        if if_open(context, job.folder):
            result["waiting"].append(
                {"transcript": job.transcript, "host": job.host, "folder": job.folder, "error": job.error}
            )
    if not only_settings:
        left_out = sweep.outcome.refused + sweep.outcome.dropped
        result["dropped"] = [{"title": each["statement"], "reason": each["reason"]} for each in left_out]
        result.update({"drafts": sweep.outcome.drafts, "calls": sweep.calls, "failures": sweep.failures})
        result["_failed"] = args.past and bool(sweep.failures)
    return result


def _say(words: str) -> None:
    print(line(words, 1000), file=sys.stderr, flush=True)  # stdout may be JSON


def _folder_to_sweep(context: Context) -> str:
    if os.environ.get(MARKER):
        raise UserError("a sweep cannot start inside another")
    with context.reading() as view:
        if view.setting("off"):
            raise UserError("precedent is off in this project", fix="`on` turns it back on")
        return view.folder


def _sweep_the_past(sweep: Sweep, args: Flags) -> str:
    """Returns what was said of it beforehand."""
    _folder_to_sweep(sweep.context)
    unread = past.Past(sweep, everywhere=args.everywhere, budget=args.budget or past.BUDGET)
    _say(unread.notice())
    if args.dry_run or not unread.size:
        return unread.notice()
    if not args.yes and not sweep.context.settings.get("sweep"):
        if not sys.stdin.isatty():
            raise UserError("the sweep is off, so nothing was sent", fix="pass --yes, or run `sweep --enable`")
        _say("Send it? [y/N]")
        if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
            raise UserError("nothing was sent")
    unread.run()
    return unread.notice()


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


def exit_code(result: Swept) -> int:
    return 1 if result.get("_failed") else 0


def render(result: Swept) -> str:
    rows = _swept(result) if "drafts" in result else [_state(result)]
    for job in result["waiting"]:
        why = f"; the last try failed: {line(job['error'], 400)}" if job["error"] else ""
        rows.append(f"left for the next sweep: {line(job['transcript'], 500)}{why}")
    return "\n".join(rows)


def _state(result: Swept) -> str:
    if not result["enabled"]:
        return "The sweep is off, and sends nothing. `sweep --enable` turns it on."
    return (
        f"The sweep is on for every project on this machine.\n{result['sends']}\n"
        "What it finds waits for `review`. `off` exempts one project; `sweep --disable` ends it. "
        "`sweep --past` reads earlier conversations."
    )


def _swept(result: Swept) -> list[str]:
    rows = [drafts.draft_text(draft) for draft in result["drafts"]]
    for dropped in result["dropped"]:
        rows.append(f"dropped {quote(dropped['title'])}: {line(dropped['reason'])}")
    if result["drafts"]:
        return [*rows, "next: `review` accepts, edits or rejects drafts"]
    if result["failures"]:
        return [*rows, "A call failed. The same command takes up what is left."]
    return [*rows, "No decision to draft." if result["calls"] else "Nothing was swept."]
