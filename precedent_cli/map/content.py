"""The data that the page's script draws. Records point at each other by their place in a list."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from precedent_cli.core import mentions, names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Principle, Project, Regret
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.spellings import written_spellings
from precedent_cli.core.text import line, printable, shell_word
from precedent_cli.map.marks import Marker
from precedent_cli.system.locations import digest

MOST_LESSON_CHARACTERS = 1000


class Atlas:
    """All that the map shows. `decisions` come oldest first."""

    def __init__(
        self,
        projects: list[Project],
        decisions: list[Decision],
        regrets: list[Regret],
        principles: list[Principle],
        aliases: Vocabulary,
    ) -> None:
        self._marker = Marker(projects, decisions)
        self._aliases = aliases
        shown = [decision for decision in reversed(decisions) if decision["status"] != "retracted"]
        self.decisions = sorted(shown, key=lambda decision: _date(decision) or "", reverse=True)
        self._ids = Counter(decision["id"] for decision in decisions)
        self._regrets = regrets[::-1]
        self._principles = principles
        self._tags = _places(_commonest_first(self._marker.tags.values()))
        in_use = {decision["project"] for decision in shown}
        in_use.update(project["key"] for project in projects if project["tags"])
        self.projects = _places(sorted(in_use, key=self._kin_together))
        self._topics: dict[str, int] = {}
        self._spellings: dict[str, int] = {}
        self._spellings_of_name: dict[str, str] = {}
        self._places = _places([decision["uid"] for decision in self.decisions])
        self._regrets_of_option = defaultdict(list)
        for place, regret in enumerate(self._regrets):
            for regretted in positions(regret, "regrets"):
                self._regrets_of_option[names.family(regretted.option_key)].append((place, regretted))

    def content(self, most_characters: int, most_body_characters: int) -> dict[str, Any]:
        """The page's data.

        A decision's whole text is cut to `most_body_characters`, and each of its other texts to the first limit.
        """
        decisions = []
        for decision in self.decisions:
            body = _cut_body(decision["body"], most_body_characters)
            decisions.append(self._decision(decision, most_characters) | {"body": body})
        return {
            "tags": [line(tag) for tag in self._tags],
            "topics": list(self._topics),
            "topicKeys": [self._marker.topic_keys[topic] for topic in self._topics],
            "spellings": list(self._spellings),
            "projects": [self._project(key) for key in self.projects],
            "decisions": decisions,
            "regrets": [self._regret(regret) for regret in self._regrets],
            "principles": [self._principle(principle) for principle in self._principles],
        }

    def _tags_of(self, key: str) -> list[int]:
        return sorted(self._tags[tag] for tag in self._marker.tags[key])

    def _kin_together(self, key: str) -> tuple[list[int], str, str]:
        return self._tags_of(key) or [len(self._tags)], project_name(key).casefold(), key

    def _project(self, key: str) -> dict[str, Any]:
        name = project_name(key)
        return {
            "key": f"{name}-{digest(key)[:6]}",  # the key itself may be a path on this machine
            "name": name,
            "tags": self._tags_of(key),
            "within": [self.projects[outer] for outer in _containing(key) if outer in self.projects],
        }

    def _decision(self, decision: Decision, most: int) -> dict[str, Any]:
        def cut(text: str | None) -> str | None:
            return line(text, most) or None

        picks = []
        for topic, option, mark in self._marker.picks(decision):
            picks.append([self._topics.setdefault(topic, len(self._topics)), cut(option), mark])
        inferred = decision["inferred"]
        is_unique_id = self._ids[decision["id"]] == 1
        handle = decision["id"] if is_unique_id else decision["uid"]
        chose = decision["chose"]
        if inferred:
            chose = chose + inferred["chose"]
        passed = [[cut(name), role, cut(reason)] for name, role, reason in _passed_over(decision)]
        own_reason = None
        if decision["rationale"] != decision["despite"]:
            own_reason = cut(decision["rationale"])
        return {
            "key": line(decision["uid"]),
            "id": shell_word(handle),
            "title": cut(decision["title"]),
            "project": self.projects[decision["project"]],
            "status": line(decision["status"]),
            "mark": self._marker.mark(decision),
            "date": _date(decision),
            "picks": picks,
            "chose": list(map(cut, chose)),
            "passed": passed,
            "inferred": bool(inferred and (inferred["topics"] or inferred["chose"] or inferred["rejected"])),
            "spellings": self._spelling_places(decision),
            "statement": cut(decision["statement"]),
            "reason": own_reason,
            "despite": cut(decision["despite"]),
            "because": cut(decision["because"]),
            "source": cut(decision["source"]),
            "constraints": list(map(cut, decision["constraints"])),
            "links": self._among_shown([*decision["supersedes"], *decision["successors"]]),
            "exceptionTo": self._among_shown(decision["diverges_from"]),
            "regrets": self._regrets_of(decision) if decision["regretted"] else [],
        }

    def _regret(self, regret: Regret) -> dict[str, Any]:
        return {
            "topics": [line(topic) for topic in regret["topics"]],
            "chose": [line(option) for option in regret["chose"]],
            "instead": [line(option) for option in regret["instead"]],
            "reason": line(regret["rationale"], MOST_LESSON_CHARACTERS),
            "date": _date(regret),
            "spellings": " ".join(map(self._other_spellings, regret["chose"] + regret["instead"])),
        }

    def _principle(self, principle: Principle) -> dict[str, str]:
        statement = line(principle["statement"], MOST_LESSON_CHARACTERS)
        named = mentions.options_in(mentions.split(statement))
        return {"statement": statement, "spellings": " ".join(self._other_spellings(each.name) for each in named)}

    def _other_spellings(self, name: str) -> str:
        if name not in self._spellings_of_name:
            self._spellings_of_name[name] = line(" ".join(written_spellings(name, self._aliases)), 400)
        return self._spellings_of_name[name]

    def _spelling_places(self, decision: Decision) -> list[int]:
        """Where the page lists the spellings of a decision's options.

        Many decisions name one option, so the page holds its spellings once.
        """
        places = set()
        for position in positions(decision):
            if spellings := self._other_spellings(position.option):
                places.add(self._spellings.setdefault(spellings, len(self._spellings)))
        return sorted(places)

    def _among_shown(self, uids: list[str]) -> list[int]:
        return [self._places[uid] for uid in uids if uid in self._places]

    def _regrets_of(self, decision: Decision) -> list[int]:
        found = set()
        for choice in positions(decision, "chose"):
            for place, regretted in self._regrets_of_option.get(names.family(choice.option_key), []):
                on_topic = names.closeness(choice.question, regretted.question)
                if on_topic and names.closeness(choice.option_key, regretted.option_key):
                    found.add(place)
        return sorted(found)


def _passed_over(decision: Decision) -> list[tuple[str, str, str | None]]:
    """The name, role and reason of each option that was not chosen."""
    reasons = {alternative["name"]: alternative.get("reason") for alternative in decision["alternatives"]}
    found = []
    for name in decision["rejected"]:
        found.append((name, "rejected", reasons.get(name)))
    if inferred := decision["inferred"]:
        for name in inferred["rejected"]:
            found.append((name, "rejected", None))
    for name in decision["considered"]:
        found.append((name, "considered", reasons.get(name)))
    return found


def _cut_body(body: str | None, most: int) -> str | None:
    text = printable(body or "").strip()
    if len(text) > most:
        text = text[:most] + "…"
    return text if most and text else None


def _containing(key: str) -> list[str]:
    """The keys of the repository and the folders above a module."""
    if "#" not in key:
        return []
    outer_keys = []
    for at in range(key.find("#"), len(key)):
        if key[at] in "#/":
            outer_keys.append(key[:at])
    return outer_keys


def _places(items: list[str]) -> dict[str, int]:
    return {item: place for place, item in enumerate(items)}


def _commonest_first(groups: Iterable[set[str]]) -> list[str]:
    counts: Counter[str] = Counter()
    for group in groups:
        counts.update(group)
    return sorted(counts, key=lambda item: (-counts[item], item.casefold()))


def _date(record: Decision | Regret) -> str | None:
    return line(record["created"])[:10] or None
