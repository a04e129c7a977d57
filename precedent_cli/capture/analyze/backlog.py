"""What there is to read in a project, and which projects a reader may be given."""

import os

from precedent_cli.capture.analyze import packets, sources
from precedent_cli.capture.analyze.packets import Packet
from precedent_cli.capture.analyze.progress import Progress
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.identity.folders import known_folders
from precedent_cli.project.context import Context


class Backlog:
    """One project's sources: its records, then the digest of its repository."""

    def __init__(self, context: Context) -> None:
        self.context = context
        with context.reading() as view:
            self.name: str = view.project["name"]
            self.folder: str = view.folder

    def every_source(self) -> list[Source]:
        """All that an answer may name, read or not."""
        with self.context.reading() as view:
            return sources.records(view)

    def waiting(self) -> list[Source]:
        return list(filter(self._progress().is_waiting, self.every_source()))

    def given_up(self) -> list[Source]:
        return list(filter(self._progress().is_given_up, self.every_source()))

    def pack(self, chosen: list[Source]) -> Packet:
        with self.context.reading() as view:
            return packets.pack(view, chosen)

    def _progress(self) -> Progress:
        with self.context.reading() as view:
            return Progress(view.project)


def open_folders(context: Context) -> list[str]:
    """The folders of the projects on this machine whose words this context may have in full, its own first."""
    with context.reading() as view:
        folders = [view.folder] if context.place.root else []
        for key, folder in sorted(known_folders(context).items()):
            if key not in view.graph.hidden and os.path.isdir(folder):
                folders.append(folder)
    return list(dict.fromkeys(folders))
