"""The lines of the original precedent's journal, and what they come to when they are applied in file order."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from precedent_cli.adr.formats.dates import read_date
from precedent_cli.capture.importing.original.projects import Project, Projects
from precedent_cli.core.errors import UserError
from precedent_cli.core.operations import SCOPES
from precedent_cli.core.text import quote
from precedent_cli.system.files import decode

_TEXTS = (
    *("op", "ts", "id", "title", "statement", "rationale", "scope", "created", "despite", "because", "instead"),
    *("topic", "option", "project_id", "project_path", "project_type", "portable", "type", "from", "to", "into"),
)
_LISTS = (
    *("tags", "add", "remove", "topics", "chose", "rejected"),
    *("supersedes", "diverges_from", "derived_from", "decisions"),
)

_WORDS = ("title", "statement", "rationale")
_NO_TYPE = ("", "unknown", "unclassified")


class BadLine(ValueError):
    """Why one line is left out. The rest of the journal still counts."""


class Line:
    def __init__(self, raw: bytes) -> None:
        try:
            fields = json.loads(decode(raw, "strict"))
        except UnicodeError:
            raise BadLine("it is not UTF-8 text") from None
        except ValueError:
            raise BadLine("it is not JSON, or was cut short") from None
        if not isinstance(fields, dict):
            raise BadLine("it is not a JSON object")
        self._fields: dict[str, Any] = {name: value for name, value in fields.items() if value is not None}
        self.warnings: list[str] = []
        self._check()

    def _check(self) -> None:
        version = self._fields.get("v", 1)
        if not isinstance(version, int | float):
            raise BadLine("v is not a number")
        if version > 1:
            raise UserError(f"it has a line of format {version}, and only format 1 is known", fix="upgrade precedent")
        for name, value in self._fields.items():
            if name in _TEXTS and not isinstance(value, str):
                raise BadLine(f"{name} is not text")
            if name in _LISTS and not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
                raise BadLine(f"{name} is not a list of text")

    def has(self, name: str) -> bool:
        return name in self._fields

    def text(self, name: str) -> str:
        return str(self._fields.get(name, "")).strip()

    def needed(self, name: str) -> str:
        if not self.text(name):
            raise BadLine(f"{name} is missing")
        return self.text(name)

    def texts(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self._fields.get(name, [])))))

    def moment(self) -> datetime | None:
        """The journal's times have no zone. Taking them as UTC gives every machine the same answer."""
        try:
            return datetime.fromisoformat(self.text("ts")).replace(tzinfo=UTC)
        except ValueError:
            return None

    def day(self) -> str | None:
        try:
            return read_date(self.text("created") or self.text("ts"))
        except UserError as error:
            self.warnings.append(f"it is left undated: {error.cause}")
            return None


@dataclass(eq=False, slots=True)
class Entry:
    """A decision, regret or principle."""

    kind: str  # the operation of ours that stores it
    id: str
    born: str  # the time of its first line, which tells it from a namesake in another journal
    clock: int
    fields: dict[str, Any] = field(default_factory=dict)
    revision: int = 0
    project: Project | None = None
    successors: list["Entry"] = field(default_factory=list)
    regret: "Entry | None" = None

    def add(self, name: str, more: list[Any]) -> None:
        self.fields[name] = list(dict.fromkeys([*self.fields.get(name, []), *more]))


class Replay:
    def __init__(self, latest_clock: int) -> None:
        self.entries: dict[tuple[str, str], Entry] = {}
        self.projects = Projects()
        self.applied = 0
        self._clock = 0
        self._latest_clock = latest_clock

    def apply(self, line: Line) -> None:
        step = STEPS.get(line.needed("op"))
        if step is None:
            raise BadLine(f"the operation {quote(line.text('op'), 40)} is unknown")
        moment = line.moment()
        stated = int(moment.timestamp() * 1000) if moment else 0
        self._clock = max(self._clock + 1, stated if stated <= self._latest_clock else 0)
        step(self, line)
        self.applied += 1

    def _revise(self, kind: str, line: Line) -> Entry:
        """The entry that a line names, created if it is new, with its revision counted up."""
        name = line.needed("id")
        entry = self.entries.setdefault((kind, name), Entry(kind, name, line.text("ts"), self._clock))
        entry.revision += 1
        return entry

    def _revise_if_known(self, kind: str, line: Line) -> Entry | None:
        return self._revise(kind, line) if (kind, line.text("id")) in self.entries else None

    def _decisions(self, line: Line, name: str) -> list[Entry]:
        found = []
        for other in line.texts(name):
            if entry := self.entries.get(("record", other)):
                found.append(entry)
        return found

    def _project(self, line: Line) -> Project:
        path = line.text("project_path") or line.text("project_id")
        if not path and not line.text("portable"):
            raise BadLine("it names no project")
        return self.projects.at(path, line.text("portable"))

    def _tag(self, project: Project, add: list[str], kind_of_project: str) -> None:
        more = [] if kind_of_project.lower() in _NO_TYPE else [kind_of_project]
        project.retag(dict.fromkeys([*add, *more], True), self._clock)

    def record(self, line: Line) -> None:
        line.needed("id")
        project = self._project(line)
        self._tag(project, line.texts("tags"), line.text("project_type"))
        decision = self._revise("record", line)
        decision.project, decision.successors, decision.regret = project, [], None
        decision.fields |= {name: line.text(name) for name in (*_WORDS, "despite")}
        decision.fields["scope"] = line.text("scope") if line.text("scope") in SCOPES else "architecture"
        decision.fields["created"] = line.day()
        for name in ("topics", "chose", "rejected"):
            decision.add(name, line.texts(name))
        decision.add("diverges_from", self._decisions(line, "diverges_from"))
        for earlier in self._decisions(line, "supersedes"):
            if earlier is not decision:
                earlier.successors.append(decision)

    def amend(self, line: Line) -> None:
        if decision := self._revise_if_known("record", line):
            decision.fields |= {name: line.text(name) for name in _WORDS if line.has(name)}

    def refile(self, line: Line) -> None:
        if decision := self._revise_if_known("record", line):
            decision.fields["topics"] = line.texts("topics")

    def regret(self, line: Line) -> None:
        topic, option = line.needed("topic"), line.needed("option")
        regret = self._revise("regret", line)
        regret.fields = {"topics": [topic], "chose": [option], "rationale": line.text("because"), "created": line.day()}
        regret.add("instead", [line.text("instead")] if line.text("instead") else [])
        for decision in self._decisions(line, "decisions"):
            decision.regret, decision.successors = regret, []

    def principle(self, line: Line) -> None:
        statement = line.needed("statement")
        principle = self._revise("principle", line)
        principle.fields |= {"statement": statement, "status": None, "because": None}
        principle.fields.setdefault("created", line.day())
        principle.add("topics", line.texts("topics"))
        principle.add("derived_from", self._decisions(line, "derived_from"))

    def principle_retire(self, line: Line) -> None:
        if principle := self._revise_if_known("principle", line):
            principle.fields |= {"status": "deprecated", "because": line.text("because")}

    def project_tags(self, line: Line) -> None:
        changes = dict.fromkeys(line.texts("add"), True) | dict.fromkeys(line.texts("remove"), False)
        self._project(line).retag(changes, self._clock)

    def project_type(self, line: Line) -> None:
        self._tag(self._project(line), [], line.text("type"))

    def tag_merge(self, line: Line) -> None:
        old, new = line.needed("from"), line.needed("to")
        for project in self.projects.all():
            if project.tags.get(old):
                project.retag({old: False, new: True}, self._clock)

    def project_merge(self, line: Line) -> None:
        portable = line.text("portable")
        into = portable or line.needed("into")
        if source := self.projects.find(line.text("from")):
            self.projects.merge(source, into, has_remote=bool(portable))
            self.projects.settle(source, line.text("project_path"))

    def project_portable(self, line: Line) -> None:
        portable = line.needed("portable")
        if project := self.projects.find(line.text("project_id")):
            self.projects.merge(project, portable, has_remote=True)


STEPS: dict[str, Callable[[Replay, Line], None]] = {
    "record": Replay.record,
    "amend": Replay.amend,
    "refile": Replay.refile,
    "regret": Replay.regret,
    "principle": Replay.principle,
    "principle_retire": Replay.principle_retire,
    "project_tags": Replay.project_tags,
    "project_type": Replay.project_type,
    "tag_merge": Replay.tag_merge,
    "project_merge": Replay.project_merge,
    "project_portable": Replay.project_portable,
    "tags_distinct": lambda replay, line: None,
}
