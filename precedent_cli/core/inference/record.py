"""Derives the topics and options that a whole record plainly states."""

from collections.abc import Mapping
from typing import Any, TypedDict

from precedent_cli.core import mentions, names, vocabulary
from precedent_cli.core.inference import cues, listed, passages, topics
from precedent_cli.core.inference.choices import Choice, Place, read_sentence
from precedent_cli.core.inference.claims import Side, lead_in_side
from precedent_cli.core.inference.clauses import clauses

MOST_OPTIONS = 12
MOST_LISTED_OPTIONS = 20
MOST_TOPICS = 8
FIRST_SENTENCES = 2


class Inferred(TypedDict):
    """What a record's text says, beyond the options that it lists."""

    topics: list[str]
    chose: list[str]
    rejected: list[str]
    topics_of: dict[str, list[str]]  # the topics of each option, listed or inferred; none means any topic
    sentences: dict[str, str]  # the sentence that each inferred option was read from
    statement: str  # one sentence that says what was decided, or nothing
    deciding: str  # the title and the deciding sentences


def infer(decision: Mapping[str, Any]) -> Inferred:
    """Reads a decision's title, statement and body. A name whose side is unclear is left out."""
    title = passages.plain(decision["title"][: passages.MOST_SENTENCE_CHARACTERS])
    sentences = passages.deciding_sentences(decision.get("statement"), decision.get("body"))
    opening = passages.opening(decision.get("body"))
    listed_chose = (decision.get("chose") or [])[:MOST_LISTED_OPTIONS]
    listed_rejected = (decision.get("rejected") or [])[:MOST_LISTED_OPTIONS]

    from_labels = [choice for label in listed_chose for choice in listed.chosen_names(label)]
    # A proposal that was turned down goes on to say what is done instead, which is not what it proposed.
    is_turned_down = decision.get("status") == "rejected"
    from_text = [] if is_turned_down else _read_sentences(sentences)
    from_title = _read_title(title, [] if is_turned_down else sentences, from_labels + from_text)
    choices = _agreeing(from_labels, from_title + from_text, listed_rejected + (decision.get("considered") or []))
    choices += _rejected_by_list(listed_rejected, choices, f"{title} {opening} {' '.join(sentences)}")

    topics_of = _topics_by_option(choices, title, opening)
    record_topics = _record_topics(choices, topics_of, title)
    for label in listed_chose + listed_rejected:
        topics_of.setdefault(label, _label_topics(label, choices, topics_of) or record_topics)

    already_listed = {names.key(label) for label in listed_chose}
    added = [choice for choice in choices if names.key(choice.name) not in already_listed]
    added = [choice for choice in added if choice.side == "chose" or choice.name not in listed_rejected]
    return {
        "topics": record_topics,
        "chose": [choice.name for choice in added if choice.side == "chose"][:MOST_OPTIONS],
        "rejected": [choice.name for choice in added if choice.side == "rejected"][:MOST_OPTIONS],
        "topics_of": topics_of,
        "sentences": {choice.name: choice.sentence for choice in added},
        "statement": _statement(sentences, from_text),
        "deciding": "\n".join([title, *sentences]),
    }


def _read_sentences(sentences: list[str]) -> list[Choice]:
    found = []
    lead_in: Side | None = "chose"  # a deciding section may open with a bare name
    for number, sentence in enumerate(sentences):
        place: Place = "first" if number < FIRST_SENTENCES else "later"
        found += read_sentence(sentence, place, lead_in)
        if sentence.endswith(":"):
            last_clause = clauses(sentence)[-1:]
            lead_in = lead_in_side(last_clause[0]) if last_clause else None
    return found


def _read_title(title: str, sentences: list[str], from_the_rest: list[Choice]) -> list[Choice]:
    if found := read_sentence(title, "title"):
        return found
    # With no verb, the title may only name what was looked at. It counts unless the rest speaks otherwise.
    first_words = {word.lower for sentence in sentences[:1] for word in mentions.split(sentence)}
    if not cues.NEGATIONS.isdisjoint(first_words):
        return []
    chosen = [choice.known for choice in from_the_rest if choice.side == "chose" and choice.known]
    found = []
    for choice in listed.title_names(title):
        if choice.known and not any(choice.known.is_rival_of(other) for other in chosen):
            found.append(choice)
    return found


def _agreeing(from_labels: list[Choice], from_text: list[Choice], not_chosen: list[str]) -> list[Choice]:
    """Each name once. The listed choice overrules the text, and a name that the text puts on both sides is dropped."""
    kept: list[Choice] = []
    for choice in from_labels:
        if not _same_name(choice, kept):
            kept.append(choice)
    listed_keys = {names.key(label) for label in not_chosen}
    for choice in from_text:
        key = names.key(choice.name)
        is_contradicted = any(other.side != choice.side for other in _same_name(choice, from_text))
        if not key or is_contradicted or key in listed_keys:
            continue
        if earlier := _same_name(choice, kept):
            earlier[0].purpose = earlier[0].purpose or choice.purpose
            earlier[0].known = earlier[0].known or choice.known
        else:
            kept.append(choice)
    return kept


def _same_name(choice: Choice, others: list[Choice]) -> list[Choice]:
    key = names.key(choice.name)
    return [other for other in others if names.closeness(names.key(other.name), key)]


def _rejected_by_list(labels: list[str], choices: list[Choice], opening: str) -> list[Choice]:
    chosen = [choice.known for choice in choices if choice.side == "chose" and choice.known]
    found: list[Choice] = []
    for label in labels:
        for choice in listed.rejected_names(label, chosen, opening):
            if not _same_name(choice, choices + found):
                found.append(choice)
    return found


def _topics_by_option(choices: list[Choice], title: str, opening: str) -> dict[str, list[str]]:
    topics_of: dict[str, list[str]] = {}
    chosen = [choice for choice in choices if choice.side == "chose"]
    of_title = topics.title_topic(title)
    for choice in chosen:
        found = topics.topics_of(choice, title, _contested(choice, choices), opening)
        answers_the_title = choice is chosen[0] and of_title and not found
        topics_of[choice.name] = [of_title] if answers_the_title else found
    for choice in choices:
        if choice.side == "rejected":
            topics_of[choice.name] = _topics_of_rejected(choice, chosen, topics_of, title, opening)
    return topics_of


def _topics_of_rejected(
    choice: Choice, chosen: list[Choice], topics_of: dict[str, list[str]], title: str, opening: str
) -> list[str]:
    """What lost to a choice is rejected on that choice's topic: S3 as a place to deploy, and not as storage."""
    contested = _contested(choice, chosen)
    of_winners = [topic for winner in chosen for topic in topics_of[winner.name]]
    if shared := [topic for topic in contested if topic in of_winners]:
        return shared
    if own := topics.topics_of(choice, title, contested, opening) if choice.purpose else []:
        return own
    if of_title := topics.title_topic(title):
        return [of_title]
    if of_winners:
        return list(dict.fromkeys(contested + topics_of[chosen[0].name]))
    return topics.topics_of(choice, title, [], opening)


def _contested(choice: Choice, others: list[Choice]) -> list[str]:
    """The questions on which the record sets this option against a rival."""
    found = []
    for other in others:
        if choice.known and other.known and other.side != choice.side and choice.known.is_rival_of(other.known):
            found += [question for question in choice.known.questions if question in other.known.questions]
    return list(dict.fromkeys(found))


def _record_topics(choices: list[Choice], topics_of: dict[str, list[str]], title: str) -> list[str]:
    found = [topics.title_topic(title)]
    for choice in choices:
        found += topics_of[choice.name]
    by_key = {vocabulary.topic_key(topic): topic for topic in reversed(found) if topic}
    return [topic for topic in dict.fromkeys(found) if topic in by_key.values()][:MOST_TOPICS]


def _label_topics(label: str, choices: list[Choice], topics_of: dict[str, list[str]]) -> list[str]:
    """A listed option has the topics of the first name in it."""
    for choice in choices:
        if choice.sentence == label and topics_of[choice.name]:
            return topics_of[choice.name]
    return []


def _statement(sentences: list[str], from_text: list[Choice]) -> str:
    deciding = [choice.sentence for choice in from_text if choice.sentence in sentences[: FIRST_SENTENCES + 1]]
    return next(iter(deciding + sentences), "")
