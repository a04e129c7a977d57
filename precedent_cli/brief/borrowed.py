"""The section of a brief that other projects lend: one line for each topic that is still open here."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from precedent_cli.brief.layout import Entry, Section
from precedent_cli.core import names, option_facts
from precedent_cli.core.headlines import MOST_OPTIONS, REASON_CHARACTERS, Headline, reason_of, topic_label
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.questions import question_of
from precedent_cli.core.stances import BINDING
from precedent_cli.core.text import label, quote, some
from precedent_cli.core.words import words
from precedent_cli.judge import norms
from precedent_cli.store import queries

if TYPE_CHECKING:
    from precedent_cli.core.results import BorrowedJson
    from precedent_cli.project.kinship import Kinship
    from precedent_cli.project.view import View


MOST_NAMED_PROJECTS = 3


def precedent(view: View, kin: Kinship, headlines: list[Headline]) -> Section:
    by_topic: dict[str, list[norms.Norm]] = {}
    for norm in open_norms(view, kin, headlines):
        by_topic.setdefault(norm.topic_key, []).append(norm)
    entries = (_entry(view, kin, rivals) for rivals in by_topic.values())
    gists = map(_gist, by_topic.values())
    heading = "precedent from comparable projects"
    total = len(by_topic)
    return Section("precedent", heading, total, entries, rank=3, share=0.3, gist_heading="elsewhere", gists=gists)


def _gist(rivals: list[norms.Norm]) -> str:
    pick = rivals[0].picks[0]
    return f"{topic_label(pick.topic, 40)}: {label(pick.option, 40)}"


def open_norms(view: View, kin: Kinship, headlines: list[Headline]) -> list[norms.Norm]:
    """What comparable projects chose on the topics that none of `headlines` settles."""
    settled: set[str] = set()
    for headline in headlines:
        if headline.standing in BINDING:
            settled.update(headline.topic_keys)
    tag_keys = view.project["tag_keys"] if kin.comparable else []
    return norms.open_here(_still_lent(view, tag_keys), settled, kin, view.lending().suggesting)


def _still_lent(view: View, tag_keys: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """What `queries.lent` gives, less the choices that have ended though the store does not say so."""
    restated_in = set()
    if not tag_keys:
        return
    for uid in view.restated:
        if decision := view.decision(uid):
            restated_in.add(decision["project"])
    for pick, projects in queries.lent(view.graph, tag_keys):
        for lender in restated_in.intersection(projects):
            if not _picked_by(view, lender, [pick]):
                projects = [key for key in projects if key != lender]
        if projects:
            yield pick, projects


def _picked_by(view: View, lender: str, picks: list[list[str]]) -> list[str]:
    """The uids of the lender's decisions that make one of these picks and still stand."""
    uids = queries.decisions_that_pick(view.graph, lender, picks)
    return [uid for uid in uids if view.restated.get(uid, "accepted") == "accepted"]


def norm_names(view: View, norm: norms.Norm) -> tuple[str, str]:
    """Its topic and option, as first written."""

    def spelling(kind: str, named: list[tuple[str, str]]) -> str:
        written = {name for _, name in named}
        first = len(written) > 1 and queries.first_spelling(view.graph, kind, {key for key, _ in named})
        return first or min(written)

    topics = [(pick.topic_key, pick.topic) for pick in norm.picks]
    options = [(pick.option_key, pick.option) for pick in norm.picks]
    return spelling("Topic", topics), spelling("Option", options)


def _entry(view: View, kin: Kinship, rivals: list[norms.Norm]) -> Entry:
    """The leading option on a topic, with what its nearest project rejected and why. Other options are only named."""
    leader = rivals[0]
    topic, option = norm_names(view, leader)
    lenders = kin.nearest_first(leader.projects)
    decision = _best_explained(view, leader, lenders[:MOST_NAMED_PROJECTS])
    rejected: list[str] = []
    reason = ""
    if decision:
        rejected, reason = _rejected(decision, leader), _reason(decision, leader)
    rejected_keys = set(map(names.key, rejected))
    others = []
    for norm in rivals[1 : 1 + MOST_OPTIONS]:
        _, other = norm_names(view, norm)
        if names.key(other) not in rejected_keys:
            others.append(other)

    row = f"{topic_label(topic)}: {label(option, 80)}"
    if rejected:
        row += f", not {some(rejected, MOST_OPTIONS, ' or ')}"
    if reason:
        row += f"  {quote(reason, REASON_CHARACTERS)}"
    lender_names = [project_name(key) for key in lenders]
    source = f"{len(lenders)}x: {some(lender_names, MOST_NAMED_PROJECTS, ',')}"
    if decision and decision["inferred"] and not decision["topics"]:
        source += f"; read from the text of {label(decision['id'], 40)}"
    row += f"  [{source}]"
    if others:
        row += f"  also chosen: {some(others)}"

    def data() -> BorrowedJson:
        return {
            "topic": topic,
            "option": option,
            "projects": sorted(lender_names),
            "matched_tags": kin.matched_tags(leader.projects),
            "rejected": rejected,
            "reason": reason or None,
            "id": decision["id"] if decision else None,
            "others": others,
        }

    return row, data


def _best_explained(view: View, norm: norms.Norm, lenders: list[str]) -> Decision | None:
    """The nearest decision that gives both a reason and a rejected option, or else the most of the two."""
    picks = [[pick.topic_key, pick.topic, pick.option_key, pick.option] for pick in norm.picks]
    best, best_score = None, -1
    for lender in lenders:
        for uid in _picked_by(view, lender, picks)[:1]:
            decision = view.listed_decision(uid)
            score = 2 * bool(_reason(decision, norm)) + bool(_rejected(decision, norm))
            if score == 3:
                return decision
            if score > best_score:
                best, best_score = decision, score
    return best


def _reason(decision: Decision, norm: norms.Norm) -> str:
    """The decision's reason, unless a file chose several things and the reason may be for another of them."""
    reason = reason_of(decision)
    inferred = decision["inferred"]
    if not reason or not inferred or decision["topics"]:
        return reason
    option = norm.picks[0].option
    if _is_named_in(option, reason):
        return reason
    others = [name for name in inferred["chose"] if not names.closeness(names.key(name), names.key(option))]
    if any(_is_named_in(name, reason) for name in others):
        return ""
    is_the_first_subject = not inferred["subjects"] or inferred["subjects"][0] not in others
    return reason if is_the_first_subject else ""


def _is_named_in(option: str, text: str) -> bool:
    return f" {' '.join(words(option))} " in f" {' '.join(words(text))} "


def _rejected(decision: Decision, norm: norms.Norm) -> list[str]:
    """What the decision turned down on this topic. Of a file's words, only the names of known options are shown."""
    found = []
    for position in positions(decision, "rejected"):
        is_from_a_file = position.reach or position.inferred or decision["body"]
        if position.topic_key != norm.topic_key or (is_from_a_file and not option_facts.lines_of(position.option)):
            continue
        if _lost_on_this_topic(position, decision):
            found.append(position.option)
    return list(dict.fromkeys(found))


def _lost_on_this_topic(loser: Position, decision: Decision) -> bool:
    """A decision with several topics has one list of losers. The table tells which of them belongs to which."""
    questions = {position.topic_key: question_of(position.topic) for position in positions(decision, "chose")}
    if len(questions) < 2:
        return True
    answered = option_facts.questions_answered(loser.option)
    if question := question_of(loser.topic):
        return question in answered
    return set(answered).isdisjoint(questions.values())
