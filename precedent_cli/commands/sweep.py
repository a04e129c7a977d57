"""`sweep`: drafts the decisions that a conversation settled and nobody recorded."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import NotRequired, TypedDict

from precedent_cli.capture import drafts
from precedent_cli.capture.sweep import MARKER, WHAT_IS_SENT, clients, sessions
from precedent_cli.capture.sweep.ledger import Job, Ledger
from precedent_cli.capture.sweep.runner import Sweep
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError, UserError
from precedent_cli.core.text import line, quote
from precedent_cli.hosts import transcripts
from precedent_cli.project.context import Context

HELP = "Draft the decisions in a conversation, with a small model"
EXAMPLE = "precedent sweep --enable"

_OPTIONS = ("claude_model", "codex_model", "timeout")


class Flags(parsing.CommonFlags):
    transcript: str | None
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
    drafts: NotRequired[list[drafts.DraftJson]]  # these three only where a sweep ran
    dropped: NotRequired[list[dict[str, str]]]
    calls: NotRequired[int]


def add_arguments(parser: ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--transcript", type=parsing.text, metavar="FILE", help="default: this project's latest session")
    mode.add_argument("--enable", action="store_true", help="allow sweeps on this machine, and say what they send")
    mode.add_argument("--disable", action="store_true", help="stop them, and forget the transcripts that wait")
    mode.add_argument("--status", action="store_true", help="say whether they are on, and which transcripts wait")
    for host, model in clients.SMALL_MODELS.items():
        about = f"with --enable: the model for {host}'s transcripts (default: {model})"
        parser.add_argument(f"--{host}-model", type=parsing.text, metavar="NAME", help=about)
    about = f"with --enable: how long one answer may take (default: {clients.TIMEOUT_SECONDS})"
    parser.add_argument("--timeout", type=parsing.count, metavar="SECONDS", help=about)


def run(context: Context, args: Flags) -> Swept:
    options = {}
    for name in _OPTIONS:
        if value := getattr(args, name):
            options[name] = value
    if options and not args.enable:
        raise UsageError("a model or a timeout is a lasting setting", fix="pass it with --enable")
    ledger = Ledger(context.settings.folder)
    if args.enable:
        context.settings.set("sweep", {"enabled": True, **options})
    elif args.disable:
        context.settings.set("sweep", None)
        for job in ledger.waiting():
            ledger.finish(job)
    only_settings = args.enable or args.disable or args.status
    sweep = None if only_settings else _sweep(context, args.transcript, ledger)
    result: Swept = {"enabled": bool(context.settings.get("sweep")), "sends": WHAT_IS_SENT, "waiting": []}
    for job in ledger.waiting():
        result["waiting"].append(
            {"transcript": job.transcript, "host": job.host, "folder": job.folder, "error": job.error}
        )
    if sweep:
        result.update({"drafts": sweep.drafted, "dropped": sweep.dropped, "calls": sweep.calls})
    return result


def _sweep(context: Context, named: str | None, ledger: Ledger) -> Sweep:
    if os.environ.get(MARKER):
        raise UserError("a sweep cannot start inside another")
    if not context.settings.get("sweep"):
        raise UserError("the sweep is off", fix="`sweep --enable` turns it on, and says what is sent where")
    with context.reading() as view:
        if view.setting("off"):
            raise UserError("precedent is off in this project", fix="`on` turns it back on")
        folder = view.folder
    job: Job | None
    if named:
        job = _job(Path(named).expanduser(), context.folder)
    else:
        job = sessions.latest(folder, context.session)
    if job is None and not ledger.waiting():
        raise UserError("no Claude Code or Codex session was found for this project", fix="pass --transcript FILE")
    sweep = Sweep(context)
    sweep.run(job)
    if sweep.failures and not sweep.drafted:
        raise UserError("; ".join(sweep.failures.values()), fix="nothing is lost: the next sweep tries again")
    return sweep


def _job(path: Path, folder: str) -> Job:
    if not path.is_file():
        raise UserError(f"{quote(str(path))} is not a file", fix="pass a session's .jsonl transcript")
    with path.open("rb") as file:
        origin = transcripts.origin(file, clients.FORMATS)
    if origin is None:
        raise UserError(f"{quote(str(path))} is not a Claude Code or Codex transcript", fix="pass one, in UTF-8")
    return Job(str(path.resolve()), origin.host, folder)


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
        "What it finds waits for `review`. `off` exempts one project; `sweep --disable` ends it."
    )


def _swept(result: Swept) -> list[str]:
    rows = [drafts.draft_text(draft) for draft in result["drafts"]]
    for dropped in result["dropped"]:
        rows.append(f"dropped {quote(dropped['title'])}: {line(dropped['reason'])}")
    if result["drafts"]:
        return [*rows, "next: `review` accepts, edits or rejects drafts"]
    return [*rows, "No decision to draft." if result["calls"] else "Nothing new to sweep."]
