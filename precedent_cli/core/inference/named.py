"""Reads a choice that no verb of choosing announces: under "Malware scanning", "We will run a ClamAV daemon".

A name counts only where the title or the sentence says what it is for, and nothing near it may speak against it.
"""

from itertools import pairwise

from precedent_cli.core import mentions
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.choices import Choice
from precedent_cli.core.inference.clauses import clauses
from precedent_cli.core.mentions import Mention, Word

_MOST_SENTENCES = 3
_WORDS_AFTER = 4
_TURNS_AWAY = ("contrast", "avoid", "remove", "replace", "move")
_BEFORE_A_BYSTANDER = ("of", "like", "than", "around", "behind", "beside", "alongside", "for", "by")


def named_by_both(title: str, sentences: list[str], found: list[Choice]) -> list[Choice]:
    """The options that the sentences affirm, and that the title names or asks for. `found` is what is already read."""
    title_words = mentions.split(title)
    if _may_speak_against(mentions.split(title.partition(", no")[0])):
        return []
    added = []
    first_sentences = sentences[:_MOST_SENTENCES]
    for sentence in first_sentences:
        for mention in _affirmed(sentence, sentences):
            if not (_fits_the_title(mention, title_words) or _is_given_its_job(mention, sentence)):
                continue
            if not _has_a_standing_rival(mention, [title, *first_sentences], found):
                added.append(Choice("chose", mention.name, mention, sentence, []))
    return added


def _fits_the_title(mention: Mention, title_words: list[Word]) -> bool:
    """Whether the title names the option, or a question that it answers."""
    if any(named.options[0].key == mention.options[0].key for named in mentions.options_in(title_words)):
        return True
    asked = set(mentions.questions_in(title_words, broadly=True))
    for word in title_words:  # "full text search" is also a search of any kind
        asked.update(mentions.questions_in([word], broadly=True))
    return not asked.isdisjoint(mention.questions)


def _is_given_its_job(mention: Mention, sentence: str) -> bool:
    """Whether the sentence also names the question that the option answers: "SWR owns the server state"."""
    name_words = mention.name.casefold().split()
    rest = [word for word in mentions.split(sentence) if word.lower not in name_words]
    return not set(mention.questions).isdisjoint(mentions.questions_in(rest))


def _has_a_standing_rival(mention: Mention, texts: list[str], found: list[Choice]) -> bool:
    """Whether the record also names a rival that it has not turned down, so that either may be its choice."""
    others = [choice.known for choice in found if choice.known and choice.side == "chose"]
    for text in texts:
        others += mentions.options_in(mentions.split(text))
    losers = {choice.name for choice in found if choice.side == "rejected"}
    return any(mention.is_rival_of(other) and other.name not in losers for other in others)


def _affirmed(sentence: str, all_sentences: list[str]) -> list[Mention]:
    found = []
    is_unqualified = len(clauses(sentence)) == 1  # no "but" follows
    for clause in clauses(sentence)[:2]:
        if clause.is_conditional:
            break
        words = _without_opening_contrast(clause.words)
        if clause.cut_at == "that" and clause.is_resolute:  # "we will add tests that run in Playwright"
            words = words + _means_in(clause.left_out)
        for mention in mentions.options_in(words):
            if mention.is_plain_word and not _is_a_proper_name(mention, words, all_sentences):
                continue
            # All that follows a subject is about it. An object is past doubt a few words on.
            reach = len(words) if mention.start < 2 else mention.end + _WORDS_AFTER
            is_used = _is_put_to_use(mention, words) or (is_unqualified and _is_praised(mention, words))
            if is_used and not _may_speak_against(words[:reach]):
                found.append(mention)
        if _may_speak_against(words):
            break
    return found


def _means_in(description: list[Word]) -> list[Word]:
    """A description such as "that run in Playwright", if each name in it is a means. "That mimics Kafka" gives none."""
    for mention in mentions.options_in(description):
        if description[mention.start - 1].lower not in cues.MEANS | cues.JOINERS | {"use", "uses", "using"}:
            return description[: mention.start]
    return description


def _is_praised(mention: Mention, words: list[Word]) -> bool:
    """True of "Kafka is the best option" and of "Kafka meets our needs"."""
    after = [word.lower for word in words[mention.end :]]
    is_the_best = any(word in cues.BEST and following in cues.PICKS for word, following in pairwise(after))
    return mention.start == 0 and (is_the_best or not cues.PRAISE.isdisjoint(after))


def _without_opening_contrast(words: list[Word]) -> list[Word]:
    """What follows the comma of "Instead of trusting uploads, we scan them"."""
    cue = cues.cue_at(words, 0)
    for at, word in enumerate(words):
        if cue and cue[0] == "contrast" and word.lower == ",":
            return words[at + 1 :]
    return words


def _may_speak_against(words: list[Word]) -> bool:
    for at, word in enumerate(words):
        cue = cues.cue_at(words, at)
        if word.lower == "option" and words[at - 1].lower in cues.BEST:
            continue
        is_a_noun = word.lower == "change" and at == len(words) - 1
        if word.lower in cues.DOUBTS or (cue and cue[0] in _TURNS_AWAY and not is_a_noun):
            return True
    return False


def _is_a_proper_name(mention: Mention, words: list[Word], all_sentences: list[str]) -> bool:
    """Whether an ordinary word has a capital letter, here or elsewhere, that no start of a sentence explains."""
    first = words[mention.start]
    if first.is_written_as_a_name:
        return first.text in mention.name
    return mention.name.istitle() and any(f" {mention.name}" in sentence for sentence in all_sentences)


def _is_put_to_use(mention: Mention, words: list[Word]) -> bool:
    """False of "a proxy in front of Redis" and of "Redis has limits"."""
    if _is_part_of_a_longer_name(mention, words):
        return False
    before = [word.lower for word in words[: mention.start] if word.lower not in cues.ARTICLES]
    after = [word.lower for word in words[mention.end :]]
    if not cues.IMITATIONS.isdisjoint(before[-1:] + after[:1]):
        return False
    if not before:
        return not after or after[0] in cues.SERVING
    return before[-1] not in _BEFORE_A_BYSTANDER and cues.AUXILIARIES.isdisjoint(after[:1])


def _is_part_of_a_longer_name(mention: Mention, words: list[Word]) -> bool:
    """True of AWS in "AWS Network Firewall"."""
    for at in (mention.start - 1, mention.end):
        is_a_name = 0 <= at < len(words) and words[at].is_written_as_a_name and not words[at].text.isupper()
        if is_a_name and words[at].lower not in cues.MAKERS and not mentions.option_at(words, at):
            return True
    return False
