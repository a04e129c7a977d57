"""Turns a decision or a regret into an entry of the index, by what it means for one project."""

from __future__ import annotations

from precedent_cli.core import names, option_facts, vocabulary
from precedent_cli.core.index_text import deciding_text, words
from precedent_cli.core.positions import positions
from precedent_cli.core.project_keys import project_name
from precedent_cli.core.rules import rivalry
from precedent_cli.core.text import line
from precedent_cli.features.guards.holdings import Holdings
from precedent_cli.features.reopening.cues import Cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Regret
    from precedent_cli.core.positions import Position
    from precedent_cli.features.reopening.index import Entry, Side
    from precedent_cli.project.view import View

LONGEST_TEXT = 320
MOST_POSITIONS = 200  # of one record


class Entries:
    """`own` holds the decisions that bind the view's project, nearest and newest first."""

    def __init__(self, view: View, own: list[Decision]) -> None:
        self._view = view
        self._cues = Cues(view.vocabulary)
        self._holdings = Holdings(view.folder, view.lineage[-1].folder)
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
        for position in positions(regret, "prefers"):
            self._add_name(entry, position, "chosen")
        for position in positions(regret, "regrets"):
            chosen_since = [decision for _, decision in self._chosen(position) if decision["stamp"] > regret["stamp"]]
            if not any(decision["despite"] for decision in chosen_since):
                self._add_against(entry, position)
                if position.question not in self.settled and self._view.may_lend("", position.option):
                    self._add_question(entry, position)
        return entry

    def of_own(self, decision: Decision, replaced: list[Position]) -> Entry:
        entry = self._of_decision(decision, positions(decision))
        for position in replaced:
            if not self._chosen(position) and self._cues.is_a_name(position.option):
                self._add_name(entry, position, "rival")
        if decision["status"] == "accepted":
            entry["title_weights"] = self._cues.weights(decision["title"])
            for stem, weight in self._cues.weights(line(_statement(decision), LONGEST_TEXT)).items():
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
            self._add_name(entry, choice, "chosen")
        for loser in losers:
            if not self._is_overruled(loser, decision):
                self._add_against(entry, loser, " ".join([*entry["use"], decision["title"]]))
        for choice in choices:
            is_open = entry["kind"] == "own" or choice.question not in self.settled
            if is_open:
                self._add_rivals(entry, choice, decision)
            if is_open and (entry["kind"] == "own" or choice.question not in self._answered):
                self._add_question(entry, choice)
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

    def _add_name(self, entry: Entry, position: Position, side: Side, option: str = "") -> None:
        """The first cue for a spelling stands, so that what was chosen is never taken for a rival."""
        option = option or position.option
        if not self._cues.is_a_name(option):
            return
        asked = option_facts.questions_meant(position.topic, position.option) if position.topic else []
        for spelling, cue in self._cues.of_name(option, side, asked).items():
            if spelling not in entry["names"]:
                cue["needs_topic"] = side != "chosen" and self._has_another_use(option, asked)
                entry["names"][spelling] = cue
        topics = [topic for topic in (position.topic, *asked) if topic]
        entry["topic_stems"] = list(dict.fromkeys(entry["topic_stems"] + self._cues.topic_stems(topics)))

    def _add_against(self, entry: Entry, position: Position, preferred: str = "") -> None:
        option = position.option
        self._add_name(entry, position, "against")
        if not position.inferred and option not in entry["firm"]:
            entry["firm"].append(option)
        if " " not in option or vocabulary.options_named(option):
            return
        stems = self._cues.stems(option)
        preferred_stems = self._cues.stems(" ".join(entry["use"]))
        if len(stems) > 1 and not set(stems).issubset(preferred_stems):
            entry["phrases"][option] = stems
        for name in self._cues.names_in(option):
            if name.casefold() not in preferred.casefold() and not self._is_in_use(name):
                self._add_name(entry, position, "rival", name)

    def _add_rivals(self, entry: Entry, choice: Position, decision: Decision) -> None:
        deciding = f" {' '.join(words(deciding_text(decision)))} "
        for question in rivalry.questions_settled(choice):
            if vocabulary.options_coexist(question):
                continue
            for chosen in vocabulary.options_named(choice.option):
                for rival in vocabulary.rivals_of(chosen, question):
                    goes_with_it = f" {' '.join(words(rival.name))} " in deciding
                    is_of_use = entry["kind"] == "own" or self._view.may_lend(decision["project"], rival.name)
                    if is_of_use and not goes_with_it and not self._is_in_use(rival.name):
                        self._add_name(entry, choice, "rival", rival.name)

    def _add_question(self, entry: Entry, position: Position) -> None:
        asked = rivalry.questions_settled(position) or option_facts.questions_meant(position.topic, position.option)
        listed = [] if position.reach else [position.topic]
        for topic in dict.fromkeys(listed + asked):
            entry["topics"] += [stems for stems in self._cues.topics(topic) if stems not in entry["topics"]]
            entry["tasks"] += [stems for stems in self._cues.tasks(topic) if stems not in entry["tasks"]]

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

    def _has_another_use(self, option: str, asked: list[str]) -> bool:
        """Whether it was chosen here for something else, or is mostly picked for something else."""
        key = names.key(option)
        choices = self._choices.get(names.family(key), [])
        return any(names.closeness(choice.option_key, key) == names.EXACT for choice, _ in choices)

    def _is_in_use(self, option: str) -> bool:
        if option not in self._held:
            key = names.key(option)
            choices = self._choices.get(names.family(key), [])
            is_chosen = any(names.closeness(choice.option_key, key) for choice, _ in choices)
            self._held[option] = is_chosen or key in self._viable or self._holdings.lists(option)
        return self._held[option]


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
