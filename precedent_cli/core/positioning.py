"""Works out a record's positions, from what it lists and, where that is not enough, from its text."""

from __future__ import annotations

from precedent_cli.core import cards, names, option_facts
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Inferred, Node, PositionRow, Reach, Role
from precedent_cli.core.positions import new_row
from precedent_cli.core.questions import questions_of
from precedent_cli.core.vocabulary import question_of, topic_key
from precedent_cli.core.words import words

_LISTED_ROLES: tuple[Role, ...] = ("chose", "rejected", "considered")
# After one of these words, a chosen phrase names what it turns away from: "Replace Redux with hooks".
_TURNING_WORDS = {
    "no",
    "not",
    "never",
    "without",
    "instead",
    "over",
    "than",
    "from",
    "replace",
    "remove",
    "drop",
    "avoid",
}


class Named:
    """An option that a record names, with its role there, such as `chose`."""

    __slots__ = ("inferred", "option", "role")

    def __init__(self, role: Role, option: str, *, inferred: bool = False) -> None:
        self.role = role
        self.option = option
        self.inferred = inferred


def read_from_text(decision: Node) -> Inferred | None:
    """What the text adds to the record's lists, less what `amend` overruled. None where the lists say it all."""
    if decision["card"] and decision["status"] not in ("observed", "retracted"):
        inferred = cards.as_inferred(decision["card"], decision["title"])
    elif _needs_reading(decision):
        from precedent_cli.core.inference import infer

        inferred = infer(decision)
    else:
        return None
    amended = decision.get("edits", {})
    if decision["topics"] or "topics" in amended:
        inferred["topics"], inferred["topics_of"] = [], {}
    if "chose" in amended:
        inferred["chose"] = []
    if "chose" in amended or "rejected" in amended:
        inferred["rejected"] = []
    amended_keys: set[str] = set()
    for role in _LISTED_ROLES:
        if role in amended:
            amended_keys.update(map(names.key, decision[role]))
    inferred["chose"] = _without(inferred["chose"], amended_keys)
    inferred["rejected"] = _without(inferred["rejected"], amended_keys)
    return inferred


def _without(options: list[str], keys: set[str]) -> list[str]:
    return [option for option in options if names.key(option) not in keys]


def _needs_reading(decision: Node) -> bool:
    if decision["status"] in ("observed", "retracted"):
        return False
    if not (decision["chose"] or decision["rejected"]):
        return True
    if decision["details"].get("made_by") == "machine":  # its options are listed, and its text is a quote
        return False
    if not decision["topics"]:
        return bool(decision["source"] or decision["body"])
    # An imported file that was only given a topic still lists its options as whole phrases.
    amended = decision.get("edits", {})
    return bool(decision["source"]) and "topics" in amended and "chose" not in amended


def of_regret(regret: Node, vocabulary: Vocabulary) -> list[PositionRow]:
    if regret["status"] != "accepted":
        return []
    named = [Named("regrets", option) for option in regret["chose"]]
    named += [Named("prefers", option) for option in regret["instead"]]
    return _on_listed_topics(regret["topics"], named, vocabulary)


def of_decision(decision: Node, vocabulary: Vocabulary) -> list[PositionRow]:
    if decision["status"] == "retracted":
        return []
    named = _options(decision)
    if decision["topics"]:
        return _on_listed_topics(decision["topics"], named, vocabulary)
    return _on_inferred_topics(decision["inferred"], named, vocabulary)


def _options(decision: Node) -> list[Named]:
    named = []
    for role in _LISTED_ROLES:
        for option in decision[role]:
            is_harmless = role == "rejected" and _is_part_of_the_choice(option, decision)
            named.append(Named("considered" if is_harmless else role, option))
    if inferred := decision["inferred"]:
        for option in inferred["chose"]:
            named.append(Named("chose", option, inferred=True))
        for option in inferred["rejected"]:
            named.append(Named("rejected", option, inferred=True))
    return named


def _is_part_of_the_choice(option: str, decision: Node) -> bool:
    """A file that lists `EF Core` and chooses `EF Core + Specifications` has not turned EF Core down."""
    if decision["inferred"] and names.key(option) in map(names.key, decision["inferred"]["chose"]):
        return True
    is_read_from_a_file = decision["source"] and decision["body"] and "rejected" not in decision.get("edits", {})
    if not is_read_from_a_file:
        return False
    part = " ".join(words(option))
    for choice in decision["chose"]:
        before, found, after = f" {' '.join(words(choice))} ".partition(f" {part} ")
        if not (part and found and (before or after)) or names.key(choice) == names.key(option):
            continue
        # React Native is no React with something added.
        is_one_name = bool(option_facts.lines_of(choice)) and not names.closeness(names.key(choice), names.key(option))
        if not is_one_name and _TURNING_WORDS.isdisjoint(before.split()):
            return True
    return False


def _on_listed_topics(topics: list[str], named: list[Named], vocabulary: Vocabulary) -> list[PositionRow]:
    rows = []
    for written in topics:
        topic = vocabulary.name("topic", written)
        options = [vocabulary.name("option", each.option, topic[0]) for each in named]
        roles = [each.role for each in named]
        brought = _questions_brought(topic[1], roles, [spelling for _, spelling in options])
        for each, option, question in zip(named, options, brought, strict=True):
            rows.append(new_row(each.role, topic, option, brought=question, inferred=each.inferred))
        if not named:
            rows.append(new_row("about", topic))
    return rows


def _on_inferred_topics(inferred: Inferred | None, named: list[Named], vocabulary: Vocabulary) -> list[PositionRow]:
    """The positions of a decision that lists no topic.

    Each option counts on every topic, except for other questions than the one that the text names.
    """
    record_topics: list[str] = []
    topics_of: dict[str, list[str]] = {}
    shortened = []
    if inferred:
        record_topics, topics_of = inferred["topics"], inferred["topics_of"]
        shortened = [inferred["sentences"].get(name) for name in inferred["chose"]]
    rows = []
    unused = dict.fromkeys(record_topics)
    for each in named:
        own_topics = topics_of.get(each.option, record_topics)
        topics = [vocabulary.name("topic", written) for written in own_topics]
        names_a_question = any(question_of(spelling) for _, spelling in topics)
        reach: Reach = "unknown" if names_a_question else "any"
        if each.role == "chose" and not each.inferred and each.option in shortened:
            topics = []  # the short name read from this phrase stands for it on the topic
        for topic in topics or [("", "")]:
            option = vocabulary.name("option", each.option, topic[0])
            [question] = _questions_brought(topic[1], [each.role], [option[1]])
            rows.append(new_row(each.role, topic, option, brought=question, reach=reach, inferred=each.inferred))
        for written in own_topics:
            unused.pop(written, None)
    for written in unused:
        rows.append(new_row("about", vocabulary.name("topic", written), reach="any"))
    return rows


def _questions_brought(topic: str, roles: list[Role], options: list[str]) -> list[str]:
    """For each option, the key of the question that it adds to the topic, or nothing.

    What lost to a choice is turned down for the choice's question: postgres as a queue, and not as a database.
    """
    meant = [option_facts.questions_meant(topic, option) for option in options]
    certain = {questions[0] for questions in meant if len(questions) == 1}
    of_choices: set[str] = set()
    for at, option in enumerate(options):
        if len(meant[at]) != 1:  # the record's other options may tell which of its questions is meant
            answered = meant[at] or option_facts.questions_answered(option)
            meant[at] = list(certain.intersection(answered)) or answered
        if roles[at] == "chose":
            of_choices.update(meant[at])
    if elsewhere := _answered_besides(topic, roles, options):
        return [topic_key(elsewhere) if elsewhere in option_facts.questions_answered(each) else "" for each in options]
    keys = []
    for role, questions in zip(roles, meant, strict=True):
        if role != "chose" and of_choices:
            questions = list(of_choices.intersection(questions) or of_choices)
        is_new = len(questions) == 1 and questions[0] in certain and questions[0] != question_of(topic)
        keys.append(topic_key(questions[0]) if is_new else "")
    return keys


def _answered_besides(topic: str, roles: list[Role], options: list[str]) -> str:
    """The one question that the table gives a record's choice, where it does not list it under the record's own."""
    answered = set()
    for role, option in zip(roles, options, strict=True):
        if role == "chose":
            answered.update(option_facts.questions_answered(option))
    is_unlisted = question_of(topic) and answered.isdisjoint(questions_of(topic))
    return answered.pop() if is_unlisted and len(answered) == 1 else ""
