"""What precedent cost and what came of it, from the usage log and the store."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias, TypedDict

from precedent_cli.brief.decay import recorded_at
from precedent_cli.core import names, questions
from precedent_cli.core.model import Decision, Regret
from precedent_cli.core.positions import positions
from precedent_cli.project.view import View
from precedent_cli.system.usage import topic_checksum

Row: TypeAlias = dict[str, Any]
"""One line of the usage log."""

LOOK_UPS = ("brief", "check", "plan", "search", "list", "show", "history", "check-constraint", "suggest")
OUTCOMES = ("followed", "exception", "superseded", "went_ahead", "nothing_recorded")
MOST_RANKED = 5


class Tally(TypedDict):
    total: int
    by: dict[str, int]


class Injected(Tally):
    """Characters that the hooks added to the agent's context, by event."""

    per_session: int
    most: int  # in one session


class Reconciliations(TypedDict):
    total: int
    added: int
    removed: int


class Sweeps(TypedDict):
    calls: int
    chars: int
    drafts: int


class Activity(TypedDict):
    sessions: int
    lookups: Tally
    writes: Tally
    injected: Injected
    reconciliations: Reconciliations
    sweeps: Sweeps


class Promotion(TypedDict):
    promoted: int
    of: int
    ratio: float | None


class Observations(TypedDict):
    observed: Tally
    promotion: Promotion


class Warnings(Tally):
    via: dict[str, int]
    then: dict[str, int]  # by outcome


class ReadDecision(TypedDict):
    id: str
    title: str
    reads: int


class AskedTopic(TypedDict):
    topic: str
    asked: int
    on_record: bool  # whether any project has a record on it


def activity(rows: list[Row]) -> Activity:
    by_kind: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_kind[row["kind"]].append(row)
    commands, reconciled, swept = by_kind["command"], by_kind["reconcile"], by_kind["sweep"]
    sessions = len({_session(row) for row in by_kind["session"] + by_kind["injected"]})
    return {
        "sessions": sessions,
        "lookups": _tally(row["name"] for row in commands if row["name"] in LOOK_UPS),
        "writes": _tally(row["name"] for row in commands if row["wrote"]),
        "injected": _injected(by_kind["injected"], sessions),
        "reconciliations": {
            "total": len(reconciled),
            "added": _sum(reconciled, "added"),
            "removed": _sum(reconciled, "removed"),
        },
        "sweeps": {"calls": len(swept), "chars": _sum(swept, "chars"), "drafts": _sum(swept, "drafts")},
    }


def _session(row: Row) -> object:
    """A row from a host that names no session counts as a session of its own."""
    return row.get("session") or row["at"]


def _sum(rows: list[Row], field: str) -> int:
    return sum(row.get(field) or 0 for row in rows)


def _injected(rows: list[Row], sessions: int) -> Injected:
    per_session: Counter[object] = Counter()
    per_event: Counter[str] = Counter()
    for row in rows:
        per_session[_session(row)] += row["chars"]
        per_event[row["event"]] += row["chars"]
    return {
        "total": per_event.total(),
        "per_session": round(per_event.total() / max(sessions, 1)),
        "most": max(per_session.values(), default=0),
        "by": dict(per_event.most_common()),
    }


def most_read(view: View, rows: list[Row]) -> list[ReadDecision]:
    """The decisions that were opened most often. One that was retracted or purged is left out."""
    reads: Counter[str] = Counter()
    for row in rows:
        if row["kind"] == "read":
            reads.update(row.get("uids", ()))
    ranked: list[ReadDecision] = []
    for uid, count in reads.most_common():
        decision = view.decision(uid)
        if decision and decision["status"] != "retracted":
            ranked.append({"id": decision["id"], "title": decision["title"], "reads": count})
        if len(ranked) == MOST_RANKED:
            break
    return ranked


def most_asked(view: View, rows: list[Row]) -> list[AskedTopic]:
    """The topics that `check` was asked about most often.

    The log holds only a checksum of each, so a topic is named only if the store or the table of questions has it.
    """
    checksums: Counter[str] = Counter()
    for row in rows:
        if row["kind"] == "command" and row.get("topic"):
            checksums[row["topic"]] += 1
    if not checksums:
        return []
    records: list[Decision | Regret] = [*view.all_decisions(), *view.regrets()]
    on_record: set[str] = set()
    for record in records:
        on_record.update(record["topics"])
        on_record.update(position.topic for position in positions(record) if position.topic)  # also the inferred
    topics = _topics_by_checksum(view, on_record)
    asked: Counter[str] = Counter()
    for checksum, count in checksums.items():
        if checksum in topics:
            asked[topics[checksum]] += count
    ranked: list[AskedTopic] = []
    for topic, count in asked.most_common(MOST_RANKED):
        ranked.append({"topic": topic, "asked": count, "on_record": topic in on_record})
    return ranked


def _topics_by_checksum(view: View, on_record: set[str]) -> dict[str, str]:
    """The name to show for each checksum: the store's, or else the table's."""
    topics = {topic_checksum(question): question for question in questions.all_questions()}
    for topic in sorted(on_record, reverse=True):
        topics[topic_checksum(topic)] = topic
    return topics


def observations(decisions: list[Decision]) -> Observations:
    """Of the entries that were observed, how many have since been given a reason."""
    unexplained = [each for each in decisions if each["status"] == "observed"]
    promoted = sum(bool(each["observed_via"]) and each["status"] == "accepted" for each in decisions)
    ever = promoted + len(unexplained)
    return {
        "observed": _tally(each["observed_via"] or "unknown" for each in unexplained),
        "promotion": {"promoted": promoted, "of": ever, "ratio": round(promoted / ever, 2) if ever else None},
    }


def warnings(view: View, rows: list[Row], decisions: list[Decision]) -> Warnings:
    """The warnings that were given, and what `decisions` show to have followed each."""
    by_project: defaultdict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        by_project[decision["project"]].append(decision)
    regrets = {regret["uid"]: regret for regret in view.regrets()}
    given = [row for row in rows if row["kind"] == "warning"]
    outcomes = dict.fromkeys(OUTCOMES, 0)
    for row in given:
        uid = row.get("uid") or ""
        record = regrets.get(uid) or view.decision(uid)
        outcomes[_outcome(row, record, by_project[row["project"]])] += 1
    return {
        **_tally(row["verdict"] for row in given),
        "via": dict(Counter(row["via"] for row in given)),
        "then": outcomes,
    }


def _outcome(warning: Row, record: Decision | Regret | None, decisions: list[Decision]) -> str:
    """What the warned project next recorded on the matter. A choice that was never recorded leaves no trace."""
    if record is None:
        return "nothing_recorded"
    topics, favoured, opposed = [], [], []
    for position in positions(record):
        topics.append(position.topic_key)
        if position.role in ("chose", "prefers"):
            favoured.append(position.option_key)
        elif position.role in ("rejected", "regrets"):
            opposed.append(position.option_key)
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
            if against and not _among(option, favoured):
                return "went_ahead"
            return "followed"
    return "nothing_recorded"


def _among(key: str, keys: list[str]) -> bool:
    return any(names.closeness(key, other) for other in keys)


def _tally(items: Iterable[str]) -> Tally:
    counts = Counter(items)
    return {"total": counts.total(), "by": dict(counts.most_common())}
