"""Which project a line of the original precedent's journal means, as its keys change over time."""

from dataclasses import dataclass, field

from precedent_cli.core.project_keys import module_key, path_key


@dataclass(eq=False, slots=True)
class Project:
    key: str
    has_remote: bool
    tags: dict[str, bool] = field(default_factory=dict)  # every tag it ever had, and whether it has it now
    tagged: int = 0  # the clock of the last change to them
    merged_into: "Project | None" = None

    def survivor(self) -> "Project":
        """The project that holds this one's decisions now."""
        last = self
        while last.merged_into:
            last = last.merged_into
        if last is not self:
            self.merged_into = last
        return last

    def retag(self, changes: dict[str, bool], clock: int) -> None:
        if any(self.tags.get(tag, False) != present for tag, present in changes.items()):
            self.tags |= changes
            self.tagged = clock

    def our_key(self) -> str:
        if not self.has_remote:
            return path_key(self.key.replace("\\", "/").rstrip("/") or "/")
        repository, _, inside = self.key.partition("#")
        return module_key(repository, inside.strip("/"))


class Projects:
    def __init__(self) -> None:
        self._by_key: dict[str, Project] = {}
        self._by_path: dict[str, Project] = {}

    def all(self) -> list[Project]:
        return list(self._by_key.values())

    def find(self, key_or_path: str) -> Project | None:
        project = self._by_key.get(key_or_path) or self._by_path.get(key_or_path)
        return project.survivor() if project else None

    def at(self, path: str, portable: str) -> Project:
        """The project with this remote, else the one at this path. It is created if it is new."""
        holder = self.find(path)
        if portable and holder and not holder.has_remote:
            self.merge(holder, portable, has_remote=True)
        project = self._by_key.get(portable) if portable else holder
        if project is None:
            project = self._by_key[portable or path] = Project(portable or path, has_remote=bool(portable))
        self.settle(project, path)
        return project

    def settle(self, project: Project, path: str) -> None:
        if path:
            self._by_path[path] = project

    def merge(self, source: Project, key: str, *, has_remote: bool) -> None:
        """Moves everything to the project `key`. Where there is none, that is a rename."""
        target = self._by_key.get(key) if has_remote else self.find(key)
        if target is source:
            return
        del self._by_key[source.key]
        if target:
            kept = {tag: True for tag, present in source.tags.items() if present}
            target.retag(kept, max(source.tagged, target.tagged))
            source.merged_into = target
        else:
            source.key, source.has_remote = key, has_remote
            self._by_key[key] = source
