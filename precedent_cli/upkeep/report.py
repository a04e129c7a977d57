"""What precedent cost and what came of it, from the usage log and the store."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias

from precedent_cli.brief.decay import recorded_at
from precedent_cli.core import names, option_facts, questions
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.triggers import trigger_of
from precedent_cli.project.view import View
from precedent_cli.system.usage import topic_checksum

Row: TypeAlias = dict[str, Any]
"""One line of the usage log."""

LOOK_UPS = ("brief", "check", "plan", "search", "list", "show", "history", "check-constraint", "suggest")
OUTCOMES = ("followed", "exception", "superseded", "went_ahead", "nothing_recorded")
MOST_RANKED = 5


def report(view: View, rows: list[Row], decisions: list[Decision]) -> dict[str, Any]:
    """`decisions` are those of the projects that the rows are about."""
    logged: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        logged[row["kind"]].append(row)
    commands, reconciled, swept = logged["command"], logged["reconcile"], logged["sweep"]
    sessions = len({_session(row) for row in logged["session"] + logged["injected"]})
    mentions = logged["warning"] + logged["reminder"]
    records = _records(view, mentions)
    _add_outcomes(mentions, records, decisions)
    return {
        "brought_up": _brought_up(mentions, records),
        "unwatched": [{"id": each["id"], "title": each["title"]} for each in decisions if _is_unwatched(each)],
        "warnings": _tally(row["verdict"] for row in logged["warning"]) | _where_and_then(logged["warning"]),
        "reminders": {"total": len(logged["reminder"])} | _where_and_then(logged["reminder"]),
        "sessions": sessions,
        "lookups": _tally(row["name"] for row in commands if row["name"] in LOOK_UPS),
        "writes": _tally(row["name"] for row in commands if row["wrote"]),
        "injected": _injected(logged["injected"], sessions),
        "reconciliations": {"total": len(reconciled)} | _sums(reconciled, "added", "removed"),
        "sweeps": {"calls": len(swept)} | _sums(swept, "chars", "drafts"),
        **_observations(decisions),
        "most_read": _most_read(view, logged["read"]),
        "most_asked": _most_asked(view, commands),
    }


def _records(view: View, mentions: list[Row]) -> dict[str, Any]:
    """The records that may still be shown, by uid. One that was retracted, purged or is held back is not there."""
    found: list[Any] = [view.decision(uid) for uid in {row.get("uid") for row in mentions} if uid]
    found += [*view.regrets(), *view.principles()]
    return {record["uid"]: record for record in found if record and record["status"] != "retracted"}


def _add_outcomes(mentions: list[Row], records: dict[str, Any], decisions: list[Decision]) -> None:
    """Gives each row `then`: what its project next recorded on the matter. The log does not see the code."""
    settled: defaultdict[str, list[Decision]] = defaultdict(list)
    for decision in sorted(decisions, key=lambda each: each["stamp"]):
        if decision["status"] not in ("observed", "proposed", "rejected", "retracted"):
            settled[decision["project"]].append(decision)
    for row in mentions:
        record = records.get(row.get("uid") or "")
        later = (each for each in settled[row["project"]] if record and recorded_at(each["stamp"]) >= row["at"])
        outcomes = (_outcome(row.get("verdict"), record, decision) for decision in later)
        row["then"] = next(filter(None, outcomes), "nothing_recorded")


def _outcome(verdict: str | None, record: Any, later: Decision) -> str | None:
    """What a later decision made of a warning, or with no verdict, of a reminder. None where it says nothing of it."""
    if later["uid"] == record["uid"]:
        return None
    if record["uid"] in later["supersedes"]:
        return "superseded"
    if record["uid"] in later["diverges_from"]:
        return "exception"
    favoured = [each.option_key for each in positions(record) if each.role in ("chose", "prefers")]
    opposed = [each.option_key for each in positions(record) if each.role in ("rejected", "regrets")]
    topics = [each.topic_key for each in positions(record)]
    for choice in positions(later, "chose"):
        is_on_its_topic = _among(choice.topic_key, topics)
        if is_on_its_topic and _among(choice.option_key, favoured):
            return "followed"
        if _among(choice.option_key, opposed) or (is_on_its_topic and verdict == "divergence"):
            return "exception" if later["despite"] else "went_ahead"
        if is_on_its_topic and verdict:  # it took something else than what it was warned of
            return "exception" if later["despite"] else "followed"
    return None


def _among(key: str, keys: list[str]) -> bool:
    return any(names.closeness(key, other) for other in keys)


def _where_and_then(mentions: list[Row]) -> dict[str, Any]:
    outcomes = Counter(row["then"] for row in mentions)
    return {"via": dict(Counter(row["via"] for row in mentions)), "then": {name: outcomes[name] for name in OUTCOMES}}


def _brought_up(mentions: list[Row], records: dict[str, Any]) -> list[Row]:
    """Each record that a warning or a reminder gave, the most frequent first."""
    by_record: defaultdict[str, list[Row]] = defaultdict(list)
    for row in mentions:
        if row.get("uid") in records:
            by_record[row["uid"]].append(row)
    found = []
    for uid, rows in sorted(by_record.items(), key=lambda item: -len(item[1])):
        record = records[uid]
        title = record["title"] or record["statement"] or f"Regret of {', '.join(record['chose'])}"
        found.append({"id": record["id"], "title": title, "times": len(rows)} | _where_and_then(rows))
    return found


def _is_unwatched(decision: Decision) -> bool:
    """Whether a decision in force gives the hooks nothing to look for but its own words."""
    if decision["status"] != "accepted" or decision["regretted"]:
        return False
    trigger = trigger_of(decision)
    if trigger["cues"] or trigger["signs"] or trigger["paths"] or trigger["forbid"]:
        return False
    for each in positions(decision):
        has_rivals = each.role == "chose" and option_facts.questions_settled(each.topic, each.option)
        if each.option and (each.role == "rejected" or has_rivals):
            return False
    return True


def _session(row: Row) -> object:
    """A row from a host that names no session counts as a session of its own."""
    return row.get("session") or row["at"]


def _sums(rows: list[Row], *fields: str) -> dict[str, int]:
    return {field: sum(row.get(field) or 0 for row in rows) for field in fields}


def _tally(items: Iterable[str]) -> dict[str, Any]:
    counts = Counter(items)
    return {"total": counts.total(), "by": dict(counts.most_common())}


def _injected(rows: list[Row], sessions: int) -> dict[str, Any]:
    """The characters that the hooks added to the agent's context."""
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


def _observations(decisions: list[Decision]) -> dict[str, Any]:
    """Of the entries that were observed, how many have since been given a reason."""
    unexplained = [each for each in decisions if each["status"] == "observed"]
    promoted = sum(bool(each["observed_via"]) and each["status"] == "accepted" for each in decisions)
    ever = promoted + len(unexplained)
    return {
        "observed": _tally(each["observed_via"] or "unknown" for each in unexplained),
        "promotion": {"promoted": promoted, "of": ever, "ratio": round(promoted / ever, 2) if ever else None},
    }


def _most_read(view: View, rows: list[Row]) -> list[Row]:
    """The decisions that were opened most often. One that was retracted or purged is left out."""
    ranked = []
    for uid, count in Counter(uid for row in rows for uid in row.get("uids", ())).most_common():
        decision = view.decision(uid)
        if decision and decision["status"] != "retracted":
            ranked.append({"id": decision["id"], "title": decision["title"], "reads": count})
        if len(ranked) == MOST_RANKED:
            break
    return ranked


def _most_asked(view: View, commands: list[Row]) -> list[Row]:
    """The topics that `check` was asked about most often.

    The log holds only a checksum of each, so a topic is named only if the store or the table of questions has it.
    """
    checksums = [row["topic"] for row in commands if row.get("topic")]
    if not checksums:
        return []
    records: list[Any] = [*view.all_decisions(), *view.regrets()]
    on_record: set[str] = set()
    for record in records:
        on_record.update(record["topics"], (each.topic for each in positions(record) if each.topic))
    # The store's spelling comes last, and so wins.
    topics = {topic_checksum(topic): topic for topic in (*questions.all_questions(), *sorted(on_record, reverse=True))}
    asked = Counter(topics[checksum] for checksum in checksums if checksum in topics).most_common(MOST_RANKED)
    return [{"topic": topic, "asked": count, "on_record": topic in on_record} for topic, count in asked]
