"""Finds an option or a topic in the text of near records and principles, and gives the sentence that holds it."""

from __future__ import annotations

from precedent_cli.core import vocabulary
from precedent_cli.core.index_text import SAMPLE_STEP, SAMPLE_WORD, deciding_text, project_word, words
from precedent_cli.core.verdicts.stances import standing
from precedent_cli.features.search.spellings import spellings
from precedent_cli.store import queries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from precedent_cli.core.model import Decision, Principle, Standing
    from precedent_cli.core.verdicts.kinship import Kinship
    from precedent_cli.project.view import View

MOST_MENTIONS = 8
MOST_READ = 40
MOST_WORDS = 12
MOST_SENTENCE_CHARACTERS = 300
# The engine loads every decision that a query matches. Past this many, it is asked for a few projects at a time.
MOST_MATCHES = 500
PROJECTS_AT_ONCE = 20

_SMALL_WORDS = {"a", "an", "the", "of", "for", "to", "in", "on", "and", "or", "as", "with", "per", "from", "by", "we"}


class Mention:
    """A sentence of a record that holds what was looked for. `is_deciding` is false for the rest of its text."""

    __slots__ = ("is_deciding", "is_of_topic", "project", "sentence", "stamp", "standing", "uid")

    def __init__(self, entry: Decision | Principle, sentence: str, *, is_deciding: bool, is_of_topic: bool) -> None:
        self.uid, self.stamp = entry["uid"], entry["stamp"]
        self.project = ""
        self.standing: Standing = "principle"
        self.sentence = sentence
        self.is_deciding = is_deciding
        self.is_of_topic = is_of_topic


class Wanted:
    """A name to look for: any of its spellings word for word, or the stems of its words in any order."""

    def __init__(self, phrases: list[str], loose_words: list[str]) -> None:
        self.phrases = list(dict.fromkeys(filter(None, phrases)))
        self.stems = {vocabulary.stem(word) for word in loose_words}
        self._starts = [_start_of_every_form(word) for word in loose_words]
        self._clues = [max(phrase.split(), key=len) for phrase in self.phrases] + self._starts[:1]

    def expression(self) -> str:
        """For the full-text index. The words hold only letters and digits."""
        alternatives = [f'"{phrase}"' for phrase in self.phrases]
        if self._starts:
            alternatives.append("(" + " AND ".join(f'"{start}"*' for start in self._starts) + ")")
        return "(" + " OR ".join(alternatives) + ")"

    def sentence_in(self, text: str) -> str:
        """The first sentence of a text that holds the name, or nothing."""
        if not self._may_be_in(text):
            return ""
        for sentence in _sentences(text):
            if self._may_be_in(sentence) and self._is_in(words(sentence)):
                return self._shortened(sentence)
        return ""

    def _may_be_in(self, text: str) -> bool:
        """A quick test that spares cutting most texts into words."""
        lowered = text.casefold()
        if any(clue in lowered for clue in self._clues):
            return True
        # `words` drops accents, and spells out the signs in C++ and C#.
        is_respelt = not text.isascii() or any(clue.endswith(("plusplus", "sharp")) for clue in self._clues)
        return is_respelt and any(clue in " ".join(words(text)) for clue in self._clues)

    def _is_in(self, said: list[str]) -> bool:
        spaced = f" {' '.join(said)} "
        if any(f" {phrase} " in spaced for phrase in self.phrases):
            return True
        return bool(self.stems) and self.stems.issubset(map(vocabulary.stem, said))

    def _shortened(self, sentence: str) -> str:
        """A long sentence, cut to the part around the name."""
        if len(sentence) <= MOST_SENTENCE_CHARACTERS:
            return sentence
        at = max(sentence.casefold().find(clue) for clue in self._clues)
        start = sentence.rfind(" ", 0, max(at - MOST_SENTENCE_CHARACTERS // 2, 0)) + 1
        end = start + MOST_SENTENCE_CHARACTERS
        return "…" * (start > 0) + sentence[start:end] + "…" * (end < len(sentence))


class TextSearch:
    def __init__(self, view: View, kin: Kinship) -> None:
        self._view = view
        self._kin = kin

    def option(self, option: str) -> list[Mention]:
        """An option counts anywhere in a record's text."""
        own = words(option)
        if not own or len(own) > MOST_WORDS:
            return []
        phrases = [" ".join(own), "".join(own), *spellings(option, self._view.vocabulary)]
        telling = [word for word in own if word not in _SMALL_WORDS]
        # A phrase such as "numbered headings" may be put in other words. A name may not.
        is_phrase = len(telling) > 1 and " " in option and not vocabulary.options_named(option)
        wanted = Wanted(phrases, telling if is_phrase else [])
        return self._mentions(wanted, wanted.expression(), is_of_topic=False)

    def topic(self, topic: str) -> list[Mention]:
        """A topic counts only in a record's title and deciding sentences."""
        telling = [word for word in words(topic) if word not in _SMALL_WORDS]
        if not telling or len(telling) > MOST_WORDS:
            return []
        wanted = Wanted([" ".join(words(vocabulary.question_of(topic)))], telling)
        return self._mentions(wanted, f"context:{wanted.expression()}", is_of_topic=True)

    def _mentions(self, wanted: Wanted, expression: str, *, is_of_topic: bool) -> list[Mention]:
        found = []
        for principle in self._view.principles():
            if sentence := wanted.sentence_in("\n\n".join([principle["statement"], *principle["topics"]])):
                found.append(Mention(principle, sentence, is_deciding=True, is_of_topic=is_of_topic))
        for decision in self._view.shared.values():
            found += _in_decision(wanted, decision, is_of_topic)
        stored: list[Mention] = []
        for read, uid in enumerate(self._near_matches(expression), 1):
            stored += _in_decision(wanted, self._view.listed_decision(uid), is_of_topic)
            if len(stored) == MOST_MENTIONS or read == MOST_READ:
                break
        return found + stored

    def _near_matches(self, expression: str) -> Iterator[str]:
        """The uids of the stored decisions that match, here and above first, then in comparable projects."""
        for query in self._queries(expression):
            matches = queries.matching_text(self._view.graph, query)
            matches.sort(key=lambda match: match[1] not in self._kin.depths)
            for uid, project in matches:
                is_near = project in self._kin.depths or self._kin.is_comparable(project)
                if is_near and uid not in self._view.shared:
                    yield uid

    def _queries(self, expression: str) -> Iterator[str]:
        graph = self._view.graph
        is_large = queries.decision_count(graph) > MOST_MATCHES
        sampled = queries.matching_text(graph, f'"{SAMPLE_WORD}" AND {expression}') if is_large else []
        if len(sampled) * SAMPLE_STEP <= MOST_MATCHES:
            yield expression
            return
        others = self._kin.comparable
        if self._kin.with_all:  # those that the sample shows to hold the words are enough to find some
            others = {project for _, project in sampled}.difference(self._kin.depths)
        projects = [*self._kin.depths, *self._kin.nearest_first(others)]
        for start in range(0, len(projects), PROJECTS_AT_ONCE):
            chosen = " OR ".join(f'"{project_word(key)}"' for key in projects[start : start + PROJECTS_AT_ONCE])
            yield f"{expression} AND ({chosen})"


def _start_of_every_form(word: str) -> str:
    """The index holds whole words, so it is asked for those that start like this."""
    start = vocabulary.stem(word)
    while not word.startswith(start):
        start = start[:-1]
    return start or word


def _in_decision(wanted: Wanted, decision: Decision, is_of_topic: bool) -> list[Mention]:
    """One mention, or none."""
    if decision["status"] == "retracted":
        return []
    deciding = wanted.sentence_in(deciding_text(decision).replace("\n", "\n\n"))
    sentence = deciding
    if not deciding and not is_of_topic:
        sentence = wanted.sentence_in(_rest_of_the_text(decision))
    if not sentence:
        return []
    mention = Mention(decision, sentence, is_deciding=bool(deciding), is_of_topic=is_of_topic)
    mention.project, mention.standing = decision["project"], standing(decision)
    return [mention]


def _rest_of_the_text(decision: Decision) -> str:
    texts = [decision["statement"], decision["rationale"], decision["despite"], decision["because"], decision["body"]]
    texts += [*decision["chose"], *decision["rejected"], *decision["considered"], *decision["constraints"]]
    for alternative in decision["alternatives"]:
        texts += [alternative.get("reason"), alternative.get("constraint")]
    return "\n\n".join(filter(None, texts))


def _sentences(text: str) -> Iterator[str]:
    """Splits at full stops, blank lines, headings, list items and table rows. A wrapped line is no break."""
    blocks: list[list[str]] = [[]]
    for row in text.splitlines():
        row = row.strip()
        if not row or row.startswith(("#", "- ", "* ", "|")):
            blocks.append([])
        blocks[-1].append(row.lstrip("#-*|> "))
    for block in blocks:
        yield from " ".join(block).strip().replace(". ", ".\n").splitlines()
