"""The words by which a decision is found, cut the same way for the full-text index and for a query.

The index splits at everything but letters and digits, so what that would lose is spelt out here first. This runs on
every write: no `re`, no stemmer.
"""

from __future__ import annotations

import zlib

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions

# About one decision in SAMPLE_STEP carries this word, so that a search can ask cheaply how common its words are.
SAMPLE_WORD = "0sample0"
SAMPLE_STEP = 61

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


def index_text(decision: Decision) -> tuple[str, str]:
    """What a decision is about, which weighs more in a search, and everything else that it says."""
    heading = [decision["title"], *decision["topics"], *decision["chose"]]
    rest = [decision[field] for field in ("statement", "rationale", "despite", "because", "body")]
    rest += [*decision["rejected"], *decision["considered"], *decision["constraints"], *decision["paths"]]
    for alternative in decision["alternatives"]:
        rest += [alternative["reason"], alternative["constraint"]]
    heading_words = words(" ".join(heading))
    other_words = words(" ".join(filter(None, rest)))
    # Keys hold what the names may not: a client package's technology, and the target of an alias.
    keys: set[str] = set()
    for position in positions(decision):
        keys.update((position.topic_key, position.option_key))
    families = set(map(family_word, keys))
    other_words += sorted(families.difference(heading_words, other_words, [""]))
    if int.from_bytes(decision["uid"].encode()) % SAMPLE_STEP == 0:
        other_words.append(SAMPLE_WORD)
    return " ".join(heading_words), " ".join(other_words)


def context_text(decision: Decision) -> str:
    """What `check` narrows a search of the text by: the decision's project, and its deciding words."""
    return " ".join([project_word(decision["project"]), *words(deciding_text(decision))])


def deciding_text(decision: Decision) -> str:
    """The title, and the sentences that say what was decided."""
    if decision["inferred"]:
        return decision["inferred"]["deciding"]
    return f"{decision['title']}\n\n{decision['statement'] or ''}"


def project_word(project: str) -> str:
    """A project's key as one word of the index."""
    return f"0in{zlib.crc32(project.encode(errors='replace')):x}"


def family_word(key: str) -> str:
    """The family in a name's key, as one word of the index."""
    family = names.family(key)
    if not family.isascii() and any(map(is_unspaced, family)):
        return ""
    return "".join(words(family))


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
