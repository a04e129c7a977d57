"""The cues that a record's own text gives, whatever it is known to have chosen."""

from __future__ import annotations

from precedent_cli.core.words import words
from precedent_cli.reminders import everyday
from precedent_cli.reminders.stems import stem

MOST_CHARACTERS = 8_000  # of a record's text

_AROUND_A_WORD = "\"'“”‘’()[]*_`,;:.!?"


def names_in(text: str) -> list[str]:
    """The stems of what the text writes as a name: with a capital in mid-sentence, and never in lower case."""
    capitalised: dict[str, None] = {}
    in_lower_case = set()
    for row in text[:MOST_CHARACTERS].splitlines():
        starts_a_sentence = True
        for chunk in row.split():
            written = chunk.partition("](")[0].strip(_AROUND_A_WORD)
            if written.islower():
                in_lower_case.add(written)
            elif written.isalnum() and written[0].isalpha() and not starts_a_sentence:
                capitalised[written.lower()] = None
            starts_a_sentence = chunk.endswith((".", "?", "!"))
    names = [name for name in capitalised if name not in in_lower_case and not everyday.is_a_format(name)]
    return [each for each in everyday.telling_stems(" ".join(names)) if not everyday.is_everyday(each)]


def opposites_of(text: str) -> list[str]:
    """The stems of the words that ask for the reverse of what the text says: "merge" for "separate"."""
    said = set(words(text))
    found: list[str] = []
    for one_side, other_side in everyday.opposites():
        if said.isdisjoint(one_side):
            continue
        found += [stem(word) for word in other_side if word not in said]
    return found
