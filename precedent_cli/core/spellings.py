"""The other ways to write a name: from the table of technologies, and from the user's aliases."""

from __future__ import annotations

from precedent_cli.core import names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.index_text import family_word
from precedent_cli.core.words import words

_table_rows: list[str] = []


def spellings(name: str, vocabulary: Vocabulary) -> list[str]:
    """The ways to write a name.

    As the index holds them. A client package gives those of its technology; an unknown name gives none.
    """
    own = names.key(name)
    found = set()
    for key in {own, *vocabulary.option_keys(name), names.key(vocabulary.name("topic", name)[1])}:
        written = _in_table(names.family(key))
        if written or key != own:
            found |= {family_word(key), *(" ".join(words(spelling)) for spelling in written)}
    return sorted(filter(None, found))


def written_spellings(name: str, vocabulary: Vocabulary) -> list[str]:
    """A name's spellings as people write them: "postgresql" and "pg" for postgres."""
    found: set[str] = set()
    for key in {names.key(name), *vocabulary.option_keys(name)}:
        found.update(spelling.strip() for spelling in _in_table(names.family(key)))
    return sorted(filter(None, found))


def _in_table(family: str) -> list[str]:
    """`names` keeps the table without its spaces and dots, which the index needs."""
    if names.is_well_known(family):
        for row in _rows():
            if row[:1] == family[0] and names.key(row.partition("|")[0]) == family:
                return ",".join(row.split("|")[:2]).split(",")
    return []


def _rows() -> list[str]:
    if not _table_rows:
        with open(names.TABLE, "rb") as table:
            _table_rows.extend(table.read().decode().splitlines())
    return _table_rows
