"""What precedent cost and what came of it, from the usage log and the store."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeAlias

from precedent_cli.core import names
from precedent_cli.core.model import Decision, Regret, Result
from precedent_cli.core.positions import positions
from precedent_cli.features.decay import recorded_at

Row: TypeAlias = dict[str, Any]

LOOK_UPS = ("brief", "check", "plan", "search", "list", "show", "history", "check-constraint", "suggest")
OUTCOMES = ("followed", "exception", "superseded", "went_ahead", "nothing_recorded")


def activity(rows: list[Row]) -> Result:
    def of_kind(kind: str) -> list[Row]:
        return [row for row in rows if row["kind"] == kind]

    def total(kind: str, field: str) -> int:
        return sum(row.get(field) or 0 for row in of_kind(kind))

    commands = of_kind("command")
    sessions = {row.get("session") or row["at"] for row in rows if row["kind"] in ("session", "injected")}
    per_session: Counter[str] = Counter()
    per_event: Counter[str] = Counter()
    for row in of_kind("injected"):
        per_session[row.get("session") or row["at"]] += row["chars"]
        per_event[row["event"]] += row["chars"]
    return {
        "sessions": len(sessions),
        "lookups": _tally(row["name"] for row in commands if row["name"] in LOOK_UPS),
        "writes": _tally(row["name"] for row in commands if row["wrote"]),
        "injected": {
            "total": per_event.total(),
            "per_session": round(per_event.total() / len(sessions)) if sessions else 0,
            "most": max(per_session.values(), default=0),
            "by": dict(per_event.most_common()),
        },
        "reconciliations": {
            "total": len(of_kind("reconcile")),
            "added": total("reconcile", "added"),
            "removed": total("reconcile", "removed"),
        },
        "sweeps": {
            "calls": len(of_kind("sweep")),
            "chars": total("sweep", "chars"),
            "drafts": total("sweep", "drafts"),
        },
    }


def observations(decisions: list[Decision]) -> Result:
    """Of the entries that were observed, how many have since been given a reason."""
    unexplained = [each for each in decisions if each["status"] == "observed"]
    promoted = sum(bool(each["observed_via"]) and each["status"] == "accepted" for each in decisions)
    ever = promoted + len(unexplained)
    return {
        "observed": _tally(each["observed_via"] or "unknown" for each in unexplained),
        "promotion": {"promoted": promoted, "of": ever, "ratio": round(promoted / ever, 2) if ever else None},
    }


def warnings(rows: list[Row], records: dict[str, Decision | Regret], decisions: list[Decision]) -> Result:
    """`records` are those behind the warnings, by uid."""
    by_project: dict[str, list[Decision]] = {}
    for decision in decisions:
        by_project.setdefault(decision["project"], []).append(decision)
    given = [row for row in rows if row["kind"] == "warning"]
    outcomes = Counter(
        _outcome(row, records.get(row.get("uid", "")), by_project.get(row["project"], [])) for row in given
    )
    return _tally(row["verdict"] for row in given) | {
        "via": dict(Counter(row["via"] for row in given)),
        "then": {outcome: outcomes[outcome] for outcome in OUTCOMES},
    }


def _outcome(warning: Row, record: Decision | Regret | None, decisions: list[Decision]) -> str:
    """What the warned project next recorded on the matter. A choice that was never recorded leaves no trace."""
    if record is None:
        return "nothing_recorded"
    topics = [position.topic_key for position in positions(record)]
    favoured = [position.option_key for position in positions(record) if position.role in ("chose", "prefers")]
    opposed = [position.option_key for position in positions(record) if position.role in ("rejected", "regrets")]
    for later in decisions:
        if recorded_at(later["stamp"]) < warning["at"] or later["status"] in ("proposed", "rejected", "retracted"):
            continue
        if record["uid"] in later["supersedes"]:
            return "superseded"
        for choice in positions(later, "chose"):
            option = choice.option_key
            if not (_among(choice.topic_key, topics) or _among(option, opposed)):
                continue
            if later["despite"]:
                return "exception"
            against = _among(option, opposed) or warning["verdict"] == "divergence"
            return "went_ahead" if against and not _among(option, favoured) else "followed"
    return "nothing_recorded"


def _among(key: str, keys: list[str]) -> bool:
    return any(names.closeness(key, other) for other in keys)


def _tally(items: Iterable[str]) -> Result:
    counts = Counter(items)
    return {"total": counts.total(), "by": dict(counts.most_common())}
