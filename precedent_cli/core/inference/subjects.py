"""Tells the choices that a record is about from the tools that it only uses along the way.

"Use Flyway for migrations" is about Flyway. "Run Django migrations in the release phase" is not about Django.
"""

from precedent_cli.core import mentions, names
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.choices import Choice
from precedent_cli.core.mentions import Mention, Word

_SHORT_TITLE_WORDS = 4
_VERB_REACH = 4
_AS_WELL = ("also", "too", "both", "well")
_BEFORE_A_SUBJECT = cues.JOINERS | {"", ":", "—", "to", "with", "via", "using", "on"}
_AFTER_A_SUBJECT = cues.JOINERS | cues.PURPOSES | {"", ":", "—", "(", "over", "instead", "rather"}


def subjects(title: str, choices: list[Choice], topics_of: dict[str, list[str]]) -> list[str]:
    """The known options that the title puts forward, that answer its question, or that won a comparison."""
    if not any(choice.known for choice in choices):
        return []
    words = mentions.split(title)
    named = mentions.options_in(words)
    asked = _questions_asked(words, named)
    losers = [choice.known for choice in choices if choice.side == "rejected" and choice.known]
    found = []
    for choice in choices:
        known = choice.known
        if choice.side != "chose" or not known:
            continue
        answers_the_title = choice.is_main and not asked.isdisjoint(topics_of[choice.name])
        beat_a_rival = any(map(known.is_rival_of, losers))
        is_a_listed_choice = names.closeness(names.key(choice.sentence), names.key(choice.name))
        if answers_the_title or beat_a_rival or is_a_listed_choice or _is_put_forward(known, words, named):
            found.append(choice.name)
    return found


def _questions_asked(words: list[Word], named: list[Mention]) -> set[str]:
    """The questions that a title names, apart from the words of a name such as "Django Migrations"."""
    rest = list(words)
    for mention in named:
        if not mention.is_plain_word:
            rest[mention.start : mention.end] = [Word(",")] * (mention.end - mention.start)
    # In a long title, a broad word is seldom the question: "Management of Public Key Infrastructure".
    return set(mentions.questions_in(rest, broadly=len(words) <= _SHORT_TITLE_WORDS))


def _is_put_forward(known: Mention, words: list[Word], named: list[Mention]) -> bool:
    for mention in named:
        is_the_same = names.closeness(mention.options[0].key, known.options[0].key)
        if is_the_same and _opens_a_phrase(mention, words) and _closes_a_phrase(mention, words):
            return not _is_for_another_job(mention, words)
    return False


def _opens_a_phrase(mention: Mention, words: list[Word]) -> bool:
    """True after a verb such as "use", and at the start. False of "approve Dependabot"."""
    before = words[: mention.start]
    while before and before[-1].lower in cues.ARTICLES | cues.MAKERS | cues.VARIETIES | cues.KINDS_OF_THING | {"of"}:
        before.pop()
    if not before or before[-1].lower in _BEFORE_A_SUBJECT:
        return True
    if before[-1].lower == "uses":  # "The status page uses Dokku" describes a part
        return False
    return cues.cue_at(before, len(before) - 1) is not None


def _closes_a_phrase(mention: Mention, words: list[Word]) -> bool:
    """False of "Dokku service checks" and of "Kibana is open to all"."""
    for word in words[mention.end :]:
        if word.lower not in cues.KINDS_OF_THING:
            return word.lower in _AFTER_A_SUBJECT
    return True


def _is_for_another_job(mention: Mention, words: list[Word]) -> bool:
    """True of "GitHub as our identity provider", which settles nothing about where code is hosted."""
    rest = words[mention.end :]
    if not rest or rest[0].lower != "as":
        return False
    asked = mentions.questions_in(rest, broadly=True)
    return bool(asked) and set(asked).isdisjoint(mention.questions)


def passed_over(sentences: list[str], winners: list[Choice]) -> list[str]:
    """The rivals of the winners that the sentences only compare them with, and nowhere leave room for."""
    compared: dict[str, str] = {}
    allowed = set()
    for sentence in sentences if winners else []:
        words = mentions.split(sentence)
        for mention in mentions.options_in(words):
            if not any(winner.known and winner.known.is_rival_of(mention) for winner in winners):
                continue
            compared[mention.name] = mention.options[0].key
            if _may_leave_room_for(mention, words):
                allowed.add(mention.options[0].key)
    return [name for name, key in compared.items() if key not in allowed]


def _may_leave_room_for(mention: Mention, words: list[Word]) -> bool:
    """True of "reports stay on MySQL" and of "we use MySQL for reports"."""
    nearby = words[max(0, mention.start - _VERB_REACH) : mention.end + _VERB_REACH]
    is_used_as_well = any(word.lower in _AS_WELL for word in nearby)
    if is_used_as_well or any(word.lower in cues.LEAVING_ROOM for word in words):
        return True
    for at in range(max(0, mention.start - _VERB_REACH), mention.start):
        cue = cues.cue_at(words, at)
        if cue and cue[0] in ("pick", "prefer", "act", "move"):
            return True
    return mention.end < len(words) and words[mention.end].lower in cues.SERVING | {"is", "are"}
