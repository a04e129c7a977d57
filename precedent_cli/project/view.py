"""The store as one project sees it. Commands and hooks read and write through this."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from precedent_cli.core import fold, names, stances
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.gate import Access, Gate
from precedent_cli.core.headlines import Headline, headline_fields
from precedent_cli.core.operations import LINK_FIELDS
from precedent_cli.core.owners import Owners
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import is_within
from precedent_cli.core.triggers import Trigger, has_a_trigger, trigger_of
from precedent_cli.identity.lineage import Member, lineage
from precedent_cli.identity.place import locate
from precedent_cli.identity.shared_marker import is_inside, shared_folders
from precedent_cli.project import audience
from precedent_cli.project.kinship import Kinship
from precedent_cli.store import queries
from precedent_cli.store.graph import open_graph

if TYPE_CHECKING:
    from precedent_cli.adr.live import Live
    from precedent_cli.core.model import Decision, Operation, Principle, Project, Regret, Status
    from precedent_cli.core.stances import Stance
    from precedent_cli.core.uses import Answers
    from precedent_cli.identity.workspace import Workspace
    from precedent_cli.project.lending import Lending
    from precedent_cli.store.closing import Closing


MOST_BORROWED_TRIGGERS = 1500


class View:
    """One project's decisions, and all that bears on them. Use it in a `with`, which holds the graph's lock."""

    def __init__(self, workspace: Workspace, closing: Closing, *, writing: bool, as_module: bool = False) -> None:
        self.workspace = workspace
        self.writing = writing
        self._as_module = as_module
        self.graph = open_graph(workspace.journal, writing=writing, patient=not workspace.in_hook, closing=closing)
        try:
            self._load_state()
        except BaseException:
            self.graph.close()
            raise

    def _load_state(self) -> None:
        self.vocabulary = Vocabulary(self.graph.meta.get("aliases"))
        self.lineage = lineage(self.graph, self.vocabulary, self.workspace.place, as_module=self._as_module)
        self.project = self.lineage[0].project
        self.folder = self.lineage[0].folder
        self.workspace.project_key = self.project["key"]
        self.depths: dict[str, int] = {}  # 0 for this project's keys, 1 for those of the project above it, and so on
        for depth, member in enumerate(self.lineage):
            for key in member.keys:
                self.depths.setdefault(key, depth)
        self.owners = Owners(self.graph.meta.get("owners", {}), self.graph.meta.get("forks", {}))
        self.gate = self.graph.gate = self._gate()
        # Decisions read live from the repository. They hide stored ones of the same uid, and lend nothing elsewhere.
        self.shared: dict[str, Decision] = {}
        # Stored decisions of a shared project that have no file in this checkout. They count as proposals here.
        self.absent: dict[str, Decision] = {}
        self._restated: dict[str, Status] | None = None
        self._live_stances: dict[tuple[str, str], list[Stance]] | None = None
        self._lending: Lending | None = None
        self._stances: dict[tuple[str, str], list[Stance]] = {}
        self._regret_accesses: dict[str, Access] = {}
        self._tagged: dict[str, set[str]] = {}
        self._forbidding: list[Any] | None = None
        self.answers: list[Answers] | None = None  # `habits` fills this in when first asked
        self.teams: list[Live] = []
        self.imports: list[Live] = []
        self.unread_files = self.workspace.journal.absent_files()  # the files that are left out, each with the reason
        for member in reversed(self.lineage):
            if folders := shared_folders(member.folder):
                self._add_team(self.read_shared(member, folders))
            else:
                self._add_unimported(member)

    def _gate(self) -> Gate:
        """The gate for whoever will read the answer. Raises OutOfReach if they may not hear this project itself."""
        reader = audience.current()
        listeners: list[Collection[str]] = []
        if caller := self._keys_of_the_project_at(reader.folder):
            listeners.append(caller)
        if listeners or reader.is_an_agent:
            listeners.append(self.depths)
        confidential = self.graph.meta.get("confidential", [])
        gate = Gate(self.owners, confidential, self.depths, listeners, self._own_accounts)
        for member in self.lineage:
            is_on_record = member.known or shared_folders(member.folder)
            if gate.hides(member.key) and (is_on_record or self.writing):
                raise audience.OutOfReach
        gate.see_if_open(queries.one_project_of_each_owner(self.graph))
        reader.gates.append(gate)
        return gate

    def _keys_of_the_project_at(self, folder: str) -> Collection[str]:
        """The keys of a folder's project and of those that contain it. Empty outside any project."""
        if not folder:
            return ()
        place, members = self.workspace.place, self.lineage
        if folder != self.workspace.folder:
            place = locate(folder)
            if place.root and place.root == self.workspace.place.root and not self.graph.meta.get("confidential"):
                return self.depths
            members = lineage(self.graph, self.vocabulary, place)
        keys: list[str] = []
        if place.root or members[0].known:
            for member in members:
                keys += member.keys
        return keys

    def _own_accounts(self) -> Collection[str]:
        from precedent_cli.identity.accounts import own_accounts

        return own_accounts(self.workspace)

    def _add_unimported(self, member: Member) -> None:
        """Adds what has changed in the files that a project's decisions were imported from."""
        places: dict[str, str] = {}
        for key in member.keys:
            places |= queries.imported_places(self.graph, key)
        places = {place: stored for place, stored in places.items() if is_inside(member.folder, place)}
        if not places:
            return
        from precedent_cli.adr.live import Live
        from precedent_cli.adr.survey import Survey

        unimported = Live(self.workspace, self.graph, self.vocabulary, Survey(member, [], places))
        self.imports.append(unimported)
        self.shared |= unimported.decisions
        self.unread_files |= unimported.unread

    @property
    def is_whole(self) -> bool:
        """False where a hook ran out of time before the last of the files that are read live."""
        return all(live.is_current for live in self.teams + self.imports)

    def record_paths(self) -> set[str]:
        """The files, and with `/*` the folders, that decisions are read from live."""
        paths: set[str] = set()
        for live in self.teams + self.imports:
            paths.update(os.path.join(live.member.folder, folder) + "/*" for folder in live.survey.folders)
            paths.update(os.path.join(live.member.folder, file) for file in live.survey.single_files)
        return paths

    def _add_team(self, team: Live) -> None:
        from precedent_cli.adr.shared import checkouts

        self.teams.append(team)
        self.shared |= team.decisions
        self.absent |= team.absent
        self.unread_files |= team.unread
        checkouts.keep(team)

    @property
    def restated(self) -> dict[str, Status]:
        """The status of each stored decision of another project whose shared files now say otherwise."""
        if self._restated is None:
            from precedent_cli.adr.shared import checkouts

            self._restated = checkouts.restated(self.workspace, self.graph, self.vocabulary, self.depths)
        return self._restated

    def as_it_stands(self, stored: Decision) -> Decision:
        """A decision from the graph, with whatever its project's shared files say in its place."""
        if live := self._live(stored["uid"]):
            return live
        if stored["project"] in self.depths or stored["status"] == "retracted" or stored["uid"] not in self.restated:
            return stored
        return {**stored, "status": self.restated[stored["uid"]], "successors": []}

    def _live(self, uid: str) -> Decision | None:
        return self.shared.get(uid) or self.absent.get(uid)

    def read_shared(self, member: Member, folders: list[str]) -> Live:
        """The decisions that the ADR files in these folders state now."""
        from precedent_cli.adr.live import Live
        from precedent_cli.adr.survey import Survey

        return Live(self.workspace, self.graph, self.vocabulary, Survey(member, folders, {}), set(self.shared))

    def __enter__(self) -> View:
        self.graph.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self.graph.__exit__()

    def setting(self, name: str) -> Any:
        """This project's setting, else that of the nearest project that contains it."""
        for member in self.lineage:
            if member.project["settings"].get(name) is not None:
                return member.project["settings"][name]
        return None

    def kinship(self, min_shared: int = 1) -> Kinship:
        """How near each other project is, by the tags that it shares with this one."""
        return self._kinship(self.project, self.depths, min_shared)

    def kinship_of(self, key: str) -> Kinship:
        """The kinship that another project has."""
        project = queries.project(self.graph, key)
        if not project or key == self.project["key"]:
            return self.kinship()
        above = [outer for outer in queries.project_keys(self.graph) if "#" in key and is_within(key, outer)]
        depths = {outer: depth for depth, outer in enumerate(sorted({key, *above}, key=len, reverse=True))}
        return self._kinship(project, depths, 1)

    def _kinship(self, project: Project, depths: dict[str, int], min_shared: int) -> Kinship:
        def lends(other: str) -> bool:
            return self.gate.may_lend(other, project["key"])

        tagged = {}
        for tag, key in zip(project["tags"], project["tag_keys"], strict=True):
            if key not in self._tagged:
                self._tagged[key] = queries.tagged(self.graph, key)
            tagged[tag] = set(filter(lends, self._tagged[key])) if self.owners.has_strangers else self._tagged[key]
        return Kinship(depths, tagged, min_shared, lends)

    def lends(self, project: str) -> bool:
        return self.gate.may_lend(project, self.project["key"])

    def kinship_for_verdicts(self, min_shared: int = 1) -> Kinship:
        """The kinship for `check` and the guards, where a project with no tags compares with all."""
        kin = self.kinship(min_shared)
        kin.with_all = not self.project["tags"]
        return kin

    def regrets(self) -> list[Regret]:
        """Those in force, oldest first."""
        return [self.shown_regret(regret) for regret in queries.regrets_in_force(self.graph)]

    def shown_regret(self, regret: Regret) -> Regret:
        return self.gate.regret(regret, self._regret_access(regret))

    def _regret_access(self, regret: Regret) -> Access:
        def choosers() -> Iterator[str]:
            for family in {names.family(said.option_key) for said in positions(regret, "regrets")}:
                yield from queries.regretted_in(self.graph, family)

        if regret["uid"] not in self._regret_accesses:
            self._regret_accesses[regret["uid"]] = self.gate.regret_access(regret, choosers)
        return self._regret_accesses[regret["uid"]]

    def principles(self) -> list[Principle]:
        found = []
        for principle in queries.principles(self.graph):
            if principle["status"] == "accepted":
                found.append(principle | {"derived_from": self._shown_links(principle["derived_from"])})
        return found

    def decision(self, uid: str) -> Decision | None:
        """A decision as it stands, and as the reader may hear it."""
        uid = self.gate.real(uid)
        found = self._live(uid) or queries.decision(self.graph, uid)
        return self._shown(found) if found else None

    def _shown(self, stored: Decision) -> Decision | None:
        decision: Any = self.gate.decision(self.as_it_stands(stored))
        for field in ("supersedes", "diverges_from", "successors"):
            if decision and decision[field]:
                decision = decision | {field: self._shown_links(decision[field])}
        return decision  # type: ignore[no-any-return]

    def _shown_links(self, uids: list[str]) -> list[str]:
        """A typed id is someone's word too, so a link to a record that may not be named loses it."""
        shown = []
        for uid in uids:
            target = queries.decision(self.graph, uid) if "~" in uid and uid not in self.shared else None
            shown.append(self.gate.opaque(uid) if target and self.gate.hides(target["project"]) else uid)
        return shown

    def listed_decision(self, uid: str) -> Decision:
        """One that a headline or a stance names, or that was just appended, and so must be there."""
        uid = self.gate.real(uid)
        decision = self._shown(self._live(uid) or queries.counted_decision(self.graph, uid))
        assert decision, "only what has passed the gate is listed"
        return decision

    def decisions(self, *, inherited: bool = False) -> list[Decision]:
        """This project's decisions in every status, oldest first. `inherited` adds those of the projects above it."""
        keys = self.depths if inherited else self.lineage[0].keys
        found = {}
        for key in keys:
            for decision in queries.decisions_of(self.graph, key):
                found[decision["uid"]] = decision
        for uid, decision in (self.absent | self.shared).items():
            if decision["project"] in keys:
                found[uid] = decision
        return self._all_shown(found.values())

    def _all_shown(self, decisions: Iterable[Decision]) -> list[Decision]:
        return sorted(filter(None, map(self._shown, decisions)), key=lambda decision: decision["stamp"])

    def all_decisions(self) -> list[Decision]:
        """Those of every project that may be named. This reads the whole store."""
        stored = {decision["uid"]: decision for decision in queries.all_decisions(self.graph)}
        return self._all_shown((stored | self.shared).values())

    def own_triggers(self) -> list[Trigger]:
        """The triggers of this project's decisions, and of those that it inherits."""
        found = []
        for key in self.depths:
            found += [trigger for trigger in queries.triggers(self.graph, key) if not self._live(trigger["uid"])]
        return found + [trigger_of(decision) for decision in self.shared.values() if has_a_trigger(decision)]

    def forbidding(self) -> list[Any]:
        """The principles, and the decisions that bind here, that forbid some text. An exception lifts a decision's."""
        if self._forbidding is None:
            uids = [trigger["uid"] for trigger in self.own_triggers() if trigger["forbid"]]
            in_force = [each for each in self.decisions(inherited=True) if has_a_trigger(each)] if uids else []
            lifted = {uid for decision in in_force for uid in decision["diverges_from"]}
            decisions = [each for each in in_force if each["status"] == "accepted" and each["uid"] not in lifted]
            self._forbidding = [record for record in (*decisions, *self.principles()) if record["forbid"]]
        return self._forbidding

    def borrowed_triggers(self, kinship: Callable[[], Kinship]) -> list[Trigger]:
        """The triggers that comparable projects lend, nearest first. `kinship` is asked only if there are any."""

        def nearest_first(lenders: set[str]) -> list[str]:
            kin = kinship()
            return kin.nearest_first(set(filter(kin.is_comparable, lenders)))

        found = queries.lent_triggers(self.graph, nearest_first, MOST_BORROWED_TRIGGERS)
        return [trigger for trigger in found if not self.has_ended(trigger["uid"])]

    def has_habits(self) -> bool:
        """Whether a scan has noted what other projects use. It is quicker to ask than to load `habits`."""
        return len(queries.uses(self.graph)) > 1

    def has_ended(self, uid: str) -> bool:
        """Whether another project's stored decision was ended by its team's files, or lost its package."""
        uid = self.gate.real(uid)
        return self.restated.get(uid, "accepted") != "accepted" or uid in self.lending().dropped

    def lineage_headlines(self) -> list[Headline]:
        """The headlines of this project, then those of each project above it."""
        found = []
        for depth in range(len(self.lineage)):
            found += self.headlines(depth)
        return found

    def headlines(self, depth: int = 0) -> list[Headline]:
        """A line for each decision of this project, or one above it, newest first. Far cheaper than `decisions`."""
        keys = self.lineage[depth].keys
        found = {}
        for key in keys:
            for headline in queries.headlines(self.graph, key):
                found[headline.uid] = headline
        for uid, decision in (self.absent | self.shared).items():
            if decision["project"] in keys:
                found[uid] = Headline(uid, headline_fields(decision))
        return sorted(found.values(), key=lambda headline: headline.stamp, reverse=True)

    def stances(self, kind: str, key: str) -> list[Stance]:
        """All that is on record under a `topic`, a `brought` question or an `option`'s family."""
        filed_under = (kind, names.family(key))
        if filed_under not in self._stances:
            self._stances[filed_under] = self._read_stances(kind, key)
        return list(self._stances[filed_under])

    def _read_stances(self, kind: str, key: str) -> list[Stance]:
        found = []
        restated = self.restated
        for stored in queries.stored_stances(self.graph, kind, key):
            if stored.uid in restated and stored.project not in self.depths and stored.standing != "retracted":
                stored.standing = restated[stored.uid]
            if stored.project and self.gate.is_open:
                found.append(stored)
            elif stance := self.gate.stance(stored, self._access_to(stored)):
                found.append(stance)
        if not self.shared and not self.absent:
            return found
        if self._live_stances is None:
            self._live_stances = stances.filed((self.absent | self.shared).values())
        found = [stance for stance in found if not self._live(stance.uid)]
        return found + self._live_stances.get((kind, names.family(key)), [])

    def _access_to(self, stance: Stance) -> Access:
        if stance.project:
            return self.gate.access(stance.project)
        known = self._regret_accesses.get(stance.uid)
        return known or self._regret_access(fold.complete(queries.node(self.graph, "Regret", stance.uid) or {}))

    def may_lend(self, lender: str, option: str, ecosystem: str = "") -> bool:
        """Whether what a project decided about an option is of use here. See `Lending.may_lend`."""
        return lender in self.depths or self.lending().may_lend(lender, option, ecosystem)

    def lending(self) -> Lending:
        from precedent_cli.project.lending import Lending

        if self._lending is None:
            self._lending = Lending(self.workspace, [member.folder for member in self.lineage], self.gate)
        return self._lending

    def find(self, text: str) -> Decision:
        """The decision that an id, or a unique prefix of one, names."""
        decision: Decision = self.find_entry(text, [])
        return decision

    def find_entry(self, text: str, others: list[Any]) -> Any:
        """The decision that an id names, or the regret or principle among `others`."""
        from precedent_cli.project import ids

        return ids.find_entry(self, text, others)

    def spelling(self, kind: str, written: str) -> str:
        """A `topic` or `tag` as it was first written in the store, so that one name prints one way."""
        key, spelling = self.vocabulary.name(kind, written)
        first = queries.first_spelling(self.graph, kind.title(), {key})
        # `db` and `persistence` are one topic, and each keeps its own word.
        return first if first and names.key(first) == names.key(spelling) else spelling

    def append(self, *operations: Operation) -> None:
        """Stores the operations durably, all or none. The view then shows them, and so do a team's files."""
        self.append_all(operations)

    def append_all(self, operations: Collection[Operation], *, publish: bool = True) -> None:
        """As `append`, for more operations than should be unpacked at once. Without `publish`, no file changes."""
        from precedent_cli.adr.shared import checkouts
        from precedent_cli.identity.folders import remember_folder
        from precedent_cli.store import writer

        assert self.writing, "open the view with context.writing()"
        adoptions: list[Operation] = []
        for member in self.lineage:
            adoptions += member.adoption(self.graph)
        if not adoptions and not operations:
            return
        operations = [self._with_real_uids(operation) for operation in operations]
        checkouts.refuse_from_outside(self.workspace, self.decision, self.depths, operations)
        if publish and self.teams and not self.workspace.in_hook:
            from precedent_cli.adr.shared.publishing import published

            with published(self.teams, self.decision, operations) as for_the_journal:
                if adoptions or for_the_journal:
                    writer.append(self.graph, adoptions, for_the_journal)
        else:
            writer.append(self.graph, adoptions, operations)
        self.workspace.wrote = True
        remember_folder(self.workspace, self.project["key"], self.folder)
        if not self.workspace.in_hook and any(operation.get("project") in self.depths for operation in operations):
            from precedent_cli.identity import remotes

            remotes.note_remote(self.workspace.store, self.workspace.place)
        if self.graph.meta.get("unscrubbed") and not self.workspace.in_hook:
            writer.scrub(self.graph)
        self._load_state()

    def _with_real_uids(self, operation: Operation) -> Operation:
        """Refuses to change a record that is held back. A link to one is stored under that record's own uid."""
        if operation["op"] in ("amend", "purge") and self.gate.has_bared(operation["target"]):
            raise audience.OutOfReach
        links = {field: list(map(self.gate.real, operation[field])) for field in LINK_FIELDS if operation.get(field)}
        return operation | links if links else operation
