"""Stored text as data: what is safe to show to a terminal or a model."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029]
# Direction overrides reorder what a person sees; tag characters are read by a model and by nobody else.
_HIDDEN = [*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200B, 0xFEFF, *range(0xE0000, 0xE0080)]
_TO_ONE_LINE = dict.fromkeys(_CONTROLS, " ") | dict.fromkeys(_HIDDEN, "")
_KEEP_LAYOUT = _TO_ONE_LINE | {ord("\n"): "\n", ord("\t"): "\t", ord("\r"): ""}


def line(text: str | None, limit: int = 200) -> str:
    """One line of at most `limit` characters, with no control characters."""
    flat = text or ""
    if not flat.isprintable():
        flat = flat.translate(_TO_ONE_LINE).encode(errors="replace").decode()
    flat = " ".join(flat.split())
    return flat if len(flat) <= limit else flat[: limit - 1].rstrip() + "…"


def quote(text: str | None, limit: int = 400) -> str:
    """Someone's words as one quoted line that they cannot close early."""
    return '"' + line(text, limit).replace('"', "'") + '"'


def printable(text: str) -> str:
    """The whole text with its line breaks, less anything that a terminal would act on."""
    return text.translate(_KEEP_LAYOUT)


def some(names: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """The first few names, and how many more there are."""
    shown = [line(name, 60) for name in names[:most]]
    if len(names) > most:
        shown.append(f"+{len(names) - most} more")
    return separator.join(shown)


def shell_word(text: str) -> str:
    """`text` as one word of a suggested command. `shlex.quote` would load `re` into every hook."""
    flat = line(text, 4096)
    if flat and all(character.isalnum() or character in "@%+=:,./-_" for character in flat):
        return flat
    return "'" + flat.replace("'", "'\\''") + "'"
