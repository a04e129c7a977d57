"""Stored text as data: what is safe to show to a terminal or a model."""

from __future__ import annotations

from collections.abc import Sequence

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029]
# Unicode's characters that show nothing. A model reads them, and the person who reviews the file does not.
_HIDDEN_RANGES = (
    (0x00AD, 0x00AD),  # the soft hyphen
    (0x034F, 0x034F),
    (0x061C, 0x061C),
    (0x115F, 0x1160),  # fillers
    (0x17B4, 0x17B5),
    (0x180B, 0x180F),
    (0x200B, 0x200B),
    (0x200E, 0x200F),  # marks and overrides of direction, which also reorder what a person sees
    (0x202A, 0x202E),
    (0x2060, 0x206F),
    (0x3164, 0x3164),
    (0xFE00, 0xFE0F),  # variation selectors
    (0xFEFF, 0xFEFF),
    (0xFFA0, 0xFFA0),
    (0xFFF0, 0xFFFB),
    (0x1BCA0, 0x1BCA3),
    (0x1D173, 0x1D17A),
    (0xE0000, 0xE01EF),  # tags, and more variation selectors
)
_HIDDEN: dict[int, str] = {}
for _first, _last in _HIDDEN_RANGES:
    _HIDDEN.update(dict.fromkeys(range(_first, _last + 1), ""))
_JOINERS = "\u200c\u200d"
_TO_ONE_LINE = dict.fromkeys(_CONTROLS, " ") | _HIDDEN
_KEEP_LAYOUT = _TO_ONE_LINE | {ord("\n"): "\n", ord("\t"): "\t", ord("\r"): ""}

_NAME_MARKS = dict.fromkeys(map(ord, " -_./@+#:~*"))
_MOST_BARE_WORDS = 2
_LONGEST_BARE_FOREIGN_NAME = 16  # some scripts fit a sentence into one word

# PowerShell also ends a string at a curly quote. A backtick would end the Markdown span around a command.
_IN_A_SHELL_WORD = {ord(mark): f"'\"{mark}\"'" for mark in "'\u2018\u2019\u201a\u201b"} | {ord("`"): "'$'\\x60''"}


def line(text: str | None, limit: int = 200) -> str:
    """One line of at most `limit` characters, with no control characters and no hidden ones."""
    flat = text or ""
    if not (flat.isascii() and flat.isprintable()):
        flat = _without_idle_joiners(flat.translate(_TO_ONE_LINE)).encode(errors="replace").decode()
    flat = " ".join(flat.split())
    return flat if len(flat) <= limit else flat[: limit - 1].rstrip() + "…"


def _without_idle_joiners(text: str) -> str:
    """Removes the zero-width joiners that join nothing.

    Persian, Indic scripts and emoji need one joiner between two of their characters. Any other only hides data.
    """
    if _JOINERS[0] not in text and _JOINERS[1] not in text:
        return text
    kept = []
    for before, character, after in zip(" " + text, text, text[1:] + " ", strict=False):
        is_between_two = not before.isascii() and not after.isascii() and before not in _JOINERS
        if character not in _JOINERS or is_between_two:
            kept.append(character)
    return "".join(kept)


def quote(text: str | None, limit: int = 400) -> str:
    """Someone's words as one quoted line that they cannot close early."""
    return '"' + line(text, limit).replace('"', "'") + '"'


def label(text: str | None, limit: int = 80) -> str:
    """A topic, option, id or path: bare where it looks like a name, and quoted where it could pass for a sentence."""
    flat = line(text, limit)
    letters = flat.removesuffix("…").translate(_NAME_MARKS)
    is_short = flat.count(" ") < _MOST_BARE_WORDS and (flat.isascii() or len(letters) <= _LONGEST_BARE_FOREIGN_NAME)
    if is_short and (letters.isalnum() or not letters):
        return flat
    return quote(flat, limit)


def printable(text: str) -> str:
    """The whole text with its line breaks, less anything that is hidden or that a terminal would act on."""
    return _without_idle_joiners(text.translate(_KEEP_LAYOUT))


def some(names: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """The first few names, each as a `label`, and how many more there are."""
    return _with_the_rest([label(name, 60) for name in names[:most]], len(names), separator)


def some_phrases(phrases: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """As `some`, with no quotes: for our own words, or for a text that is then quoted as a whole."""
    return _with_the_rest([line(phrase, 80) for phrase in phrases[:most]], len(phrases), separator)


def _with_the_rest(shown: list[str], total: int, separator: str) -> str:
    if total > len(shown):
        shown.append(f"+{total - len(shown)} more")
    return separator.join(shown)


def shell_word(text: str) -> str:
    """`text` as one word of a suggested command. `shlex.quote` would load `re` into every hook."""
    flat = line(text, 4096)
    if flat and all(character.isalnum() or character in "@%+=:,./-_" for character in flat):
        return flat
    return "'" + flat.translate(_IN_A_SHELL_WORD) + "'"
