"""What one sentence of a prompt says of the others: "Use it for the sessions", "Pick any library"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.reminders import intent
from precedent_cli.reminders.intent import set_of

if TYPE_CHECKING:
    from precedent_cli.reminders.prose import Word


_USING = set_of("use reuse using try adopt leverage")
_PRONOUNS = set_of("it that this them those")
_PLACING = set_of("""
    keep store put save cache persist hold stash send run push queue enqueue publish write move host deploy index
    schedule route do build go switch point wire hook connect back base
""")
_PLACES = set_of("in into on onto to with through via using at")
_AFTER_A_PRONOUN = set_of("for to as here instead and so if when in please too")
_STATES = set_of("is are was were s")

_LIBRARIES = set_of("library libraries lib gem crate dependency")
_MAYBE_LIBRARIES = set_of("package module tool framework something one whatever whichever")
_ANY = set_of("a an any some whichever whatever which what suitable existing")
_PICKING = set_of("use using pick choose find select grab install pull recommend suggest")
_REFUSING = set_of("no not without never avoid dont")
_OPEN_PHRASES = ("off the shelf", "not hand roll", "not roll your own", "not reinvent")
_LEFT_TO_THE_AGENT = ("your choice", "your pick", "your call", "up to you", "you pick", "you choose")
_OFFERS = set_of("available gave given provisioned provides spare idle have got")


def offers(sentence: list[Word]) -> bool:
    """Whether the sentence says that something is there to be used: "Redis is available now"."""
    texts = [word.text for word in sentence]
    is_there = texts[0] == "there" or not _OFFERS.isdisjoint(texts)
    return is_there and _REFUSING.isdisjoint(texts) and not intent.is_upkeep(sentence)


def points_back(sentence: list[Word]) -> int | None:
    """Where the sentence asks to use what was named before: "use it", "keep the sessions there"."""
    has_placing_verb = False
    for at, word in enumerate(sentence):
        if word.text in _REFUSING and "why" not in intent.clause_before(sentence, at):
            return None
        before = sentence[at - 1].text if at else ""
        after = sentence[at + 1].text if at + 1 < len(sentence) else ""
        if word.text == "there" and has_placing_verb and after not in _STATES and before not in _STATES:
            return at
        stands_alone = not after or after in _AFTER_A_PRONOUN or after == "one" or word.text in ("it", "them")
        is_used = before in _USING or (has_placing_verb and before in _PLACES)
        if word.text in _PRONOUNS and stands_alone and is_used:
            return at
        has_placing_verb = has_placing_verb or word.text in _PLACING
    return None


def leaves_the_library_open(sentence: list[Word]) -> bool:
    """Whether the sentence asks for a library without saying which: "use a library", "pick one"."""
    texts = [word.text for word in sentence]
    spaced = f" {' '.join(texts)} "
    if any(f" {phrase} " in spaced for phrase in _OPEN_PHRASES):
        return True
    if any(f" {phrase} " in spaced for phrase in _LEFT_TO_THE_AGENT):
        return not _LIBRARIES.isdisjoint(texts) or not _MAYBE_LIBRARIES.isdisjoint(texts)
    for at, text in enumerate(texts):
        if text not in _LIBRARIES and text not in _MAYBE_LIBRARIES:
            continue
        before = intent.clause_before(sentence, at)[-6:]
        if not _REFUSING.isdisjoint(before) or "the" in before[-2:]:
            continue
        is_any = not _ANY.isdisjoint(before[-5:])
        if text in _LIBRARIES and (is_any or text == "libraries") and not intent.is_upkeep(sentence):
            return True
        if text in ("one", "something", "whatever", "whichever"):
            is_picked = before[-1:] in (["pick"], ["choose"]) or (before[-1:] == ["use"] and text != "one")
            if is_picked and texts[at + 1 : at + 2] != ["of"]:
                return True
        elif is_any and not _PICKING.isdisjoint(before):
            return True
    return False
