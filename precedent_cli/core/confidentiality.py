"""Which projects a reader must not see, because they are confidential and the reader is outside them."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from precedent_cli.core.project_keys import is_within

SETTING = "confidential"


class HiddenProjects:
    """Answers `key in hidden`. A confidential project's modules are hidden with it.

    `reader` holds the keys of the reading project and of those that contain it. With no arguments nothing is hidden.
    """

    def __init__(self, confidential: Iterable[str] = (), reader: Collection[str] = ()) -> None:
        self._reader = reader
        self._closed = []
        for outer in confidential:
            if not any(is_within(key, outer) for key in reader):
                self._closed.append(outer)
        self._answers: dict[str, bool] = {}

    def __bool__(self) -> bool:
        return bool(self._closed)

    def __contains__(self, key: str) -> bool:
        if not self._closed or key in self._reader:
            return False
        if key not in self._answers:
            self._answers[key] = any(is_within(key, outer) for outer in self._closed)
        return self._answers[key]
