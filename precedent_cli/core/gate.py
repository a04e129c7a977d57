"""The one gate between projects: what a reader may hear of each other project, and its records as they may be shown.

A record that crosses *bare* keeps the keys by which it is judged, so verdicts hold. Its words are dropped, and its
project and typed id get stand-ins. No code behind the gate has anything to leave out.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from precedent_cli.core import fold, names, option_facts, questions
from precedent_cli.core.owners import NOWHERE, Owners
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.project_keys import is_within
from precedent_cli.core.stances import Stance

if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, PositionRow, Regret

Access: TypeAlias = Literal["full", "bare", "none"]

STAND_IN_NAME = "another project"
HELD_BACK = "Other owners' reasons are held back. The user can let their own through: `precedent owner NAME mine`."


class Gate:
    """Answers for one reader.

    `own` holds the keys of the project in view and of those that contain it. `listeners` holds such keys for each
    project that will hear the answer. With no listener the user asked from outside, and sees all that is not
    confidential. With no arguments nothing is held back.
    """

    def __init__(
        self,
        owners: Owners | None = None,
        confidential: Iterable[str] = (),
        own: Collection[str] = (),
        listeners: Collection[Collection[str]] = (),
        own_accounts: Callable[[], Collection[str]] = tuple,
    ) -> None:
        self._owners = owners or Owners({}, {})
        self._confidential = list(confidential)
        self._own = own
        self._listeners = listeners
        self._listening_owners = {self._owners.of(next(iter(keys))) for keys in listeners}
        self._own_accounts = functools.cache(own_accounts)
        self._access: dict[str, Access] = {}
        self._real: dict[str, str] = {}  # a stand-in, and the project's key or the uid that it stands for
        self._stand_ins: dict[str, str] = {}
        self.is_open = not listeners and not self._confidential
        """True where no stored project is held back, so that thousands need not be asked about one by one."""
        self.held_back = False  # whether some record has crossed bare, or was left out for its owner's sake

    def see_if_open(self, one_of_each_owner: list[str]) -> None:
        is_by_owner_alone = not (self._confidential or self._owners.has_forks)
        are_all_heard = all(self._owner_access(self._owners.of(key)) == "full" for key in one_of_each_owner)
        self.is_open = is_by_owner_alone and are_all_heard

    def access(self, project: str) -> Access:
        """How much of a project the reader may hear."""
        if project not in self._access:
            self._access[project] = self._decide(project)
        return self._access[project]

    def _decide(self, project: str) -> Access:
        if self._confidential and any(self._is_closed_to(keys, project) for keys in (self._own, *self._listeners)):
            return "none"
        if all(project in keys for keys in self._listeners):
            return "full"
        return self._owner_access(self._owners.of(project))

    def _owner_access(self, owner: str) -> Access:
        if self._listening_owners.issubset([owner]):
            return "full"
        kind = self.kind(owner)
        if kind == "work":
            return "bare"
        return "full" if kind == "mine" else "none"

    def _is_closed_to(self, keys: Collection[str], project: str) -> bool:
        """Whether the project is in a confidential one that these keys are outside of."""
        if project in keys:
            return False
        for outer in self._confidential:
            if is_within(project, outer) and not any(is_within(key, outer) for key in keys):
                return True
        return False

    def kind(self, owner: str) -> str:
        """An owner's kind. An account that git's own identity names starts as `mine`."""
        if stated := self._owners.stated_kind(owner):
            return stated
        return "mine" if owner in map(self._owners.main_name, self._own_accounts()) else "work"

    def hides(self, project: str) -> bool:
        """Whether the project may not even be named."""
        return self.access(project) != "full"

    def hides_a_confidential_one(self) -> bool:
        return any(self._is_closed_to(self._own, outer) for outer in self._confidential)

    def may_lend(self, project: str, borrower: str) -> bool:
        """False of a stranger's project, which lends nothing outside its owner, even where the user can see it."""
        if not self._owners.has_strangers:
            return True
        owner = self._owners.of(self.real(project))
        return self._owners.stated_kind(owner) != "other" or owner == self._owners.of(borrower)

    def named(self, projects: Iterable[str]) -> list[str]:
        """The projects that may be named."""
        shown = []
        for project in projects:
            if self.access(project) == "full":
                shown.append(project)
            elif self.access(project) == "bare":
                self.held_back = True
        return shown

    def counted(self, projects: Iterable[str]) -> list[str]:
        """The projects that may be counted: each by its key, or by its stand-in."""
        return list(filter(None, map(self.project, projects)))

    def project(self, key: str) -> str:
        """The key under which a project may be heard of. Empty if it may not."""
        access = self.access(key)
        if access != "bare":
            return key if access == "full" else ""
        if key not in self._stand_ins:
            self._stand_ins[key] = f"held/{len(self._stand_ins):06}/{STAND_IN_NAME}"
            self._real[self._stand_ins[key]] = key
        return self._stand_ins[key]

    def opaque(self, uid: str) -> str:
        """A uid without the id that a person or a file gave it."""
        suffix = uid.rpartition("~")[2]
        self._real[suffix] = uid
        return suffix

    def has_bared(self, uid: str) -> bool:
        """Whether this uid is a stand-in."""
        return uid in self._real

    def real(self, stand_in: str) -> str:
        """What a stand-in stands for. Any other key or uid stands for itself."""
        return self._real.get(stand_in, stand_in)

    def stance(self, stance: Stance, access: Access) -> Stance | None:
        """A stance as it may be shown, given the access to its record."""
        if access != "bare":
            return stance if access == "full" else None
        self.held_back = True
        author = [stance.stamp, self.opaque(stance.uid), stance.project and self.project(stance.project)]
        return Stance([stance.standing, *bare_row(stance)], [*author, stance.only_for_its_product])

    def decision(self, decision: Decision) -> Decision | None:
        """A decision as it may be shown."""
        access = self.access(decision["project"])
        if access != "bare":
            return decision if access == "full" else None
        bare = self._bare(decision)
        bare["project"] = self.project(decision["project"])
        bare["regretted"] = decision["regretted"]
        bare["despite"] = decision["despite"] and "(held back)"
        bare["rejected"] = _options(bare, "rejected")
        bare["chose"] = _options(bare, "chose")
        bare["title"] = f"{' + '.join(bare['chose']) or 'A decision'} for {', '.join(bare['topics']) or 'some topic'}"
        return bare  # type: ignore[no-any-return]

    def regret_access(self, regret: Regret, choosers: Callable[[], Iterable[str]]) -> Access:
        """A regret warns everywhere, and its words follow the project in which it was made.

        Where that was never noted, they reach the user's own projects, and the owners of the `choosers` of its option.
        """
        made_in = regret["made_in"]
        if made_in:
            return "bare" if made_in != NOWHERE and self.hides(made_in) else "full"
        for owner in self._listening_owners:
            if self.kind(owner) != "mine" and owner not in map(self._owners.of, choosers()):
                return "bare"
        return "full"

    def regret(self, regret: Regret, access: Access) -> Regret:
        """A regret as it may be shown."""
        if access == "full":
            return regret
        bare = self._bare(regret)
        bare |= {"chose": _options(bare, "regrets"), "instead": _options(bare, "prefers"), "rationale": ""}
        return bare  # type: ignore[no-any-return]

    def _bare(self, record: Any) -> Any:
        """A record built anew from the few fields that may cross, so that a field added later cannot."""
        self.held_back = True
        uid = self.opaque(record["uid"])
        bare = fold.complete({name: record[name] for name in ("stamp", "status", "label")} | {"uid": uid, "id": uid})
        bare["positions"] = [bare_row(position) for position in positions(record)]
        bare["topics"] = list(dict.fromkeys(position.topic for position in positions(bare) if position.topic))
        bare["is_bare"] = True
        bare["families"] = record.get("families", [])
        return bare


def is_stand_in(project: str) -> bool:
    return project.startswith("held/") and project.endswith(STAND_IN_NAME)


def bare_row(position: Position) -> PositionRow:
    """A position with its keys, and with only those spellings that the table has."""
    row = position.row()
    row[2], row[4] = table_topic(position.topic, position.option), table_option(position.option)
    return row


def table_topic(topic: str, option: str = "") -> str:
    """A topic in the table's words, or the question that its option brings. Empty where the table knows neither."""
    question = questions.question_of(topic) if topic else ""
    if question and topic.casefold() in questions.topic_words(question):
        return topic.casefold()
    meant = option_facts.questions_meant(topic, option) if option else []
    return question or (meant[0] if len(meant) == 1 else "")


def table_option(option: str) -> str:
    """An option as the table names it, with its version. Empty where the table lacks it."""
    lines = option_facts.lines_of(option) if option else []
    if not lines:
        return ""
    version = names.parts(names.key(option))[3]
    return lines[0].name if version in lines[0].name else f"{lines[0].name} {version}"


def _options(record: Any, role: Any) -> list[str]:
    return list(dict.fromkeys(position.option for position in positions(record, role) if position.option))
