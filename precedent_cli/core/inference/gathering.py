"""Gathers the choices in a record's title, lists and deciding sentences, and settles where they disagree."""

from collections.abc import Mapping
from typing import Any

from precedent_cli.core import mentions, names
from precedent_cli.core.inference import cues, listed, named, passages
from precedent_cli.core.inference.choices import Choice, Place, read_sentence
from precedent_cli.core.inference.claims import lead_in_side
from precedent_cli.core.inference.clauses import clauses
from precedent_cli.core.inference.reading import Side

MOST_LISTED_OPTIONS = 20
FIRST_SENTENCES = 2
_HEADS_OF_CHOICES = ("choice", "chosen", "decision", "selected", "selection", "technology", "pick")


class Parts:
    """The parts of a record that can decide. `chose`, `rejected` and `considered` are the options that it lists."""

    def __init__(self, decision: Mapping[str, Any]) -> None:
        self.title = passages.plain_title(decision["title"])
        self.sentences = passages.deciding_sentences(decision.get("statement"), decision.get("body"))
        self.opening = passages.opening(decision.get("body"))
        self.chose: list[str] = (decision.get("chose") or [])[:MOST_LISTED_OPTIONS]
        self.rejected: list[str] = (decision.get("rejected") or [])[:MOST_LISTED_OPTIONS]
        self.considered: list[str] = decision.get("considered") or []
        self.is_turned_down = decision.get("status") == "rejected"


def gather(parts: Parts) -> tuple[list[Choice], list[Choice]]:
    """The record's choices with each name once, and all that its deciding sentences gave."""
    title, sentences = parts.title, parts.sentences
    from_labels: list[Choice] = []
    for label in parts.chose:
        from_labels += listed.chosen_names(label)
    from_text: list[Choice] = []
    if parts.is_turned_down:  # its text goes on to say what is done instead, which is not what it proposed
        from_title = _read_title(title, [], from_labels) or _proposed_and_refused(title, sentences)
    else:
        from_text = _read_sentences(sentences[:FIRST_SENTENCES] if parts.chose else sentences)
        from_title = _read_title(title, sentences, from_labels + from_text)

    not_chosen = parts.rejected + parts.considered
    choices = _agreeing(from_labels, from_title + from_text, not_chosen)
    if not (parts.is_turned_down or parts.chose):
        implied = named.named_by_both(title, sentences, choices)
        implied = [choice for choice in implied if not _same_name(choice, from_title + from_text)]
        choices = _agreeing(choices, implied, not_chosen)
        from_text += implied
    choices += _rejected_by_list(parts.rejected, choices, f"{title} {parts.opening} {' '.join(sentences)}")
    return choices, from_text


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
    if found := read_sentence(title, "title") or listed.title_contest(title):
        return found
    # With no verb, the title may only name what was looked at. It counts unless the rest speaks otherwise.
    if sentences and any(word.lower in cues.NEGATIONS for word in mentions.split(sentences[0])):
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
