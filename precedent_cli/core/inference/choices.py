"""Turns what a sentence claims into the names that it chooses and rejects."""

from typing import Literal, TypeAlias

from precedent_cli.core import mentions
from precedent_cli.core.inference.claims import claims_in
from precedent_cli.core.inference.clauses import clauses
from precedent_cli.core.inference.reading import Claim, Side
from precedent_cli.core.mentions import Mention, Word

Place: TypeAlias = Literal["title", "first", "later"]
"""Where a sentence stands. The farther from the title, the more a phrase must look like a name to count."""


class Choice:
    """A name that a sentence chooses or rejects. `known` is its entry in the table, if it has one."""

    def __init__(self, side: Side, name: str, known: Mention | None, sentence: str, purpose: list[Word]) -> None:
        self.side = side
        self.name = name
        self.known = known
        self.sentence = sentence
        self.purposes = [purpose] if purpose else []
        self.is_main = True  # false for what a record adds after it has said what it decides


def read_sentence(sentence: str, place: Place = "first", lead_in: Side | None = None) -> list[Choice]:
    """What one sentence plainly chooses and rejects. A question, a condition or a mere possibility gives nothing."""
    claims = []
    for clause in clauses(sentence):
        claims += claims_in(clause, lead_in)
        lead_in = None
    is_contrast = len({claim.side for claim in claims}) > 1
    found = []
    for claim in claims:
        if place == "later" and (claim.force in ("in passing", "new") or not claim.is_resolute):
            continue
        known = [mention for mention in _known_names(claim, claims) if _is_meant(mention, claim, claims)]
        for mention in known:
            found.append(Choice(claim.side, mention.name, mention, sentence, claim.purpose))
        if not known and _is_an_option(claim, place, is_contrast):
            name = mentions.joined(claim.phrase.without_its_kind())
            if claim.side == "chose" and len(claim.phrase.words) == 2:
                name = name.removesuffix(" library")
            found.append(Choice(claim.side, name, None, sentence, claim.purpose))
    for choice in found:
        choice.is_main = place != "later"
    return found


def _known_names(claim: Claim, all_claims: list[Claim]) -> list[Mention]:
    """Choosing "attrs classes" chooses attrs. Removing "the Elasticsearch proxy" does not reject Elasticsearch."""
    phrase = claim.phrase
    if phrase.is_only_known_names:
        return phrase.known
    described = phrase.described_name()
    if claim.side == "rejected":  # giving up "self hosted Jenkins" gives up Jenkins only for one of its rivals
        winners = [other.phrase for other in all_claims if other.side == "chose"]
        name = described or phrase.leading_name() or phrase.opening_name()
        if name and any(winner.is_rival_of(name) for winner in winners):
            return [name]
        return []
    if described:
        return [described]
    if claim.force == "plain" and (leading := phrase.leading_name()):
        return [leading]
    return []


def _is_meant(mention: Mention, claim: Claim, all_claims: list[Claim]) -> bool:
    """Whether a name that is also an ordinary word, such as "requests", means the option here."""
    first = claim.phrase.words[mention.start]
    if not mention.is_plain_word or first.is_code:
        return True
    if mention.start and first.text.islower() and len(claim.phrase.known) > 1:  # "a 1Password vault"
        return False
    if any(other.phrase.is_rival_of(mention) for other in all_claims):
        return True
    if "language" in mention.questions and claim.force == "plain" and len(claim.phrase.words) == 1:  # "use python"
        return True
    if not set(mention.questions).isdisjoint(mentions.questions_in(claim.purpose, broadly=True)):
        return True
    if not claim.phrase.is_only_known_names:
        return False
    # In "never use requests" the name stands alone. In "SQLAlchemy instead of async" it is set against no rival.
    is_whole_object = claim.force == "plain" and claim.ends_the_clause and len(all_claims) == 1
    is_listed = claim.force == "listed" and first.is_first
    return first.is_written_as_a_name or is_whole_object or is_listed


def _is_an_option(claim: Claim, place: Place, is_contrast: bool) -> bool:
    """Whether a phrase that the table lacks is worth keeping as an option."""
    phrase = claim.phrase
    if phrase.is_vague:
        return False
    if claim.force == "new":
        return place != "later" and phrase.looks_like_a_name and not phrase.known
    if claim.force not in ("plain", "titles"):
        return False
    if place == "title":  # an ordinary word is kept as a word, even if some package has it for a name
        return claim.side == "chose" or not phrase.is_only_known_names
    if phrase.is_only_known_names:
        return False
    if place == "later":
        is_one_proper_name = len(phrase.words) == 1 and phrase.looks_like_a_name and not phrase.words[0].is_code
        return claim.force == "plain" and is_one_proper_name
    if phrase.looks_like_a_name or is_contrast:
        return True
    return claim.force == "plain" and claim.side == "rejected"
