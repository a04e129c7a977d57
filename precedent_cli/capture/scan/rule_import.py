"""`import` of one rule file, such as CLAUDE.md. What it says of technologies becomes drafts."""

from dataclasses import dataclass
from pathlib import Path

from precedent_cli.capture import drafts
from precedent_cli.capture.scan.candidates import most_useful
from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.from_rules import candidates_from_rules
from precedent_cli.capture.scan.rule_files import RuleFile, globs_of
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision
from precedent_cli.core.text import line
from precedent_cli.manifests.holdings import Holding
from precedent_cli.project.context import Context
from precedent_cli.system import foreign_files as files

_MOST_DRAFTS = 200  # the user asked for this file, so the scan's lower limit does not apply


@dataclass(frozen=True, slots=True)
class Rules:
    found: int
    new: list[Decision]


def import_rules(context: Context, file: Path, *, dry_run: bool) -> Rules:
    try:
        text = files.read_text(file, file.parent)
    except UserError as error:
        raise UserError(f"{line(file.name)} was not imported: {error}") from None
    with context.reading() as view:
        folder = view.folder
    source = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
    rules = RuleFile(source, text, globs_of(source, text))
    candidates = most_useful(candidates_from_rules(rules, _held(context, folder)), _MOST_DRAFTS)
    found = [candidate.draft() for candidate in candidates]
    if dry_run or not found:
        with context.reading() as view:
            return Rules(len(found), drafts.preview_new(view, found))
    with context.writing() as view:
        return Rules(len(found), drafts.propose(view, found).stored)


def _held(context: Context, folder: str) -> list[Holding]:
    try:
        return Checkout(folder, context.place.root).held
    except UserError:  # such as the home folder, which is no project
        return []
