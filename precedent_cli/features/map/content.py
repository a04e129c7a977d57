"""The data that the page's script draws. Records point at each other by their place in a list."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from precedent_cli.core import names
from precedent_cli.core.model import Decision, Principle, Project, Regret
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line, shell_word
from precedent_cli.features.map.marks import Marker


class Atlas:
    """`decisions` come oldest first."""

    def __init__(
        self, projects: list[Project], decisions: list[Decision], regrets: list[Regret], principles: list[Principle]
    ) -> None:
        self._marker = Marker(projects, decisions)
        shown = [decision for decision in reversed(decisions) if decision["status"] != "retracted"]
        self.decisions = sorted(shown, key=lambda decision: _date(decision) or "", reverse=True)
        self._ids = Counter(decision["id"] for decision in decisions)
        self._regrets = regrets[::-1]
        self._principles = principles
        self._tags = _places(_commonest_first(self._marker.tags.values()))
        in_use = {decision["project"] for decision in shown} | {p["key"] for p in projects if p["tags"]}
        self.projects = _places(sorted(in_use, key=self._kin_together))
        self._topics: dict[str, int] = {}
        self._places = _places([decision["uid"] for decision in self.decisions])
        self._regrets_of_option = defaultdict(list)
        for place, regret in enumerate(self._regrets):
            for regretted in positions(regret, "regrets"):
                self._regrets_of_option[names.family(regretted.option_key)].append((place, regretted))

    def content(self, most_characters: int) -> dict[str, Any]:
        """Each of a decision's texts is cut to `most_characters`."""
        decisions = [self._decision(decision, most_characters) for decision in self.decisions]
        return {
            "tags": [line(tag) for tag in self._tags],
            "topics": list(self._topics),
            "projects": [self._project(key) for key in self.projects],
            "decisions": decisions,
            "regrets": [_regret(regret) for regret in self._regrets],
            "principles": [line(principle["statement"], 1000) for principle in self._principles],
        }

    def _tags_of(self, key: str) -> list[int]:
        return sorted(self._tags[tag] for tag in self._marker.tags[key])

    def _kin_together(self, key: str) -> tuple[list[int], str, str]:
        return self._tags_of(key) or [len(self._tags)], project_name(key).casefold(), key

    def _project(self, key: str) -> dict[str, Any]:
        above = [key[:at] for at in range(key.find("#"), len(key)) if key[at] in "#/"] if "#" in key else []
        within = [self.projects[other] for other in above if other in self.projects]
        return {"name": project_name(key), "tags": self._tags_of(key), "within": within}

    def _decision(self, decision: Decision, most: int) -> dict[str, Any]:
        def cut(text: str | None) -> str | None:
            return line(text, most) or None

        reasons = {alternative["name"]: alternative.get("reason") for alternative in decision["alternatives"]}
        passed = {"rejected": decision["rejected"], "considered": decision["considered"]}
        picks = self._marker.picks(decision)
        return {
            "id": shell_word(decision["id"] if self._ids[decision["id"]] == 1 else decision["uid"]),
            "title": cut(decision["title"]),
            "project": self.projects[decision["project"]],
            "status": line(decision["status"]),
            "mark": self._marker.mark(decision),
            "date": _date(decision),
            "picks": [[self._topics.setdefault(topic, len(self._topics)), cut(to), mark] for topic, to, mark in picks],
            "chose": [cut(option) for option in decision["chose"]],
            "passed": [[cut(name), role, cut(reasons.get(name))] for role in passed for name in passed[role]],
            "statement": cut(decision["statement"]),
            "reason": cut(decision["rationale"]) if decision["rationale"] != decision["despite"] else None,
            "despite": cut(decision["despite"]),
            "because": cut(decision["because"]),
            "constraints": [cut(constraint) for constraint in decision["constraints"]],
            "links": self._among_shown([*decision["supersedes"], *decision["successors"]]),
            "departs": self._among_shown(decision["diverges_from"]),
            "regrets": self._regrets_of(decision) if decision["regretted"] else [],
        }

    def _among_shown(self, uids: list[str]) -> list[int]:
        return [self._places[uid] for uid in uids if uid in self._places]

    def _regrets_of(self, decision: Decision) -> list[int]:
        found = set()
        for choice in positions(decision, "chose"):
            for place, regretted in self._regrets_of_option.get(names.family(choice.option_key), []):
                on_topic = names.closeness(choice.topic_key, regretted.topic_key)
                if on_topic and names.closeness(choice.option_key, regretted.option_key):
                    found.add(place)
        return sorted(found)


def _places(items: list[str]) -> dict[str, int]:
    return {item: place for place, item in enumerate(items)}


def _commonest_first(groups: Iterable[set[str]]) -> list[str]:
    counts = Counter(item for group in groups for item in group)
    return sorted(counts, key=lambda item: (-counts[item], item.casefold()))


def _date(record: Decision | Regret) -> str | None:
    return line(record["created"])[:10] or None


def _regret(regret: Regret) -> dict[str, Any]:
    return {
        "topics": [line(topic) for topic in regret["topics"]],
        "chose": [line(option) for option in regret["chose"]],
        "instead": [line(option) for option in regret["instead"]],
        "reason": line(regret["rationale"], 1000),
        "date": _date(regret),
    }
