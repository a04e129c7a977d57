"""Which of its listed options a record passed over. In doubt an option is left out, as it may be the choice."""

import re

from precedent_cli.adr.formats import prose, reasons
from precedent_cli.adr.formats.choice import Choice, firm_sentences
from precedent_cli.adr.formats.document import Document
from precedent_cli.adr.formats.matching import is_named_in, share_named_in, terms
from precedent_cli.adr.formats.options import LABEL, TAG, Option, key

_SHORT_NAME = 3  # words; a name this short is repeated where a longer one would be paraphrased
_LITERAL_NAME = 8

_NAMES_A_LABEL = re.compile(
    rf"\b{LABEL}{TAG}\b|\b(?:first|second|third|last|latter|former) (?:option|alternative|one)", re.I
)
_OBJECTION = re.compile(
    r"\b(?:too|but|however|lacks?|needs?|requires?|would|adds?|more|less|only|overkill|heavy|heavier|slow\w*|cost\w*"
    r"|expensive|complex\w*|extra|lock-in|unmaintained)\b",
    re.IGNORECASE,
)
_CONTRAST = re.compile(r"\b(?:instead of|rather than|over|not|no|without|replac\w+|from|remov\w+|drop\w*)\b.*", re.I)


def literal_losers(options: list[Option], choice: Choice | None) -> list[Option]:
    """The rest of the list that the choice came from, and the short names that are called rejected."""
    losers = []
    for option in _not_chosen(options, choice):
        is_called_so = _is_called_rejected(option) or _is_plainly_another(option, choice)
        if _is_beside_the_choice(option, choice) or (is_called_so and len(option.name.split()) <= _LITERAL_NAME):
            losers.append(option)
    return losers


def losers(document: Document, title: str, options: list[Option], choice: Choice | None) -> list[Option]:
    """Also the alternatives of a record that states its choice in prose."""
    if not options:
        return []
    firm = firm_sentences(document)
    decided = _what_is_decided(document, title)

    def lost(option: Option) -> bool:
        if _is_a_remark(option) and not _is_beside_the_choice(option, choice):
            return False
        if _is_called_rejected(option):
            return True
        if _is_taken_up(option, firm, choice):
            return False
        if choice and not choice.among_listed and _may_be_the_title(option, title):
            return False
        if choice:
            return _is_beside_the_choice(option, choice) or _is_plainly_another(option, choice)
        return bool(decided) and _is_an_alternative(option, options, decided)

    return list(filter(lost, _not_chosen(options, choice)))


def _not_chosen(options: list[Option], choice: Choice | None) -> list[Option]:
    if not choice:
        return list(options)
    chosen = {key(option.name) for option in choice.chosen}
    return [option for option in options if key(option.name) not in chosen]


def _is_a_remark(option: Option) -> bool:
    """Whether an item is a sentence about the options, with no name in it."""
    if option.label or option.is_bold or reasons.says_why_not(option):
        return False
    return option.name.endswith("…") or bool(re.match(r"(?:we|i|there|it|this|these) ", option.name, re.IGNORECASE))


def _is_called_rejected(option: Option) -> bool:
    return option.verdict == "rejected" or option.listed_as_rejected or reasons.says_why_not(option)


def _is_beside_the_choice(option: Option, choice: Choice | None) -> bool:
    if not choice or not choice.among_listed:
        return False
    return any(option.group == chosen.group for chosen in choice.chosen)


def _is_plainly_another(option: Option, choice: Choice | None) -> bool:
    """Whether an item under `Alternatives` has no word in common with the choice."""
    if not choice or not option.listed_as_other:
        return False
    return all(terms(option.name).isdisjoint(terms(chosen.name)) for chosen in choice.chosen)


def _is_taken_up(option: Option, firm: list[str], choice: Choice | None) -> bool:
    """Whether the decision goes on to use the option too, as in `We will also use Redis for sessions`."""
    if choice and any(is_named_in(option, chosen.full) for chosen in choice.chosen):
        return False  # the sentence is then about the choice
    return any(is_named_in(option, sentence) for sentence in firm)


def _may_be_the_title(option: Option, title: str) -> bool:
    """An option that the title speaks for may be the choice, which the outcome then calls by another name."""
    return share_named_in(option, _CONTRAST.sub("", title)) == 1


def _what_is_decided(document: Document, title: str) -> str:
    """The title and the opening of the decision, without the clauses that name what was turned down."""
    passages = prose.passages(prose.blocks_under(document, "decision", "outcome", "summary"))
    if not passages and document.main("context"):
        return ""  # nothing is decided yet
    kept = []
    for sentence in [title, *prose.sentences(" ".join(passages[:2]))]:
        # In "replace X with Y" and "move from X to Y", what follows X is the choice again.
        swap = re.search(r"\b(?:replac\w+ .* (?:with|by)|from .* to) (.*)", sentence, re.IGNORECASE)
        kept.append(_CONTRAST.sub("", sentence) + (f" {swap[1]}" if swap else ""))
    return " ".join(kept)


def _is_an_alternative(option: Option, options: list[Option], decided: str) -> bool:
    """Whether an item under `Alternatives` cannot be the unmarked choice itself."""
    if not option.listed_as_other or _NAMES_A_LABEL.search(decided) or _resembles(option, decided):
        return False
    if re.match(r"do not |don't ", option.name, re.IGNORECASE):  # `decided` holds nothing that follows a "not"
        return False
    others = [other for other in options if other.group == option.group and other is not option]
    remarks = " ".join(reasons.lines_about(option))
    is_objected_to = bool(_OBJECTION.search(remarks) or prose.NEGATION.search(remarks))
    is_only_objected_to = is_objected_to and not reasons.has_pros(option)
    if others and all(map(_is_called_rejected, others)):
        return is_only_objected_to  # the one that is left may well be the choice
    if option.follows_the_decision or is_only_objected_to:
        return True
    the_choice_is_listed = any(_resembles(other, decided) for other in others)
    return the_choice_is_listed or (not option.label and len(option.name.split()) <= _SHORT_NAME)


def _resembles(option: Option, decided: str) -> bool:
    return share_named_in(option, decided) >= 0.5
