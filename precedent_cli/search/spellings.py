"""The other ways to write a name: from the table of technologies, and from the user's aliases."""

from __future__ import annotations

from precedent_cli import names
from precedent_cli.rules.index_text import family_word, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from precedent_cli.vocabulary import Vocabulary

_IGNORED = dict.fromkeys(map(ord, " -_."))


class Spellings:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        with open(names.TABLE, encoding="utf-8") as table:
            rows = (row.split("|") for row in table if not row.startswith("#"))
            self._table = {row[0].casefold().translate(_IGNORED): f"{row[0]},{row[1]}" for row in rows if len(row) > 1}

    def of(self, name: str) -> list[str]:
        """As the index holds them. A client package gives those of its technology; an unknown name gives none."""
        own = names.key(name)
        keys = {own, *self._vocabulary.option_keys(name), self._vocabulary.key("topic", name)}
        found = set()
        for key in keys:
            written = self._table.get(names.family(key), "")
            if written or key != own:
                found |= {family_word(key), *(" ".join(words(spelling)) for spelling in written.split(","))}
        return sorted(filter(None, found))
