"""Records as the JSON that programs read and the text that agents read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from precedent_cli.core.model import Alternative, Decision, Principle, Regret
from precedent_cli.core.operations import DECISION_LIST_FIELDS, TEXT_FIELDS, id_of
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import label, line, quote, shell_word, some

if TYPE_CHECKING:
    from precedent_cli.core.results import DecisionJson, InferredJson, PrincipleJson, RegretJson


# `show` gives each of these a place of its own, and lists the minor fields below them.
_MAIN_FIELDS = (
    *("title", "status", "statement", "rationale", "body", "despite", "because"),
    *("topics", "chose", "rejected", "considered"),
)
_OPTION_ROWS = {"topic": "topics", "chose": "chose", "rejected": "rejected", "considered": "considered"}
_QUOTED_ROWS = {"statement": "statement", "reason": "rationale", "exception": "despite", "ended": "because"}
_ALL_FIELDS = (*DECISION_LIST_FIELDS, "supersedes", "diverges_from", "superseded_by", *TEXT_FIELDS)
MINOR_FIELDS = [name for name in _ALL_FIELDS if name not in _MAIN_FIELDS]


def decision_json(decision: Decision) -> DecisionJson:
    """A decision as `--json` shows it: every stored field, with ids in place of uids and a name for its project."""
    stored: Mapping[str, object] = decision
    shown: Any = {"id": decision["id"]}
    for name in (*TEXT_FIELDS, *DECISION_LIST_FIELDS):
        shown[name] = stored[name]
    successor = id_of(decision["successors"][0]) if decision["successors"] else None
    derived: DecisionJson = shown | {
        "alternatives": _alternatives(decision),
        "project": project_name(decision["project"]),
        "supersedes": list(map(id_of, decision["supersedes"])),
        "superseded_by": successor,
        "uid": decision["uid"],
        "diverges_from": list(map(id_of, decision["diverges_from"])),
        "regretted": decision["regretted"],
        "inferred": _inferred_json(decision),
        "card": decision["card"],
    }
    if "absent" in decision["details"]:
        derived["absent"] = True
    return derived


def _inferred_json(decision: Decision) -> InferredJson:
    inferred = decision["inferred"]
    if not inferred:
        return {"topics": [], "chose": [], "rejected": []}
    return {"topics": inferred["topics"], "chose": inferred["chose"], "rejected": inferred["rejected"]}


def inferred_line(shown: DecisionJson) -> str:
    """What was read from a record's text, such as `topic search; chose Lunr`. Empty if nothing new was."""
    inferred = shown["inferred"]
    labelled = [
        ("topic", inferred["topics"], shown["topics"]),
        ("chose", inferred["chose"], shown["chose"]),
        ("rejected", inferred["rejected"], shown["rejected"]),
    ]
    parts = []
    for heading, values, stated in labelled:
        if values and values != stated:
            parts.append(f"{heading} {some(values, 12)}")
    return "; ".join(parts)


def _alternatives(decision: Decision) -> list[Alternative]:
    """One for each option that was not chosen, even where only its name is known."""
    known = {alternative["name"]: alternative for alternative in decision["alternatives"]}
    alternatives = []
    for name in dict.fromkeys([*decision["rejected"], *decision["considered"], *known]):
        alternative: Alternative = {"name": name, "reason": None, "constraint": None, "reversible": None}
        if name in known:
            alternative.update(known[name])
        alternatives.append(alternative)
    return alternatives


def regret_json(regret: Regret) -> RegretJson:
    return {
        "id": regret["id"],
        "topic": ", ".join(regret["topics"]),
        "option": ", ".join(regret["chose"]),
        "reason": regret["rationale"],
        "instead": ", ".join(regret["instead"]) or None,
        "created": regret["created"],
    }


def principle_json(principle: Principle) -> PrincipleJson:
    return {
        "id": principle["id"],
        "statement": principle["statement"],
        "topics": principle["topics"],
        "derived_from": [id_of(uid) for uid in principle["derived_from"]],
        "forbid": principle["forbid"],
    }


def principle_line(principle: Principle | PrincipleJson) -> str:
    return f"{quote(principle['statement'], 300)}  ({line(principle['id'], 60)})"


def title_text(title: str, limit: int = 140, *, from_a_file: bool) -> str:
    """A title that a file gave may be a stranger's words, so it is quoted."""
    return quote(title, limit) if from_a_file else line(title, limit)


def decision_line(shown: DecisionJson, *, with_project: bool = False) -> str:
    """One row of a listing, from `decision_json`."""
    parts = [title_text(shown["title"], from_a_file=bool(shown["source"]))]
    if shown["topics"]:
        parts.append(f"({some(shown['topics'], 3)})")
    if shown["chose"]:
        parts.append(f"chose {some(shown['chose'], 3)}")
    if shown["rejected"]:
        parts.append(f"not {some(shown['rejected'], 3)}")
    notes = []
    if with_project:
        notes.append(shown["project"])
    if shown.get("absent"):
        notes.append("absent")
    elif shown["regretted"]:
        notes.append("regretted")
    elif shown["status"] != "accepted":
        notes.append(shown["status"])
    notes.append(shown["id"])
    parts.append(f"[{', '.join(label(note, 80) for note in notes if note)}]")
    return "  ".join(parts)


def field_values(shown: DecisionJson, name: str) -> list[str]:
    """A field's text or texts, by its name. Empty where it is not set."""
    fields: Mapping[str, Any] = shown
    value = fields[name]
    if isinstance(value, list):
        return value
    return [value] if value else []


def decision_text(shown: DecisionJson) -> str:
    """All that is known of a decision, from `decision_json`."""
    status: str = shown["status"]
    if shown["regretted"]:
        status += ", regretted since"
    if shown.get("absent"):
        status += f" here, as it has no file in this checkout; `promote {shell_word(shown['id'])}` would give it one"
    rows = [
        title_text(shown["title"], 1000, from_a_file=bool(shown["source"])),
        f"  id: {label(shown['id'])}   project: {shown['project']}   status: {line(status, 400)}",
    ]
    for heading, field in _OPTION_ROWS.items():
        if values := field_values(shown, field):
            rows.append(f"  {heading}: {some(values, 200)}")
    if inferred := inferred_line(shown):
        rows.append(f"  read from its text: {inferred}")
    for heading, field in _QUOTED_ROWS.items():
        for value in field_values(shown, field):
            rows.append(f"  {heading}: {quote(value, 4000)}")
    for alternative in shown["alternatives"]:
        said = []
        for name in ("reason", "constraint", "reversible"):
            if alternative[name]:
                said.append(f"{name} {quote(alternative[name], 1000)}")
        if said:
            rows.append(f"  not {label(alternative['name'])}: {'; '.join(said)}")
    for field in MINOR_FIELDS:
        if values := field_values(shown, field):
            rows.append(f"  {field.replace('_', ' ')}: {', '.join(label(value, 200) for value in values)}")
    return "\n".join(rows)


def summary(decision: Decision) -> str:
    """One line: `[tooling] uv, no durable venv  (packaging)`. An observed entry is just its choice."""
    if decision["status"] == "observed" and decision["chose"]:
        return some(decision["chose"], 3)
    title = title_text(decision["title"], from_a_file=bool(decision["source"]))
    parts = [title]
    if decision["scope"]:
        parts = [f"[{label(decision['scope'], 20)}] {title}"]
    if decision["topics"]:
        parts.append(f"({some(decision['topics'], 3)})")
    if not all(line(option).casefold() in title.casefold() for option in decision["chose"]):
        parts.append(f"chose {some(decision['chose'], 3)}")
    if decision["regretted"]:
        parts.append("REGRETTED since")
    elif decision["despite"]:
        parts.append(f"exception: {quote(decision['despite'], 100)}")
    return "  ".join(parts)
