"""How each choice stands among the projects of its kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from precedent_cli.core.model import Decision, Project
from precedent_cli.core.positions import positions
from precedent_cli.core.verdicts.norms import same_things
from precedent_cli.features.maintenance.disagreements import departures

MARKS = {
    "norm": ("Norm", "Repeated in projects that share a tag."),
    "single": ("One-off", "Chosen in one project of its kind."),
    "exception": ("Exception", "Against precedent, and says why."),
    "departure": ("Unexplained", "Against precedent, without saying why."),
    "regret": ("Regretted", "You later called this choice a mistake."),
    "open": ("Unconfirmed", "A draft, or a dependency seen in use."),
    "past": ("Past", "Superseded, deprecated or turned down."),
}


def one_name_each(written: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From keys and spellings, oldest first: the one name that stands for each key and all that match it."""
    first: dict[str, str] = {}
    for key, spelling in written:
        first.setdefault(key, spelling)
    return {key: first[group[0]] for group in same_things(set(first)) for key in group}


class Marker:
    def __init__(self, projects: list[Project], decisions: list[Decision]) -> None:
        said = [position for decision in decisions for position in positions(decision)]
        self._topics = one_name_each((each.topic_key, each.topic) for each in said)
        self._options = one_name_each((each.option_key, each.option) for each in said if each.role == "chose")
        tags = one_name_each(pair for p in projects for pair in zip(p["tag_keys"], p["tags"], strict=True))
        self.tags = {project["key"]: {tags[key] for key in project["tag_keys"]} for project in projects}
        findings = departures(decisions, projects)
        self._unexplained = {found["uids"][0] for found in findings if found["kind"] == "unexplained-departure"}
        choosers = defaultdict(set)
        for decision in decisions:
            if self._own_mark(decision) in (None, "departure"):
                for choice in self._choices(decision):
                    choosers[choice].add(decision["project"])
        self._choosers_by_tag = {
            choice: Counter(tag for key in keys for tag in self.tags[key]) for choice, keys in choosers.items()
        }

    def picks(self, decision: Decision) -> list[tuple[str, str, str]]:
        """The topic, option and mark of each choice."""
        own, tags = self._own_mark(decision), self.tags[decision["project"]]

        def mark(choice: tuple[str, str]) -> str:
            return own or ("norm" if any(self._choosers_by_tag[choice][tag] > 1 for tag in tags) else "single")

        return [(*choice, mark(choice)) for choice in self._choices(decision)]

    def mark(self, decision: Decision) -> str:
        is_norm = any(mark == "norm" for *_, mark in self.picks(decision))
        return self._own_mark(decision) or ("norm" if is_norm else "single")

    def _choices(self, decision: Decision) -> list[tuple[str, str]]:
        """A decision that names no option stands under its title."""
        said = [position for position in positions(decision) if position.topic_key]
        named = [
            (self._topics[each.topic_key], self._options[each.option_key]) for each in said if each.role == "chose"
        ]
        return list(dict.fromkeys(named or [(self._topics[each.topic_key], decision["title"]) for each in said]))

    def _own_mark(self, decision: Decision) -> str | None:
        """The mark that a decision has, however many projects agree with it."""
        if decision["status"] != "accepted":
            return "open" if decision["status"] in ("observed", "proposed") else "past"
        if decision["regretted"]:
            return "regret"
        if decision["despite"]:
            return "exception"
        return "departure" if decision["uid"] in self._unexplained else None
