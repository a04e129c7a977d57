"""Reads one repository for a scan. It writes nothing, opens no store, and runs nothing but git."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from precedent_cli.adr.records import Reading
from precedent_cli.adr.walk import read_adrs
from precedent_cli.capture.importing.stores import claimed_by_stores
from precedent_cli.capture.scan import git_log
from precedent_cli.capture.scan.candidates import Candidate, most_useful
from precedent_cli.capture.scan.checkout import Checkout
from precedent_cli.capture.scan.finding import Repository
from precedent_cli.capture.scan.from_bans import candidates_from_bans
from precedent_cli.capture.scan.from_history import candidates_from_history
from precedent_cli.capture.scan.from_rules import candidates_from_rules
from precedent_cli.capture.scan.history import History
from precedent_cli.capture.scan.parts import Part, parts_of
from precedent_cli.capture.scan.profile import is_aside
from precedent_cli.capture.scan.rule_files import is_rule_file, rule_files
from precedent_cli.core.adr_places import home_of, is_adr_folder
from precedent_cli.core.errors import UserError
from precedent_cli.project.habits import usage_of
from precedent_cli.system import git, usage

_MOST_WORKERS = 32


@dataclass(slots=True)
class Survey:
    repository: Repository
    parts: list[Part] = field(default_factory=list)  # the top first; none where the repository cannot be read
    adrs: Reading = field(default_factory=Reading)
    problems: list[str] = field(default_factory=list)
    is_worked_in: bool | None = None  # whether the user has a commit in it. None where it has no commits.
    is_upstream_worked_in: bool = False


def survey_all(repositories: list[Repository]) -> Iterator[Survey]:
    """Reads them on every core, and gives each as it is done."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    left = {repository.key: repository for repository in repositories}
    if (workers := min(cores, len(repositories), _MOST_WORKERS)) > 1:
        # A sandbox may allow no pool, and a worker may be killed. This process then reads the rest.
        with suppress(OSError, NotImplementedError, BrokenProcessPool):
            start = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
            pool = ProcessPoolExecutor(workers, start, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            try:
                for done in as_completed([pool.submit(survey, repository) for repository in repositories]):
                    del left[done.result().repository.key]
                    yield done.result()
            finally:
                pool.shutdown(cancel_futures=True)
    yield from map(survey, left.values())


def survey(repository: Repository) -> Survey:
    try:
        return _read(repository)
    except (UserError, OSError) as error:
        return Survey(repository, problems=[str(error)])
    except Exception as error:  # one odd repository must not cost the user the other forty-nine
        if os.environ.get("PRECEDENT_DEBUG"):
            raise
        usage.note_fault("scan", error)
        return Survey(repository, problems=[f"internal error ({type(error).__name__}); see {usage.fault_log().path}"])


def _read(repository: Repository) -> Survey:
    # Git passes over a damaged `.git`, and answers for a repository that contains it.
    if git.run(repository.path, "rev-parse", "--show-prefix").strip():
        raise UserError("its .git is broken")
    checkout = Checkout(repository.path, repository.path)
    found = Survey(repository, parts_of(checkout), _adrs(Path(repository.path)))
    for part in found.parts:
        part.usage = usage_of(os.path.normpath(os.path.join(repository.path, part.folder)))
    candidates: list[Candidate] = []
    for file in rule_files(checkout):
        candidates += candidates_from_rules(file, checkout.held)
    for candidate in most_useful([*candidates, *candidates_from_bans(checkout), *_from_history(found)]):
        owner = _owner(candidate, found.parts)
        owner.drafts.append(candidate.draft(owner.folder))
    for path, reason in checkout.unread.items():
        if not is_aside(path) or is_rule_file(path):
            found.problems.append(f"{path} was not read: {reason}")
    return found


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


def _from_history(found: Survey) -> list[Candidate]:
    root = found.repository.path
    try:
        if not git_log.has_commits(root):
            found.problems.append("it has no commits yet")
            return []
        if git_log.is_shallow(root):
            found.problems.append("it is a shallow clone; `git fetch --unshallow` gets its older history")
        found.is_worked_in = git_log.has_commit_by_the_user(root, "HEAD", "--branches", "--remotes")
        if found.is_worked_in and found.repository.upstream:
            found.is_upstream_worked_in = git_log.has_commit_by_the_user(root, "--remotes=upstream")
        history = History(root)
        if history.lacks_versions and git_log.is_partial(root):
            found.problems.append("it is a partial clone without its old manifests; a full clone shows its swaps")
        return list(candidates_from_history(history))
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
