"""`suggest`: questions that this project has yet to settle, and habits that could be principles."""

from typing import TypedDict

from precedent_cli.brief.borrowed import norm_names, open_norms, open_rules, settled_topics
from precedent_cli.commands.support.command import MIN_SHARED, Command, Output, number
from precedent_cli.core import names
from precedent_cli.core.headlines import rule_of
from precedent_cli.core.option_facts import are_of_different_ecosystems
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.stances import Stance
from precedent_cli.core.text import label, quote, some, some_phrases
from precedent_cli.judge import norms
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

MOST_SHOWN = 20


class Choice(TypedDict):
    option: str
    projects: list[str]


class OpenTopic(TypedDict):
    topic: str
    options: list[Choice]
    projects: list[str]
    matched_tags: list[str]


class OpenRule(TypedDict):
    id: str
    statement: str
    projects: list[str]


class Habit(TypedDict):
    topic: str
    option: str
    projects: list[str]
    derived_from: list[str]


class SuggestCommand(Command):
    HELP = "List topics settled in comparable projects and open here"
    EXAMPLE = "precedent suggest --min-projects 2"

    min_shared: int = MIN_SHARED
    min_projects: int = number("comparable projects that must have settled a topic", 1)
    min_principle: int = number("projects that must share a choice for it to be offered as a principle", 3)

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            topics, habits = self._open_topics(view), _habits(view, self.min_principle)
            rules = self._open_rules(view)
        rows = []
        if topics:
            rows.append(f"== settled in comparable projects, open here ({len(topics)}) ==")
            for topic in topics[:MOST_SHOWN]:
                options = [f"{label(choice['option'], 50)} ({len(choice['projects'])}x)" for choice in topic["options"]]
                rows.append(f"  {label(topic['topic'])}: {some_phrases(options)}   via {some(topic['matched_tags'])}")
            rows.append("next: raise only those that this project needs; `check` gives the reasons")
        if rules:
            rows.append(f"== rules of other projects, open here ({len(rules)}) ==")
            for rule in rules[:MOST_SHOWN]:
                rows.append(f"  {quote(rule['statement'])}  [{len(rule['projects'])}x; {label(rule['id'], 40)}]")
        if habits:
            rows.append(f"== repeated enough to be a principle ({len(habits)}) ==")
            for habit in habits[:MOST_SHOWN]:
                projects = f"{len(habit['projects'])}x: {some(habit['projects'], 4, ',')}"
                rows.append(f"  {label(habit['topic'])}: {label(habit['option'])}   [{projects}]")
            rows.append("next: if the user agrees, `principle --id NAME --statement RULE --topic TOPIC`")
        if not view.project["tags"]:
            rows.append("this project has no tags, so none is comparable; set some with `tag --add A,B`")
        return Output({"open": topics, "rules": rules, "principles": habits}, *rows or ["Nothing to suggest."])

    def _open_rules(self, view: View) -> list[OpenRule]:
        found: dict[str, OpenRule] = {}
        loans = open_rules(view, view.kinship_for_verdicts(self.min_shared), settled_topics(view.lineage_headlines()))
        for loan in sorted(loans, key=lambda loan: -len(loan.projects)):
            decision = view.listed_decision(loan.rule_uid)
            if len(loan.projects) >= self.min_projects:
                rule = OpenRule(id=decision["id"], statement=rule_of(decision), projects=_names(loan.projects))
                found.setdefault(rule["statement"], rule)
        return list(found.values())

    def _open_topics(self, view: View) -> list[OpenTopic]:
        kin = view.kinship(self.min_shared)
        by_topic: dict[str, list[norms.Norm]] = {}
        for norm in open_norms(view, kin, settled_topics(view.lineage_headlines())):
            by_topic.setdefault(norm.topic_key, []).append(norm)
        found: list[OpenTopic] = []
        for rivals in by_topic.values():
            projects = set().union(*(norm.projects for norm in rivals))
            if len(projects) >= self.min_projects:
                options = [Choice(option=norm_names(view, norm)[1], projects=_names(norm.projects)) for norm in rivals]
                topic, tags = norm_names(view, rivals[0])[0], kin.matched_tags(projects)
                found.append({"topic": topic, "options": options, "projects": _names(projects), "matched_tags": tags})
        return found


def _habits(view: View, least: int) -> list[Habit]:
    """Choices that most projects made on their topic, that none rejected, and that no principle covers yet."""
    covered: set[str] = set()
    cited: set[str] = set()
    for principle in view.principles():
        covered.update(view.vocabulary.key("topic", topic) for topic in principle["topics"])
        cited.update(principle["derived_from"])
    found: list[Habit] = []
    for topic_key in sorted(queries.names_in_use(view.graph, "Topic").keys() - covered):
        said = []
        picks = []
        for stance in view.stances("topic", topic_key):
            if stance.standing != "accepted" or view.has_ended(stance.uid) or not view.lends(stance.project):
                continue
            said.append(stance)
            if stance.role == "chose" and stance.option and stance.topic:
                pick = norms.Pick(stance.topic_key, stance.topic, stance.option_key, stance.option)
                picks.append((pick, {stance.project}))
        for norm in norms.gather(picks):
            uids = _behind_a_habit(view, norm, said) if len(norm.projects) >= least else []
            if uids and cited.isdisjoint(uids):
                topic, option = norm_names(view, norm)
                projects = _names(norm.projects)
                found.append({"topic": topic, "option": option, "projects": projects, "derived_from": uids})
    return sorted(found, key=lambda habit: -len(habit["projects"]))


def _behind_a_habit(view: View, norm: norms.Norm, said: list[Stance]) -> list[str]:
    """The decisions that made a choice, if it is the usual one in its ecosystem, undisputed, and of use here."""
    pick = norm.picks[0]
    if not any(view.may_lend(project, pick.option) for project in norm.projects):
        return []
    choosing, rejecting, deciders = set(), set(), set()
    for stance in said:
        names_it = names.closeness(stance.option_key, pick.option_key)
        if stance.role == "rejected" and names_it:
            rejecting.add(stance.uid)
        if stance.role == "chose" and names_it:
            choosing.add(stance.uid)
        if stance.role == "chose" and not are_of_different_ecosystems(pick.option, stance.option):
            deciders.add(stance.project)
    is_usual = 2 * len(norm.projects) > len(deciders)
    if is_usual and rejecting <= choosing:
        return sorted(choosing)
    return []


def _names(projects: set[str]) -> list[str]:
    return sorted(map(project_name, projects))
