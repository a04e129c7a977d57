"""Which question a written topic means, by the table in `data/questions.txt`.

The table is searched as text, and only the lines that may match are parsed. Callers use `core.vocabulary`.
"""

from __future__ import annotations

import os

TABLE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "questions.txt")
BROAD = "~"  # marks a topic word that may mean this question, and may mean another
COEXIST = "coexist"

_LONGEST_TOPIC = 12  # in words; anything longer is a sentence
_PUNCTUATION = str.maketrans(dict.fromkeys("-_/.,:;!?()[]\"'`&|~‐‑–—’", " "))
_GRAMMAR = frozenset(
    "a an the our my we i to of for in on and which what how do does should is are use using used s".split()  # noqa: SIM905
)
_FILLER_TEXT = """
    library lib package crate gem tool tooling toolkit framework engine system service provider vendor platform
    solution technology tech stack layer product software choice choose selection select pick decision option strategy
    approach method mechanism scheme style convention standard policy pattern model setup handling management
    implementation primary main default preferred new project app application
"""
_LANGUAGE_TEXT = """
    python javascript js typescript ts node nodejs go golang rust ruby rails java jvm kotlin scala c# dotnet net php
    dart flutter elixir swift react vue
"""
_ABBREVIATIONS = {
    "auth": "authentication",
    "authn": "authentication",
    "db": "database",
    "dbs": "database",
    "config": "configuration",
    "configs": "configuration",
    "docs": "documentation",
    "repo": "repository",
    "repos": "repository",
    "deps": "dependency",
    "pkg": "package",
    "mgmt": "management",
    "mgr": "manager",
    "lang": "language",
    "infra": "infrastructure",
    "licence": "license",
    "licences": "license",
    "licencing": "license",
    "colour": "color",
    "colours": "color",
}
_ENDINGS = ("ization", "ation", "izing", "izer", "ized", "ize", "ating", "ator", "ate", "ing", "ed", "ment", "er")
_KEPT_WHOLE = ("server", "container", "browser", "header", "docker", "engineering", "accounting", "marketing", "news")

_lines: list[str] = []
_squashed_text = ""
_stems: dict[str, str] = {}
_meanings: dict[str, tuple[str, tuple[str, ...]]] = {}
_fillers: set[str] = set()


def question_of(topic: str) -> str:
    """The question that a topic means. Empty if the table lacks it, or if it fits several equally well."""
    return _meaning(topic)[0]


def questions_of(topic: str) -> tuple[str, ...]:
    """Every question that a topic may mean, with its usual meaning first. "testing" fits several."""
    return _meaning(topic)[1]


def topic_key(topic: str) -> str:
    """One key for all topics of one question. Other topics share a key when their words have the same stems."""
    if question := question_of(topic):
        return question.replace(" ", "-")
    words = _telling_words(_words(topic))
    return _stem_key(_without_fillers(words) or words).replace(" ", "+") or "".join(topic.casefold().split())


def topic_words(question: str) -> tuple[str, ...]:
    """The question's name, then the other topics that mean it. Broad words are left out."""
    return tuple(phrase for phrase in _phrases(_line_of(question)) if not phrase.startswith(BROAD))


def options_coexist(question: str) -> bool:
    """Whether one project often holds several of the question's options, so that a second one is no news."""
    return _line_of(question).endswith(f"| {COEXIST}")


def all_questions() -> list[str]:
    return [_name(line) for line in _table()]


def stem(word: str) -> str:
    """A lower-case word without its ending, so that "caches" and "caching" agree."""
    if word not in _stems:
        _stems[word] = _without_ending(_singular(word))
    return _stems[word]


def _singular(word: str) -> str:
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


def _words(topic: str) -> list[str]:
    if not topic.isascii():
        import unicodedata

        topic = unicodedata.normalize("NFKC", topic)
    return topic.casefold().translate(_PUNCTUATION).split()


def _telling_words(words: list[str]) -> list[str]:
    """Without words such as "the" and "which", and with abbreviations written out."""
    return [_ABBREVIATIONS.get(word, word) for word in words if word not in _GRAMMAR] or words


def _stem_key(words: list[str]) -> str:
    return " ".join(sorted(set(map(stem, words))))


def _is_filler(word: str) -> bool:
    if not _fillers:
        _fillers.update(_FILLER_TEXT.split())
    return _singular(word) in _fillers


def _without_fillers(words: list[str]) -> list[str]:
    return [word for word in words if not _is_filler(word)]


def _meaning(topic: str) -> tuple[str, tuple[str, ...]]:
    """The topic's usual question, and all that it may mean."""
    if topic not in _meanings:
        claims = _claims(_words(topic))
        owners = list(dict.fromkeys(question for question, is_broad in claims if not is_broad))
        everyone = dict.fromkeys(owners + [question for question, _ in claims])
        _meanings[topic] = (owners[0] if len(owners) == 1 else "", tuple(everyone))
    return _meanings[topic]


def _claims(words: list[str]) -> list[tuple[str, bool]]:
    """The questions that list the closest reading of these words, each with whether it is marked as broad there."""
    if not words or len(words) > _LONGEST_TOPIC:
        return []
    if claims := _claims_by_spelling(words):
        return claims
    for reading in _readings(_telling_words(words)):
        if claims := _claims_by_spelling(reading) or _claims_by_stem(reading):
            return claims
    return []


def _readings(words: list[str]) -> list[list[str]]:
    """The words as written, then with ever more of those left out that say nothing of the question."""
    if len(words) == 1:
        return [words]
    languages = _LANGUAGE_TEXT.split()
    general = [word for word in words if word not in languages]
    candidates = [words, general]
    for at in range(len(general) - 1):  # "front end" is "frontend"
        candidates.append([*general[:at], general[at] + general[at + 1], *general[at + 2 :]])
    for at in reversed(range(len(general))):
        if _is_filler(general[at]):
            candidates.append(general[:at] + general[at + 1 :])
    candidates.append(_without_fillers(general))
    if len(essential := candidates[-1]) == 2:
        candidates.append(["".join(essential)])
    readings = []
    for candidate in candidates:
        if candidate and candidate not in readings:
            readings.append(candidate)
    return readings


def _claims_by_spelling(words: list[str]) -> list[tuple[str, bool]]:
    squashed = "".join(words)
    claims = [(_name(line), False) for line in _lines_holding(f",{squashed},")]
    return claims + [(_name(line), True) for line in _lines_holding(f",{BROAD}{squashed},")]


def _claims_by_stem(words: list[str]) -> list[tuple[str, bool]]:
    wanted = _stem_key(words)
    stems = wanted.split()
    claims = []
    for line in _lines_holding(max(stems, key=len)):
        for phrase in _phrases(line):
            # A stem is the start of its word, so this cheap test spares stemming most phrases.
            if all(map(phrase.__contains__, stems)) and _stem_key(_telling_words(_words(phrase))) == wanted:
                claims.append((_name(line), phrase.startswith(BROAD)))
    return claims


def _name(line: str) -> str:
    return line.partition(" |")[0]


def _phrases(line: str) -> list[str]:
    if not line:
        return []
    name, topics = line.split(" | ")[:2]
    return [name, *topics.split(", ")]


def _line_of(question: str) -> str:
    for line in _lines_holding(f"\n,{question.replace(' ', '')},"):
        if _name(line) == question:
            return line
    return ""


def _lines_holding(text: str) -> list[str]:
    """The lines that hold the text once their spaces are gone and each of their phrases stands between commas."""
    lines = _table()
    found = []
    at = _squashed_text.find(text)
    while at >= 0:
        found.append(lines[_squashed_text.count("\n", 0, at + 1) - 1])
        at = _squashed_text.find(text, _squashed_text.find("\n", at + 1))
    return found


def _table() -> list[str]:
    global _lines, _squashed_text
    if not _lines:
        with open(TABLE, "rb") as file:
            lines = [line for line in file.read().decode().splitlines() if line and line[0] != "#"]
        joined = "\n," + ",\n,".join(lines) + ",\n"
        _squashed_text = joined.encode().translate(bytes.maketrans(b"|", b","), b" ").decode()
        _lines = lines
    return _lines
