"""Finds the short names in the options that a record lists, and in a title that has no verb."""

from itertools import pairwise

from precedent_cli.core import mentions, names
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.choices import Choice, read_sentence
from precedent_cli.core.inference.clauses import clauses
from precedent_cli.core.inference.phrases import Phrase, phrases_at, purpose_at
from precedent_cli.core.inference.reading import Side
from precedent_cli.core.mentions import Mention, Word

MOST_SHORTENED_WORDS = 6
_UNDECIDED_TITLE_WORDS = cues.NEGATIONS | cues.HEDGES | {"vs", "versus", "or", "support", "against", "from", "without"}


def chosen_names(label: str) -> list[Choice]:
    """Bun, for the chosen option "Bun for install and test". What the label turns down is given as rejected."""
    found = [choice for choice in read_sentence(label) if choice.known]
    taken = {choice.name for choice in found}
    words = _affirmed_words(label)
    at = 0
    while at < len(words):
        phrases, end = phrases_at(words, at)
        is_affirmed = at == 0 or words[at - 1].lower not in ("of", "around", "than", "like", "for")
        for phrase in phrases if is_affirmed else []:
            named = _names_in(phrase, stands_alone=mentions.joined(words[end : end + 1]) != "of")
            if described := phrase.described_name():
                named = [described]
            for mention in named:
                if mention.name not in taken:
                    found.append(Choice("chose", mention.name, mention, label, purpose_at(words, end)))
        at = max(end, at + 1)
    return found + _without_verb(label, "chose") + _unknown_head(label, "chose")


def rejected_names(label: str, chosen: list[Mention], opening: str) -> list[Choice]:
    """pnpm, for the rejected option "pnpm workspaces".

    A longer label often names something that the project has anyway, as "a search engine in Postgres" does. So its
    name counts only if it is a rival of the choice, or leads the label and is new to the record.
    """
    words = _affirmed_words(label)
    if words and (cue := cues.cue_at(words, 0)) and not mentions.option_at(words, 0):
        words = words[cue[1] :]
    leading, _ = phrases_at(words, 0)
    found = []
    for phrase in leading:
        for mention in phrase.known:
            is_rival = any(mention.is_rival_of(other) for other in chosen)
            is_whole_label = Phrase(words).is_only_known_names
            is_new = mention.name.casefold() not in opening.casefold() and not mention.is_plain_word
            leads = mention in _names_in(phrase, stands_alone=True)
            is_a_part = phrase.words[-1].lower in cues.THINGS_MADE_WITH
            is_the_subject = leads or mention.start == 0 or mention is phrase.described_name()
            if is_whole_label or (is_rival and is_the_subject) or (leads and is_new and not is_a_part):
                found.append(Choice("rejected", mention.name, mention, label, []))
    for mention in _further_parts(words):
        if mention.name.casefold() not in opening.casefold():
            found.append(Choice("rejected", mention.name, mention, label, []))
    for head in _unknown_head(label, "rejected"):
        if head.name.casefold() not in opening.casefold():
            found.append(head)
    return found + _without_verb(label, "rejected")


def title_names(title: str) -> list[Choice]:
    """The choices in "Playwright for browser tests", "Postgres database" or "A monorepo with Yarn"."""
    found = []
    words: list[Word] = []
    for clause in clauses(title):  # a dash sets a name off as a colon does
        words += [Word(":"), *clause.words]
    if any(word.lower in _UNDECIDED_TITLE_WORDS for word in words):
        return []
    for start in range(len(words)):
        before = words[start - 1].lower if start else ""
        if before not in (":", "with", "via", "using"):
            continue
        leading, end = phrases_at(words, start)
        is_set_off = end == len(words) or words[end].lower in cues.PURPOSES or before != ":"
        for phrase in leading:
            if is_set_off and _is_a_name_and_its_topic(phrase):
                purpose = phrase.words + purpose_at(words, end)
                found += [Choice("chose", known.name, known, title, purpose) for known in phrase.known]
    return found


def title_contest(title: str) -> list[Choice]:
    """Both sides of "Postgres over MongoDB" and of "From Travis to GitHub Actions", where the two are rivals."""
    words = mentions.split(title)
    if any(word.lower in cues.NEGATIONS | cues.HEDGES | {"?"} for word in words):
        return []
    for one, other in pairwise(mentions.options_in(words)):
        between = mentions.joined(words[one.end : other.start]).casefold()
        follows_from = one.start > 0 and words[one.start - 1].lower == "from"
        if not one.is_rival_of(other) or not (between == "over" or (between == "to" and follows_from)):
            continue
        winner, loser = (one, other) if between == "over" else (other, one)
        return [Choice("chose", winner.name, winner, title, []), Choice("rejected", loser.name, loser, title, [])]
    return []


def unknown_title_name(title: str, sentence: str) -> list[Choice]:
    """The choice in "Zorp for feature flags", where the table lacks Zorp and the deciding sentence names it too."""
    words = mentions.split(title)
    leading, end = phrases_at(words, 0)
    purpose = purpose_at(words, end)
    if len(leading) != 1 or leading[0].is_vague or any(word.lower in _UNDECIDED_TITLE_WORDS for word in words):
        return []
    if end < len(words) and not purpose:
        return []
    name = mentions.joined(leading[0].without_its_kind())
    said = _affirmed_words(sentence)
    for at in range(1, len(said)):
        cue = cues.cue_at(said, at - 1)
        is_taken_up = (cue is not None and cue[0] in ("pick", "prefer")) or said[at - 1].lower == "with"
        for phrase in phrases_at(said, at)[0] if is_taken_up else []:
            if names.key(mentions.joined(phrase.without_its_kind())) == names.key(name) and not phrase.known:
                return [Choice("chose", name, None, title, purpose)]
    return []


def _is_a_name_and_its_topic(phrase: Phrase) -> bool:
    if phrase.is_only_known_names:
        return not any(known.is_plain_word for known in phrase.known) or len(phrase.words) == 1
    if len(phrase.known) != 1 or phrase.known[0].start != 0:
        return False
    topics = mentions.questions_in(phrase.words[phrase.known[0].end :], broadly=True)
    return not set(topics).isdisjoint(phrase.known[0].questions)


def _affirmed_words(label: str) -> list[Word]:
    """The label up to where it says what it does without."""
    found = clauses(label)
    words = found[0].words if found else []
    puts_off_the_rest = any(word.lower in ("later", "eventually", "future") for word in words)
    for at, word in enumerate(words):
        if puts_off_the_rest and word.lower in (",", "and", "then"):
            return words[:at]
        cue = cues.cue_at(words, at)
        turns_against = cue is not None and cue[0] in ("contrast", "avoid", "remove", "replace", "move")
        if word.text == "Migration" and at:  # part of a name
            continue
        if turns_against or word.lower in cues.NEGATIONS or word.lower in ("over", "from"):
            return words[:at]
    return words


def _names_in(phrase: Phrase, *, stands_alone: bool) -> list[Mention]:
    """The known names that a phrase of a label stands for. "Superset of MADR" does not name the product Superset."""
    if phrase.is_only_known_names:
        found = []
        for mention in phrase.known:
            is_set_apart = len(phrase.known) == 1 or not phrase.words[mention.start].text.islower()
            if not mention.is_plain_word or (stands_alone and is_set_apart):
                found.append(mention)
        return found
    leading = phrase.leading_name()
    return [leading] if leading and not leading.is_plain_word else []


def _further_parts(words: list[Word]) -> list[Mention]:
    """Xamarin, in ".NET using Xamarin"."""
    found = []
    for mention in mentions.options_in(words):
        is_joined_on = mention.start > 0 and words[mention.start - 1].lower in ("using", "with", "via", "+")
        if is_joined_on and not mention.is_plain_word and all(option.ecosystem for option in mention.options):
            found.append(mention)
    return found


def _unknown_head(label: str, side: Side) -> list[Choice]:
    """Zorp, for "Zorp library for parsing" or "Use Zorp with our own rules", where the table lacks Zorp."""
    words = _affirmed_words(label)
    cue = cues.cue_at(words, 0) if words else None
    if cue and cue[0] not in ("pick", "prefer") and words[0].lower not in cues.TAKING_UP:
        return []
    leading, _ = phrases_at(words, cue[1] if cue else 0)
    if not leading or leading[0].known or leading[0].is_vague:
        return []
    head = leading[0].without_its_kind()
    is_cut_from_its_kind = len(head) < len(leading[0].words)
    has_marks_of_a_name = len(head) == 1 and not head[0].text.replace("-", "").isalpha()
    name = mentions.joined(head)
    if (leading[0].looks_like_a_name or is_cut_from_its_kind or has_marks_of_a_name) and name != label:
        return [Choice(side, name, None, label, [])]
    return []


def _without_verb(label: str, side: Side) -> list[Choice]:
    """ "hyphen", for "Use a hyphen"."""
    words = mentions.split(label)
    if not words or words[0].lower not in ("use", "using", "keep", "keeping", "adopt", "adopting"):
        return []
    rest = words[1:]
    while rest and rest[0].lower in ("a", "an", "the", "using"):
        rest = rest[1:]
    name = mentions.joined(rest)
    if not 0 < len(rest) <= MOST_SHORTENED_WORDS or not names.key(name):
        return []
    if any(word.lower in (*mentions.PUNCTUATION, "as-is") for word in rest):
        return []
    return [Choice(side, name, None, label, [])]
