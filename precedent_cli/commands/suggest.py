"""`suggest`: questions that this project has yet to settle, and habits that could be principles."""

from argparse import ArgumentParser
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core import names
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, some
from precedent_cli.core.verdicts import norms
from precedent_cli.features.brief.sections import norm_names, open_norms
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.store import queries

HELP = "List topics settled in comparable projects and open here"
EXAMPLE = "precedent suggest --min-projects 2"

MOST_SHOWN = 20


class Flags(parsing.CommonFlags):
    min_shared: int
    min_projects: int
    min_principle: int


class Choice(TypedDict):
    option: str
    projects: list[str]


class OpenTopic(TypedDict):
    topic: str
    options: list[Choice]
    projects: list[str]
    matched_tags: list[str]


class Habit(TypedDict):
    topic: str
    option: str
    projects: list[str]
    derived_from: list[str]


class Suggestions(TypedDict):
    open: list[OpenTopic]
    principles: list[Habit]
    _untagged: bool


def add_arguments(parser: ArgumentParser) -> None:
    parsing.add_min_shared(parser)
    about = "comparable projects that must have settled a topic (default: 1)"
    parser.add_argument("--min-projects", type=parsing.count, default=1, metavar="N", help=about)
    about = "projects that must share a choice for it to be offered as a principle (default: 3)"
    parser.add_argument("--min-principle", type=parsing.count, default=3, metavar="N", help=about)


def run(context: Context, args: Flags) -> Suggestions:
    with context.reading() as view:
        return {
            "open": _open_topics(view, args),
            "principles": _habits(view, args.min_principle),
            "_untagged": not view.project["tags"],
        }


def _open_topics(view: View, args: Flags) -> list[OpenTopic]:
    kin = view.kinship(args.min_shared)
    cards = [card for depth in range(len(view.lineage)) for card in view.cards(depth)]
    by_topic: dict[str, list[norms.Norm]] = {}
    for norm in open_norms(view, kin, cards):
        by_topic.setdefault(norm.topic_key, []).append(norm)
    found: list[OpenTopic] = []
    for rivals in by_topic.values():
        projects = set().union(*(norm.projects for norm in rivals))
        if len(projects) >= args.min_projects:
            options: list[Choice] = [
                {"option": norm_names(view, norm)[1], "projects": _names(norm.projects)} for norm in rivals
            ]
            found.append(
                {
                    "topic": norm_names(view, rivals[0])[0],
                    "options": options,
                    "projects": _names(projects),
                    "matched_tags": kin.matched_tags(projects),
                }
            )
    return found


def _habits(view: View, least: int) -> list[Habit]:
    """Choices that most projects made on their topic, that none rejected, and that no principle covers yet."""
    principles = view.principles()
    covered = {view.vocabulary.key("topic", topic) for principle in principles for topic in principle["topics"]}
    cited = {uid for principle in principles for uid in principle["derived_from"]}
    found: list[Habit] = []
    for family in sorted({names.family(key) for key in queries.names_in_use(view.graph, "Topic")}):
        said = [stance for stance in queries.stances(view.graph, "topic", family) if stance.standing == "accepted"]
        choices = [stance for stance in said if stance.role == "chose"]
        for norm in norms.gather(([s.topic_key, s.topic, s.option_key, s.option], {s.project}) for s in choices):
            if len(norm.projects) < least or norm.topic_key in covered:
                continue
            on_topic = [stance for stance in said if names.closeness(stance.topic_key, norm.topic_key)]
            naming = [stance for stance in on_topic if names.closeness(stance.option_key, norm.picks[0][2])]
            uids = sorted({stance.uid for stance in naming if stance.role == "chose"})
            usual = 2 * len(norm.projects) > len({stance.project for stance in on_topic if stance.role == "chose"})
            disputed = any(stance.role == "rejected" and stance.uid not in uids for stance in naming)
            if usual and not disputed and cited.isdisjoint(uids):
                topic, option = norm_names(view, norm)
                found.append(
                    {"topic": topic, "option": option, "projects": _names(norm.projects), "derived_from": uids}
                )
    return sorted(found, key=lambda habit: -len(habit["projects"]))


def _names(projects: set[str]) -> list[str]:
    return sorted(map(project_name, projects))


def render(result: Suggestions) -> str:
    rows = []
    if result["open"]:
        rows.append(f"== settled in comparable projects, open here ({len(result['open'])}) ==")
        for each in result["open"][:MOST_SHOWN]:
            options = some([f"{line(one['option'], 50)} ({len(one['projects'])}x)" for one in each["options"]])
            rows.append(f"  {line(each['topic'])}: {options}   via {some(each['matched_tags'])}")
        rows.append("next: raise only those that this project needs; `check` gives the reasons")
    if result["principles"]:
        rows.append(f"== repeated enough to be a principle ({len(result['principles'])}) ==")
        for habit in result["principles"][:MOST_SHOWN]:
            projects = f"{len(habit['projects'])}x: {some(habit['projects'], 4, ',')}"
            rows.append(f"  {line(habit['topic'])}: {line(habit['option'])}   [{projects}]")
        rows.append("next: if the user agrees, `principle --id NAME --statement RULE --topic TOPIC`")
    if result["_untagged"]:
        rows.append("this project has no tags, so none is comparable; set some with `tag --add A,B`")
    return "\n".join(rows) or "Nothing to suggest."
