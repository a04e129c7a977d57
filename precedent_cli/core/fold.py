"""What operations mean. The latest stamp wins each field, so any order of arrival gives the same state.

An entry (a decision, regret or principle) is one node. `apply` gathers what was stated of it; `derive` adds what
follows from that and from the rest of the store.
"""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.operations import ENTRY_FIELDS, LINK_FIELDS, LIST_FIELDS, TEXT_FIELDS, id_of, stamp
from precedent_cli.core.positions import positions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Node, Operation, Regret

LABELS = {"record": "Decision", "regret": "Regret", "principle": "Principle"}
STUB = "Stub"  # purged, or spoken of before its own record has arrived

# These two are stated by operations, and then overruled by successors and by merges.
_STATED = {"status": "stated_status", "project": "stated_project"}
_EVER_IN_FORCE = ("accepted", "superseded", "deprecated")
_LISTS = (*LIST_FIELDS, *LINK_FIELDS, "alternatives", "successors", "positions")


def apply(entry: Node, operation: Operation) -> None:
    if entry.get("purged"):
        return
    kind, when = operation["op"], stamp(operation)
    edits = entry.get("edits", {})
    if kind == "purge":
        kept: Node = {name: entry[name] for name in ("uid", "backlinks") if name in entry}
        entry.clear()
        entry.update(kept, purged=True)
    elif kind == "amend":
        newer = [name for name in ENTRY_FIELDS if name in operation and when > edits.get(name, "")]
        entry.update({_STATED.get(name, name): operation[name] for name in newer})
        entry["edits"] = edits | dict.fromkeys(newer, when)
    else:
        entry["stamp"] = min(when, entry.get("stamp", when))
        if when > entry.get("recorded", ""):  # a file imported again: amendments outlast it
            entry.update({_STATED.get(name, name): operation.get(name) for name in ENTRY_FIELDS if name not in edits})
            entry.update(recorded=when, label=LABELS[kind])
            entry["recorded_in"] = operation.get("project")


def label(entry: Node) -> str:
    return str(entry.get("label", STUB))


def links(entry: Node) -> set[tuple[str, str]]:
    """The (relation, uid) pairs by which this entry points at decisions."""
    if label(entry) == STUB:
        return set()
    found = {(field.upper(), uid) for field in LINK_FIELDS for uid in entry.get(field) or [] if uid != entry["uid"]}
    if (entry.get("stated_status") or "accepted") not in _EVER_IN_FORCE or label(entry) != "Decision":
        return {link for link in found if link[0] != "SUPERSEDES"}
    return found


def derive(entry: Node, vocabulary: Vocabulary, regrets: Iterable[Regret]) -> Any:
    """The entry as a Decision, Regret or Principle."""
    from precedent_cli.core import positioning  # only a write needs it

    node = complete(entry)
    node["id"] = id_of(node["uid"])
    node["status"] = node.get("stated_status") or "accepted"
    if label(node) == "Regret":
        node["positions"] = positioning.of_regret(node, vocabulary)
    elif label(node) == "Decision":
        node["project"] = vocabulary.project(node.get("stated_project") or node["recorded_in"])
        node["successors"] = [uid for relation, uid in node.get("backlinks", []) if relation == "SUPERSEDES"]
        if node["successors"] and node["status"] != "retracted":
            node["status"] = "superseded"
        node["inferred"] = positioning.read_from_text(node)
        node["positions"] = positioning.of_decision(node, vocabulary)
        node["regretted"] = node["status"] == "accepted" and any(_regrets(regret, node) for regret in regrets)
    return node


def complete(node: Node) -> Any:
    """The graph stores no empty values. This puts them back."""
    whole: Node = dict.fromkeys(TEXT_FIELDS) | node
    for name in _LISTS:
        whole[name] = whole.get(name) or []
    whole["title"] = whole["title"] or ""
    whole["details"] = whole.get("details") or {}
    whole["inferred"] = whole.get("inferred") or None
    whole["regretted"] = bool(whole.get("regretted"))
    return whole


def speaks_against(against: Iterable[str], favoured: Iterable[str], option_key: str) -> bool:
    """Whether a record turns an option down. Choosing asyncpg over psycopg is no rejection of postgres."""
    worst = max((names.closeness(key, option_key) for key in against), default=0)
    return worst > max((names.closeness(key, option_key) for key in favoured), default=0)


def _regrets(regret: Regret, decision: Node) -> bool:
    """Whether a regret names the decision's topic and choice."""
    if decision["despite"] and decision["stamp"] > regret["stamp"]:
        return False
    for choice in positions(decision, "chose"):
        # After `sys-info` over `sysinfo`, a regret of the one is no regret of the other.
        turned_down = [each.option for each in positions(decision, "rejected") if each.option_key == choice.option_key]
        against, favoured = [], []
        for said in positions(regret):
            on_topic = said.topic_key == choice.topic_key or said.question == choice.question or choice.reach == "any"
            if on_topic and said.role == "prefers":
                favoured.append(said.option_key)
            elif on_topic and said.option not in turned_down:
                against.append(said.option_key)
        if speaks_against(against, favoured, choice.option_key):
            return True
    return False


def apply_to_profile(profile: Node, operation: Operation) -> None:
    """A profile holds what `tag` and `setting` operations said of one project key, each fact with its stamp."""
    facts: Node
    if operation["op"] == "tag":
        added, removed = operation.get("add") or [], operation.get("remove") or []
        field, facts = "tags", dict.fromkeys(removed, False) | dict.fromkeys(added, True)
    else:
        field, facts = "settings", {operation["name"]: operation.get("value")}
    known, when = profile.get(field, {}), stamp(operation)
    profile[field] = known | {name: [when, value] for name, value in facts.items() if when > known.get(name, [""])[0]}


def tags_and_settings(profiles: list[Node], vocabulary: Vocabulary) -> tuple[dict[str, str], dict[str, Any]]:
    """The tags (key to spelling) and settings of a project, from the profiles of every key merged into it."""
    tags, settings = {}, {}
    for _, present, name in sorted((*fact, name) for p in profiles for name, fact in p.get("tags", {}).items()):
        key, spelling = vocabulary.name("tag", name)
        tags[key] = spelling if present and key else ""
    facts = [(*fact, name) for profile in profiles for name, fact in profile.get("settings", {}).items()]
    for _, value, name in sorted(facts, key=lambda fact: fact[0]):
        settings[name] = value
    return (
        {key: spelling for key, spelling in sorted(tags.items()) if spelling},
        {name: value for name, value in settings.items() if value is not None},
    )
