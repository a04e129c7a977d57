"""Turns a decision or a regret into an entry of the index, by what it means for one project."""

from __future__ import annotations

import os

from precedent_cli.core import mentions, names, option_facts, vocabulary
from precedent_cli.core.index_text import words
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.rules import rivalry
from precedent_cli.core.text import line
from precedent_cli.features.guards.holdings import Holdings, nearby_manifests
from precedent_cli.features.reopening.cues import Cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Regret
    from precedent_cli.core.positions import Position
    from precedent_cli.core.vocabulary import Option
    from precedent_cli.features.reopening.index import Entry, Side
    from precedent_cli.project.view import View

LONGEST_TEXT = 320
MOST_POSITIONS = 200  # of one record
MOST_SUBJECTS = 3
MOST_PARTS = 8  # folders with a manifest of their own, such as `frontend`


class Entries:
    """`own` holds the decisions that bind the view's project, nearest and newest first."""

    def __init__(self, view: View, own: list[Decision]) -> None:
        self._view = view
        self._cues = Cues(view.vocabulary)
        top = view.lineage[-1].folder
        below = {os.path.dirname(path) for path in nearby_manifests(view.folder, view.folder)} - {view.folder}
        self._holdings = [Holdings(view.folder, top), *(Holdings(each, each) for each in sorted(below)[:MOST_PARTS])]
        self._held: dict[str, bool] = {}
        self._choices: dict[str, list[tuple[Position, Decision]]] = {}  # by the option's family
        self._viable: set[str] = set()
        self._answered: set[str] = set()  # the questions that an entry speaks for already
        self.settled: set[str] = set()
        for decision in own:
            if decision["status"] == "accepted":
                self._viable.update(position.option_key for position in positions(decision, "considered"))
                for choice in positions(decision, "chose"):
                    self._choices.setdefault(names.family(choice.option_key), []).append((choice, decision))
                    self.settled.add(choice.question)

    def of_regret(self, regret: Regret) -> Entry:
        entry = _new_entry(regret["uid"], regret["id"])
        entry["kind"] = "regret"
        entry["topic"] = "".join(regret["topics"][:1])
        entry["reason"] = line(regret["rationale"], LONGEST_TEXT)
        entry["use"], entry["avoid"] = regret["instead"], regret["chose"]
        self._add_topic_stems(entry, [topic for position in positions(regret) for topic in _topics(position)])
        for position in positions(regret, "prefers"):
            self._add_name(entry, position.option, "chosen", _topics(position))
        for position in positions(regret, "regrets"):
            chosen_since = [decision for _, decision in self._chosen(position) if decision["stamp"] > regret["stamp"]]
            if not any(decision["despite"] for decision in chosen_since):
                self._add_against(entry, position)
                if position.question not in self.settled and self._view.may_lend("", position.option):
                    self._add_topics(entry, _topics(position))
        return entry

    def of_own(self, decision: Decision, replaced: list[Position]) -> Entry:
        entry = self._of_decision(decision, positions(decision))
        for position in replaced:
            if not self._chosen(position) and self._cues.is_a_name(position.option):
                self._add_name(entry, position.option, "rival", _topics(position))
        if decision["status"] == "accepted":
            if not decision["topics"]:
                self._add_subjects(entry, decision)
            entry["title_weights"] = self._cues.weights(decision["title"])
            for stem, weight in self._cues.weights(
                line(" ".join([_statement(decision), *entry["avoid"]]), LONGEST_TEXT)
            ).items():
                if stem not in entry["title_weights"]:
                    entry["other_weights"][stem] = weight / 2
        return entry

    def of_borrowed(self, decision: Decision, lent: list[Position]) -> Entry:
        """Another project's word counts only for what this one has neither chosen nor installed."""
        said = []
        for position in lent:
            # A phrase in another project's files, on no topic that it lists, is about that project's own affairs.
            is_its_own_affair = position.reach and not vocabulary.options_named(position.option)
            is_objection = position.role == "rejected" or decision["status"] == "rejected"
            if not is_its_own_affair and not (is_objection and self._is_in_use(position.option)):
                said.append(position)
        return self._of_decision(decision, said)

    def _of_decision(self, decision: Decision, said: list[Position]) -> Entry:
        entry = self._described(decision)
        said = [position for position in said if position.option][:MOST_POSITIONS]
        is_turned_down = decision["status"] == "rejected"
        choices = [position for position in said if position.role == "chose" and not is_turned_down]
        losers = [position for position in said if position.role == ("chose" if is_turned_down else "rejected")]
        for choice in choices:
            self._add_name(entry, choice.option, "chosen", _topics(choice))
        self._add_topic_stems(entry, [topic for position in said for topic in _topics(position)])
        for loser in losers:
            if not self._is_overruled(loser, decision):
                self._add_against(entry, loser, " ".join(choice.option for choice in choices))
        for choice in choices:
            is_open = entry["kind"] == "own" or choice.question not in self.settled
            for question in _questions(choice) if is_open else []:
                self._add_rivals(entry, decision, question, [choice.option])
            if is_open and (entry["kind"] == "own" or choice.question not in self._answered):
                self._add_topics(entry, _topics(choice))
        self._answered.update(choice.question for choice in choices)
        return entry

    def _described(self, decision: Decision) -> Entry:
        entry = _new_entry(decision["uid"], decision["id"])
        depth = self._view.depths.get(decision["project"])
        entry["kind"] = "borrowed" if depth is None else "own"
        entry["project"] = "" if depth == 0 else project_name(decision["project"])
        entry["title"] = line(decision["title"], 100)
        entry["topic"] = "".join(decision["topics"][:1])
        entry["is_from_a_file"] = bool(decision["source"])
        entry["reason"] = line(decision["despite"] or decision["because"] or decision["rationale"], LONGEST_TEXT)
        entry["use"], entry["avoid"] = decision["chose"][:5], decision["rejected"][:5]
        if decision["status"] == "rejected":
            entry["use"], entry["avoid"] = [], _options(decision, "chose")
            entry["title"] = f"Turned down: {entry['title']}"
        elif not decision["chose"]:
            entry["statement"] = line(_statement(decision), 220)
        for alternative in decision["alternatives"][:MOST_POSITIONS]:
            if alternative.get("reason"):
                entry["reasons"][alternative["name"]] = line(alternative["reason"], LONGEST_TEXT)
        return entry

    def _add_name(self, entry: Entry, option: str, side: Side, topics: list[str], *, needs_topic: bool = False) -> None:
        """The first cue for a spelling stands, so that what was chosen is never taken for a rival."""
        if not self._cues.is_a_name(option):
            return
        for spelling, cue in self._cues.of_name(option, side, topics).items():
            cue["needs_topic"] = needs_topic
            cue["is_in_use"] = side != "chosen" and entry["is_from_a_file"] and self._is_in_use(option)
            entry["names"].setdefault(spelling, cue)

    def _add_against(self, entry: Entry, position: Position, preferred: str = "") -> None:
        option = position.option
        self._add_name(entry, option, "against", _topics(position), needs_topic=self._is_chosen(option))
        if not position.inferred and option not in entry["firm"]:
            entry["firm"].append(option)
        if " " not in option or vocabulary.options_named(option):
            return
        stems = self._cues.stems(option)
        if len(stems) > 1 and not set(stems).issubset(self._cues.stems(preferred)):
            entry["phrases"][option] = stems
        for name in self._cues.names_in(option):
            if name.casefold() not in preferred.casefold() and not (self._is_in_use(name) or _is_a_language(name)):
                self._add_name(entry, name, "rival", _topics(position))

    def _add_rivals(
        self, entry: Entry, decision: Decision, question: str, answers: list[str], side: Side = "rival"
    ) -> None:
        """The other options for a question. `answers` are the record's own, as far as they are known."""
        if vocabulary.options_coexist(question):
            side = "other"
        plain_text = f" {' '.join(words(decision['title'] + ' ' + _statement(decision)))} "
        for rival in self._options_for(question, answers):
            goes_with_it = f" {' '.join(words(rival.name))} " in plain_text
            is_of_use = entry["kind"] == "own" or self._view.may_lend(decision["project"], rival.name)
            if is_of_use and not goes_with_it and not self._is_in_use(rival.name):
                is_usual = rival.questions[0] == question and not _is_a_language(rival.name)  # redis is mostly a cache
                self._add_name(entry, rival.name, side, [question], needs_topic=not is_usual)

    def _options_for(self, question: str, answers: list[str]) -> list[Option]:
        known = [option for answer in answers for option in vocabulary.options_named(answer)]
        fitting = [option for option in known if question in option.questions]
        if fitting:
            return [rival for option in fitting for rival in vocabulary.rivals_of(option, question)]
        return vocabulary.options_for(question)

    def _add_topic_stems(self, entry: Entry, topics: list[str]) -> None:
        stems = self._cues.topic_stems(list(dict.fromkeys(topics)))
        entry["topic_stems"] += [stem for stem in stems if stem not in entry["topic_stems"]]

    def _add_topics(self, entry: Entry, topics: list[str]) -> None:
        for topic in topics:
            entry["topics"] += [stems for stems in self._cues.wanted(topic) if stems not in entry["topics"]]
            entry["tasks"] += [stems for stems in self._cues.tasks(topic) if stems not in entry["tasks"]]

    def _add_subjects(self, entry: Entry, decision: Decision) -> None:
        """For a record that lists no topic: the questions that its title names, or that its deciding sentence answers.

        That is too little for a verdict. It is enough to quote the record to someone who proposes an answer.
        """
        title, statement = mentions.split(decision["title"]), mentions.split(_statement(decision))
        named = [each for each in mentions.options_in(title + statement) if not each.is_plain_word]
        answers = [mention.name for mention in named]
        in_title = self._cues.questions_in(decision["title"])
        answered = [mention.questions[0] for mention in named[:MOST_SUBJECTS] if not _is_a_language(mention.name)]
        for question in dict.fromkeys(in_title + answered):
            self._add_rivals(entry, decision, question, answers, "other")
        self._add_topic_stems(entry, in_title)
        self._add_topics(entry, in_title)

    def _chosen(self, position: Position) -> list[tuple[Position, Decision]]:
        """Where this project chose the position's option. Choosing postgres does not choose each of its clients."""
        client = names.parts(position.option_key)[1]
        found = []
        for choice, decision in self._choices.get(names.family(position.option_key), []):
            if names.closeness(choice.option_key, position.option_key) and client in (
                "",
                names.parts(choice.option_key)[1],
            ):
                found.append((choice, decision))
        return found

    def _is_overruled(self, loser: Position, decision: Decision) -> bool:
        """Whether another decision here chose it, on the same question or with none to tell the two apart."""
        for choice, other in self._chosen(loser):
            if other is not decision and (choice.question == loser.question or loser.reach):
                return True
        return False

    def _is_chosen(self, option: str) -> bool:
        """Whether this very option was chosen here, on whatever topic."""
        key = names.key(option)
        choices = self._choices.get(names.family(key), [])
        return any(names.closeness(choice.option_key, key) == names.EXACT for choice, _ in choices)

    def _is_in_use(self, option: str) -> bool:
        if option not in self._held:
            key = names.key(option)
            choices = self._choices.get(names.family(key), [])
            is_chosen = any(names.closeness(choice.option_key, key) for choice, _ in choices)
            self._held[option] = is_chosen or key in self._viable or self._is_installed(option)
        return self._held[option]

    def _is_installed(self, option: str) -> bool:
        return any(each.lists(option) for each in self._holdings) or self._holdings[0].has_file_of(option)


def _questions(position: Position) -> list[str]:
    """The questions in the table on which a position is taken."""
    if position.topic and (meant := option_facts.questions_meant(position.topic, position.option)):
        return meant
    return rivalry.questions_settled(position) or list(vocabulary.questions_of(position.topic))


def _topics(position: Position) -> list[str]:
    """Those questions, and the topic that the record lists."""
    listed = [position.topic] if position.topic and not position.reach else []
    return list(dict.fromkeys(listed + _questions(position)))


def _is_a_language(name: str) -> bool:
    """A record names its language in passing: "Java serialization"."""
    return "language" in option_facts.questions_answered(name)


def _statement(decision: Decision) -> str:
    if decision["inferred"]:
        return decision["inferred"]["statement"]
    return decision["statement"] or ""


def _options(decision: Decision, role: str) -> list[str]:
    return list(dict.fromkeys(position.option for position in positions(decision) if position.role == role))


def _new_entry(uid: str, short_id: str) -> Entry:
    return {
        "uid": uid,
        "id": short_id,
        "kind": "own",
        "project": "",
        "title": "",
        "topic": "",
        "use": [],
        "avoid": [],
        "statement": "",
        "reason": "",
        "reasons": {},
        "firm": [],
        "is_from_a_file": False,
        "names": {},
        "phrases": {},
        "topic_stems": [],
        "topics": [],
        "tasks": [],
        "title_weights": {},
        "other_weights": {},
    }
