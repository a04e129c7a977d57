"""The nodes that entries point at: projects, tags, topics and options. Each exists while something uses it."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from precedent_cli.core import fold, names, owners
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Node, Operation
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import any_case_key, project_name
from precedent_cli.core.text import line
from precedent_cli.store.tallies import FIELD, MEMBER, USES_SETTING

if TYPE_CHECKING:
    from precedent_cli.store.nodes import Nodes


FirstUse: TypeAlias = tuple[str, str]  # the stamp at which a name was first written, and its spelling then

MOST_CHARACTERS_AT_ONCE = 1_000_000  # the engine holds several copies of a batch

# For each kind of tally that names nodes: their label, and the field of a heading that holds their key.
# The field after it is the spelling.
_NAMED_BY = {"topic": ("Topic", 2), "option": ("Option", 4), "members": ("Tag", 0)}


class NameNodes:
    """Draws the edges from entries to these nodes, and in the end makes the nodes agree with the tallies."""

    def __init__(self, nodes: Nodes, vocabulary: Vocabulary, meta: Node) -> None:
        self.confidential = set(meta.get("confidential", []))  # the keys of the projects that are set to be so
        self.forks: dict[str, str] = dict(meta.get("forks", {}))  # a fork's key -> the owner of its upstream
        self._nodes = nodes
        self._vocabulary = vocabulary
        self._touched_projects: set[str] = set()
        self._described_projects: set[str] = set()  # keys as operations gave them, before any merge
        self._respelt: dict[str, dict[str, str]] = {}  # label -> key -> its spelling, or "" once it is unused
        self._made: dict[tuple[str, str], dict[str, FirstUse]] = {}  # (label, family) -> key -> what it was made with

    def touch_project(self, key: str) -> None:
        """Notes that a project's node may have to change."""
        self._touched_projects.add(key)

    def describe_project(self, operation: Operation) -> None:
        """Takes in a `tag` or `setting` operation."""
        profile = self._nodes.get("Profile", operation["project"]) or {"uid": operation["project"]}
        fold.apply_to_profile(profile, operation)
        self._nodes.put("Profile", profile)
        self._described_projects.add(operation["project"])

    def link(self, label: str, node: Node) -> None:
        """Draws an entry's edges to its project, topics and options."""
        uid, stamp = node["uid"], node["stamp"]
        if label == "Decision":
            self._link(label, uid, "IN_PROJECT", "Project", node["project"])
        for said in positions(node):
            self._link(label, uid, "ABOUT", "Topic", said.topic_key, (stamp, said.topic))
            self._link(label, uid, said.role.upper(), "Option", said.option_key, (stamp, said.option))

    def settle(self) -> None:
        """Brings these nodes and the tags' tallies in line with the entries, and stores every changed tally."""
        self._touched_projects.update(map(self._vocabulary.project, self._described_projects))
        for key in sorted(self._touched_projects):
            self._settle_project(key)
        self._nodes.flush()
        self._store_tallies()
        for label, changes in self._respelt.items():
            stored = self._nodes.tally("names", label).stored
            in_use = {key: spelling for key, spelling in (stored | changes).items() if spelling}
            self._store_tally(f"names:{label}", stored, in_use)

    def _store_tallies(self) -> None:
        waiting_characters = 0
        while self._nodes.tallies:
            uid, tally = self._nodes.tallies.popitem()
            kind, _, family = uid.partition(":")
            rows = tally.rows()
            if kind in _NAMED_BY:
                self._settle_names(kind, family, tally.stored, rows)
            self._store_tally(uid, tally.stored, rows)
            waiting_characters += sum(map(len, rows)) + sum(map(len, rows.values()))
            if waiting_characters > MOST_CHARACTERS_AT_ONCE:
                self._nodes.flush()
                waiting_characters = 0

    def _store_tally(self, uid: str, stored: dict[str, str], rows: dict[str, str]) -> None:
        if rows and rows != stored:
            self._nodes.put("Tally", {"uid": uid, "rows": rows})
        elif stored and not rows:
            self._nodes.delete("Tally", uid)

    def _link(self, label: str, uid: str, relation: str, to_label: str, key: str, use: FirstUse = ("", "")) -> None:
        """Draws an edge, and makes the node at its end if this is the first."""
        if not key:
            return
        if not self._nodes.exists(to_label, key):
            stamp, spelling = use
            self._nodes.put(to_label, {"uid": key, "stamp": stamp, "name": spelling})
            self._made.setdefault((to_label, names.family(key)), {})[key] = use
        self._nodes.link(label, uid, relation, to_label, key)

    def _settle_project(self, key: str) -> None:
        stored = self._nodes.get("Project", key) or {}
        profiles = [self._nodes.get("Profile", source) or {} for source in self._vocabulary.merged_into(key)]
        tags, settings = fold.tags_and_settings(profiles, self._vocabulary)
        self.confidential.discard(key)
        if settings.get(owners.CONFIDENTIAL):
            self.confidential.add(key)
        self.forks.pop(key, None)
        if upstream := settings.get(owners.FORK_SETTING):
            self.forks[key] = str(upstream)
        self._count_uses(key, stored.get("settings", {}), settings)
        old_tags = dict(zip(stored.get("tag_keys", []), stored.get("tags", []), strict=True))
        self._count_members(key, old_tags, tags)
        self._count_lent(key, old_tags, tags)
        is_in_use = tags or settings or self._nodes.tally("headlines", key).rows()
        self._nodes.tally("names", "Project").count(key, "x", present=bool(is_in_use))
        self._nodes.tally("names", "Owner").count(owners.owner_of(key), key, present=bool(is_in_use))
        if not is_in_use:
            self._nodes.delete("Project", key)
            return
        project: Node = {
            "uid": key,
            "label": "Project",
            "key": key,
            "name": project_name(key),
            "any_case_key": any_case_key(key),
            "tags": list(tags.values()),
            "tag_keys": list(tags),
            "settings": settings,
        }
        if stored != {name: value for name, value in project.items() if value}:
            self._nodes.put("Project", project)
        if tags != old_tags:
            if old_tags:
                self._nodes.unlink("Project", key)
            for tag_key in tags:
                self._link("Project", key, "TAGGED", "Tag", tag_key)

    def _count_uses(self, project: str, old_settings: Node, settings: Node) -> None:
        """Keeps what every project uses in one node, so that habits take one read."""
        before, now = old_settings.get(USES_SETTING), settings.get(USES_SETTING)
        if before != now:
            for uses, present in ((before, False), (now, True)):
                if uses:
                    self._nodes.tally("uses", "all").count(project, line(str(uses), 100_000), present=present)

    def _count_members(self, project: str, old_tags: dict[str, str], tags: dict[str, str]) -> None:
        """Files a project under the tags that it gained, and takes it out of those that it lost."""
        for key, spelling in old_tags.items() ^ tags.items():
            members = self._nodes.tally("members", names.family(key))
            members.count(f"{key}{FIELD}{spelling}", project, present=tags.get(key) == spelling)

    def _count_lent(self, project: str, old_tags: dict[str, str], tags: dict[str, str]) -> None:
        """Keeps, under each of a project's tags, what that project chose."""
        picks = self._nodes.tally("picks", project)
        old_picks, new_picks = set(picks.stored), set(picks.rows())
        for key in old_tags | tags:
            lent_before = old_picks if key in old_tags else set()
            lent_now = new_picks if key in tags else set()
            for pick in lent_before ^ lent_now:
                lent = self._nodes.tally("lent", names.family(key))
                lent.count(f"{key}{FIELD}{pick}", project, present=pick in lent_now)

    def _settle_names(self, kind: str, family: str, old_rows: dict[str, str], rows: dict[str, str]) -> None:
        """Gives each node of a family the spelling that came first, and deletes those that nothing uses."""
        label, key_field = _NAMED_BY[kind]
        before = _first_uses(old_rows, key_field)
        now = _first_uses(rows, key_field)
        in_graph = before | self._made.get((label, family), {})
        for key in in_graph | now:
            stamp, spelling = now.get(key, ("", ""))
            if label != "Option" and now.get(key) != before.get(key):
                self._respelt.setdefault(label, {})[key] = spelling
            if key not in now:
                self._nodes.delete(label, key)
            elif now[key] != in_graph.get(key):
                has_stamp = label != "Tag"  # a tag's members are projects, which have none
                self._nodes.put(label, {"uid": key, "name": spelling, "stamp": stamp if has_stamp else None})


def _first_uses(rows: dict[str, str], key_field: int) -> dict[str, FirstUse]:
    """The first use of each key in a tally. Its members are sorted, and each starts with its stamp."""
    first: dict[str, FirstUse] = {}
    for heading, members in rows.items():
        key, spelling = heading.split(FIELD)[key_field : key_field + 2]
        earliest_member = members[:300].partition(MEMBER)[0]
        use = (earliest_member.partition(FIELD)[0], spelling)
        first[key] = min(use, first.get(key, use))
    return first
