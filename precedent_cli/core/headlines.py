"""A decision in few words: its rule, its reason, and its line in the brief, which is called its headline."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from precedent_cli.core import option_facts
from precedent_cli.core.positions import positions
from precedent_cli.core.questions import question_of, topic_words
from precedent_cli.core.stances import standing
from precedent_cli.core.text import label, line, quote, some, some_phrases
from precedent_cli.core.words import sentences

if TYPE_CHECKING:
    from precedent_cli.core.model import Decision, Standing

REASON_CHARACTERS = 100
RULE_CHARACTERS = 400
WHOLE_RULE_CHARACTERS = 800  # where the agent has asked
WORDS_CHARACTERS = 150
MOST_OPTIONS = 3
_SHORT_TITLE_CHARACTERS = 70

# A file about the keeping of such files steers no code.
_ABOUT_RECORDS = ("decision record", "decisions record", "architecture decisions", "architectural decisions")
# An imported file that gives no reason has its context or its list of criteria in that place, which steers nothing.
_NO_REASON = ("Context: ", "Drivers: ")
_NO_CHANGE = ("do nothing", "status quo", "continue as is", "leave as is", "keep as is", "no change")


class Headline:
    """A decision's line in the brief, in parts, so that it can shrink. The graph keeps these ready.

    `topic` is what the line starts with, if anything. Lines of greater `weight` get room first.
    """

    def __init__(self, uid: str, fields: list[str]) -> None:
        self.uid = uid
        self.stamp, _, self.weight, self.title, self.topic, self.short, self.rule, self.reason, self.id = fields[:9]
        self.standing: Standing = fields[1]  # type: ignore[assignment]
        self.topic_keys = fields[9:]

    @property
    def is_in_the_repository(self) -> bool:
        """Whether an agent could find it in a file by itself."""
        return self.weight < "3"

    @property
    def summary(self) -> str:
        return self.forms()[-1]

    def forms(self) -> list[str]:
        """What follows the topic, shortest first: enough to know it by, then its rule, then its reason too."""
        said = [self.short, self.rule, f"{self.rule}  {self.reason}".rstrip()]
        return [f"{words}  [{self.id}]" for words in said]


def headline_fields(decision: Decision) -> list[str]:
    keys: list[str] = []
    for position in positions(decision):
        keys += (position.topic_key, position.brought)
    topic, short, rule, reason = _parts(decision)
    note = ""
    if decision["regretted"]:
        note, reason = "  REGRETTED since", ""
    elif decision["despite"]:
        note, reason = "  exception", quote(decision["despite"], REASON_CHARACTERS)
    about = [decision["stamp"], standing(decision), str(_weight(decision)), line(decision["title"], WORDS_CHARACTERS)]
    words = [topic, short + note, rule + note, reason, label(decision["id"], 40)]
    return [*about, *words, *dict.fromkeys(filter(None, keys))]


def rule_of(record: Mapping[str, Any], limit: int = RULE_CHARACTERS) -> str:
    """What a record settles, in whole sentences: by its card, or else in its own words. Empty if it has none."""
    if record["card"]:
        return line(record["card"]["statement"], limit)
    if record["details"].get("made_by") == "machine" and record["chose"]:
        return ""  # its statement may be only a commit's subject
    deciding = record["inferred"]["deciding"].partition("\n")[2] if record["inferred"] and record["body"] else ""
    kept = ""
    for sentence in sentences(deciding or record["statement"] or ""):
        if kept and len(kept) + len(sentence) >= limit:
            return line(f"{kept} …", limit + 2)
        kept = f"{kept} {sentence}"
    return line(kept, limit)


def reason_of(record: Mapping[str, Any]) -> str:
    """The best reason on record for the choice, or for passing over another option."""
    rationale: str = record["rationale"] or ""
    if record["card"] and record["card"]["rationale"] and (record["body"] or not rationale):
        return str(record["card"]["rationale"])
    if rationale and not (is_from_a_file(record) and rationale.startswith(_NO_REASON)):
        return rationale
    for alternative in record["alternatives"]:
        if alternative.get("reason"):
            return f"{alternative['name']}: {alternative['reason']}"
    return ""


def is_from_a_file(record: Mapping[str, Any]) -> bool:
    """Whether its words are those of a file that somebody else may have written, rather than the user's own."""
    return bool(record["source"] and (record["body"] or not (record["topics"] or record["card"])))


def topic_label(topic: str, limit: int = 60) -> str:
    """A topic as `label` shows it, except that a wording from the table of questions needs no quotes."""
    if " " in topic and (question := question_of(topic)) and topic.casefold() in topic_words(question):
        return line(topic, limit)
    return label(topic, limit)


def topic_labels(topics: list[str]) -> str:
    return some_phrases([topic_label(topic) for topic in topics], MOST_OPTIONS)


def _weight(decision: Decision) -> int:
    """How much a line deserves its room in the brief, from 0 to 4. From 3 up, no file of the repository shows it.

    A convention weighs most: the guards watch packages and tools, but only words can tell of a convention.
    """
    said = [position for position in positions(decision) if position.role in ("chose", "rejected")]
    if is_from_a_file(decision):
        if any(words in decision["title"].casefold() for words in _ABOUT_RECORDS):
            return 0
        return 2 if said or decision["card"] else 1
    return 3 if said and option_facts.ecosystems_of(said[0].option) else 4


def _parts(decision: Decision) -> tuple[str, str, str, str]:
    """The topic, the short form, the rule and the reason."""
    if decision["status"] == "observed" and decision["chose"]:
        name = some(decision["chose"], MOST_OPTIONS)
        return "", name, name, ""
    rule, reason = rule_of(decision), reason_of(decision)
    if line(reason, 40)[:-1] in rule:
        reason = ""
    if decision["topics"] and decision["chose"] and not is_from_a_file(decision):
        short = some(decision["chose"], MOST_OPTIONS, " + ")
        said = short
        if decision["rejected"]:
            said += f", not {some(decision['rejected'], MOST_OPTIONS, ' or ')}"
        if rule:
            said += f"  {quote(rule, RULE_CHARACTERS + 2)}"
        reason = reason or ("" if rule or decision["details"].get("made_by") else _title_if_it_adds(decision))
        return topic_labels(decision["topics"]), short, said, reason and quote(reason, REASON_CHARACTERS)
    if not rule or (is_from_a_file(decision) and not decision["card"]):
        rule = _in_its_own_words(decision, rule)
    short = quote(min(line(decision["title"], _SHORT_TITLE_CHARACTERS), rule, key=len))
    return "", short, quote(rule, 2 * RULE_CHARACTERS), reason and quote(reason, REASON_CHARACTERS)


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


def _in_its_own_words(decision: Decision, rule: str) -> str:
    """The title, with the choice or the deciding sentences where the title is only a heading."""
    title = line(decision["title"], WORDS_CHARACTERS)
    if decision["chose"]:
        if not all(name.casefold() in title.casefold() for name in decision["chose"]):
            title += f": {some_phrases(decision['chose'], MOST_OPTIONS, ' + ')}"
        return title + _rejected_phrase(decision, title)
    if rule and rule.casefold().strip(".") not in title.casefold():
        title += f": {rule}"
    return title + _rejected_phrase(decision, title)
