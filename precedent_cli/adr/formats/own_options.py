"""The options of a file that precedent wrote, word for word.

The general reader learns new words from one version to the next, and may then see a label or a mark in a stored name.
"""

import re
from typing import Any

from precedent_cli.adr.formats.inline import plain

_LIST = re.compile(r"\n## Considered Options\n\n((?:\* .+\n)+)")
_MARKS = {" (viable)": "considered", " (rejected)": "rejected"}
_EXPLAINED = re.compile(r" [–—-]{1,2} |—|: |\. |, (?:which|because)| because | \(|^\W")


def restored(text: str, read: dict[str, Any], note: dict[str, Any]) -> dict[str, Any]:
    """The option fields as they were written, where `read` has them otherwise and nobody has edited them."""
    written = _as_written(text)
    if not written or all(read[field] == names for field, names in written.items()):
        return {}
    for field, names in written.items():
        if field in note:
            is_edited = note[field] != names
        else:  # a name with an explanation after it would have needed a note, so a person added it
            is_edited = any(map(_EXPLAINED.search, names))
        if is_edited:
            return {}
    return written | {"alternatives": note.get("alternatives", read["alternatives"])}


def _as_written(text: str) -> dict[str, list[str]] | None:
    found = _LIST.search(text)
    if not found:
        return None
    items = [line.removeprefix("* ") for line in found[1].splitlines()]
    chosen = _how_many_are_chosen(text, items)
    if chosen is None:
        return None
    written: dict[str, list[str]] = {"chose": list(map(plain, items[:chosen])), "rejected": [], "considered": []}
    for item in items[chosen:]:
        mark = next(filter(item.endswith, _MARKS), "")
        if not mark and not chosen:
            return None
        written[_MARKS.get(mark, "rejected")].append(plain(item.removesuffix(mark)))
    return written


def _how_many_are_chosen(text: str, items: list[str]) -> int | None:
    """The chosen options are listed first. None where the choice is not one of ours."""
    for count in range(1, len(items) + 1):
        names = " and ".join(f'"{item}"' for item in items[:count])
        line = f"\nChosen option{'s' * (count > 1)}: {names}"
        if f"{line}.\n" in text or f"{line}, because " in text:
            return count
    return None if re.search(r"(?im)^\W*chosen", text.replace("\n* ", " ")) else 0
