"""What operations mean. The latest stamp wins each field, so any order of arrival gives the same state.

An entry (a decision, regret or principle) is one node. `apply` gathers what was stated of it; `derive` adds what
follows from that and from the rest of the store.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from precedent_cli.core import cards, names
from precedent_cli.core.operations import ENTRY_FIELDS, LINK_FIELDS, LIST_FIELDS, TEXT_FIELDS, id_of, stamp
from precedent_cli.core.positions import Position, positions, unpacked

if TYPE_CHECKING:
    from precedent_cli.core.aliases import Vocabulary
    from precedent_cli.core.model import Node, Operation, Regret

LABELS = {"record": "Decision", "regret": "Regret", "principle": "Principle"}
STUB = "Stub"  # purged, or spoken of before its own record has arrived

# These are stated by operations, and then overruled: by successors, by merges, and by a change of the text.
_STATED = {"status": "stated_status", "project": "stated_project", "card": "stated_card"}
_EVER_IN_FORCE = ("accepted", "superseded", "deprecated")
_UNEXPLAINED = {"name": "", "reason": None, "constraint": None, "reversible": None}  # a line may leave these out
_LISTS = (*LIST_FIELDS, *LINK_FIELDS, "alternatives", "successors", "positions")


def apply(entry: Node, operation: Operation) -> None:
    """Changes an entry by one operation on it."""
    if entry.get("purged"):
        return
    from precedent_cli.core import secrets

    operation = secrets.masked_operation(operation)  # one stored by an earlier version may hold a secret
    if operation["op"] == "purge":
        _purge(entry)
    elif operation["op"] == "amend":
        _amend(entry, operation)
    else:
        _record(entry, operation)


def _purge(entry: Node) -> None:
    for name in entry.keys() - {"uid", "backlinks"}:
        del entry[name]
    entry["purged"] = True


def _amend(entry: Node, operation: Operation) -> None:
    """Sets each field that no later amendment has set. `edits` holds the stamp of each field's latest."""
    when = stamp(operation)
    edits = dict(entry.get("edits", {}))
    for name in ENTRY_FIELDS:
        if name in operation and when > edits.get(name, ""):
            entry[_STATED.get(name, name)] = operation[name]
            edits[name] = when
    entry["edits"] = edits


def _record(entry: Node, operation: Operation) -> None:
    """Sets every field that was never amended. A file that is imported again is recorded again."""
    when = stamp(operation)
    entry["stamp"] = min(when, entry.get("stamp", when))
    if when <= entry.get("recorded", ""):
        return
    amended = entry.get("edits", {})
    for name in ENTRY_FIELDS:
        if name not in amended:
            entry[_STATED.get(name, name)] = operation.get(name)
    entry["recorded"] = when
    entry["recorded_in"] = operation.get("project")
    entry["label"] = LABELS[operation["op"]]


def label(entry: Node) -> str:
    """What kind of node an entry is."""
    return str(entry.get("label", STUB))


def links(entry: Node) -> set[tuple[str, str]]:
    """The (relation, uid) pairs by which this entry points at decisions."""
    if label(entry) == STUB:
        return set()
    status = entry.get("stated_status") or "accepted"
    may_supersede = label(entry) == "Decision" and status in _EVER_IN_FORCE
    found = set()
    for field in LINK_FIELDS:
        if field == "supersedes" and not may_supersede:
            continue
        for uid in entry.get(field) or []:
            if uid != entry["uid"]:
                found.add((field.upper(), uid))
    return found


def derive(entry: Node, vocabulary: Vocabulary, regrets: Iterable[Regret]) -> Any:
    """The entry as a Decision, Regret or Principle."""
    from precedent_cli.core import positioning  # only a write needs it

    node = complete(entry)
    node["id"] = id_of(node["uid"])
    node["status"] = node.get("stated_status") or "accepted"
    node["card"] = cards.current(node.get("stated_card"), node)
    if label(node) == "Regret":
        node["positions"] = positioning.of_regret(node, vocabulary)
        node["families"] = sorted({names.family(said.option_key) for said in positions(node, "regrets")})
    elif label(node) == "Decision":
        node["project"] = vocabulary.project(node.get("stated_project") or node["recorded_in"])
        node["alternatives"] = [_UNEXPLAINED | alternative for alternative in node["alternatives"]]
        node["successors"] = [uid for relation, uid in node.get("backlinks", []) if relation == "SUPERSEDES"]
        if node["successors"] and node["status"] != "retracted":
            node["status"] = "superseded"
        node["inferred"] = positioning.read_from_text(node)
        node["positions"] = positioning.of_decision(node, vocabulary)
        node["regretted"] = node["status"] == "accepted" and is_regretted(node, regrets)
    return node


def complete(node: Node) -> Any:
    """A stored node as the code uses it: with the empty values that the graph leaves out, and positions unpacked."""
    whole: Node = dict.fromkeys(TEXT_FIELDS) | node
    for name in _LISTS:
        whole[name] = whole.get(name) or []
    if isinstance(whole["positions"], dict):
        whole["positions"] = unpacked(whole["positions"])
    whole["title"] = whole["title"] or ""
    whole["details"] = whole.get("details") or {}
    if "speaker" in whole["details"]:  # format 1 first marked a machine's draft only by who was quoted
        whole["details"] = {"made_by": "machine", **whole["details"]}
    for name in ("inferred", "card", "made_in"):
        whole[name] = whole.get(name) or None
    whole["regretted"] = bool(whole.get("regretted"))
    return whole


def speaks_against(against: Iterable[str], favoured: Iterable[str], option_key: str) -> bool:
    """Whether a record turns an option down. Choosing asyncpg over psycopg is no rejection of postgres."""
    if not names.parts(option_key)[1] and names.is_well_known(names.family(option_key)):
        against = [key for key in against if not names.parts(key)[1]]  # nor is turning down only a client of it
    worst = max((names.closeness(key, option_key) for key in against), default=0)
    return worst > max((names.closeness(key, option_key) for key in favoured), default=0)


def is_regretted(decision: Node, regrets: Iterable[Any]) -> bool:
    """Whether a regret names the decision's topic and choice, and the decision was no later exception to it."""
    choices = positions(decision, "chose")
    families = {names.family(choice.option_key) for choice in choices}
    for regret in regrets:
        if families.isdisjoint(regret.get("families", ())):
            continue
        is_an_exception = decision["despite"] and decision["stamp"] > regret["stamp"]
        if not is_an_exception and _names_a_choice(regret, choices, positions(decision, "rejected")):
            return True
    return False


def bears_on(said: Position, choice: Position) -> bool:
    """Whether what a regret says is about a choice's topic and option."""
    on_topic = said.topic_key == choice.topic_key or said.question == choice.question or choice.reach == "any"
    return on_topic and bool(names.closeness(said.option_key, choice.option_key))


def _names_a_choice(regret: Regret, choices: list[Position], rejections: list[Position]) -> bool:
    # After `sys-info` over `sysinfo`, a regret of the one is no regret of the other.
    turned_down = {(rejection.option_key, rejection.option) for rejection in rejections}
    by_family: dict[str, list[Position]] = {}
    for said in positions(regret):
        by_family.setdefault(names.family(said.option_key), []).append(said)
    for choice in choices:
        against, favoured = set(), set()
        for said in by_family.get(names.family(choice.option_key), []):
            on_topic = bears_on(said, choice)
            if on_topic and said.role == "prefers":
                favoured.add(said.option_key)
            elif on_topic and (choice.option_key, said.option) not in turned_down:
                against.add(said.option_key)
        if speaks_against(against, favoured, choice.option_key):
            return True
    return False


def apply_to_profile(profile: Node, operation: Operation) -> None:
    """Changes a profile by a `tag` or `setting` operation.

    A profile holds what was said of one project key: for each tag and each setting, the latest stamp and its value.
    """
    said: Node
    if operation["op"] == "tag":
        field = "tags"
        said = dict.fromkeys(operation.get("remove") or [], False) | dict.fromkeys(operation.get("add") or [], True)
    else:
        field = "settings"
        said = {operation["name"]: operation.get("value")}
    when = stamp(operation)
    facts = dict(profile.get(field, {}))
    for name, value in said.items():
        if name not in facts or when > facts[name][0]:
            facts[name] = [when, value]
    profile[field] = facts


def tags_and_settings(profiles: list[Node], vocabulary: Vocabulary) -> tuple[dict[str, str], dict[str, Any]]:
    """The tags (key to spelling) and settings of a project, from the profiles of every key merged into it."""
    tags: dict[str, str] = {}
    for _, is_present, name in sorted(_facts(profiles, "tags")):
        key, spelling = vocabulary.name("tag", name)
        tags.pop(key, None)
        if is_present and key and spelling:
            tags[key] = spelling
    settings: dict[str, Any] = {}
    for _, value, name in sorted(_facts(profiles, "settings"), key=lambda fact: fact[0]):
        settings.pop(name, None)
        if value is not None:
            settings[name] = value
    return dict(sorted(tags.items())), settings


def _facts(profiles: list[Node], field: str) -> list[tuple[str, Any, str]]:
    """The stamp, value and name of each tag, or each setting, in these profiles."""
    found = []
    for profile in profiles:
        for name, (when, value) in profile.get(field, {}).items():
            found.append((when, value, name))
    return found
