"""Derives the topics and options that a whole record plainly states."""

from collections.abc import Mapping
from typing import Any

from precedent_cli.core import mentions, names, vocabulary
from precedent_cli.core.inference import cues, listed, named, passages
from precedent_cli.core.inference.choices import Choice, Place, read_sentence
from precedent_cli.core.inference.claims import Side, lead_in_side
from precedent_cli.core.inference.clauses import clauses
from precedent_cli.core.inference.subjects import passed_over, subjects
from precedent_cli.core.inference.topics import Topics
from precedent_cli.core.model import Inferred

MOST_OPTIONS = 12
MOST_LISTED_OPTIONS = 20
MOST_TOPICS = 8
FIRST_SENTENCES = 2
_HEADS_OF_CHOICES = ("choice", "chosen", "decision", "selected", "selection", "technology", "pick")


def infer(decision: Mapping[str, Any]) -> Inferred:
    """Reads a decision's title, statement and body. A name whose side is unclear is left out."""
    title = passages.plain_title(decision["title"])
    sentences = passages.deciding_sentences(decision.get("statement"), decision.get("body"))
    opening = passages.opening(decision.get("body"))
    listed_chose = (decision.get("chose") or [])[:MOST_LISTED_OPTIONS]
    listed_rejected = (decision.get("rejected") or [])[:MOST_LISTED_OPTIONS]

    from_labels = [choice for label in listed_chose for choice in listed.chosen_names(label)]
    # A proposal that was turned down goes on to say what is done instead, which is not what it proposed.
    is_turned_down = decision.get("status") == "rejected"
    from_text = [] if is_turned_down else _read_sentences(sentences[:FIRST_SENTENCES] if listed_chose else sentences)
    from_title = _read_title(title, [] if is_turned_down else sentences, from_labels + from_text)
    if is_turned_down and not from_title:
        from_title = _proposed_and_refused(title, sentences)
    not_chosen = listed_rejected + (decision.get("considered") or [])
    choices = _agreeing(from_labels, from_title + from_text, not_chosen)
    if not (is_turned_down or listed_chose):
        implied = named.named_by_both(title, sentences, choices)
        implied = [choice for choice in implied if not _same_name(choice, from_title + from_text)]
        choices = _agreeing(choices, implied, not_chosen)
        from_text += implied
    choices += _rejected_by_list(listed_rejected, choices, f"{title} {opening} {' '.join(sentences)}")

    topics = Topics(choices, title, opening)
    topics_of = topics.of_option
    for label in listed_chose + listed_rejected:
        topics_of.setdefault(label, _label_topics(label, choices, topics_of) or topics.main)

    already_listed = {names.key(label) for label in listed_chose}
    added = [choice for choice in choices if names.key(choice.name) not in already_listed]
    added = [choice for choice in added if choice.side == "chose" or choice.name not in listed_rejected]
    about = subjects(title, choices, topics_of)
    deciding = _deciding(sentences, from_text)
    return {
        "topics": topics.of_record()[:MOST_TOPICS],
        "chose": [choice.name for choice in added if choice.side == "chose"][:MOST_OPTIONS],
        "rejected": [choice.name for choice in added if choice.side == "rejected"][:MOST_OPTIONS],
        "topics_of": topics_of,
        "subjects": about,
        "passed_over": passed_over(deciding, [choice for choice in choices if choice.name in about]),
        "sentences": {choice.name: choice.sentence for choice in added},
        "statement": _statement(sentences, from_text),
        "is_title_deciding": bool(read_sentence(title, "title")),
        "deciding": "\n".join([title, *deciding]),
    }


def _read_sentences(sentences: list[str]) -> list[Choice]:
    found = []
    lead_in: Side | None = "chose"  # a deciding section may open with a bare name
    is_in_a_table_of_choices = False
    for number, sentence in enumerate(sentences):
        place: Place = "first" if number < FIRST_SENTENCES else "later"
        cells = passages.cells(sentence)
        if len(cells) > 1 and cells[1].casefold() in _HEADS_OF_CHOICES:
            is_in_a_table_of_choices = True
        elif len(cells) > 1 and is_in_a_table_of_choices:
            found += _read_row(sentence, cells, place)
        elif not sentence.startswith('We chose "'):  # it only quotes a listed option, which is read apart
            found += read_sentence(sentence, place, lead_in)
        if sentence.endswith(":"):
            is_in_a_table_of_choices = False
            last_clause = clauses(sentence)[-1:]
            lead_in = lead_in_side(last_clause[0]) if last_clause else None
    return found


def _read_row(row: str, cells: list[str], place: Place) -> list[Choice]:
    """The choice in `| HTTP server | axum | … |`."""
    found = read_sentence(cells[1], place, lead_in="chose")
    for choice in found:
        choice.sentence = row
        is_in_doubt = not choice.known or len(choice.known.questions) > 1
        if is_in_doubt and (label := mentions.split(cells[0])):
            choice.purposes.append(label)
    return found


def _read_title(title: str, sentences: list[str], from_the_rest: list[Choice]) -> list[Choice]:
    if found := read_sentence(title, "title"):
        return found
    # With no verb, the title may only name what was looked at. It counts unless the rest speaks otherwise.
    first_words = {word.lower for sentence in sentences[:1] for word in mentions.split(sentence)}
    if not cues.NEGATIONS.isdisjoint(first_words):
        return []
    chosen = [each.known for each in from_the_rest if each.side == "chose" and each.known and each.is_main]
    found = []
    for choice in listed.title_names(title):
        if choice.known and not any(choice.known.is_rival_of(other) for other in chosen):
            found.append(choice)
    if not found and not from_the_rest and sentences:
        return listed.unknown_title_name(title, sentences[0])
    return found


def _proposed_and_refused(title: str, sentences: list[str]) -> list[Choice]:
    """What a turned-down record proposed, where its title only names it and its decision says "we reject it"."""
    found = []
    for choice in _read_sentences(sentences[:FIRST_SENTENCES]):
        said = {word.lower for word in mentions.split(choice.sentence)}
        is_refused = choice.side == "rejected" and not said.isdisjoint(("reject", "rejected", "against", "not"))
        if is_refused and choice.name.split()[-1].casefold() in title.casefold():
            choice.side = "chose"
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
            earlier[0].purposes += choice.purposes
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


def _label_topics(label: str, choices: list[Choice], topics_of: dict[str, list[str]]) -> list[str]:
    """A listed option has the topics of the first name in it."""
    for choice in choices:
        if choice.sentence == label and topics_of[choice.name]:
            return topics_of[choice.name]
    return []


def _deciding(sentences: list[str], from_text: list[Choice]) -> list[str]:
    """The first sentences, and the later ones that take a side or name a known option."""
    taking_sides = {choice.sentence for choice in from_text}
    found = sentences[: FIRST_SENTENCES + 1]
    for sentence in sentences[FIRST_SENTENCES + 1 :]:
        if sentence in taking_sides or _names_an_option(sentence):
            found.append(sentence)
    return found


def _names_an_option(sentence: str) -> bool:
    for word in mentions.split(sentence):
        if word.is_written_as_a_name and not word.is_code and vocabulary.options_named(word.text):
            return True
    return False


def _statement(sentences: list[str], from_text: list[Choice]) -> str:
    deciding = [choice.sentence for choice in from_text if choice.sentence in sentences[: FIRST_SENTENCES + 1]]
    return next(iter(deciding + sentences), "")
