"""Tells a format or protocol that a sentence proposes from one that it only mentions: "fetch the JSON"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from precedent_cli.reminders import intent
from precedent_cli.reminders.intent import set_of
from precedent_cli.reminders.stems import stem

if TYPE_CHECKING:
    from precedent_cli.reminders.prose import Word


_PICKING = set_of("use using adopt prefer choose pick introduce try")
_KEEPING = set_of("store save keep persist put serialize serialise encode define configure schedule expose rewrite")
_PRODUCING = set_of("write send return export publish emit output serve dump run log talk set do")
_READING = set_of("read fetch parse load import get download receive accept scrape pull from")
_WAYS = set_of("as in to into over with via through from")
_FILLERS = set_of("a an plain simple flat single one small local new just")
_COMPARING = set_of("vs versus better instead simpler easier")
_OTHER_PEOPLE = set_of("they their which that who vendor supplier partner")
_TOOLS = set_of("library lib parser package module")
_OF_ANY_FORMAT = set_of("file files data format formats")
_STORAGE = ("storage", "store", "database", "persistence")
_IMPLIED_TOPICS = {
    "store": _STORAGE,
    "save": _STORAGE,
    "keep": _STORAGE,
    "persist": _STORAGE,
    "serialize": ("serialization",),
    "serialise": ("serialization",),
    "encode": ("serialization",),
    "messages": ("serialization",),
    "expose": ("api",),
    "settings": ("configuration",),
    "config": ("configuration",),
    "configure": ("configuration",),
}


def is_picked(sentence: list[Word], start: int, end: int) -> bool:
    """Whether the sentence plainly picks it: "use YAML", "would XML be better?"."""
    before = _lead_up(sentence, start)
    after = [word.text for word in sentence[end : end + 3]]
    if not _TOOLS.isdisjoint(after[:1]):  # "a JSON library" is for JSON that is there already
        return False
    if before[-2:] in (["why", "not"], ["what", "about"], ["how", "about"]) or not _COMPARING.isdisjoint(after):
        return True
    if before and before[-1] in ("vs", "versus"):
        return True
    if before and before[-1] in _PICKING:
        return _OTHER_PEOPLE.isdisjoint(before[-3:])
    may_be_a_switch = before[-1:] in (["to"], ["with"], ["for"]) and "convert" not in before
    return may_be_a_switch and intent.takes_up(sentence, start, end)


def is_kept_in(sentence: list[Word], start: int) -> bool:
    """Whether it is the form that something of the project's own should take: "keep the carts in a JSON file"."""
    return _verb_of(_lead_up(sentence, start)) in _KEEPING


def is_asked_for(sentence: list[Word], start: int) -> bool:
    """Whether it is what the work should produce: "send it as XML", "add a REST endpoint". That may be a given too."""
    verb = _verb_of(_lead_up(sentence, start))
    return verb in _PRODUCING or verb in _KEEPING or intent.is_started(sentence, start)


def subjects(sentence: list[Word]) -> set[str]:
    """The stems of what the sentence is about, with the topics that its verbs imply."""
    found = set()
    for word in sentence:
        if word.text not in _OF_ANY_FORMAT:
            found.add(word.stem)
        found.update(map(stem, _IMPLIED_TOPICS.get(word.text, ())))
    return found


def _lead_up(sentence: list[Word], start: int) -> list[str]:
    """The words of the clause before it, without "a plain" and the like at their end."""
    before = intent.clause_before(sentence, start)
    while before and before[-1] in _FILLERS:
        before.pop()
    return before


def _verb_of(before: list[str]) -> str:
    """The verb in "store the carts as", and nothing for words that do not end in such a way."""
    if not before or before[-1] not in _WAYS:
        return ""
    for text in reversed(before[:-1]):
        if text in _KEEPING or text in _PRODUCING or text in _READING or text in _OTHER_PEOPLE:
            is_a_source = before[-1] == "from" and text not in ("run", "schedule")
            return "" if is_a_source else text
    return ""
