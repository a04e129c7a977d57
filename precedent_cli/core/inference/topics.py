"""Finds the question that each choice of a record answers."""

from precedent_cli.core import mentions, vocabulary
from precedent_cli.core.inference import cues
from precedent_cli.core.inference.choices import Choice
from precedent_cli.core.mentions import Word

MOST_TOPIC_WORDS = 4
MOST_OPENING_WORDS = 60
_LEADING_WORDS = ("choosing", "choose", "selecting", "select", "decision", "on", "of", "choice", "evaluation")


def title_topic(title: str) -> str:
    """The question that a title such as "Hosting platforms" or "Choosing a database" is about, if any."""
    words = [word for word in mentions.split(title) if word.lower not in mentions.PUNCTUATION]
    for start in range(min(len(words), 3)):
        if question := vocabulary.question_of(mentions.joined(words[start:])):
            is_only_a_lead = all(word.lower in _LEADING_WORDS for word in words[:start])
            return question if is_only_a_lead else ""
    return ""


def topics_of(choice: Choice, title: str, contested: list[str], opening: str) -> list[str]:
    """The topics of one choice. `contested` are the questions on which the record sets it against a rival."""
    stated = _stated_topic(choice.purpose)
    stated_question = vocabulary.question_of(stated) if stated else ""
    if not choice.known:
        names_an_option = bool(stated and vocabulary.options_named(stated))  # "Elasticache for Redis"
        return [stated_question or stated] if stated and not names_an_option else []
    answered = choice.known.questions
    if len(answered) == 1:
        return list(dict.fromkeys(filter(None, (answered[0], stated_question))))
    if named := _named(answered, choice.purpose):
        return named
    if stated_question:
        return [stated_question]
    named = _named(answered, mentions.split(title)) or _named(answered, mentions.split(choice.sentence))
    if named or contested:
        return named or contested
    # Without any hint, a choice answers its usual question. A rejection then holds on every topic.
    if choice.side == "rejected":
        return []
    if answered[0] in (in_opening := _named(answered, mentions.split(opening)[:MOST_OPENING_WORDS])):
        return answered[:1]
    return in_opening[:1] or answered[:1]


def _named(answered: list[str], words: list[Word]) -> list[str]:
    """The questions among `answered` that the words name. A broad word such as "storage" names only the first."""
    exact = [question for question in mentions.questions_in(words) if question in answered]
    if exact:
        return exact
    broad = mentions.questions_in(words, broadly=True)
    return [question for question in answered if question in broad][:1]


def _stated_topic(purpose: list[Word]) -> str:
    """ "list marker", for the purpose "as the list marker in every file"."""
    words: list[Word] = []
    for word in purpose:
        if word.lower in cues.ARTICLES and not words:
            continue
        if word.lower in cues.BOUNDARIES:
            break
        words.append(word)
    if not words or len(words) > MOST_TOPIC_WORDS or words[0].lower in cues.VAGUE_WORDS:
        return ""
    return mentions.joined(words).casefold()
