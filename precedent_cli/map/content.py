"""The data that the page's script draws. Records point at each other by their place in a list."""

from collections import Counter
from typing import Any

from precedent_cli.core import mentions, option_facts, questions
from precedent_cli.core.headlines import reason_of, rule_of
from precedent_cli.core.model import Decision, Principle, Project, Regret
from precedent_cli.core.project_keys import distinct_names, is_within
from precedent_cli.core.spellings import written_spellings
from precedent_cli.core.text import line, printable, shell_word
from precedent_cli.map.marks import Marker, Pick, one_name_each
from precedent_cli.project.view import View
from precedent_cli.store import queries

MOST_LESSON_CHARACTERS = 1000


class Atlas:
    """All that the map shows."""

    def __init__(self, view: View) -> None:
        by_key = {project["key"]: project for project in queries.projects(view.graph)}
        by_key |= {member.key: member.project for member in view.lineage}
        projects, decisions = list(by_key.values()), view.all_decisions()
        self._strangers = {key for key in by_key if view.owners.stated_kind(view.owners.of(key)) == "other"}
        self._regrets = view.regrets()[::-1]
        self._principles = view.principles()
        self._aliases = view.vocabulary
        own_projects = [project for project in projects if project["key"] not in self._strangers]
        self._marker = Marker(view, own_projects, decisions, self._regrets)
        shown = [decision for decision in reversed(decisions) if decision["status"] != "retracted"]
        self.decisions = sorted(shown, key=lambda decision: _date(decision) or "", reverse=True)
        self._places = _places([decision["uid"] for decision in self.decisions])
        self._ids = Counter(decision["id"] for decision in decisions)
        self._tags, self._tags_of = _tags(projects)
        in_use = {decision["project"] for decision in shown} | {project for project, _ in self._marker.uses}
        in_use.update(project["key"] for project in projects if project["tags"])
        self._names = distinct_names(in_use)
        self.projects = _places(sorted(in_use, key=self._kin_together))
        # Many records name one topic or option, so the page holds what is known of each once.
        self._topics: dict[str, int] = {}
        self._options: dict[str, int] = {}

    def content(self, most_characters: int, most_body_characters: int) -> dict[str, Any]:
        """The page's data.

        A decision's whole text is cut to `most_body_characters`, and each of its other texts to the first limit.
        """
        records = {
            "decisions": [self._decision(each, most_characters, most_body_characters) for each in self.decisions],
            "uses": [[self.projects[project], self._pick(pick)] for project, pick in self._marker.uses],
            "regrets": [self._regret(regret) for regret in self._regrets],
            "principles": [self._principle(principle) for principle in self._principles],
        }
        return records | {
            "tags": [line(tag) for tag in self._tags],
            "projects": [self._project(key) for key in self.projects],
            "topics": [_topic(name) for name in self._topics],
            "options": [self._option(name) for name in self._options],
        }

    def _kin_together(self, key: str) -> tuple[list[int], str, str]:
        return self._tags_of.get(key) or [len(self._tags)], self._names[key].casefold(), key

    def _project(self, key: str) -> dict[str, Any]:
        """The key stays out of the page: it may be a path on this machine."""
        others = self.projects if "#" in key else {}
        within = [place for outer, place in others.items() if outer != key and is_within(key, outer)]
        tags = self._tags_of.get(key, [])
        return {"name": self._names[key], "tags": tags, "within": within, "isStrangers": key in self._strangers}

    def _option(self, name: str) -> dict[str, Any]:
        """Its ecosystem is empty if it crosses them all, and None if that is not known."""
        ecosystems = option_facts.ecosystems_of(name)
        ecosystem = None if ecosystems is None else ", ".join(sorted(ecosystems))
        return {"name": name, "aliases": written_spellings(name, self._aliases), "ecosystem": ecosystem}

    def _pick(self, pick: Pick) -> list[int | str]:
        return [_place(self._topics, pick.topic), _place(self._options, pick.option), pick.mark]

    def _decision(self, decision: Decision, most: int, most_of_body: int) -> dict[str, Any]:
        def cut(text: str | None) -> str | None:
            return line(text, most) or None

        picks = self._marker.picks(decision)
        card, inferred = decision["card"], decision["inferred"]
        chose = decision["chose"] + (inferred["chose"] if inferred else [])
        passed = _passed_over(decision)
        reason = reason_of(decision)
        return {
            "key": line(decision["uid"]),
            "id": shell_word(decision["id"] if self._ids[decision["id"]] == 1 else decision["uid"]),
            "title": cut(decision["title"]),
            "project": self.projects[decision["project"]],
            "status": line(decision["status"]),
            "mark": self._marker.mark(decision, picks),
            "date": _date(decision),
            "topics": [_place(self._topics, topic) for topic in self._marker.topics(decision)],
            "picks": [self._pick(pick) for pick in picks],
            "rejections": [self._pick(Pick(*cell, "past")) for cell in self._marker.rejections(decision)],
            "chose": [_place(self._options, line(name)) for name in dict.fromkeys(chose)],
            "passed": [[_place(self._options, line(name)), role, cut(why)] for name, (role, why) in passed.items()],
            "inferred": bool(inferred and (inferred["topics"] or inferred["chose"] or inferred["rejected"])),
            "rule": rule_of(decision, most) or cut(decision["statement"]),
            "evidence": cut(card["evidence"]) if card else None,
            "isPortable": bool(card and card["portable"]),
            "reason": cut(reason) if reason != decision["despite"] else None,
            "despite": cut(decision["despite"]),
            "because": cut(decision["because"]),
            "source": cut(decision["source"]),
            "body": _cut_body(decision["body"], most_of_body),
            "constraints": list(map(cut, decision["constraints"])),
            "links": self._among_shown([*decision["supersedes"], *decision["successors"]]),
            "against": self._among_shown(self._marker.against.get(decision["uid"], decision["diverges_from"])),
            "regrets": self._marker.regrets_of(decision) if decision["regretted"] else [],
        }

    def _regret(self, regret: Regret) -> dict[str, Any]:
        return {
            "topics": [_place(self._topics, line(topic)) for topic in regret["topics"]],
            "chose": [_place(self._options, line(option)) for option in regret["chose"]],
            "instead": [_place(self._options, line(option)) for option in regret["instead"]],
            "reason": line(regret["rationale"], MOST_LESSON_CHARACTERS),
            "date": _date(regret),
        }

    def _principle(self, principle: Principle) -> dict[str, Any]:
        statement = line(principle["statement"], MOST_LESSON_CHARACTERS)
        named = mentions.options_in(mentions.split(statement))
        return {"statement": statement, "options": [_place(self._options, each.name) for each in named]}

    def _among_shown(self, uids: list[str]) -> list[int]:
        return [self._places[uid] for uid in uids if uid in self._places]


def _topic(name: str) -> dict[str, Any]:
    question = questions.question_of(name)
    return {"name": name, "key": questions.topic_key(name), "aliases": questions.topic_words(question)}


def _tags(projects: list[Project]) -> tuple[dict[str, int], dict[str, list[int]]]:
    """The place of each tag, the commonest first, and the places of each project's tags."""
    written: list[tuple[str, str]] = []
    for project in projects:
        written += zip(project["tag_keys"], project["tags"], strict=True)
    name_of = one_name_each(written)
    counts = Counter(name_of[key] for key, _ in written)
    places = _places(sorted(counts, key=lambda tag: (-counts[tag], tag.casefold())))
    return places, {each["key"]: sorted({places[name_of[key]] for key in each["tag_keys"]}) for each in projects}


def _passed_over(decision: Decision) -> dict[str, tuple[str, str | None]]:
    """The role and reason of each option that was not chosen."""
    reasons = {alternative["name"]: alternative.get("reason") for alternative in decision["alternatives"]}
    rejected = decision["rejected"] + (decision["inferred"]["rejected"] if decision["inferred"] else [])
    roles = dict.fromkeys(rejected, "rejected") | dict.fromkeys(decision["considered"], "considered")
    return {name: (role, reasons.get(name)) for name, role in roles.items()}


def _cut_body(body: str | None, most: int) -> str | None:
    text = printable(body or "").strip()
    if len(text) > most:
        text = text[:most] + "…"
    return text if most and text else None


def _places(items: list[str]) -> dict[str, int]:
    return {item: place for place, item in enumerate(items)}


def _place(places: dict[str, int], name: str) -> int:
    """Where a name stands in a list that grows as names are met."""
    return places.setdefault(name, len(places))


def _date(record: Decision | Regret) -> str | None:
    return line(record["created"])[:10] or None
