"""Names that look alike. These are only ever suggested; `names` alone decides what matches."""

from __future__ import annotations

from precedent_cli import names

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
_ENDINGS = ("ation", "ing", "ers", "er", "es", "s", "e")


def features(name: str) -> set[str]:
    """Two names are alike if they share one: a stem, a subject, or the name with one letter dropped (a typo)."""
    family = names.family(names.key(name))
    found = {f"stem {_stem(family)}"} | {f"subject {group[0]}" for group in _SAME_SUBJECT if family in group}
    if 6 <= len(family) <= 40:
        found |= {f"typo {family}", *(f"typo {family[:at]}{family[at + 1 :]}" for at in range(len(family)))}
    return found


def near(name: str, others: list[str], most: int = 5) -> list[str]:
    """The names among `others` that may be meant by `name`, likeliest first."""
    own, own_words = features(name), _words(name)
    scored = []
    for other in others:
        words = _words(other)
        score = 2 * bool(own & features(other)) + len(own_words & words) / (len(own_words | words) or 1)
        if score and not names.closeness(names.key(name), names.key(other)):
            scored.append((-score, other))
    return [other for _, other in sorted(scored)[:most]]


def _words(name: str) -> set[str]:
    spaced = name.casefold().replace("-", " ").replace("_", " ").replace("/", " ")
    return {_stem(word) for word in spaced.split() if len(word) > 2}


def _stem(word: str) -> str:
    ending = next((ending for ending in _ENDINGS if word.endswith(ending) and len(word) - len(ending) >= 3), "")
    stem = word.removesuffix(ending)
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem
