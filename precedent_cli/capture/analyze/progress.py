"""Which of a project's sources a model has read, or failed on. It is a project setting, so it syncs with the drafts."""

from collections import Counter

from precedent_cli.capture.analyze.sources import Source
from precedent_cli.core import operations
from precedent_cli.core.model import Operation, Project

MOST_FAILURES = 2

_SETTING = "analyzed"
_FAILED = "!"
_MOST_MARKS = 8_000  # fits in one field


class Progress:
    """Holds a mark for each source that was read, and the mark with `!` for each failure. It holds no words."""

    def __init__(self, project: Project) -> None:
        self._project = project["key"]
        self._stored = str(project["settings"].get(_SETTING) or "")
        self._marks = Counter(self._stored.split())

    def is_read(self, source: Source) -> bool:
        return bool(source.record and source.record["card"]) or source.mark in self._marks

    def is_given_up(self, source: Source) -> bool:
        return not self.is_read(source) and self._marks[source.mark + _FAILED] >= MOST_FAILURES

    def is_waiting(self, source: Source) -> bool:
        return not self.is_read(source) and not self.is_given_up(source)

    def note_read(self, source: Source) -> None:
        self._marks[source.mark] = 1

    def note_failure(self, source: Source) -> None:
        if self.is_waiting(source):
            self._marks[source.mark + _FAILED] += 1

    def forget_failures(self) -> None:
        self._marks = Counter(mark for mark in self._marks if not mark.endswith(_FAILED))

    def operations(self) -> list[Operation]:
        """What stores the changes, if there are any."""
        marks = " ".join(list(self._marks.elements())[-_MOST_MARKS:])
        return [] if marks == self._stored else [operations.setting(self._project, _SETTING, marks or None)]
