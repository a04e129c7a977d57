"""Records as the JSON that programs read and the text that agents read."""

from __future__ import annotations

from precedent_cli.core.operations import DECISION_LIST_FIELDS, TEXT_FIELDS, id_of
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, quote, some

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from precedent_cli.core.model import Decision, Principle, Regret, Result

# `show` gives each of these a place of its own, and lists the minor fields below them.
_MAIN_FIELDS = (
    *("title", "status", "statement", "rationale", "body", "despite", "because"),
    *("topics", "chose", "rejected", "considered"),
)
MINOR_FIELDS = [
    name
    for name in (*DECISION_LIST_FIELDS, "supersedes", "diverges_from", "superseded_by", *TEXT_FIELDS)
    if name not in _MAIN_FIELDS
]


def decision_json(decision: Decision) -> Result:
    """A decision as `--json` shows it: every stored field, with ids in place of uids and a name for its project."""
    stored: Mapping[str, object] = decision
    shown: Result = {"id": decision["id"]}
    for name in (*TEXT_FIELDS, *DECISION_LIST_FIELDS):
        shown[name] = stored[name]
    return shown | {
        "alternatives": _alternatives(decision),
        "project": project_name(decision["project"]),
        "supersedes": [id_of(uid) for uid in decision["supersedes"]],
        "superseded_by": id_of(decision["successors"][0]) if decision["successors"] else None,
        "uid": decision["uid"],
        "diverges_from": [id_of(uid) for uid in decision["diverges_from"]],
        "regretted": decision["regretted"],
    }


def _alternatives(decision: Decision) -> list[Result]:
    known = {alternative["name"]: dict(alternative) for alternative in decision["alternatives"]}
    return [
        {"name": name, "reason": None, "constraint": None, "reversible": None} | known.get(name, {})
        for name in dict.fromkeys([*decision["rejected"], *decision["considered"], *known])
    ]


def regret_json(regret: Regret) -> Result:
    return {
        "id": regret["id"],
        "topic": ", ".join(regret["topics"]),
        "option": ", ".join(regret["chose"]),
        "reason": regret["rationale"],
        "instead": ", ".join(regret["instead"]) or None,
        "created": regret["created"],
    }


def principle_json(principle: Principle) -> Result:
    return {
        "id": principle["id"],
        "statement": principle["statement"],
        "topics": principle["topics"],
        "derived_from": [id_of(uid) for uid in principle["derived_from"]],
        "forbid": principle["forbid"],
    }


def principle_line(principle: Principle) -> str:
    return f"{quote(principle['statement'], 300)}  ({line(principle['id'], 60)})"


def decision_line(shown: Result, *, with_project: bool = False) -> str:
    """One row of a listing, from `decision_json`."""
    parts = [line(shown["title"], 140)]
    if shown["topics"]:
        parts.append(f"({some(shown['topics'], 3)})")
    if shown["chose"]:
        parts.append(f"chose {some(shown['chose'], 3)}")
    if shown["rejected"]:
        parts.append(f"not {some(shown['rejected'], 3)}")
    state = "regretted" if shown["regretted"] else shown["status"]
    notes = [shown["project"] if with_project else "", "" if state == "accepted" else state, shown["id"]]
    return "  ".join([*parts, f"[{', '.join(line(note, 80) for note in notes if note)}]"])


def decision_text(shown: Result) -> str:
    """All that is known of a decision, from `decision_json`."""
    status = shown["status"] + (", regretted since" if shown["regretted"] else "")
    rows = [
        line(shown["title"], 1000),
        f"  id: {line(shown['id'])}   project: {shown['project']}   status: {line(status)}",
    ]
    for label, field in (
        ("topic", "topics"),
        ("chose", "chose"),
        ("rejected", "rejected"),
        ("considered", "considered"),
    ):
        if shown[field]:
            rows.append(f"  {label}: {some(shown[field], 200)}")
    quoted = (("statement", "statement"), ("reason", "rationale"), ("exception", "despite"), ("ended", "because"))
    rows += [f"  {label}: {quote(shown[field], 4000)}" for label, field in quoted if shown[field]]
    for alternative in shown["alternatives"]:
        said = [
            f"{name} {quote(alternative[name], 1000)}"
            for name in ("reason", "constraint", "reversible")
            if alternative[name]
        ]
        if said:
            rows.append(f"  not {line(alternative['name'])}: {'; '.join(said)}")
    for field in MINOR_FIELDS:
        values = shown[field] if isinstance(shown[field], list) else [shown[field]]
        if any(values):
            rows.append(f"  {field.replace('_', ' ')}: {', '.join(map(line, values))}")
    return "\n".join(rows)
