"""Splits prose into words, and finds the options and questions that it names. Hooks may load this."""

from __future__ import annotations

from precedent_cli.core import names, vocabulary

MOST_NAME_WORDS = 4
PUNCTUATION = (",", ";", ":", "(", ")", "|", "?", "—")

_ENDINGS = ("'s", "’s", ".js", ".io", "-based", "-backed", "-managed", "-powered")  # a name stays itself before these
_DASHES = ("-", "--", "–", "—")
_QUOTES = "\"'“”‘’«»[]*"
# No name starts or ends with one of these, so "a pi" is never read as "api".
_SMALL_WORDS = frozenset(
    ("a", "an", "the", "and", "or", "of", "for", "to", "in", "on", "as", "is", "it", "we", "be", "by", "with", "not")
)


class Word:
    """A word or a mark of punctuation. `is_code` is true between backticks."""

    __slots__ = ("is_code", "is_first", "lower", "text")

    def __init__(self, text: str, is_code: bool = False) -> None:
        self.text = text
        self.lower = text.casefold().replace("’", "'")
        self.is_code = is_code
        self.is_first = False

    @property
    def is_written_as_a_name(self) -> bool:
        """Whether it is code, or has a capital letter that its place in the sentence does not explain."""
        letters = self.text[1:] if self.is_first else self.text
        return self.is_code or any(letter.isupper() for letter in letters)


class Mention:
    """A run of words that names options of the table: one, or one in each of several ecosystems."""

    __slots__ = ("end", "name", "options", "start", "written")

    def __init__(self, name: str, options: list[vocabulary.Option], start: int, end: int) -> None:
        self.name = name
        self.written = name
        self.options = options
        self.start = start
        self.end = end

    @property
    def is_plain_word(self) -> bool:
        if any(option.is_plain_word for option in self.options):
            return True
        return vocabulary.is_plain_word(self.name) or vocabulary.is_plain_word(self.written)

    @property
    def questions(self) -> list[str]:
        """The questions that it answers, the usual one first."""
        questions: list[str] = []
        for option in self.options:
            questions += option.questions
        return list(dict.fromkeys(questions))

    def is_rival_of(self, other: Mention) -> bool:
        return vocabulary.any_are_rivals(self.options, other.options)


def split(text: str) -> list[Word]:
    """The words of a text. What stands between backticks is one word."""
    words: list[Word] = []
    for number, piece in enumerate(text.split("`")):
        if number % 2 and piece.strip():
            words.append(Word(piece.strip(), is_code=True))
            continue
        for chunk in piece.replace("—", " — ").replace("|", " | ").replace("(", " (").replace(" ()", "()").split():
            words += _split_chunk(chunk)
    if words:
        words[0].is_first = True
    return words


def joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def options_in(words: list[Word]) -> list[Mention]:
    """The options that the words name, taking the longest name at each place."""
    found: list[Mention] = []
    start = 0
    while start < len(words):
        if mention := option_at(words, start):
            found.append(mention)
            start = mention.end
        else:
            found += _joined_options(words, start)
            start += 1
    return found


def option_at(words: list[Word], start: int) -> Mention | None:
    ends = _ends_of_names(words, start)
    if len(ends) > 1 and not vocabulary.may_start_a_name(words[start].lower, words[start + 1].lower):
        ends = [start + 1]
    for end in ends:
        if mention := _look_up(joined(words[start:end]), start, end):
            return mention
    return None


def questions_in(words: list[Word], *, broadly: bool = False) -> list[str]:
    """The questions that the words name. `broadly` adds all that a word such as "testing" may mean."""
    found: list[str] = []
    start = 0
    while start < len(words):
        next_start = start + 1
        for end in _ends_of_names(words, start):
            phrase = joined(words[start:end])
            question = vocabulary.question_of(phrase)
            if broadly:
                found += vocabulary.questions_of(phrase)
            if question:
                found.append(question)
                next_start = end
                break
        start = next_start
    return list(dict.fromkeys(found))


def _split_chunk(chunk: str) -> list[Word]:
    if chunk.isalnum():
        return [Word(chunk)]
    if chunk in _DASHES:
        return [Word("—")]
    before, after = [], []
    while chunk and chunk[0] in _QUOTES + "(":
        if chunk[0] == "(":
            before.append(Word("("))
        chunk = chunk[1:]
    while chunk and chunk[-1] in _QUOTES + ",;:)|?.!":
        if chunk.endswith("()"):
            break
        if chunk[-1] in PUNCTUATION:
            after.append(Word(chunk[-1]))
        chunk = chunk[:-1]
    if chunk:
        before.append(Word(chunk))
    return before + after[::-1]


def _ends_of_names(words: list[Word], start: int) -> list[int]:
    """Where a name that starts here could end, farthest first."""
    if words[start].lower in _SMALL_WORDS:
        return []
    ends = []
    for at in range(start, min(start + MOST_NAME_WORDS, len(words))):
        if words[at].lower in PUNCTUATION:
            break
        if words[at].lower not in _SMALL_WORDS:
            ends.append(at + 1)
    return ends[::-1]


def _look_up(written: str, start: int, end: int) -> Mention | None:
    spellings = [written]
    if written.endswith(_ENDINGS):
        spellings += [written.removesuffix(ending) for ending in _ENDINGS if written.endswith(ending)]
    for spelling in spellings:
        options = vocabulary.options_named(spelling)
        if options and not (" " in spelling and _is_a_description(spelling, options)):
            # A name is kept as written, with its version, unless only the table knows that the two are one.
            is_same_name = names.closeness(names.key(spelling), options[0].key)
            mention = Mention(spelling, options, start, end)
            if not is_same_name:
                mention.name = options[0].name
            return mention
    return None


def _is_a_description(phrase: str, options: list[vocabulary.Option]) -> bool:
    """Whether a phrase is only words.

    "HTTP client" and "access control" are words, though some package is named by running them together.
    """
    if not all(option.ecosystem for option in options):
        return False
    return bool(vocabulary.question_of(phrase)) or all(option.name.isalpha() for option in options)


def _joined_options(words: list[Word], at: int) -> list[Mention]:
    """The options in a word such as `Prettier-ESLint` or `Jest/Mocha`, if it is made of nothing else."""
    parts = words[at].text.replace("/", "-").split("-")
    if not 1 < len(parts) <= MOST_NAME_WORDS or words[at].is_code:
        return []
    found = []
    for part in parts:
        mention = _look_up(part, at, at + 1)
        if not mention or (mention.is_plain_word and part.islower()):
            return []
        found.append(mention)
    return found
