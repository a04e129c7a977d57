"""`scan`: fills the store from the repositories in a folder."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator

from precedent_cli.capture.scan import summary
from precedent_cli.capture.scan.finding import Repository
from precedent_cli.capture.scan.results import Scanned
from precedent_cli.capture.scan.session import Scan
from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line, printable, quote
from precedent_cli.project.context import Context

HELP = "Find what your repositories have already settled; start here"
EXAMPLE = "precedent scan ~/code --confidential acme"


class Flags(parsing.CommonFlags):
    folder: str | None
    apply: bool
    skip: list[str]
    confidential: list[str]


class Shown(Scanned):
    _flags: list[str]  # the choices made, as the flags that repeat them
    _was_asked: bool  # the findings are on the terminal already


def add_arguments(parser: ArgumentParser) -> None:
    about = "a repository, or a folder that holds some (default: this one)"
    parser.add_argument("folder", nargs="?", type=parsing.text, metavar="DIR", help=about)
    parser.add_argument("--apply", action="store_true", help="set the tags, import the ADRs and store the drafts")
    about = "repositories, or folders of them, to leave out of this scan and later ones"
    parsing.add_list(parser, "--skip", parsing.text, metavar="NAME", help=about)
    about = "repositories, or folders of them, whose decisions no other project may see"
    parsing.add_list(parser, "--confidential", parsing.text, metavar="NAME", help=about)


def run(context: Context, args: Flags) -> Shown:
    # `help` loads every command, and the readers are slow to load.
    from precedent_cli.capture.scan.session import Scan

    folder = context.folder
    if args.folder:
        folder = os.path.realpath(os.path.expanduser(args.folder))
    if not os.path.isdir(folder):
        raise UserError(f"{quote(args.folder)} is not a folder", fix="name the folder that holds your code")
    scan = Scan(context, folder)
    scan.skip(args.skip)
    scan.mark_confidential(args.confidential)
    scan.read(_with_progress)
    scanned = scan.result(store=args.apply)

    is_on_a_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not args.json
    has_news = bool(summary.news(scanned) or args.skip or args.confidential)
    asks = is_on_a_terminal and has_news and not args.apply
    if asks:
        print(printable(summary.findings(scanned)), end="\n\n")
        scanned = _ask(scan, scanned, args)
    flags = [f"--skip={name}" for name in args.skip]
    flags += [f"--confidential={name}" for name in args.confidential]
    return {**scanned, "_flags": flags, "_was_asked": asks}


def _with_progress(repositories: list[Repository]) -> Iterator[Repository]:
    if not sys.stderr.isatty():
        yield from repositories
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=len(repositories))
        for repository in repositories:
            progress.update(task, description=f"Reading {line(repository.name, 40)}")
            yield repository
            progress.advance(task)


def _ask(scan: Scan, scanned: Scanned, args: Flags) -> Scanned:
    """Asks until the answer is yes or no. The repositories that are named meanwhile are added to `args`."""
    while True:
        print(f"To store: {summary.news(scanned) or 'only your choices of repositories'}.")
        try:
            answer = input("[y]es, [n]o, [s]kip NAME,… or [c]onfidential NAME,…? ")
        except EOFError:
            print()
            return scanned
        word, _, rest = answer.strip().partition(" ")
        word = word.lower()
        names = [name.strip() for name in parsing.split_commas(rest) if name.strip()]
        if word in ("y", "yes", "n", "no", "") and not names:
            return scan.result(store=True) if word.startswith("y") else scanned
        try:
            if word in ("s", "skip") and names:
                scan.skip(names)
                args.skip = [*args.skip, *names]
            elif word in ("c", "confidential") and names:
                scan.mark_confidential(names)
                args.confidential = [*args.confidential, *names]
            else:
                print("Answer y or n, or name a repository, as in: skip old-site")
                continue
        except UserError as error:
            print(printable(str(error)))
            continue
        outcome = "Skipped" if word.startswith("s") else "Confidential"
        print(f"{outcome}: {line(', '.join(names))}")
        scanned = scan.result(store=False)


def render(result: Shown) -> str:
    outcome = summary.outcome(result, result["_flags"])
    if result["_was_asked"]:
        return outcome
    return f"{summary.findings(result)}\n\n{outcome}"
