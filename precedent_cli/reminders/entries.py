"""Turns a decision or a regret into an entry of the index, by what it means for one project."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.core import names
from precedent_cli.core.model import Decision, Regret
from precedent_cli.core.positions import Position, positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.text import line
from precedent_cli.core.words import words
from precedent_cli.reminders import everyday, record_words

if TYPE_CHECKING:
    from precedent_cli.project.view import View
    from precedent_cli.reminders.facts import Facts
    from precedent_cli.reminders.index import Entry, Side
    from precedent_cli.reminders.stack import Stack


LONGEST_TEXT = 320
MOST_POSITIONS = 200  # of one record
MOST_USES = 3  # of one option


class Entries:
    """Makes the entries for the view's project. Ask for the nearest records first."""

    def __init__(self, view: View, stack: Stack, facts: Facts) -> None:
        self._view = view
        self._stack = stack
        self._facts = facts
        self._answered = set(stack.settled)  # the questions that need no further project's answer
        self.chosen_elsewhere: set[str] = set()  # the families of what comparable projects chose

    def of_regret(self, regret: Regret) -> Entry:
        entry = _new_entry(regret["uid"], regret["id"])
        entry["kind"] = "regret"
        entry["topic"] = "".join(regret["topics"][:1])
        entry["reason"] = line(regret["rationale"], LONGEST_TEXT)
        entry["use"], entry["avoid"] = regret["instead"], regret["chose"]
        for position in positions(regret, "prefers"):
            self._add_name(entry, position.option, "chosen", [])
        for position in positions(regret, "regrets"):
            choices = [decision for _, decision in self._stack.choices_of(position.option_key)]
            is_excepted = any(each["despite"] and each["stamp"] > regret["stamp"] for each in choices)
            if not is_excepted:
                self._add_against(entry, position)
                if position.question not in self._stack.settled and self._view.may_lend("", position.option):
                    self._add_topics(entry, self._topics(position))
        return entry

    def of_own(self, decision: Decision, replaced: list[Position]) -> Entry:
        """`replaced` holds the choices of the decisions that it superseded."""
        entry = self._of_decision(decision, positions(decision))
        if decision["status"] == "rejected":
            self._add_turned_down_title(entry, decision)
        if decision["status"] != "accepted":
            return entry
        for choice in positions(decision, "chose")[:MOST_POSITIONS]:
            self._add_question(entry, decision, choice)
        for position in replaced:
            if not self._stack.choices_of(position.option_key):
                self._add_name(entry, position.option, "rival", self._topics(position))
        if not decision["topics"]:
            self._add_subjects(entry, decision)
        self._add_own_words(entry, decision)
        return entry

    def of_borrowed(self, decision: Decision, lent: list[Position]) -> Entry:
        """Another project's word counts only on what this one has neither chosen nor installed."""
        said = []
        for position in lent[:MOST_POSITIONS]:
            # A phrase in another project's files, on no topic that it lists, is about that project's own affairs.
            is_its_own_affair = position.reach and not self._facts.option(position.option)["is_known"]
            is_an_objection = position.role == "rejected" or decision["status"] == "rejected"
            if not is_its_own_affair and not (is_an_objection and self._stack.uses(position.option)):
                said.append(position)
        entry = self._of_decision(decision, said)
        choices = [each for each in said if each.role == "chose" and decision["status"] == "accepted"]
        if any(choice.question in self._stack.settled for choice in choices):
            entry["use"] = []
        for choice in choices:
            if choice.question not in self._answered and not self._has_another_answer(choice):
                self._add_question(entry, decision, choice)
        self._answered.update(choice.question for choice in choices)
        return entry

    def _of_decision(self, decision: Decision, said: list[Position]) -> Entry:
        """With the cues of what it chose and what it turned down."""
        entry = self._described(decision)
        said = [position for position in said if position.option][:MOST_POSITIONS]
        is_turned_down = decision["status"] == "rejected"
        chosen = [position.option for position in said if position.role == "chose" and not is_turned_down]
        for option in chosen:
            self._add_name(entry, option, "chosen", [])
        for position in said:
            is_a_loser = position.role == ("chose" if is_turned_down else "rejected")
            if is_a_loser and not self._is_overruled(position, decision):
                self._add_against(entry, position, " ".join(chosen))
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

    def _add_own_words(self, entry: Entry, decision: Decision) -> None:
        title = line(decision["title"], LONGEST_TEXT)
        entry["title_weights"] = everyday.weights(title)
        entry["opposites"] = record_words.opposites_of(" ".join([title, *entry["use"]]))
        other_text = line(" ".join([_statement(decision), *entry["avoid"]]), LONGEST_TEXT)
        for stem, weight in everyday.weights(other_text).items():
            if stem not in entry["title_weights"]:
                entry["other_weights"][stem] = weight / 2
        if decision["body"]:
            for stem in self._facts.names_in_text(decision["body"]):
                if stem not in entry["title_weights"] and not self._stack.has_package(stem):
                    entry["mentioned"].append(stem)

    def _add_turned_down_title(self, entry: Entry, decision: Decision) -> None:
        """The title of a proposal that was turned down says what not to do, even where it lists no option."""
        title = line(decision["title"], LONGEST_TEXT)
        entry["title_weights"] = everyday.weights(title)
        if not entry["avoid"]:
            for option in self._facts.subjects(title, _statement(decision)[:LONGEST_TEXT])["options"]:
                if not self._stack.uses(option):
                    self._add_name(entry, option, "other", [])

    def _add_name(self, entry: Entry, option: str, side: Side, topics: list[str], *, needs_topic: bool = False) -> None:
        """The first cue for a spelling stands, so that what was chosen is never taken for a rival."""
        facts = self._facts.option(option)
        other_uses = []
        for question in facts["questions"]:
            if topics and question not in topics:
                other_uses += self._facts.topic(question)["phrases"]
        for spelling in facts["spellings"]:
            if spelling["letters"] not in entry["names"]:
                entry["names"][spelling["letters"]] = {
                    "option": option,
                    "side": side,
                    "is_ambiguous": spelling["is_common"] or (side != "against" and spelling["is_plain"]),
                    "is_common": spelling["is_common"],
                    "is_a_format": spelling["is_a_format"],
                    "needs_topic": needs_topic,
                    "is_in_use": side == "against" and entry["is_from_a_file"] and self._stack.uses(option),
                    "word_count": spelling["word_count"],
                    "other_uses": other_uses,
                }

    def _add_against(self, entry: Entry, position: Position, preferred: str = "") -> None:
        option, topics = position.option, self._topics(position)
        choices = self._stack.choices_of(position.option_key)
        is_chosen_for_something_else = any(choice.question != position.question for choice, _ in choices)
        self._add_name(entry, option, "against", topics, needs_topic=is_chosen_for_something_else)
        self._add_topic_stems(entry, topics)
        if not position.inferred and option not in entry["firm"]:
            entry["firm"].append(option)
        if " " not in option or self._facts.option(option)["is_known"]:
            return
        stems = everyday.telling_stems(option)
        if len(stems) > 1 and not set(stems).issubset(everyday.telling_stems(preferred)):
            entry["phrases"][option] = stems
            if everyday.is_a_format(option):
                entry["format_phrases"].append(option)
        for name in self._facts.names_in(option):
            if name.casefold() not in preferred.casefold() and not self._stack.uses(name):
                self._add_name(entry, name, "rival", topics)

    def _add_question(self, entry: Entry, decision: Decision, choice: Position) -> None:
        """The cues of the question that a choice answers, and of its other answers."""
        for question in self._facts.questions(choice.topic, choice.option):
            is_weak = self._facts.topic(question)["options_coexist"] or _is_along_the_way(choice, decision)
            side: Side = "other" if is_weak else "rival"
            self._add_rivals(entry, decision, question, [choice.option], side)
        if choice.reach and entry["kind"] == "own":  # its topic is a guess, so the option may be there for another use
            for question in self._facts.option(choice.option)["questions"][:MOST_USES]:
                self._add_rivals(entry, decision, question, [choice.option], "other")
        if _is_along_the_way(choice, decision):
            self._add_topic_stems(entry, self._topics(choice))
        else:
            self._add_topics(entry, self._topics(choice))

    def _add_subjects(self, entry: Entry, decision: Decision) -> None:
        """For a record that lists no topic: the questions that its title names, or that its deciding sentence answers.

        That is too little for a verdict. It is enough to quote the record to someone who proposes an answer.
        """
        subjects = self._facts.subjects(line(decision["title"], LONGEST_TEXT), line(_statement(decision), LONGEST_TEXT))
        for question in dict.fromkeys(subjects["in_title"] + subjects["answered"]):
            self._add_rivals(entry, decision, question, subjects["options"], "other")
        self._add_topics(entry, subjects["in_title"])

    def _add_rivals(self, entry: Entry, decision: Decision, question: str, answers: list[str], side: Side) -> None:
        own_words = f" {' '.join(words(decision['title'] + ' ' + _statement(decision)))} "
        for rival in self._facts.rivals(question, answers):
            facts = self._facts.option(rival)
            is_named = f" {facts['words']} " in own_words  # as the loser, or as what goes with the choice
            if (is_named and side == "other") or self._stack.uses(rival):
                continue
            if entry["kind"] == "borrowed" and names.family(facts["key"]) in self.chosen_elsewhere:
                continue
            # Redis is mostly a cache, whatever else it can be, and a language is often named in passing.
            is_its_usual_use = facts["questions"][:1] == [question] and "language" not in facts["questions"]
            self._add_name(entry, rival, "other" if is_named else side, [question], needs_topic=not is_its_usual_use)

    def _add_topics(self, entry: Entry, topics: list[str]) -> None:
        self._add_topic_stems(entry, topics)
        for facts in map(self._facts.topic, topics):
            entry["topics"] += [stems for stems in facts["wanted"] if stems not in entry["topics"]]
            entry["tasks"] += [task for task in facts["tasks"] if task not in entry["tasks"]]
            entry["hints"] += [stems for stems in facts["hints"] if stems not in entry["hints"]]

    def _add_topic_stems(self, entry: Entry, topics: list[str]) -> None:
        for facts in map(self._facts.topic, topics):
            entry["topic_stems"] += [stem for stem in facts["stems"] if stem not in entry["topic_stems"]]

    def _topics(self, position: Position) -> list[str]:
        """The topic that the record lists, and the questions in the table that it means."""
        listed = [position.topic] if position.topic and not position.reach else []
        return list(dict.fromkeys(listed + self._facts.questions(position.topic, position.option)))

    def _is_overruled(self, loser: Position, decision: Decision) -> bool:
        """Whether another decision here chose it, on the same question or with none to tell the two apart."""
        for choice, other in self._stack.choices_of(loser.option_key):
            is_outdated = loser.reach and other["stamp"] < decision["stamp"] and choice.question == loser.question
            if other is not decision and not is_outdated and (choice.question == loser.question or loser.reach):
                return True
        return False

    def _has_another_answer(self, choice: Position) -> bool:
        """A project that has a rival installed has answered the question, if only in its manifest."""
        for question in self._facts.questions(choice.topic, choice.option):
            for rival in self._facts.rivals(question, [choice.option]):
                if self._facts.option(rival)["questions"][:1] == [question] and self._stack.uses(rival):
                    return not self._stack.uses(choice.option)
        return False


def _is_along_the_way(choice: Position, decision: Decision) -> bool:
    """Whether the record only uses the option while it decides something else."""
    inferred = decision["inferred"]
    return bool(inferred and choice.inferred and choice.option not in inferred["subjects"])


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
        "format_phrases": [],
        "topic_stems": [],
        "topics": [],
        "tasks": [],
        "hints": [],
        "title_weights": {},
        "other_weights": {},
        "mentioned": [],
        "opposites": [],
    }
