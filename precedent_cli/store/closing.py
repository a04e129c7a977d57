"""When an open graph is closed: as soon as it is idle, or as late as possible."""

from __future__ import annotations

from typing import Protocol


class OpenGraph(Protocol):
    """What a policy needs to know of a graph."""

    is_open: bool

    @property
    def in_use(self) -> bool: ...

    @property
    def is_temporary(self) -> bool: ...

    def log_bytes(self) -> int: ...

    def close(self) -> None: ...


class Closing:
    """Closes each graph when its `with` block ends."""

    def before_opening(self, graph: OpenGraph) -> None:
        """Called before `graph` takes its lock."""

    def when_idle(self, graph: OpenGraph) -> None:
        """Called when the last `with` block of `graph` has ended."""
        graph.close()

    def before_exit(self) -> None:
        """Called once, when the process has given its answer."""


class LateClosing(Closing):
    """Keeps an idle graph open until another is needed. It suits a process that lives for moments.

    Opening costs more than most of a hook's handlers do, so they share one graph. Closing folds SQLite's log into the
    file and waits for the disk twice; SQLite reads a log that was left behind, so at the exit only one that has grown
    to `most_log_bytes` is worth that wait. Every graph of the process must be opened with the same instance, or an
    idle one would keep its lock from the others.
    """

    def __init__(self, most_log_bytes: int) -> None:
        self._most_log_bytes = most_log_bytes
        self._graphs: list[OpenGraph] = []

    def before_opening(self, graph: OpenGraph) -> None:
        for earlier in self._graphs:
            if not earlier.in_use:
                earlier.close()
        self._graphs = [earlier for earlier in self._graphs if earlier.is_open]
        self._graphs.append(graph)

    def when_idle(self, graph: OpenGraph) -> None:
        pass

    def before_exit(self) -> None:
        for graph in self._graphs:
            if graph.is_temporary or graph.log_bytes() >= self._most_log_bytes:
                graph.close()
