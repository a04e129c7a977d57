"""Finds where a sentence names a package or tool, as people write it: "Biome" for `@biomejs/biome`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from precedent_cli.core import names
from precedent_cli.manifests.holdings import Holding, key_of

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS_IN_A_NAME = 8
_JOINERS = ("-", "_")
# Words in a package's name that tell its platform or its role, and that people leave out.
_TRIMMINGS = frozenset(
    """py python django flask js node go golang rs rust ruby rails php net dotnet java spring boot starter grunt gulp
    contrib plugin bundle core api cli sdk lib client abstractions extensions microsoft aspnetcore dom ci
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    holdings: list[Holding]  # several where a short name fits them all: "slf4j"


def short_name(name: str) -> str:
    """A name without its owner: the artifact of Maven coordinates, or the last part of an address or a scoped name."""
    return re.split("[:/]", name)[-1]


def words_of(name: str) -> list[str]:
    return _WORD.findall(name.lower())


def telling_words(name: str) -> list[str]:
    words = words_of(short_name(name))
    return [word for word in words if word not in _TRIMMINGS] or words


class Mentions:
    """Looks for some holdings in sentences."""

    def __init__(self, holdings: Iterable[Holding]) -> None:
        self._by_spelling: dict[str, list[Holding]] = {}
        self._by_key: dict[str, list[Holding]] = {}
        nicknames: dict[str, list[Holding]] = {}
        for holding in holdings:
            for spelling in _full_spellings(holding):
                self._by_spelling.setdefault(spelling, []).append(holding)
            for nickname in _nicknames(holding.name):
                nicknames.setdefault(nickname, []).append(holding)
            for key in {holding.key, *(key_of(option.name) for option in holding.options)}:
                self._by_key.setdefault(key, []).append(holding)
        self._by_spelling = nicknames | self._by_spelling

    def within(self, sentence: str) -> list[Mention]:
        """The mentions in a sentence, in order. The longest name wins, and part of a hyphenated name does not count."""
        words = list(_WORD.finditer(sentence))
        found = []
        first = 0
        while first < len(words):
            length = 1
            for count in range(min(_MOST_WORDS_IN_A_NAME, len(words) - first), 0, -1):
                if mention := self._mention(sentence, words[first : first + count]):
                    found.append(mention)
                    length = count
                    break
            first += length
        return found

    def _mention(self, sentence: str, words: list[re.Match[str]]) -> Mention | None:
        start, end = words[0].start(), words[-1].end()
        holdings = self._by_spelling.get("".join([word[0] for word in words]).lower())
        if not holdings and len(words) <= 2 and names.is_well_known(sentence[start:end]):
            holdings = self._by_key.get(key_of(sentence[start:end]))
        if not holdings:
            return None
        continues_before = sentence[start - 1 : start] in _JOINERS and sentence[start - 2 : start - 1].isalnum()
        continues_after = sentence[end : end + 1] in _JOINERS and sentence[end + 1 : end + 2].isalnum()
        if continues_before or continues_after:
            return None
        return Mention(start, end, holdings)


def _full_spellings(holding: Holding) -> set[str]:
    written = {holding.name, short_name(holding.name), "/".join(holding.name.split("/")[-2:])}
    written.update(option.name for option in holding.options if option.ecosystem)
    return {"".join(words_of(name)) for name in written}


@lru_cache(maxsize=4096)
def _nicknames(name: str) -> set[str]:
    telling = "".join(telling_words(name))
    found = {telling, telling.rstrip("0123456789"), telling.removesuffix("js")}
    if name.startswith("@"):
        scope = "".join(words_of(name.partition("/")[0]))
        found |= {scope, scope + telling}
    return {nickname for nickname in found if len(nickname) > 2 and nickname not in _TRIMMINGS}
