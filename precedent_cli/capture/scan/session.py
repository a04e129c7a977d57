"""One scan from start to end: which repositories it covers, what they hold, and the result."""

import os
from collections.abc import Callable, Iterable

from precedent_cli.capture.scan import storing
from precedent_cli.capture.scan.finding import Repository, find_repositories
from precedent_cli.capture.scan.results import Problem, Scanned, ScannedProject, disagreements_of, habits_of
from precedent_cli.capture.scan.survey import Survey, survey_all
from precedent_cli.core import operations
from precedent_cli.core.errors import Busy, UserError, WriteRefused
from precedent_cli.core.project_keys import module_key, project_name
from precedent_cli.core.text import quote, some
from precedent_cli.identity.confidential import CLOSED_FOLDERS
from precedent_cli.identity.folders import lies_in
from precedent_cli.project.context import Context
from precedent_cli.project.habits import Usage

# These are settings of this machine, so that the names of skipped repositories never sync.
_SKIPPED = "skipped_by_scan"
_SKIPPED_FOLDERS = "skipped_folders"
_TAKEN_BACK = "taken_back_by_scan"  # though they lie in a skipped folder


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
        self._confidential: set[str] = set()
        self._kept: dict[str, set[str]] = {}
        for name in (_SKIPPED, _SKIPPED_FOLDERS, _TAKEN_BACK, CLOSED_FOLDERS):
            self._kept[name] = set(context.settings.get(name, []))
        for repository in self._found.repositories:
            if folder in repository.folders and self._is_skipped(repository):
                self._kept[_SKIPPED].discard(repository.key)
                self._kept[_TAKEN_BACK].add(repository.key)

    def skip(self, written: Iterable[str]) -> None:
        keys = self._keys_named(written, _SKIPPED_FOLDERS)
        self._kept[_SKIPPED] |= keys
        self._kept[_TAKEN_BACK] -= keys

    def mark_confidential(self, written: Iterable[str]) -> None:
        self._confidential |= self._keys_named(written, CLOSED_FOLDERS)

    def has_new_choices(self) -> bool:
        """Whether a repository or folder was named that is not yet stored as skipped or confidential."""
        return bool(self._confidential or self._changed_settings())

    def read(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Surveys each repository. This is the slow step, and it holds no lock."""
        wanted = [repository for repository in self._found.repositories if not self._is_skipped(repository)]
        for surveyed in survey_all(wanted):
            self._surveys.append(surveyed)
            progress(len(self._surveys), len(wanted))
        self._surveys.sort(key=lambda surveyed: surveyed.repository.path)

    def result(self, *, store: bool) -> Scanned:
        """What is new to the store. With `store`, it is stored too, one repository after another."""
        skipped = list(filter(self._is_skipped, self._found.repositories))
        surveys = [surveyed for surveyed in self._surveys if surveyed.repository not in skipped]
        with self._context.reading() as view:
            owners = storing.owners_of(view, [surveyed for surveyed in surveys if surveyed.parts])
        if store:
            self._store_choices(skipped)
        problems = [_problem(path, reason) for path, reason in self._found.unreadable.items()]
        projects: dict[str, ScannedProject] = {}
        usages: dict[str, Usage] = {}
        for surveyed in surveys:
            repository = surveyed.repository
            problems += [_problem(repository.path, reason, repository.name) for reason in surveyed.problems]
            if not surveyed.parts:
                continue
            owner = owners[repository.key]
            is_a_new_stranger = owner["is_new"] and owner["kind"] == "other"
            wishes = storing.Wishes(
                is_named_confidential=repository.key in self._confidential,
                is_in_a_closed_folder=self._lies_in(repository, CLOSED_FOLDERS),
                is_taken_back=self._folder in repository.folders,
                first=[operations.owner(owner["name"], kind="other")] if is_a_new_stranger else [],
            )
            try:
                stored = storing.projects_of(self._context, surveyed, wishes, store=store)
            except (Busy, WriteRefused):
                raise
            except UserError as error:
                problems.append(_problem(repository.path, str(error), repository.name))
                continue
            for part, project in stored:
                key = module_key(repository.key, part.folder)
                project["owner"] = owner["name"]
                projects[key] = self._without_secrets(project, repository)
                if part.usage and not project["confidential"]:
                    usages[key] = part.usage

        # Someone who tries this on others' repositories alone still sees what it finds.
        strangers = {owner["name"] for owner in owners.values() if owner["kind"] == "other"}
        usages = {key: usage for key, usage in usages.items() if projects[key]["owner"] not in strangers} or usages
        names = {key: project["name"] for key, project in projects.items()}
        return {
            "folder": self._folder,
            "applied": store,
            "repositories": len(projects.keys() & owners.keys()),
            "projects": list(projects.values()),
            "owners": list({owner["name"]: owner for owner in owners.values()}.values()),
            "skipped": [repository.path for repository in skipped],
            "problems": problems,
            "habits": habits_of(usages, names),
            "disagreements": disagreements_of(usages, names),
        }

    def _changed_settings(self) -> list[str]:
        return [name for name, values in self._kept.items() if values != set(self._context.settings.get(name, []))]

    def _store_choices(self, skipped: list[Repository]) -> None:
        for name in self._changed_settings():
            self._context.settings.set(name, sorted(self._kept[name]) or None)
        for repository in skipped:
            storing.stop_lending(self._context, repository)

    def _is_skipped(self, repository: Repository) -> bool:
        is_in_a_skipped_folder = self._lies_in(repository, _SKIPPED_FOLDERS)
        key = repository.key
        return key in self._kept[_SKIPPED] or (is_in_a_skipped_folder and key not in self._kept[_TAKEN_BACK])

    def _lies_in(self, repository: Repository, setting: str) -> bool:
        return any(lies_in(folder, outer) for folder in repository.folders for outer in self._kept[setting])

    def _without_secrets(self, project: ScannedProject, repository: Repository) -> ScannedProject:
        """Hides the words of a confidential project from anyone who does not work in it."""
        if project["confidential"] and self._context.place.root not in repository.folders:
            return {**project, "drafts": [], "warnings": []}
        return project

    def _keys_named(self, written: Iterable[str], setting: str) -> set[str]:
        """The repositories that are meant, by their names or folders. A folder that holds some joins the `setting`.

        A name that fits nothing is refused: a slip must not let a client's repository through.
        """
        keys: set[str] = set()
        for name in written:
            paths = [os.path.join(base, os.path.expanduser(name)) for base in (self._folder, os.getcwd())]
            folders = [os.path.realpath(path) for path in paths if os.path.isdir(path)]
            named = [each for each in self._found.repositories if _is_named(each, name, folders)]
            # A folder of the scan that holds no repository yet is named for those to come.
            holders = [folder for folder in folders if lies_in(folder, self._folder)]
            holders += [folder for folder in folders if any(_is_named(each, "", [folder]) for each in named)]
            if not named and not holders:
                choices = some([each.name for each in self._found.repositories], 20)
                raise UserError(f"no repository here is named {quote(name)}", fix=f"give a folder, or one of {choices}")
            keys.update(each.key for each in named)
            self._kept[setting].update(each for each in holders if not os.path.exists(os.path.join(each, ".git")))
        return keys


def _is_named(repository: Repository, name: str, folders: list[str]) -> bool:
    own_names = [repository.name, project_name(repository.key), *map(os.path.basename, repository.folders)]
    lies_in_one = any(lies_in(own, folder) for own in repository.folders for folder in folders)
    return lies_in_one or name.casefold() in map(str.casefold, own_names)


def _problem(path: str, reason: str, name: str = "") -> Problem:
    return {"name": name or os.path.basename(path), "path": path, "reason": reason}
