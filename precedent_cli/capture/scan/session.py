"""One scan from start to end: which repositories it covers, what they hold, and the result."""

import os
from collections.abc import Callable, Iterable

from precedent_cli.capture.scan import habits, storing
from precedent_cli.capture.scan.finding import Repository, find_repositories
from precedent_cli.capture.scan.results import Problem, Scanned, ScannedProject
from precedent_cli.capture.scan.survey import Survey, survey
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote, some
from precedent_cli.project.context import Context

Progress = Callable[[list[Repository]], Iterable[Repository]]

_SKIPPED = "skipped_by_scan"  # a setting of this machine, so that the names of skipped repositories never sync


class Scan:
    """One scan of a folder of repositories.

    Use `skip` and `mark_confidential` at any time, `read` once, and then `result`.
    """

    def __init__(self, context: Context, folder: str) -> None:
        self._context = context
        self._folder = folder
        self._found = find_repositories(folder)
        if not self._found.repositories and not self._found.unreadable:
            raise UserError(
                f"there is no git repository in {quote(folder)}", fix="name the folder that holds your code"
            )
        self._surveys: list[Survey] = []
        self._skipped_before: set[str] = set(context.settings.get(_SKIPPED, []))
        self._skipped = self._skipped_before - {each.key for each in self._found.repositories if each.is_at(folder)}
        self._confidential: set[str] = set()

    def skip(self, written: Iterable[str]) -> None:
        self._skipped |= self._keys_named(written)

    def mark_confidential(self, written: Iterable[str]) -> None:
        self._confidential |= self._keys_named(written)

    def read(self, progress: Progress = iter) -> None:
        """Surveys each repository. This is the slow step, and it holds no lock."""
        wanted = [repository for repository in self._found.repositories if repository.key not in self._skipped]
        self._surveys = [survey(repository) for repository in progress(wanted)]

    def result(self, *, store: bool) -> Scanned:
        """What is new to the store. With `store`, it is stored too, one repository after another."""
        if store and self._skipped != self._skipped_before:
            self._context.settings.set(_SKIPPED, sorted(self._skipped) or None)
        surveys = [surveyed for surveyed in self._surveys if surveyed.repository.key not in self._skipped]
        problems = [_problem(path, reason) for path, reason in self._found.unreadable.items()]
        projects = []
        members = []
        repository_count = 0
        for surveyed in surveys:
            repository = surveyed.repository
            for reason in surveyed.problems:
                problems.append(_problem(repository.path, reason, repository.name))
            if not surveyed.parts:
                continue
            repository_count += 1
            is_confidential = repository.key in self._confidential
            of_this_one = storing.projects_of(self._context, surveyed, store=store, confidential=is_confidential)
            projects += [self._without_secrets(project, repository) for project in of_this_one]
            for part, project in zip(surveyed.parts, of_this_one, strict=False):
                if not project["confidential"]:
                    members.append(habits.Member(project["name"], part.profile, part.held))
        shared, disagreements = habits.compare(members)
        return {
            "folder": self._folder,
            "applied": store,
            "repositories": repository_count,
            "projects": projects,
            "skipped": [each.path for each in self._found.repositories if each.key in self._skipped],
            "problems": problems,
            "habits": shared,
            "disagreements": disagreements,
        }

    def _without_secrets(self, project: ScannedProject, repository: Repository) -> ScannedProject:
        """Hides the words of a confidential project from anyone who does not work in it."""
        if project["confidential"] and not repository.is_at(self._context.place.root or ""):
            return {**project, "drafts": [], "warnings": []}
        return project

    def _keys_named(self, written: Iterable[str]) -> set[str]:
        """A name that fits nothing is refused: a slip must not let a client's repository through."""
        keys = set()
        for name in written:
            named = [each.key for each in self._found.repositories if self._is_named(each, name)]
            if not named:
                choices = some([each.name for each in self._found.repositories], 20)
                raise UserError(f"no repository here is named {quote(name)}", fix=f"give a folder, or one of {choices}")
            keys.update(named)
        return keys

    def _is_named(self, repository: Repository, name: str) -> bool:
        """Whether `name` means the repository: its name, its folder's name, or a folder that holds it."""
        checkouts = [repository.path, *repository.clones]
        if name.casefold() in map(str.casefold, [repository.name, *map(os.path.basename, checkouts)]):
            return True
        for base in (self._folder, os.getcwd()):
            folder = os.path.join(os.path.realpath(os.path.join(base, os.path.expanduser(name))), "")
            if any(os.path.join(checkout, "").startswith(folder) for checkout in checkouts):
                return True
        return False


def _problem(path: str, reason: str, name: str = "") -> Problem:
    return {"name": name or os.path.basename(path), "path": path, "reason": reason}
