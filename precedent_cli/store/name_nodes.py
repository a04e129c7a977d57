"""The nodes that entries point at (projects, tags, topics, options). Each exists while something uses it."""

from __future__ import annotations

from precedent_cli.core import fold, names
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import any_case_key, project_name
from precedent_cli.store.tallies import FIELD, MEMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Node, Operation
    from precedent_cli.store.nodes import Nodes

MOST_CHARACTERS_AT_ONCE = 1_000_000  # the engine holds several copies of a batch

# tally kind -> the label of the nodes it names, and where a heading holds their key and spelling
_NAMED_BY = {"topic": ("Topic", 2), "option": ("Option", 4), "members": ("Tag", 0)}


class Hubs:
    def __init__(self, nodes: Nodes, vocabulary: Vocabulary) -> None:
        self._nodes = nodes
        self._vocabulary = vocabulary
        self._projects: set[str] = set()
        self._described: set[str] = set()
        self._renamed: dict[str, dict[str, str]] = {}  # label -> key -> its spelling, or "" once it is unused
        # (label, family) -> the key of each new node -> the stamp and spelling that it was made with
        self._made: dict[tuple[str, str], dict[str, tuple[str, str]]] = {}

    def touch_project(self, key: str) -> None:
        self._projects.add(key)

    def describe_project(self, operation: Operation) -> None:
        profile = self._nodes.get("Profile", operation["project"]) or {"uid": operation["project"]}
        fold.apply_to_profile(profile, operation)
        self._nodes.put("Profile", profile)
        self._described.add(operation["project"])

    def link(self, label: str, node: Node) -> None:
        uid, stamp = node["uid"], node["stamp"]
        if label == "Decision":
            self._link(label, uid, "IN_PROJECT", "Project", node["project"])
        for said in positions(node):
            self._link(label, uid, "ABOUT", "Topic", said.topic_key, (stamp, said.topic))
            self._link(label, uid, said.role.upper(), "Option", said.option_key, (stamp, said.option))

    def settle(self) -> None:
        """Brings the hubs and the tags' tallies in line with the entries, and stores every changed tally."""
        for key in sorted(self._projects | {self._vocabulary.project(key) for key in self._described}):
            self._settle_project(key)
        self._nodes.flush()
        waiting = 0
        while self._nodes.tallies:
            uid, tally = self._nodes.tallies.popitem()
            rows, (kind, _, family) = tally.rows(), uid.partition(":")
            if kind in _NAMED_BY:
                self._settle_names(*_NAMED_BY[kind], family, tally.stored, rows)
            self._store(uid, tally.stored, rows)
            waiting += sum(map(len, rows.values()))
            if waiting > MOST_CHARACTERS_AT_ONCE:
                self._nodes.flush()
                waiting = 0
        for label, changes in self._renamed.items():
            stored = self._nodes.tally("names", label).stored
            self._store(f"names:{label}", stored, {key: name for key, name in (stored | changes).items() if name})

    def _store(self, uid: str, stored: dict[str, str], rows: dict[str, str]) -> None:
        if rows and rows != stored:
            self._nodes.put("Tally", {"uid": uid, "rows": rows})
        elif stored and not rows:
            self._nodes.delete("Tally", uid)

    def _link(self, label: str, uid: str, relation: str, hub: str, key: str, first: tuple[str, str] = ("", "")) -> None:
        if not key:
            return
        if not self._nodes.exists(hub, key):
            self._nodes.put(hub, {"uid": key, "stamp": first[0], "name": first[1]})
            self._made.setdefault((hub, names.family(key)), {})[key] = first
        self._nodes.link(label, uid, relation, hub, key)

    def _settle_project(self, key: str) -> None:
        stored = self._nodes.get("Project", key) or {}
        profiles = [self._nodes.get("Profile", source) or {} for source in self._vocabulary.merged_into(key)]
        tags, settings = fold.tags_and_settings(profiles, self._vocabulary)
        old_tags = dict(zip(stored.get("tag_keys", []), stored.get("tags", []), strict=True))
        self._lend(key, old_tags, tags)
        if not (tags or settings or self._nodes.tally("cards", key).rows()):
            self._nodes.delete("Project", key)
            return
        project: Node = {
            "uid": key,
            "label": "Project",
            "key": key,
            "name": project_name(key),
            "any_case_key": any_case_key(key),
            "tags": list(tags.values()),
        }
        project |= {"tag_keys": list(tags), "settings": settings}
        if stored != {name: value for name, value in project.items() if value}:
            self._nodes.put("Project", project)
        if tags != old_tags:
            if old_tags:
                self._nodes.unlink("Project", key)
            for tag_key in tags:
                self._link("Project", key, "TAGGED", "Tag", tag_key)

    def _lend(self, project: str, old_tags: dict[str, str], tags: dict[str, str]) -> None:
        picks = self._nodes.tally("picks", project)
        old_picks, new_picks = set(picks.stored), set(picks.rows())
        for key, spelling in old_tags.items() ^ tags.items():
            members = self._nodes.tally("members", names.family(key))
            members.count(f"{key}{FIELD}{spelling}", project, tags.get(key) == spelling)
        for key in old_tags | tags:
            before, now = old_picks if key in old_tags else set(), new_picks if key in tags else set()
            for pick in before ^ now:
                self._nodes.tally("lent", names.family(key)).count(f"{key}{FIELD}{pick}", project, pick in now)

    def _settle_names(self, label: str, at: int, family: str, old_rows: dict[str, str], rows: dict[str, str]) -> None:
        before, now = _first_written(old_rows, at), _first_written(rows, at)
        in_graph = before | self._made.get((label, family), {})
        for key in in_graph | now:
            if label != "Option" and now.get(key) != before.get(key):
                self._renamed.setdefault(label, {})[key] = now[key][1] if key in now else ""
            if key not in now:
                self._nodes.delete(label, key)
            elif now[key] != in_graph.get(key):
                self._nodes.put(label, {"uid": key, "name": now[key][1], "stamp": now[key][0] if at else None})


def _first_written(rows: dict[str, str], at: int) -> dict[str, tuple[str, str]]:
    """Each key's earliest stamp and its spelling then. Members are sorted and start with their stamp."""
    first: dict[str, tuple[str, str]] = {}
    for heading, members in rows.items():
        key, spelling = heading.split(FIELD)[at : at + 2]
        written = (members[:300].partition(MEMBER)[0].partition(FIELD)[0], spelling)
        first[key] = min(written, first.get(key, written))
    return first
