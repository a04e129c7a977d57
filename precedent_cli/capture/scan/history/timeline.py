"""When each package or tool came into a repository, and when it left."""

from precedent_cli.capture.scan.history.changes import Commit, History
from precedent_cli.manifests.holdings import Holding, key_of

_DAY = 24 * 60 * 60
_LONGEST_MIGRATION = 180 * _DAY
_SHORTEST_REAL_USE = 14 * _DAY


class Timeline:
    def __init__(self, history: History) -> None:
        self.commits = history.commits
        self.held = history.held
        self.options_held: set[str] = set()
        for holding in history.held:
            self.options_held.update(option.name for option in holding.options)
        self._held_keys = {holding.key for holding in history.held}
        self._holdings: dict[str, Holding] = {}
        self._first_added: dict[str, int] = {}
        self._last_removed: dict[str, int] = {}
        for commit in history.commits:
            self._holdings |= commit.added | commit.removed
            for key in commit.added:
                self._first_added.setdefault(key, commit.time)
                self._last_removed.pop(key, None)
            for key in commit.removed.keys() - self._held_keys:
                self._last_removed[key] = commit.time
        self._main_names: dict[tuple[str, str], str] = {}
        ever_held = list(history.held)
        for commit in history.commits:
            ever_held += [*commit.added.values(), *commit.removed.values()]
        for holding in ever_held:
            if holding.is_package and key_of(holding.name) == holding.key:
                self._main_names[holding.ecosystem, holding.key] = holding.name

    def main_name(self, holding: Holding) -> str:
        """The name of its main package, such as `axum` for `axum-extra`, if the repository ever held that."""
        return self._main_names.get((holding.ecosystem, holding.key), holding.name)

    def is_held(self, holding: Holding) -> bool:
        return holding.key in self._held_keys

    def is_gone(self, holding: Holding) -> bool:
        """Whether a commit removed it, and it is nowhere at HEAD."""
        return holding.key in self._last_removed

    def lives_on(self, holding: Holding) -> bool:
        """Whether the technology that it was a client or a part of is still in use."""
        return any(option.name in self.options_held for option in holding.options)

    def present_after(self, commit: Commit) -> dict[str, Holding]:
        present = {}
        for key, added in self._first_added.items():
            outlasts = key in self._held_keys or self._last_removed.get(key, 0) > commit.time
            if added <= commit.time and outlasts:
                present[key] = self._holdings[key]
        return present

    def leaving_soon_after(self, commit: Commit) -> dict[str, Holding]:
        leaving = {}
        for key, removed in self._last_removed.items():
            if self._first_added.get(key, 0) < commit.time <= removed <= commit.time + _LONGEST_MIGRATION:
                leaving[key] = self._holdings[key]
        return leaving

    def commits_while_held(self, holding: Holding) -> list[str]:
        """A few from when it was listed: the last, the first, and some in between."""
        added, removed = self._first_added.get(holding.key, 0), self._last_removed.get(holding.key, 0)
        during = [commit.sha for commit in self.commits if added <= commit.time < removed]
        last = [f"{commit.sha}^" for commit in self.commits if holding.key in commit.removed][-1:]
        return last + during[:: max(len(during) // 3, 1)]

    def came_after(self, newer: Holding, older: Holding) -> bool:
        return self._first_added.get(newer.key, 0) > self._first_added.get(older.key, 0)

    def was_in_use_for_long(self, holding: Holding, removal: Commit) -> bool:
        """Whether it stayed long enough to be no mistake, such as another package manager's lock file."""
        return removal.time - self._first_added.get(holding.key, 0) >= _SHORTEST_REAL_USE
