"""Reads the things that a cue is followed by: "use *Jest and Playwright* for testing"."""

from precedent_cli.core import mentions, names
from precedent_cli.core.inference import cues
from precedent_cli.core.mentions import Mention, Word

MOST_PHRASE_WORDS = 5
MOST_PURPOSE_WORDS = 10
_TAKING_UP = ("use", "usage", "introduction", "adoption")


class Phrase:
    """The name of one thing, or a few words that describe it."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.text = mentions.joined(words)
        self.known = _without_makers(mentions.options_in(words), words)

    @property
    def is_only_known_names(self) -> bool:
        """True of "the Avro specification", and not of "the Elasticsearch proxy"."""
        named: set[int] = set()
        for mention in self.known:
            named.update(range(mention.start, mention.end))
        for at, word in enumerate(self.words):
            is_maker = at + 1 in named and word.lower in cues.MAKERS
            if not (at in named or is_maker or word.lower in cues.KINDS_OF_THING or word.text[0].isdigit()):
                return False
        return bool(named)

    def described_name(self) -> Mention | None:
        """Jenkins, in "self hosted Jenkins" or "our own managed Jenkins server". "Mini Redis" is another thing."""
        if not self.known or self.known[-1].start == 0:
            return None
        name = self.known[-1]
        before, after = self.words[: name.start], self.words[name.end :]
        if any(word.lower not in cues.KINDS_OF_THING | cues.THINGS_MADE_WITH for word in after):
            return None
        if after and "language" in name.questions:  # "a Java library"
            return None
        if any(word.lower in cues.IMITATIONS for word in before):
            return None
        if before[-1].lower in cues.VARIETIES | cues.MAKERS:
            return name
        is_set_off = self.words[name.start].is_written_as_a_name and not before[-1].is_written_as_a_name
        return name if is_set_off else None

    def leading_name(self) -> Mention | None:
        """attrs, in "attrs decorated classes". In "AWS Console" or "YAML front matter" the name is only a part."""
        if not self.known or self.known[0].start > 1:
            return None
        name = self.known[0]
        before, after = self.words[: name.start], self.words[name.end :]
        if any(word.lower in cues.IMITATIONS for word in before + after[:1]):
            return None
        if before and before[0].text.isupper() and before[0].lower not in cues.MAKERS:  # "OWASP ZAP"
            return None
        if not set(name.questions).isdisjoint(mentions.questions_in(after, broadly=True)):  # "Avro serialization"
            return name
        is_a_package = all(option.ecosystem for option in name.options)
        if not after or (is_a_package and not after[0].is_written_as_a_name):
            return name
        return None

    def opening_name(self) -> Mention | None:
        """The name that the phrase starts with, whatever follows it."""
        return self.known[0] if self.known and self.known[0].start == 0 else None

    @property
    def looks_like_a_name(self) -> bool:
        return self.is_a_package_name or all(word.is_written_as_a_name for word in self.without_its_kind())

    @property
    def is_a_package_name(self) -> bool:
        """True of `@acme/dates` and `client-oauth2`, which no ordinary word looks like."""
        if len(self.words) != 1:
            return False
        is_a_slug = "-" in self.text and self.text.islower()
        return self.text.startswith("@") or (is_a_slug and (self.text.count("-") > 1 or self.text[-1].isdigit()))

    @property
    def is_vague(self) -> bool:
        first = self.words[0]
        is_too_long = len(self.words) > MOST_PHRASE_WORDS or len(self.text) > 60
        says_nothing = all(word.lower in cues.KINDS_OF_THING for word in self.words) or len(self.text) < 2
        return is_too_long or says_nothing or first.lower in cues.VAGUE_WORDS or first.text[0] in "#0123456789"

    def without_its_kind(self) -> list[Word]:
        """`React.FC` for "React.FC type". The words of "event type" or "Clean Architecture" all stay."""
        name = list(self.words)
        while len(name) > 1 and name[-1].text in cues.KINDS_OF_THING:
            name.pop()
        is_ordinary = name[0].text.islower() and "/" not in name[0].text
        return self.words if is_ordinary else name

    def is_rival_of(self, mention: Mention) -> bool:
        return any(known.is_rival_of(mention) for known in self.known)


def _without_makers(known: list[Mention], words: list[Word]) -> list[Mention]:
    """ "AWS DocumentDB" names one thing, and it is not AWS."""
    kept = []
    for mention in known:
        following = words[mention.end] if mention.end < len(words) else None
        is_before_a_name = following is not None and following.is_written_as_a_name
        if not (is_before_a_name and names.family(names.key(mention.name)) in cues.MAKERS):
            kept.append(mention)
    return kept


def phrases_at(words: list[Word], start: int) -> tuple[list[Phrase], int]:
    """The thing or the list of things that starts here, and where it ends."""
    first, end = _phrase_at(words, start)
    found = [first] if first else []
    while found and end < len(words) and words[end].lower in cues.JOINERS:
        after_joiners = end
        while after_joiners < len(words) and words[after_joiners].lower in cues.JOINERS:
            after_joiners += 1
        following, following_end = _phrase_at(words, after_joiners)
        if not following or not _continues_list(found[-1], following, words[following_end : following_end + 1]):
            break
        found.append(following)
        end = following_end
    return found, end


def purpose_at(words: list[Word], start: int) -> list[Word]:
    """The words of "for full-text search" or "as the test runner", if they stand here."""
    if start >= len(words) or words[start].lower not in cues.PURPOSES:
        return []
    purpose = [words[start]]
    for at in range(start + 1, min(start + 1 + MOST_PURPOSE_WORDS, len(words))):
        cue = cues.cue_at(words, at)
        starts_another_claim = cue is not None and cue[0] not in ("act", "move")
        if starts_another_claim or starts_parallel_choice(words, at):
            break
        purpose.append(words[at])
    return purpose


def starts_parallel_choice(words: list[Word], at: int) -> bool:
    """Whether this is the "and" of "Jest for unit tests and Playwright for the browser"."""
    if words[at].lower not in cues.JOINERS:
        return False
    phrase, end = _phrase_at(words, at + 1)
    is_followed_by_a_purpose = end < len(words) and words[end].lower in ("for", "as")
    return bool(phrase and is_followed_by_a_purpose and phrase.is_only_known_names)


def _phrase_at(words: list[Word], start: int) -> tuple[Phrase | None, int]:
    while start < len(words) and _is_before_a_name(words, start):
        start += 1
    end = start
    while end < len(words):
        known = mentions.option_at(words, end) if end == start else None
        if known:  # a name may hold a word that would end a phrase: "Ruby on Rails"
            end = known.end
        elif _ends_phrase(words, end, is_first=end == start):
            break
        else:
            end += 1
    if end == start:
        return None, start
    return Phrase(words[start:end]), end


def _is_before_a_name(words: list[Word], at: int) -> bool:
    word = words[at].lower
    following = words[at + 1].lower if at + 1 < len(words) else ""
    is_use_of = (word in _TAKING_UP and following == "of") or (word == "of" and words[at - 1].lower in _TAKING_UP)
    if word.endswith("'s") and following and words[at + 1].is_code:  # "our team's `dates` package"
        return True
    before = mentions.joined(words[max(0, at - 2) : at + 1]).casefold()
    if before.endswith(("latest version", "stable version", "latest version of", "stable version of")):
        return True
    is_article = word in cues.ARTICLES and word != "as" and not words[at].is_code
    if is_article and (known := mentions.option_at(words, at)):
        return known.end == at + 1  # "New Relic" starts with an article
    return is_article or is_use_of or word in ("using", ":", "latest", "stable")


def _ends_phrase(words: list[Word], at: int, *, is_first: bool) -> bool:
    if words[at].lower in cues.BOUNDARIES and not words[at].is_code:
        return True
    cue = cues.cue_at(words, at)
    if not cue or cue[0] in ("act", "move"):  # most of these are nouns too: "store", "format", "migration"
        return False
    return not is_first or cue[0] != "remove"


def _continues_list(previous: Phrase, phrase: Phrase, following: list[Word]) -> bool:
    """In "use Redis, and Kafka is out", Kafka starts a new clause."""
    if following and following[0].lower in cues.AUXILIARIES | cues.NEGATIONS:
        return False
    if cues.cue_at(phrase.words, 0) and not phrase.is_only_known_names:
        return False
    return phrase.is_only_known_names or (phrase.looks_like_a_name and previous.looks_like_a_name)
