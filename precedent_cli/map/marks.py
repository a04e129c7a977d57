"""How each choice stands among the projects of its kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from precedent_cli.core.model import Decision, Project
from precedent_cli.core.positions import positions
from precedent_cli.judge.norms import same_things
from precedent_cli.upkeep.disagreements import against_precedent

MARKS = {
    "norm": ("Norm", "Repeated in projects that share a tag."),
    "single": ("One-off", "Chosen in one project of its kind."),
    "exception": ("Exception", "Against precedent, and says why."),
    "unexplained": ("Unexplained", "Against precedent, without saying why."),
    "regret": ("Regretted", "You later called this choice a mistake."),
    "unplaced": ("No topic", "In force, but not in the table: its text names no topic."),
    "open": ("Unconfirmed", "A draft, or a dependency seen in use."),
    "past": ("Past", "Superseded, deprecated or turned down."),
}


def one_name_each(written: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From keys and spellings, oldest first: the one name that stands for each key and all that match it."""
    first: dict[str, str] = {}
    for key, spelling in written:
        first.setdefault(key, spelling)
    one_name = {}
    for group in same_things(set(first)):
        for key in group:
            one_name[key] = first[group[0]]
    return one_name


def _tags_by_project(projects: list[Project]) -> dict[str, set[str]]:
    written: list[tuple[str, str]] = []
    for project in projects:
        written += zip(project["tag_keys"], project["tags"], strict=True)
    tag_names = one_name_each(written)
    by_project = {}
    for project in projects:
        by_project[project["key"]] = {tag_names[key] for key in project["tag_keys"]}
    return by_project


class Marker:
    def __init__(self, projects: list[Project], decisions: list[Decision]) -> None:
        written_topics, written_options = [], []
        for decision in decisions:
            for position in positions(decision):
                written_topics.append((position.topic_key, position.topic))
                if position.role == "chose":
                    written_options.append((position.option_key, position.option))
        self._topics = one_name_each(written_topics)
        self._options = one_name_each(written_options)
        self.topic_keys = {name: key for key, name in sorted(self._topics.items(), reverse=True)}
        self.tags = _tags_by_project(projects)
        self._unexplained = set()
        for problem in against_precedent(decisions, projects):
            if problem["kind"] == "unexplained-departure":
                self._unexplained.add(problem["uids"][0])
        choosers = defaultdict(set)
        for decision in decisions:
            if self._own_mark(decision) in (None, "unexplained"):
                for choice in self._choices(decision):
                    choosers[choice].add(decision["project"])
        self._choosers_by_tag: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for choice, project_keys in choosers.items():
            for project_key in project_keys:
                self._choosers_by_tag[choice].update(self.tags[project_key])

    def picks(self, decision: Decision) -> list[tuple[str, str, str]]:
        """The topic, option and mark of each choice."""
        own_mark = self._own_mark(decision)
        found = []
        for choice in self._choices(decision):
            is_repeated = any(self._choosers_by_tag[choice][tag] > 1 for tag in self.tags[decision["project"]])
            usual_mark = "norm" if is_repeated else "single"
            found.append((*choice, own_mark or usual_mark))
        return found

    def mark(self, decision: Decision) -> str:
        if own_mark := self._own_mark(decision):
            return own_mark
        marks = {mark for _, _, mark in self.picks(decision)}
        if not marks:
            return "unplaced"
        return "norm" if "norm" in marks else "single"

    def _choices(self, decision: Decision) -> list[tuple[str, str]]:
        """Each topic with an option chosen for it. A decision that names no option stands under its title."""
        said = [position for position in positions(decision) if position.topic_key]
        chosen = [position for position in said if position.role == "chose"]
        if not chosen:
            return list(dict.fromkeys((self._topics[each.topic_key], decision["title"]) for each in said))
        # Where a short name was read from the text, it stands for the record's own long label.
        with_short_names = {position.topic_key for position in chosen if position.inferred}
        found = []
        for position in chosen:
            is_long_label = not position.inferred and " " in position.option
            if not (is_long_label and position.topic_key in with_short_names):
                found.append((self._topics[position.topic_key], self._options[position.option_key]))
        return list(dict.fromkeys(found))

    def _own_mark(self, decision: Decision) -> str | None:
        """The mark that a decision has, however many projects agree with it."""
        if decision["status"] != "accepted":
            return "open" if decision["status"] in ("observed", "proposed") else "past"
        if decision["regretted"]:
            return "regret"
        if decision["despite"]:
            return "exception"
        return "unexplained" if decision["uid"] in self._unexplained else None
