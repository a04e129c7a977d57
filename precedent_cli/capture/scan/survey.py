"""Reads one repository for a scan. It writes nothing, opens no store, and runs nothing but git."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from precedent_cli.adr.formats.walk import read_adrs
from precedent_cli.adr.records import Reading
from precedent_cli.capture.importing.stores import claimed_by_stores
from precedent_cli.capture.scan import rule_files
from precedent_cli.capture.scan.candidates import Candidate, most_useful
from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.finding import Repository
from precedent_cli.capture.scan.from_bans import candidates_from_bans
from precedent_cli.capture.scan.from_history import candidates_from_history
from precedent_cli.capture.scan.from_rules import candidates_from_rules
from precedent_cli.capture.scan.history import log
from precedent_cli.capture.scan.history.changes import read_history
from precedent_cli.capture.scan.parts import Part, parts_of
from precedent_cli.capture.scan.profile import is_aside
from precedent_cli.core.adr_places import home_of, is_adr_folder
from precedent_cli.core.errors import UserError
from precedent_cli.project.habits import usage_of
from precedent_cli.system import git

MOST_RULE_FILES = 200


@dataclass(slots=True)
class Survey:
    repository: Repository
    parts: list[Part] = field(default_factory=list)  # the top first; none where the repository cannot be read
    adrs: Reading = field(default_factory=Reading)
    problems: list[str] = field(default_factory=list)


def survey(repository: Repository) -> Survey:
    found = Survey(repository)
    try:
        _refuse_broken(repository.path)
        checkout = Checkout(repository.path, repository.path)
    except (UserError, OSError) as error:
        found.problems.append(str(error))
        return found
    found.parts = parts_of(checkout)
    for part in found.parts:
        part.usage = usage_of(os.path.normpath(os.path.join(repository.path, part.folder)))
    found.adrs = _adrs(Path(repository.path))
    candidates = _from_rule_files(checkout) + candidates_from_bans(checkout) + _from_history(found)
    for candidate in most_useful(candidates):
        owner = _owner(candidate, found.parts)
        owner.drafts.append(candidate.draft(owner.folder))
    for path, reason in checkout.unread.items():
        if not is_aside(path) or rule_files.is_rule_file(path):
            found.problems.append(f"{path} was not read: {reason}")
    return found


def _refuse_broken(root: str) -> None:
    """Raises for a damaged `.git`, which git would pass over to answer for a repository that contains it."""
    if git.run(root, "rev-parse", "--show-prefix").strip():
        raise UserError("its .git is broken")


def _adrs(root: Path) -> Reading:
    """Reads the repository's ADRs. An unreadable page is worth a warning only where ADRs are kept."""
    reading = read_adrs(root, claimed_by_stores(root))
    homes = {home_of(record.source) for record in reading.records}
    worth_telling = []
    for warning in reading.warnings:
        home = home_of(warning.file)
        if home in homes or any(map(is_adr_folder, home.parts)):
            worth_telling.append(warning)
    return Reading(reading.records, warnings=worth_telling)


def _from_rule_files(checkout: Checkout) -> list[Candidate]:
    # People often keep these out of git.
    at_the_top = set(os.listdir(checkout.folder))
    ignored = [path for path in rule_files.USUAL_PATHS if path.partition("/")[0] in at_the_top]
    paths = sorted({*filter(rule_files.is_rule_file, checkout.files), *ignored}, key=lambda p: (p.count("/"), p))
    found = []
    for path in paths[:MOST_RULE_FILES]:
        found += candidates_from_rules(path, checkout.text_of(path), checkout.held)
    return found


def _from_history(found: Survey) -> list[Candidate]:
    root = found.repository.path
    try:
        if not log.has_commits(root):
            found.problems.append("it has no commits yet")
            return []
        if log.is_shallow(root):
            found.problems.append("it is a shallow clone; `git fetch --unshallow` gets its older history")
        return candidates_from_history(read_history(root))
    except git.GitError as error:
        found.problems.append(f"its history was not read: {error}")
        return []


def _owner(candidate: Candidate, parts: list[Part]) -> Part:
    """The module that holds all of the files that it is about, else the top."""
    top, *modules = parts
    for module in modules:
        if candidate.files and all(map(module.holds_path, candidate.files)):
            return module
    return top
