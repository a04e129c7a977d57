"""Names that look alike. These are only ever suggested; `names` alone decides what matches."""

from __future__ import annotations

from precedent_cli.core import names

_SAME_SUBJECT = (
    ("persistence", "database", "db", "storage", "datastore"),
    ("auth", "authentication", "authn", "login", "signin"),
    ("queue", "queueing", "jobs", "backgroundjobs", "taskqueue", "messaging", "broker"),
    ("cache", "caching"),
    ("deployment", "deploy", "hosting"),
    ("ci", "cicd", "ci/cd", "continuousintegration"),
    ("packaging", "packagemanager", "dependencymanagement"),
    ("monitoring", "observability", "metrics"),
    ("licence", "license", "licensing"),
    ("email", "mail"),
    ("payments", "billing"),
)
_SUBJECTS = {name: group[0] for group in _SAME_SUBJECT for name in group}
_ENDINGS = ("ation", "ing", "ers", "er", "es", "s", "e")


def features(key: str) -> set[str]:
    """Two names are alike if they share one: a stem, a subject, or the name with one letter dropped (a typo)."""
    family = names.family(key)
    found = {f"stem {_stem(family)}", f"subject {_SUBJECTS.get(family, family)}"}
    if 6 <= len(family) <= 40:
        found.update([family, *[family[:at] + family[at + 1 :] for at in range(len(family))]])
    return found


def near(name: str, in_use: dict[str, str], most: int = 5) -> list[str]:
    """The spellings in use (by key) that may be meant by `name`, likeliest first."""
    key = names.key(name)
    own, own_words = features(key), _words(name)
    scored = []
    for other_key, other in in_use.items():
        words = _words(other) if any(word in other.casefold() for word in own_words) else set()
        score = 2 * (not own.isdisjoint(features(other_key))) + len(own_words & words) / (len(own_words | words) or 1)
        if score and not names.closeness(key, other_key):
            scored.append((-score, other))
    return [other for _, other in sorted(scored)[:most]]


def _words(name: str) -> set[str]:
    spaced = name.casefold().replace("-", " ").replace("_", " ").replace("/", " ")
    return {_stem(word) for word in spaced.split() if len(word) > 2}


def _stem(word: str) -> str:
    stem = word
    if word.endswith(_ENDINGS):
        stem = next((word[: -len(end)] for end in _ENDINGS if word.endswith(end) and len(word) - len(end) >= 3), word)
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem
