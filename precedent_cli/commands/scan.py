"""`scan`: fills the store from the repositories in a folder."""

import os
import sys
from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.capture.scan import summary
from precedent_cli.capture.scan.results import Scanned
from precedent_cli.commands.support import model_flags, parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, printable, quote
from precedent_cli.project.context import Context

HELP = "Find what your repositories have already settled; start here"
EXAMPLE = "precedent scan ~/code --confidential acme"


class Flags(model_flags.ModelFlags):
    folder: str | None
    apply: bool
    skip: list[str]
    confidential: list[str]


class ModelsReading(TypedDict):
    notice: str  # how much goes to whom
    left_out: list[str]
    calls: int
    cards: int
    drafts: int
    refused: int
    failures: list[str]


class Shown(Scanned):
    reading: ModelsReading | None
    _flags: list[str]  # the choices made, as the flags that repeat them
    _ending: str | None  # after the questions on a terminal, all that is left to say
    _has_failed: bool


def add_arguments(parser: ArgumentParser) -> None:
    about = "a repository, or a folder that holds some (default: this one)"
    parser.add_argument("folder", nargs="?", type=parsing.text, metavar="DIR", help=about)
    about = "store the tags, habits, ADRs and drafts, and ask nothing"
    parser.add_argument("--apply", action="store_true", help=about)
    about = "repositories, or folders of them, to leave out of this scan and later ones"
    parsing.add_list(parser, "--skip", parsing.text, metavar="NAME", help=about)
    about = "repositories, or folders of them, whose decisions no other project may see"
    parsing.add_list(parser, "--confidential", parsing.text, metavar="NAME", help=about)
    model_flags.add_arguments(parser, "read the repositories")


def run(context: Context, args: Flags) -> Shown:
    # `help` loads every command, and the readers are slow to load.
    from precedent_cli.capture.scan.session import Scan

    folder = context.folder
    if args.folder:
        folder = os.path.realpath(os.path.expanduser(args.folder))
    if not os.path.isdir(folder):
        raise UserError(f"{quote(args.folder)} is not a folder", fix="name the folder that holds your code")
    model = model_flags.model_from(args)
    scan = Scan(context, folder)
    scan.skip(args.skip)
    scan.mark_confidential(args.confidential)
    scan.read(_show_progress)
    scanned = scan.result(store=args.apply)
    shown: Shown = {**scanned, "reading": None, "_flags": [], "_ending": None, "_has_failed": False}

    if sys.stdin.isatty() and sys.stdout.isatty() and not args.json and not args.apply:
        from precedent_cli.commands.support.guided_scan import Guide

        guide = Guide(context, scan, model, lambda: _review(context))
        shown["_ending"] = guide.lead(shown)
        shown["_has_failed"] = guide.has_failed
    elif model:
        from precedent_cli.capture.analyze.unattended import Reading, Report

        reading = Reading(context, summary.folders_to_read(shown), model)
        report = Report()
        if args.apply:
            _say(reading.notice())
            report = reading.run(_say)
        shown["reading"] = {
            "notice": reading.notice(),
            "left_out": reading.left_out + summary.not_to_read(shown),
            "calls": report.calls,
            "cards": len(report.outcome.cards),
            "drafts": len(report.outcome.drafts),
            "refused": len(report.outcome.refused),
            "failures": report.failures,
        }
        shown["_has_failed"] = bool(report.failures)
    valued = {"--with": args.with_client, "--with-command": args.with_command, "--model": args.model}
    shown["_flags"] += [f"--skip={name}" for name in args.skip]
    shown["_flags"] += [f"--confidential={name}" for name in args.confidential]
    shown["_flags"] += [f"{flag}={value}" for flag, value in valued.items() if value]
    return shown


def _review(context: Context) -> str:
    from precedent_cli.commands import review

    return review.render(review.run(context, parsing.parse("review", ["--everywhere"])))


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        text = f"Read {done} of {total} repositories"
        print(text if done < total else " " * len(text), end="\r", file=sys.stderr, flush=True)


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def exit_code(result: Shown) -> int:
    return int(result["_has_failed"])


def render(result: Shown) -> str:
    if result["_ending"] is not None:
        return result["_ending"]
    sections = [summary.findings(result)]
    drafted = 0
    if reading := result["reading"]:
        drafted = reading["drafts"]
        rows = ["== the model ==", f"  With --apply: {reading['notice']}"]
        if result["applied"]:
            rows[1] = f"  {reading['calls']} call(s) gave {reading['cards']} card(s) and {drafted} draft(s)"
            rows[1] += f"; {reading['refused']} did not pass the checks" if reading["refused"] else ""
        rows += [f"  left out: {line(cause, 300)}" for cause in reading["left_out"]]
        rows += [f"  failed: {line(cause, 500)}" for cause in reading["failures"]]
        sections.append("\n".join(rows))
    return "\n\n".join([*sections, summary.outcome(result, result["_flags"], has_more_drafts=bool(drafted))])
