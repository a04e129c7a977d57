"""A headline is a decision as the brief lists it: one line that says what to use, what to avoid, and why."""

from __future__ import annotations

from precedent_cli.core import option_facts
from precedent_cli.core.model import Decision, Standing
from precedent_cli.core.positions import positions
from precedent_cli.core.questions import question_of, topic_words
from precedent_cli.core.stances import standing
from precedent_cli.core.text import label, line, quote, some, some_phrases

REASON_CHARACTERS = 100
WORDS_CHARACTERS = 150
MOST_OPTIONS = 3
# A file about the keeping of such files steers no code.
_ABOUT_RECORDS = ("decision record", "decisions record", "architecture decisions", "architectural decisions")
# An imported file that gives no reason has its context or its list of criteria in that place, which steers nothing.
_NO_REASON = ("Context: ", "Drivers: ")
_NO_CHANGE = ("do nothing", "status quo", "continue as is", "leave as is", "keep as is", "no change")


class Headline:
    """A decision's line in the brief.

    `topic` is what the line starts with, if anything, and `choice` is then the options chosen. Lines of greater
    `weight` are kept when room is short.
    """

    __slots__ = ("choice", "stamp", "standing", "summary", "topic", "topic_keys", "uid", "weight")

    def __init__(self, uid: str, fields: list[str]) -> None:
        self.uid = uid
        self.stamp, _, self.weight, self.topic, self.choice, self.summary, *self.topic_keys = fields
        self.standing: Standing = fields[1]  # type: ignore[assignment]

    @property
    def text(self) -> str:
        return f"{self.topic}: {self.summary}" if self.topic else self.summary


def headline_fields(decision: Decision) -> list[str]:
    keys: list[str] = []
    for position in positions(decision):
        keys += (position.topic_key, position.brought)
    topic_keys = dict.fromkeys(filter(None, keys))
    topic, summary = _topic_and_summary(decision)
    choice = _sides(decision["chose"], []) if topic else ""
    return [decision["stamp"], standing(decision), str(_weight(decision)), topic, choice, summary, *topic_keys]


def reason_of(decision: Decision) -> str:
    """The best reason on record for the choice, or for passing over another option."""
    rationale = decision["rationale"] or ""
    if rationale and not (_is_from_a_file(decision) and rationale.startswith(_NO_REASON)):
        return rationale
    for alternative in decision["alternatives"]:
        if alternative.get("reason"):
            return f"{alternative['name']}: {alternative['reason']}"
    return ""


def topic_label(topic: str, limit: int = 60) -> str:
    """A topic as `label` shows it, except that a wording from the table of questions needs no quotes."""
    if " " in topic and (question := question_of(topic)) and topic.casefold() in topic_words(question):
        return line(topic, limit)
    return label(topic, limit)


def topic_labels(topics: list[str]) -> str:
    return some_phrases([topic_label(topic) for topic in topics], MOST_OPTIONS)


def _weight(decision: Decision) -> int:
    """How much a line deserves its room in the brief, from 0 to 4.

    A convention weighs most: the guards watch packages and tools, but only the brief can tell of a convention.
    """
    title = decision["title"].casefold()
    if decision["source"] and any(words in title for words in _ABOUT_RECORDS):
        return 0
    said = [position for position in positions(decision) if position.role in ("chose", "rejected")]
    if _is_from_a_file(decision):
        names_a_known_option = any(option_facts.lines_of(position.option) for position in said[:MOST_OPTIONS])
        return 2 if names_a_known_option else 1
    if said and option_facts.ecosystems_of(said[0].option):
        return 3
    return 4


def _is_from_a_file(decision: Decision) -> bool:
    """Whether its words are those of a file that somebody else may have written, rather than the user's own."""
    return bool(decision["source"] and (decision["body"] or not decision["topics"]))


def _topic_and_summary(decision: Decision) -> tuple[str, str]:
    if decision["status"] == "observed" and decision["chose"]:
        return "", some(decision["chose"], MOST_OPTIONS)
    topic = ""
    reason = reason_of(decision)
    if decision["topics"] and decision["chose"] and not _is_from_a_file(decision):
        topic = topic_labels(decision["topics"])
        parts = [_sides(decision["chose"], decision["rejected"])]
        reason = reason or decision["statement"] or _title_if_it_adds(decision)
    else:
        parts = [quote(_what_was_decided(decision), WORDS_CHARACTERS + 60)]
    if decision["regretted"]:
        parts.append("REGRETTED since")
    elif decision["despite"]:
        parts.append(f"exception: {quote(decision['despite'], REASON_CHARACTERS)}")
    elif reason and line(reason, 40)[:-1] not in parts[0]:
        parts.append(quote(reason, REASON_CHARACTERS))
    return topic, "  ".join([*parts, f"[{label(decision['id'], 40)}]"])


def _sides(chose: list[str], rejected: list[str]) -> str:
    text = some(chose, MOST_OPTIONS, " + ")
    if rejected:
        text += f", not {some(rejected, MOST_OPTIONS, ' or ')}"
    return text


def _title_if_it_adds(decision: Decision) -> str:
    """The title, unless it only repeats the line, as "postgres for persistence" would."""
    rest = decision["title"].casefold()
    for name in decision["topics"] + decision["chose"] + decision["rejected"]:
        rest = rest.replace(name.casefold(), " ")
    telling_words = [word for word in rest.split() if len(word) > 4]
    return decision["title"] if telling_words else ""


def _rejected_phrase(decision: Decision, title: str) -> str:
    """Such as `; not Redux or MobX`, for the rejected options that the title does not name."""
    listed = []
    for position in positions(decision, "rejected"):
        if not position.inferred and position.option.casefold() not in _NO_CHANGE:
            listed.append(position.option)
    shown = []
    for option in dict.fromkeys(listed):
        name = option.removeprefix("Use ")
        if name.casefold() not in title.casefold():
            shown.append(line(name, 40))
    if not shown:
        return ""
    return f"; not {some_phrases(shown, MOST_OPTIONS, ' or ')}"


def _what_was_decided(decision: Decision) -> str:
    """The title, and the choice or the deciding sentence where the title is only a heading."""
    title = line(decision["title"], WORDS_CHARACTERS)
    inferred = decision["inferred"]
    turned_down = _rejected_phrase(decision, title)
    if decision["chose"]:
        if all(name.casefold() in title.casefold() for name in decision["chose"]):
            return title + turned_down
        return f"{title}: {some_phrases(decision['chose'], MOST_OPTIONS, ' + ')}{turned_down}"
    if inferred and inferred["is_title_deciding"]:
        return title + turned_down
    sentence = inferred["statement"] if inferred else decision["statement"]
    if not sentence or line(sentence).casefold().strip(".") in title.casefold():
        return title + turned_down
    if turned_down:
        sentence = sentence.removesuffix(".")
    return line(f"{line(title, 70)}: {sentence}", WORDS_CHARACTERS) + turned_down
