"""Every read of the graph. Each pattern starts from an indexed node; any other shape scans the store.

SQLite has no checksums, so a torn index page can hide nodes without an error. An empty answer that would pass for an
all-clear is therefore held against a second index, and the graph is rebuilt if the two disagree.

What lists across projects passes `graph.gate`. The `stored_` functions, and those that are given a project's key or a
record's uid, return what is stored: a view passes that through the gate.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from precedent_cli.core import fold, names
from precedent_cli.core.gate import is_stand_in
from precedent_cli.core.headlines import Headline
from precedent_cli.core.stances import Stance, decision_stances, regret_stances
from precedent_cli.store import tallies
from precedent_cli.store.tallies import FIELD, MEMBER

if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Node, Principle, Project, Regret
    from precedent_cli.core.triggers import Trigger
    from precedent_cli.store.graph import Graph


def node(graph: Graph, label: str, uid: str) -> Node | None:
    rows = graph.query(f"MATCH (n:{label} {{uid: $uid}}) RETURN n", {"uid": uid})
    return rows[0]["n"] if rows else None


def _entries(graph: Graph, cypher: str, parameters: Node | None = None) -> list[Any]:
    """The entries that a query returns as `n`, oldest first."""
    found = [fold.complete(row["n"]) for row in graph.query(cypher, parameters)]
    return sorted(found, key=lambda entry: entry["stamp"])


def decision(graph: Graph, uid: str) -> Decision | None:
    found = node(graph, "Decision", uid)
    return fold.complete(found) if found else None


def counted_decision(graph: Graph, uid: str) -> Decision:
    """A decision that a tally lists, so that only damage can hide it."""
    if not (found := decision(graph, uid)):
        graph.rebuild()
        found = decision(graph, uid)
    assert found, "a tally counts only stored decisions"
    return found


def decision_count(graph: Graph) -> int:
    return int(graph.meta.get("decisions", 0))


def decisions_of(graph: Graph, project: str) -> list[Decision]:
    """A project's decisions in every status, oldest first."""
    cypher = "MATCH (n:Decision {project: $project}) RETURN n"
    found = _entries(graph, cypher, {"project": project})
    if not found and _tally(graph, "headlines", project):
        graph.rebuild()
        found = _entries(graph, cypher, {"project": project})
    return found


def all_decisions(graph: Graph) -> Iterator[Decision]:
    """Every decision, a project at a time, so that memory stays flat."""
    for project in projects(graph):
        yield from decisions_of(graph, project["key"])


def stored_decisions(graph: Graph) -> Iterator[Decision]:
    for project in stored_projects(graph):
        yield from decisions_of(graph, project["key"])


def decisions_with_id(graph: Graph, text: str) -> list[Decision]:
    return _entries(graph, "MATCH (n:Decision {handle: $handle}) RETURN n", {"handle": text.casefold()})


def decisions_with_prefix(graph: Graph, text: str) -> list[Decision]:
    cypher = "MATCH (n:Decision) WHERE n.handle STARTS WITH $prefix OR n.uid ENDS WITH $suffix RETURN n LIMIT 50"
    return _entries(graph, cypher, {"prefix": text.casefold(), "suffix": f"~{text}"})


def regrets(graph: Graph) -> list[Regret]:
    """Every regret, retracted ones too."""
    return _entries(graph, "MATCH (n:Regret {label: 'Regret'}) RETURN n")


def principles(graph: Graph) -> list[Principle]:
    """Every principle, retired ones too."""
    return _entries(graph, "MATCH (n:Principle {label: 'Principle'}) RETURN n")


def stubs(graph: Graph) -> list[Node]:
    """What was purged, or is spoken of but has not arrived."""
    return [row["n"] for row in graph.query("MATCH (n:Stub {label: 'Stub'}) RETURN n")]


def _project(found: Node) -> Project:
    return {
        "key": found["key"],
        "name": found["name"],
        "tags": found.get("tags", []),
        "tag_keys": found.get("tag_keys", []),
        "settings": found.get("settings", {}),
    }


def project(graph: Graph, key: str) -> Project | None:
    found = node(graph, "Project", key)
    return _project(found) if found else None


def projects(graph: Graph) -> list[Project]:
    """Every project that may be named, by key."""
    by_key = {project["key"]: project for project in stored_projects(graph)}
    return [by_key[key] for key in graph.gate.named(by_key)]


def stored_projects(graph: Graph) -> list[Project]:
    return _projects_with(graph, "label", "Project")


def projects_named(graph: Graph, name: str) -> list[Project]:
    return _projects_with(graph, "name", name)


def projects_in_any_case(graph: Graph, any_case_key: str) -> list[Project]:
    """The projects whose keys differ only in a way that their forge ignores."""
    return _projects_with(graph, "any_case_key", any_case_key)


def _projects_with(graph: Graph, indexed_property: str, value: str) -> list[Project]:
    rows = graph.query(f"MATCH (n:Project {{{indexed_property}: $value}}) RETURN n", {"value": value})
    return sorted((_project(row["n"]) for row in rows), key=lambda project: project["key"])


def names_in_use(graph: Graph, label: str) -> dict[str, str]:
    """The key and first spelling of each Topic, Tag or Option. Options have no tally, so listing them is slow."""
    if label == "Option":
        found = {row["n"]["uid"]: row["n"]["name"] for row in graph.query("MATCH (n:Option) RETURN n")}
    else:
        found = _tally(graph, "names", label)
    if not graph.gate.is_open:
        found = {key: name for key, name in found.items() if _is_used_in_sight(graph, label, key)}
    return dict(sorted(found.items()))


def _is_used_in_sight(graph: Graph, label: str, key: str) -> bool:
    """Whether a project that is not hidden uses a Topic, Tag or Option."""
    if label == "Tag":
        return not all(map(is_stand_in, tagged(graph, key)))
    kind = label.lower()
    for stance in tallies.each_stance(_tally(graph, kind, names.family(key))):
        if stance.filed_under()[kind] == key and stance.project and not graph.gate.hides(stance.project):
            return True
    return False


def first_spelling(graph: Graph, label: str, keys: set[str]) -> str | None:
    """How the earliest of these names was first written."""
    found = []
    for key in keys:
        if name_node := node(graph, label, key):
            found.append((name_node.get("stamp", ""), name_node["name"]))
    return min(found)[1] if found else None


def _tally(graph: Graph, kind: str, subject: str) -> dict[str, str]:
    rows = graph.query("MATCH (n:Tally {uid: $uid}) RETURN n.rows AS found", {"uid": f"{kind}:{subject}"})
    return rows[0]["found"] if rows else {}


def stored_stances(graph: Graph, kind: str, key: str) -> list[Stance]:
    """All that is filed under a `topic`, a `brought` question or an `option`'s family, in any project and status."""
    rows = _tally(graph, kind, names.family(key))
    if not rows and kind != "brought" and node(graph, kind.title(), key):
        graph.rebuild()
        rows = _tally(graph, kind, names.family(key))
    wide_records = {pointer.uid: pointer.standing for pointer in tallies.take_pointers(rows)}
    found = tallies.stances(rows)
    for uid, standing in wide_records.items():
        for stance in _all_stances(graph, uid, is_regret=standing == "regret"):
            if names.family(stance.filed_under()[kind]) == names.family(key):
                found.append(stance)
    return found


def regretted_in(graph: Graph, family: str) -> set[str]:
    """The projects with a regretted decision that chose an option of this family."""
    said = tallies.each_stance(_tally(graph, "option", family))
    return {stance.project for stance in said if (stance.standing, stance.role) == ("regretted", "chose")}


def _all_stances(graph: Graph, uid: str, *, is_regret: bool) -> list[Stance]:
    if is_regret:
        return regret_stances(fold.complete(node(graph, "Regret", uid) or {}))
    return decision_stances(counted_decision(graph, uid))


def rejected_options(graph: Graph) -> Iterator[tuple[str, str]]:
    """The key and spelling of each option that is rejected in any project, a confidential one too."""
    for part in range(tallies.REJECTED_PARTS):
        for heading in _tally(graph, "rejected", str(part)):
            option_key, _, option = heading.partition(FIELD)
            yield option_key, option


def headlines(graph: Graph, project_key: str) -> list[Headline]:
    """The line by which a brief lists each of a project's decisions."""
    return [Headline(uid, fields.split(FIELD)) for uid, fields in _tally(graph, "headlines", project_key).items()]


def decisions_to_review(graph: Graph, project_key: str) -> list[str]:
    """The uids of a project's decisions in force that have a date for review."""
    uids = _tally(graph, "reviews", project_key).get("dated")
    return uids.split(MEMBER) if uids else []


def imported_places(graph: Graph, project_key: str) -> dict[str, str]:
    """The folders and files that a project's ADRs came from, each with a text that changes when one is stored anew."""
    return _tally(graph, "imports", project_key)


def tagged(graph: Graph, tag_key: str) -> set[str]:
    """The keys of the projects that have a tag."""
    found: set[str] = set()
    for heading, members in _tally(graph, "members", names.family(tag_key)).items():
        if names.closeness(heading.partition(FIELD)[0], tag_key):
            found.update(members.split(MEMBER))
    return found if graph.gate.is_open else set(graph.gate.counted(sorted(found)))


def lent(graph: Graph, tag_keys: list[str]) -> dict[str, list[str]]:
    """What the projects with these tags chose, as stored: each pick with its projects. See `decisions_that_pick`."""
    merged: dict[str, list[str]] = {}
    for tag_key in tag_keys:
        for heading, members in _tally(graph, "lent", names.family(tag_key)).items():
            key, _, pick = heading.partition(FIELD)
            if key == tag_key or names.closeness(key, tag_key):
                merged.setdefault(pick, []).extend(members.split(MEMBER))
    return merged


def regrets_in_force(graph: Graph) -> list[Regret]:
    return [regret for regret in regrets(graph) if regret["status"] == "accepted"]


def decisions_that_pick(graph: Graph, project_key: str, pick: str) -> list[str]:
    """The uids of a project's decisions that make a pick: a topic's key and spelling, then an option's."""
    members = _tally(graph, "picks", project_key).get(pick)
    return members.split(MEMBER) if members else []


def uses(graph: Graph) -> dict[str, str]:
    """The setting `uses` of each project that has it and may be counted. Only its table names may cross."""
    found = {}
    for key, text in _tally(graph, "uses", "all").items():
        if project := graph.gate.project(key):
            found[project] = text
    return found


def project_keys(graph: Graph) -> list[str]:
    """The key of every stored project, in one read."""
    return sorted(_tally(graph, "names", "Project"))


def triggers(graph: Graph, project_key: str) -> list[Trigger]:
    return [json.loads(text) for text in _tally(graph, "triggers", project_key).values()]


def lent_triggers(graph: Graph, ordered: Callable[[set[str]], list[str]], most: int) -> list[Trigger]:
    """The triggers that other projects lend. `ordered` takes the projects that have any, and picks among them."""
    lenders = _tally(graph, "lenders", "all")
    found: list[Trigger] = []
    for project in ordered({key for key in lenders if not graph.gate.hides(key)}) if lenders else []:
        rows = _tally(graph, "triggers", project)
        found += [json.loads(rows[uid]) for uid in lenders[project].split(MEMBER)]
        if len(found) >= most:
            break
    return found


def one_project_of_each_owner(graph: Graph) -> list[str]:
    return [projects.partition(MEMBER)[0] for projects in _tally(graph, "names", "Owner").values()]
