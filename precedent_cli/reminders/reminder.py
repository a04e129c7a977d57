"""A reminder gives a record's rule, its id and a short reason. It accuses nobody, and asks for no extra work."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from precedent_cli.core import fold, option_facts
from precedent_cli.core.headlines import is_from_a_file, reason_of, rule_of
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.stances import BINDING
from precedent_cli.core.text import label, line, quote, some

if TYPE_CHECKING:
    from precedent_cli.guards.objection import Objection
    from precedent_cli.project.view import View

MOST_RECORDS = 3
_REASON_CHARACTERS = 110  # beside a rule
_LONE_REASON_CHARACTERS = 240


class Reminder:
    """`objection` is there where a prompt or a plan names something that the record speaks against."""

    def __init__(self, view: View, record: Any, objection: Objection | None = None) -> None:
        self.uid: str = record["uid"]
        self.objection = objection
        self.rule = f"- [{label(record['id'], 90)}] {_advice(view, record, objection)}".rstrip()
        self.row = f"{self.rule} {_why(record, objection)}".rstrip()


def record_of(view: View, uid: str) -> Any:
    """The decision, regret or principle with this uid, if the reader may hear it."""
    others: list[Any] = [] if view.decision(uid) else [*view.regrets(), *view.principles()]
    return view.decision(uid) or next((record for record in others if record["uid"] == uid), None)


def applies(view: View, record: Any) -> bool:
    """Whether a record that a trigger brought up counts here. A project's own answer always beats a borrowed one."""
    project = record and record.get("project")
    if not project or project in view.depths:
        return bool(record)
    if not (view.kinship_for_verdicts().is_comparable(project) and view.lending().may_lend_decision(record)):
        return False
    settled: set[str] = set()
    for headline in view.lineage_headlines():
        if headline.standing in BINDING:
            settled.update(headline.topic_keys)
    if any(position.question in settled for position in positions(record)):
        return False
    return not _is_answered_otherwise(view, record)


def _is_answered_otherwise(view: View, record: Any) -> bool:
    """Whether the project's files hold what a record rejects, or another answer to the question of its choice."""
    named = [each for each in positions(record) if each.option and option_facts.lines_of(each.option)]
    if not named:
        return False
    from precedent_cli.guards.holdings import Holdings
    from precedent_cli.project.habits import answered_here

    holdings = Holdings(view.folder, view.lineage[-1].folder)
    if any(holdings.holds(each.option) for each in named if each.role == "chose"):
        return False
    for each in named:
        if each.role == "rejected" and (holdings.lists(each.option) or holdings.has_file_of(each.option)):
            return True
        questions = option_facts.questions_settled(each.topic, each.option) if each.role == "chose" else []
        if answered_here(view).intersection(questions):
            return True
    return False


def message(heading: str, reminders: list[Reminder], closing: str, most_characters: int) -> tuple[str, list[Reminder]]:
    """The text, and the reminders that it had room for.

    The first is given whole, however long. A later one that accuses nobody gives up its reason before its place.
    """
    shown = reminders[:MOST_RECORDS]
    while True:
        whole = [reminder.row for reminder in shown]
        shrunk = whole[:1] + [reminder.row if reminder.objection else reminder.rule for reminder in shown[1:]]
        for rows in whole, shrunk:
            text = "\n".join([heading, *rows, closing]).strip()
            if len(text) <= most_characters or len(shown) == 1:
                return text, shown
        shown = shown[:-1]


def _advice(view: View, record: Any, objection: Objection | None) -> str:
    """Such as `queue, decided in this project: use dramatiq; avoid celery.`"""
    rule = rule_of(record)
    if record["card"] or (rule and not record["chose"] and not is_from_a_file(record)):
        parts = [f"{_origin(view, record)}:", quote(rule, 500)]
    else:
        subject = quote(record["title"], 100) if is_from_a_file(record) else some(record["topics"], 2)
        parts = [f"{subject or quote(record['title'], 100)}, {_origin(view, record)}:", _sides(record, objection)]
        if rule and rule != line(record["title"]):
            parts.append(f"It says {quote(rule, 500)}")
    return " ".join(filter(None, parts))


def _why(record: Any, objection: Objection | None) -> str:
    rule = rule_of(record)
    reason = objection.reason if objection and not record["card"] else record["despite"] or reason_of(record)
    if reason and line(reason, 60)[:-1] not in rule:
        return f"Why: {quote(reason, _REASON_CHARACTERS if rule else _LONE_REASON_CHARACTERS)}"
    return "Its reason is held back." if record.get("is_bare") else ""


def _origin(view: View, record: Any) -> str:
    project = record.get("project")
    if not project:
        return "regretted" if fold.label(record) == "Regret" else "a principle"
    verb = "turned down" if record["status"] == "rejected" else "decided"
    if project in view.depths:
        return f"{verb} in {label(project_name(project), 40) if view.depths[project] else 'this project'}"
    return f"{verb} in another project" + ("" if record.get("is_bare") else f" ({label(project_name(project), 40)})")


def _sides(record: Any, objection: Objection | None) -> str:
    """What to use and what to avoid. What the prompt named comes first."""
    is_a_regret = fold.label(record) == "Regret"
    use = record["instead"] if is_a_regret else record["chose"]
    avoid = record["chose"] if is_a_regret else record["rejected"]
    if record["status"] == "rejected":
        use, avoid = [], record["chose"]
    if objection and objection.verdict != "divergence":
        avoid = list(dict.fromkeys([objection.option, *avoid]))
    parts = [f"{verb} {some(options, 3)}" for verb, options in (("use", use), ("avoid", avoid)) if options]
    if objection and objection.kind in ("rival", "replaced"):
        parts.append(f"{label(objection.name)} would be a change from that")
    return "; ".join(parts) + "." if parts else ""
