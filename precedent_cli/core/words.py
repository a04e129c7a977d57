"""The one place where text is cut into sentences and words, and words are stemmed."""

import functools
import re
from typing import Any

# Words that tell nothing of what a text is about.
_SMALL_WORDS = """
a about after all also an and any are as at be been but by can could did do does each for from had has have how i if
in into is it its just let me more my now of on one only or our per please s shall should so some such t than that the
their them then there these they this those to up us via was we were what when where which while who why will with
would you your
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())

# Patterns are compiled when first used, since most hooks and commands never need these.
_STARTS_A_BLOCK = r"(?:#{1,6}|[-*+\u2022>]|\d{1,3}[.)]|\(?[a-z]\)\.?)\s+|\|"
_SENTENCE_END = r"(?:(?<=[.!?])|(?<=[.!?][)\"'*\u201d]))\s+|(?<=[\u3002\uff01\uff1f])"
_ABBREVIATIONS = ("e.g.", "i.e.", "eg.", "ie.", "vs.", "cf.", "approx.", "incl.", "resp.", "z.b.", "d.h.", "bzw.")
_ENDINGS = ("ization", "ation", "izing", "izer", "ized", "ize", "ating", "ator", "ate", "ing", "ed", "ment", "er")
_KEPT_WHOLE = ("server", "container", "browser", "header", "docker", "engineering", "accounting", "marketing", "news")

# Thai and Lao, Myanmar, Khmer, kana, Han, and Hangul, whose particles are written onto the noun.
_UNSPACED = (
    ("\u0e00", "\u0eff"),
    ("\u1000", "\u109f"),
    ("\u1780", "\u17ff"),
    ("\u3040", "\u30ff"),
    ("\u3400", "\u9fff"),
    ("\uac00", "\ud7af"),
    ("\U00020000", "\U0003ffff"),
)
_SIGNS = (("++", "plusplus"), ("#", "sharp"))


def _ascii_breaks() -> bytes:
    """A table for `bytes.translate` that turns the ASCII characters between words into spaces."""
    table = bytearray(range(256))
    for code in range(128):
        if not chr(code).isalnum() and chr(code) not in "+#":
            table[code] = ord(" ")
    return bytes(table)


# `str.translate` is thirty times slower once a text holds anything but ASCII.
_ASCII_BREAKS = _ascii_breaks()


def sentences(text: str) -> list[str]:
    """The sentences of prose or Markdown. A heading, list item or table row ends one, and a wrapped line does not."""
    found: list[str] = []
    for block in _blocks(text):
        pieces: list[str] = []
        for piece in filter(None, _pieces(block)):
            if pieces and not _goes_on(pieces[-1], piece):
                found.append(" ".join(pieces))
                pieces = []
            pieces.append(piece)
        found.append(" ".join(pieces))
    return found


def _blocks(text: str) -> list[str]:
    blocks: list[list[str]] = [[]]
    for row in text.splitlines():
        row = row.strip()
        mark = None if row[:2].isalpha() else re.match(_STARTS_A_BLOCK, row)
        if mark or not row:
            blocks.append([])
        if content := row[mark.end() if mark else 0 :].strip():
            blocks[-1].append(content)
        if row.startswith("#"):
            blocks.append([])
    return [" ".join(block) for block in blocks if block]


def _pieces(block: str) -> list[str]:
    has_no_stop = block.isascii() and not any(mark in block[:-1] for mark in ".!?")
    return [block] if has_no_stop else re.split(_SENTENCE_END, block)


def _goes_on(before: str, after: str) -> bool:
    """Whether the full stop between two pieces only ends an abbreviation."""
    last_word = before.rpartition(" ")[2].lstrip("(").lower()
    is_in_code = before.count("`") % 2 == 1 and "`" in after
    return is_in_code or last_word in _ABBREVIATIONS or (last_word == "etc." and not after[0].isupper())


def stems(text: str) -> list[str]:
    """The stem of each word, in order."""
    return [stem(word) for word in words(text)]


def run_together(name: list[str]) -> str:
    """A name's words as one. A name of several words is a description as often as not, so it takes any ending."""
    return name[0] if len(name) == 1 else "".join(map(stem, name))


def telling_stems(text: str) -> list[str]:
    """As `stems`, without the small words."""
    return [stem(word) for word in words(text) if word not in SMALL_WORDS]


@functools.lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What the forms of a lower-case word share. Its script tells its language."""
    language = "english"
    if "\u0400" <= word < "\u0500":
        language = "russian"
    elif "\u0370" <= word < "\u0400":
        language = "greek"
    return str(_stemmer(language).stemWord(word))


@functools.cache
def _stemmer(language: str) -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer(language)


def words(text: str) -> list[str]:
    """Lower-case words without accents. Scripts that are written without spaces become overlapping pairs."""
    found: list[str] = []
    for word in text.casefold().encode(errors="replace").translate(_ASCII_BREAKS).decode().split():
        if word.isascii() and word.isalnum():
            found.append(word)
        else:
            found += _unusual_words(word)
    return found


def is_unspaced(word: str) -> bool:
    """Whether a word starts in a script that does not mark where its words end."""
    return word >= _UNSPACED[0][0] and any(first <= word[0] <= last for first, last in _UNSPACED)


def _unusual_words(text: str) -> list[str]:
    found: list[str] = []
    if not text.isascii():
        text = _without_accents(text)
    for word in _script_runs(text):
        if is_unspaced(word):
            # The last character stands alone, so that every character starts a word and can be found by prefix.
            found += [word[at : at + 2] for at in range(len(word))]
        else:
            found += _spelt_out(word)
    return found


def _without_accents(text: str) -> str:
    import unicodedata

    apart = unicodedata.normalize("NFKD", text).casefold().replace("и\u0306", "й")  # a letter, not an accent
    return unicodedata.normalize("NFC", "".join(c for c in apart if unicodedata.category(c)[0] != "M"))


def _script_runs(text: str) -> list[str]:
    """The text cut at punctuation, and wherever it enters or leaves an unspaced script."""
    marked, inside = [], False
    for character in text:
        if is_unspaced(character) != inside:
            inside = not inside
            marked.append(" ")
        marked.append(character if character.isalnum() or character in "+#" else " ")
    return "".join(marked).split()


def _spelt_out(word: str) -> list[str]:
    """`c++17` as `cplusplus 17` and `f#` as `fsharp`. After a longer word these signs only separate."""
    for sign, name in _SIGNS:
        if word[0].isalpha() and word[1:].startswith(sign):
            word = f"{word[0]}{name} {word[1 + len(sign) :]}"
    return word.replace("+", " ").replace("#", " ").split()


@functools.cache
def root(word: str) -> str:
    """A topic's word without its endings. Unlike `stem`, it joins "bundler" with "bundling"."""
    return _without_ending(singular(word))


def singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "bus", "tus", "sis", "os", "news")):
        return word[:-1]
    return word


def _without_ending(word: str) -> str:
    word = word.replace("isation", "ization").replace("iser", "izer").replace("ising", "izing")
    for ending in _ENDINGS:  # several may go, so that "numbering" and "number" agree
        if word in _KEPT_WHOLE:
            return word
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
    if len(word) > 3 and word[-1] in "ey":
        word = word[:-1]
    if len(word) > 3 and word[-1] == word[-2] and word[-1].isalpha():  # "logging", "formatter"
        word = word[:-1]
    return word
