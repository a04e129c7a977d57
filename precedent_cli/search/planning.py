"""What binds a task: the ranked decisions that are in force near this project, and the sections of a plan on them."""

from collections.abc import Iterator

from precedent_cli.brief.layout import Entry, Section, fixed_entry
from precedent_cli.core.headlines import WHOLE_RULE_CHARACTERS, reason_of, rule_of
from precedent_cli.core.model import Decision
from precedent_cli.core.operations import id_of
from precedent_cli.core.positions import positions
from precedent_cli.core.present import decision_json, summary
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.stances import BINDING, IN_FORCE, standing
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.judge.lookup import judge
from precedent_cli.project.kinship import Kinship
from precedent_cli.project.view import View
from precedent_cli.search.query import LEAST_SHARE, Answers

# What this project settled outranks a like match in a comparable one.
COMPARABLE_WEIGHT = 0.7
_COUNTS_HERE = (*IN_FORCE, "rejected", "observed")
_COUNTS_ELSEWHERE = ("accepted", "rejected")
REASON_CHARACTERS = 240
MOST_WEIGHED = 6


def _is_full(found: list[tuple[float, Decision]], next_score: float, limit: int) -> bool:
    """Whether more than `limit` picks already beat anything that is still to come."""
    return len(found) > limit and sum(score >= next_score for score, _ in found) > limit


class Selection:
    """The decisions that a plan shows.

    `picks` is best first. `passed_over` counts matches that are not in force, or not near.
    """

    def __init__(self, view: View, answers: Answers, kin: Kinship, limit: int) -> None:
        self._view = view
        self._kin = kin
        self.passed_over = 0
        self.least = 0.0
        found: dict[object, tuple[float, Decision]] = {}
        for score, match in answers.decisions():
            if score < self.least or _is_full(list(found.values()), score, limit):
                break
            binding = [decision for decision in self._with_successors(match) if self._weight(decision)]
            if not binding:
                self.passed_over += 1
            for decision in binding:
                weighed = score * self._weight(decision)
                found.setdefault(self._identity(decision), (weighed, decision))
                self.least = max(self.least, weighed * LEAST_SHARE)
        best_first = sorted(found.values(), key=lambda pick: -pick[0])
        kept = [decision for weighed, decision in best_first if weighed >= self.least]
        self.picks = kept[:limit]
        self.more = len(kept) > limit

    def _weight(self, decision: Decision) -> float:
        """How much of its score a decision keeps. Zero for one that does not bear on this project."""
        if decision["project"] in self._kin.depths:
            return float(standing(decision) in _COUNTS_HERE)
        is_precedent = standing(decision) in _COUNTS_ELSEWHERE and decision["project"] in self._kin.comparable
        if is_precedent and self._view.lending().may_lend_decision(decision):
            return COMPARABLE_WEIGHT
        return 0

    def _identity(self, decision: Decision) -> object:
        """What tells picks apart. Comparable projects that took the very same position are shown once."""
        has_a_position = decision["chose"] and decision["topics"]
        if decision["project"] in self._kin.depths or not has_a_position:
            return decision["uid"]
        said = frozenset((each.role, each.topic_key, each.option_key) for each in positions(decision))
        return decision["status"], said

    def _with_successors(self, decision: Decision) -> Iterator[Decision]:
        """A task that matches a superseded decision is bound by what replaced it."""
        waiting, seen = [decision], {decision["uid"]}
        while waiting:
            each = waiting.pop()
            yield each
            unseen = [uid for uid in each["successors"] if uid not in seen]
            seen.update(unseen)
            waiting += filter(None, map(self._view.decision, unseen))


def sections(view: View, answers: Answers, picks: list[Decision], kin: Kinship) -> list[Section]:
    """The plan's sections on the picked decisions. Each entry's JSON has the `uid` of the decision behind it."""
    in_force, borrowed, overruled, observed = [], [], [], []
    constraints: list[Entry] = []
    refusals = []
    for pick in picks:
        constraints += _constraints(view, pick)
        if standing(pick) == "regretted":
            overruled.append(_entry(view, pick, summary(pick)))
        elif standing(pick) in BINDING and (winner := _overruled_by(view, pick, kin)):
            overruled.append(_entry(view, pick, f"{summary(pick)}  overruled by {label(id_of(winner), 60)}"))
        elif standing(pick) in BINDING and pick["project"] in view.depths:
            in_force.append(_with_reason(view, pick))
        elif standing(pick) in BINDING:
            borrowed.append(_with_reason(view, pick))
        elif standing(pick) == "observed":
            observed.append(_entry(view, pick, summary(pick)))
        for options, reason in _turned_down(pick):
            still_out = [option for option in options if not _is_chosen_nearer(view, pick, option, kin)]
            if still_out:
                refusals.append((pick, still_out, reason))
    refusals.sort(key=lambda refusal: not any(map(answers.mentions, refusal[1])))  # what the task names comes first
    rejected = [_rejection(view, *refusal) for refusal in refusals]
    return [
        Section("in_force", "in force", len(in_force), in_force, rank=2, share=0.45),
        Section("rejected", "already turned down", len(rejected), rejected, rank=3, share=0.3),
        Section("constraints", "constraints", len(constraints), constraints, rank=4, share=0.15),
        Section("precedent", "precedent from comparable projects", len(borrowed), borrowed, rank=5, share=0.3),
        Section("overruled", "overruled here", len(overruled), overruled, rank=7),
        Section("observed", "in use, no reason recorded", len(observed), observed, rank=6),
    ]


def _overruled_by(view: View, decision: Decision, kin: Kinship) -> str | None:
    """The uid of a decision nearer to this project that rejected the choice, or settled its topic otherwise."""
    depth = view.depths.get(decision["project"], len(view.lineage))
    if depth == 0:
        return None
    for choice in positions(decision, "chose")[:MOST_WEIGHED]:
        judgment = judge(view, choice.option, choice.topic or None, kin)
        for stance in judgment.findings.get("conflict", []) + judgment.findings.get("divergence", []):
            if view.depths.get(stance.project, depth) < depth:
                return stance.uid
    return None


def _is_chosen_nearer(view: View, decision: Decision, option: str, kin: Kinship) -> bool:
    """Whether a nearer project chose the option. A rejection from further away does not reopen that."""
    if view.depths.get(decision["project"]) == 0:
        return False
    for topic in decision["topics"][:MOST_WEIGHED] or [""]:
        set_aside = judge(view, option, topic or None, kin).overruled.get("conflict", [])
        if any(stance.uid == decision["uid"] for stance in set_aside):
            return True
    return False


def _with_reason(view: View, decision: Decision) -> Entry:
    """The decision with its whole rule, and its reason."""
    rule, reason = rule_of(decision, WHOLE_RULE_CHARACTERS), reason_of(decision)
    below = f"\n    {quote(rule, WHOLE_RULE_CHARACTERS + 2)}" if rule else ""
    if reason and line(reason, 40)[:-1] not in rule:
        below += f"\n    {'why: ' if rule else ''}{quote(reason, REASON_CHARACTERS)}"
    return _entry(view, decision, summary(decision), below)


def _turned_down(decision: Decision) -> Iterator[tuple[list[str], str | None]]:
    """The options that a decision turned down, with the reason given for them in particular."""
    if standing(decision) == "rejected":
        yield decision["chose"] or [decision["title"]], decision["because"] or decision["rationale"]
    elif standing(decision) in BINDING:
        reasons = {each["name"]: each["reason"] for each in decision["alternatives"] if each["reason"]}
        # A listed option that is part of the choice was not turned down, and the text may add others.
        rejected = list(dict.fromkeys(position.option for position in positions(decision, "rejected")))
        for option in rejected:
            if option in reasons:
                yield [option], reasons[option]
        rest = [option for option in rejected if option not in reasons]
        if rest:
            yield rest, None


def _rejection(view: View, decision: Decision, options: list[str], reason: str | None) -> Entry:
    """A line on rejected options. With no reason of its own, it points at the choice, whose reason is shown."""
    text = some(options, 8)
    if decision["topics"]:
        text += f" for {some(decision['topics'], 3)}"
    if decision["inferred"] and set(options).issubset(decision["inferred"]["rejected"]):
        sentence = decision["inferred"]["sentences"].get(options[0])
        text += f", read from its text: {quote(sentence, REASON_CHARACTERS)}"
    elif reason:
        text += f"  {quote(reason, REASON_CHARACTERS)}"
    elif decision["chose"] and standing(decision) in BINDING:
        text += f", in favour of {some(decision['chose'], 3)}"
    return _entry(view, decision, text, options=options, reason=reason or decision["rationale"])


def _constraints(view: View, decision: Decision) -> Iterator[Entry]:
    """The lines on a decision's constraints. Another project's conditions are not this one's."""
    if standing(decision) in BINDING and decision["project"] in view.depths:
        named = [*decision["constraints"], *(each["constraint"] for each in decision["alternatives"])]
        for constraint in dict.fromkeys(filter(None, named)):
            yield _entry(view, decision, quote(constraint, REASON_CHARACTERS), constraint=constraint)


def _entry(view: View, decision: Decision, text: str, below: str = "", **fields: object) -> Entry:
    name = line(project_name(decision["project"]), 80)
    where = {"comparable": f"comparable: {name}", "inherited": f"inherited from {name}"}.get(_where(view, decision))
    source = decision["uid"] in view.shared and f"from {label(decision['source'], 100)}"
    notes = "; ".join(note for note in (where, source, label(decision["id"], 60)) if note)
    return fixed_entry(f"{text}  [{notes}]{below}", {"id": decision["id"], "uid": decision["uid"], **fields})


def shown_decisions(view: View, picks: list[Decision], shown: list[Section]) -> list[dict[str, object]]:
    """The picks that at least one line speaks of."""
    uids = {entry["uid"] for section in shown for entry in section.data()}  # type: ignore[index]
    return [{**decision_json(pick), "where": _where(view, pick)} for pick in picks if pick["uid"] in uids]


def _where(view: View, decision: Decision) -> str:
    depth = view.depths.get(decision["project"])
    if depth is None:
        return "comparable"
    return "inherited" if depth else "here"
