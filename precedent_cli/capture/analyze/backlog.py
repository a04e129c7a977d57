"""What there is to read in a project, and which projects a reader may be given."""

from functools import cached_property

from precedent_cli.capture.analyze import packets, sources
from precedent_cli.capture.analyze.digest import Digest
from precedent_cli.capture.analyze.packets import Packet
from precedent_cli.capture.analyze.progress import Progress
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.identity.folders import known_folders
from precedent_cli.project.context import Context
from precedent_cli.system import notices


class Backlog:
    """One project's sources: its records, then the digest of its repository."""

    def __init__(self, context: Context) -> None:
        self.context = context
        with context.reading() as view:
            self.key: str = view.project["key"]
            self.name: str = view.project["name"]
            self.folder: str = view.folder

    @cached_property
    def _digest(self) -> Digest:
        if not self.context.place.root:
            return Digest([], "")
        with self.context.reading() as view:
            record_files = {decision["source"] for decision in view.decisions() if decision["body"]}
        try:
            return Digest.of(self.folder, self.context.place.root, skipped=record_files)
        except UserError as error:
            notices.say(f"only the records of {line(self.name)} are read: {error}")
            return Digest([], "")

    def every_source(self) -> list[Source]:
        """All that an answer may name, read or not."""
        digest = self._digest
        with self.context.reading() as view:
            return sources.records(view) + digest.sources

    def waiting(self) -> list[Source]:
        return list(filter(self.progress().is_waiting, self.every_source()))

    def given_up(self) -> list[Source]:
        return list(filter(self.progress().is_given_up, self.every_source()))

    def pack(self, chosen: list[Source]) -> Packet:
        about = self._digest.about
        with self.context.reading() as view:
            return packets.pack(view, chosen, about)

    def progress(self) -> Progress:
        with self.context.reading() as view:
            return Progress(view.project)


def open_project(reader: Context, folder: str) -> Backlog:
    """The project in a folder. Raises UserError if a command that runs in `reader` may not hand it to a model."""
    backlog = Backlog(Context(reader.store, folder))
    with reader.reading() as view:
        if view.gate.hides(backlog.key):
            raise UserError("it is confidential, so it is read only from inside it")
    with backlog.context.reading() as view:
        if view.setting("off"):
            raise UserError("precedent is off there")
    return backlog


def if_open(reader: Context, folder: str) -> Backlog | None:
    try:
        return open_project(reader, folder)
    except UserError:
        return None


def open_projects(reader: Context) -> list[Backlog]:
    """The projects on this machine whose words the reader may have in full, its own first, and no stranger's."""
    own = Backlog(reader)
    projects = {own.key: own} if reader.place.root else {}
    for key, folder in sorted(known_folders(reader).items()):
        with reader.reading() as view:
            is_of_use = view.gate.may_lend(key, own.key)
        if is_of_use and (project := if_open(reader, folder)):
            projects.setdefault(project.key, project)
    return list(projects.values())
