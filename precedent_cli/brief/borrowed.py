"""The section of a brief that other projects lend: the best few choices and rules on what is still open here."""

from collections.abc import Iterator

from precedent_cli.brief.layout import Entry, Section, fixed_entry
from precedent_cli.core import names, option_facts
from precedent_cli.core.gate import is_stand_in, table_option, table_topic
from precedent_cli.core.headlines import MOST_OPTIONS, REASON_CHARACTERS, Headline, reason_of, rule_of, topic_label
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.project_keys import distinct_names, repository_of
from precedent_cli.core.questions import question_of, topic_key
from precedent_cli.core.results import BorrowedJson
from precedent_cli.core.stances import BINDING
from precedent_cli.core.text import label, line, quote, some
from precedent_cli.core.triggers import Trigger
from precedent_cli.core.uses import Habit
from precedent_cli.judge import norms
from precedent_cli.project.kinship import Kinship
from precedent_cli.project.view import View
from precedent_cli.store import queries
from precedent_cli.store.tallies import FIELD

MOST_LINES = 10
MOST_NAMED_PROJECTS = 3
MOST_RULES_READ = 60
MOST_LOANS_READ = 30
MOST_HABITS = 20
MOST_STAPLES = 25
LEAST_PROJECTS_WITH_NO_TAGS = 3


class Loan:
    """What some projects agree on: a choice, with the rivals that others made, or a rule with no option."""

    def __init__(self, projects: set[str], rivals: list[norms.Norm], rule_uid: str = "") -> None:
        self.projects = projects
        self.rivals = rivals
        self.rule_uid = rule_uid


def precedent(view: View, kin: Kinship, settled: set[str], usual: dict[str, str]) -> Section:
    """`settled` holds the keys of the topics answered here, and `usual` each habit's option by its topic's key."""
    by_topic: dict[str, list[norms.Norm]] = {}
    for norm in open_norms(view, kin, settled):
        by_topic.setdefault(norm.topic_key, []).append(norm)
    loans = []
    for key, rivals in by_topic.items():
        # One project's choice does not speak against what most of them use.
        habit = names.key(usual[key]) if key in usual else ""
        agreeing = [norm for norm in rivals if habit and names.closeness(norm.picks[0].option_key, habit)]
        if key not in usual or agreeing or len(rivals[0].projects) > 1:
            leader = (agreeing or rivals)[0]
            loans.append(Loan(leader.projects, [leader, *(norm for norm in rivals if norm is not leader)]))
    loans += open_rules(view, kin, settled | by_topic.keys())

    def worth(loan: Loan) -> tuple[bool, int, int, bool]:
        """A rule beats a choice that is as near and as common, since the guards will bring up the choice."""
        is_news = not (loan.rivals and loan.rivals[0].topic_key in usual)
        return is_news, kin.most_shared(loan.projects), len(loan.projects), bool(loan.rule_uid)

    loans.sort(key=worth, reverse=True)
    entries = _best_entries(view, kin, loans)
    heading = "precedent from comparable projects"
    return Section("precedent", heading, len(loans), entries, rank=3, share=0.45, see="`suggest`")


def _best_entries(view: View, kin: Kinship, loans: list[Loan]) -> Iterator[Entry]:
    """At most `MOST_LINES`. A choice that only one project made, for no stated reason, comes last."""
    waiting, given = [], 0
    rules_given = set()
    for loan in loans[:MOST_LOANS_READ]:
        entry, rule = _entry(view, kin, loan)
        if rule and rule in rules_given:  # one rule may settle several topics
            continue
        rules_given.add(rule)
        if loan.rivals and len(loan.projects) == 1 and entry.forms[0] == entry.forms[-1]:
            waiting.append(entry)
            continue
        yield entry
        given += 1
        if given == MOST_LINES:
            return
    yield from waiting[: MOST_LINES - given]


def habits(found: list[Habit]) -> Section:
    """All on one line. An option that answers several questions, as ruff does, is named once."""
    by_option: dict[str, list[Habit]] = {}
    for habit in found:
        by_option.setdefault(habit["option"], []).append(habit)
    entries = []
    for option, alike in list(by_option.items())[:MOST_HABITS]:
        topics = ", ".join(line(habit["topic"], 40) for habit in alike[:2])
        entries.append(Entry([f"{label(option, 40)} ({topics})"], alike.copy))
    heading = "habits: the user's usual pick, where a project needs one"
    return Section("habits", heading, len(entries), entries, rank=2, share=0.25, separator=", ")


def staples(found: list[str]) -> Section:
    entries = [fixed_entry(label(name, 60), name) for name in found[:MOST_STAPLES]]
    heading = "also in most of the user's projects"
    return Section("staples", heading, len(entries), entries, rank=4, share=0.15, separator=", ")


def settled_topics(headlines: list[Headline]) -> set[str]:
    settled: set[str] = set()
    for headline in headlines:
        if headline.standing in BINDING:
            settled.update(headline.topic_keys)
    return settled


def open_norms(view: View, kin: Kinship, settled: set[str]) -> list[norms.Norm]:
    """What comparable projects chose on the topics that are not `settled`: the nearest and commonest first."""
    if not kin.comparable:
        return []
    found = norms.gather(_picks(view, kin, settled))
    return sorted(found, key=lambda norm: (-kin.most_shared(norm.projects), -len(norm.projects)))


def _picks(view: View, kin: Kinship, settled: set[str]) -> Iterator[tuple[norms.Pick, set[str]]]:
    """Each pick as it may be shown, with the comparable projects for which it still stands."""
    comparable = set(map(view.gate.real, kin.comparable))
    bare = {view.gate.real(project) for project in kin.comparable if is_stand_in(project)}
    with_ended = set()
    for uid in view.restated:
        if decision := queries.decision(view.graph, uid):
            with_ended.add(decision["project"])
    for stored, projects in queries.lent(view.graph, view.project["tag_keys"]).items():
        pick = norms.Pick(*stored.split(FIELD))
        lenders = set() if pick.topic_key in settled else comparable.intersection(projects)
        for lender in lenders & with_ended:
            if all(map(view.has_ended, queries.decisions_that_pick(view.graph, lender, stored))):
                lenders.remove(lender)
        lenders = lenders and view.lending().suggesting(lenders, pick.topic, pick.option)
        if lenders - bare:
            yield pick, lenders - bare
        if not lenders.isdisjoint(bare):
            view.gate.held_back = True
            topic, option = table_topic(pick.topic, pick.option), table_option(pick.option)
            if topic and option and topic_key(topic) not in settled:
                shown = norms.Pick(topic_key(topic), topic, pick.option_key, option, stored)
                yield shown, set(view.gate.counted(sorted(lenders & bare)))


def open_rules(view: View, kin: Kinship, taken: set[str]) -> list[Loan]:
    """One loan for each rule, with every project that has it, or has another on its topic.

    With no tags, nothing tells which projects are alike, so only a rule that several of them have is lent.
    """
    alike: dict[str, list[Trigger]] = {}
    for trigger in view.borrowed_triggers(lambda: kin):
        if trigger["is_a_rule"] and taken.isdisjoint(trigger["topic_keys"]):
            subject = "".join(trigger["topic_keys"][:1]) or str(trigger["cues"] or trigger["title"])
            alike.setdefault(subject, []).append(trigger)
    loans = []
    for triggers in sorted(alike.values(), key=len, reverse=True)[:MOST_RULES_READ]:
        projects = {each["project"] for each in triggers}
        if kin.with_all and len(set(map(repository_of, projects))) < LEAST_PROJECTS_WITH_NO_TAGS:
            continue
        decision = view.listed_decision(triggers[0]["uid"])
        if view.lending().may_lend_decision(decision):
            loans.append((not reason_of(decision), rule_of(decision), Loan(projects, [], decision["uid"])))
    return [loan for _, _, loan in sorted(loans, key=lambda loan: loan[:2])]


def norm_names(view: View, norm: norms.Norm) -> tuple[str, str]:
    """Its topic and option, as first written."""

    def spelling(kind: str, named: list[tuple[str, str]]) -> str:
        written = {name for _, name in named}
        first = len(written) > 1 and queries.first_spelling(view.graph, kind, {key for key, _ in named})
        return first if first in written else min(written)

    topics = [(pick.topic_key, pick.topic) for pick in norm.picks]
    options = [(pick.option_key, pick.option) for pick in norm.picks]
    return spelling("Topic", topics), spelling("Option", options)


def _entry(view: View, kin: Kinship, loan: Loan) -> tuple[Entry, str | None]:
    """A loan's line, and the rule that it states, if any."""
    lenders = kin.nearest_first(loan.projects)
    by_key = distinct_names([project for project in lenders if not is_stand_in(project)])
    named = list(by_key.values())
    decision, said = _choice(view, loan, lenders) if loan.rivals else _rule(view, loan)
    said["projects"], said["matched_tags"] = sorted(named), kin.matched_tags(loan.projects)
    said["count"] = len(lenders)
    row = quote(said["statement"]) if said["statement"] else ""
    if not row:
        row = f"{topic_label(said['topic'])}: {label(said['option'], 80)}"
        if said["rejected"]:
            row += f", not {some(said['rejected'], MOST_OPTIONS, ' or ')}"
    source = f"{len(lenders)}x"
    is_a_widespread_rule = said["statement"] and len(named) > MOST_NAMED_PROJECTS
    if named and not is_a_widespread_rule:
        source += f": {some(named, MOST_NAMED_PROJECTS, ',')}"
    if decision and not said["statement"] and decision["inferred"] and not decision["topics"]:
        source += f"; read from the text of {label(decision['id'], 40)}"
    elif said["statement"]:
        source += f"; {label(said['id'], 40)}"
    end = f"  [{source}]"
    if said["others"]:
        end += f"  also chosen: {some(said['others'])}"
    reason = f"  {quote(said['reason'], REASON_CHARACTERS)}" if said["reason"] else ""
    return Entry([row + end, row + reason + end], lambda: [said]), said["statement"]


def _json(topic: str, option: str, decision: Decision | None) -> BorrowedJson:
    return {
        "topic": topic,
        "option": option,
        "projects": [],
        "count": 0,
        "matched_tags": [],
        "rejected": [],
        "statement": decision["card"]["statement"] if decision and decision["card"] else None,
        "reason": (decision and reason_of(decision)) or None,
        "id": decision["id"] if decision else None,
        "others": [],
    }


def _rule(view: View, loan: Loan) -> tuple[Decision, BorrowedJson]:
    decision = view.listed_decision(loan.rule_uid)
    topics = [position.topic for position in positions(decision) if position.topic] or [decision["title"]]
    chosen = [position.option for position in positions(decision, "chose")]
    return decision, {**_json(topics[0], "".join(chosen[:1]), decision), "statement": rule_of(decision)}


def _choice(view: View, loan: Loan, lenders: list[str]) -> tuple[Decision | None, BorrowedJson]:
    """The leading option on a topic, with what its nearest project rejected and why. Other options are only named."""
    leader, *rivals = loan.rivals
    decision = _best_explained(view, leader, sorted(lenders, key=is_stand_in)[:MOST_NAMED_PROJECTS])
    said = _json(*norm_names(view, leader), decision)
    named_keys = set()
    if decision:
        said["rejected"], said["reason"] = _rejected(decision, leader), _reason(decision, leader) or None
        named = [*said["rejected"], *(decision["card"]["chose"] if decision["card"] else [])]
        named_keys = {position.option_key for position in positions(decision) if position.option in named}
    for norm in rivals[:MOST_OPTIONS]:
        if norm.picks[0].option_key not in named_keys:
            said["others"].append(norm_names(view, norm)[1])
    return decision, said


def _best_explained(view: View, norm: norms.Norm, lenders: list[str]) -> Decision | None:
    """The nearest decision that gives both a reason and a rejected option, or else the most of the two."""
    best, best_score = None, -1
    for lender in lenders:
        uids = []
        for pick in norm.picks:
            uids += queries.decisions_that_pick(view.graph, view.gate.real(lender), pick.stored)
        for uid in [uid for uid in uids if not view.has_ended(uid)][:1]:
            decision = view.listed_decision(uid)
            score = 2 * bool(_reason(decision, norm)) + bool(_rejected(decision, norm))
            if score == 3:
                return decision
            if score > best_score:
                best, best_score = decision, score
    return best


def _reason(decision: Decision, norm: norms.Norm) -> str:
    """The decision's reason, unless its text chose several things and the reason may be for another of them."""
    reason = reason_of(decision)
    chose_several = decision["inferred"] and len(decision["inferred"]["chose"]) > 1 and not decision["card"]
    return "" if chose_several and norm.picks[0].option.casefold() not in reason.casefold() else reason


def _rejected(decision: Decision, norm: norms.Norm) -> list[str]:
    """What the decision turned down on this topic. Of a file's words, only the names of known options are shown."""
    found = []
    for position in positions(decision, "rejected"):
        is_from_a_file = position.reach or position.inferred or decision["body"]
        is_on_topic = norm.topic_key in (position.topic_key, position.question)
        if not (position.option and is_on_topic) or (is_from_a_file and not option_facts.lines_of(position.option)):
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
