"""The words by which a decision is found, cut the same way for the full-text index and for a query.

The index splits at everything but letters and digits, so what that would lose is spelt out here first. This runs on
every write: no `re`, no stemmer.
"""

from __future__ import annotations

import zlib

from precedent_cli.core import names
from precedent_cli.core.model import Decision
from precedent_cli.core.positions import positions
from precedent_cli.core.words import is_unspaced, words

# About one decision in SAMPLE_STEP carries this word, so that a search can ask cheaply how common its words are.
SAMPLE_WORD = "0sample0"
SAMPLE_STEP = 61


def index_text(decision: Decision) -> tuple[str, str]:
    """What a decision is about, which weighs more in a search, and everything else that it says."""
    heading = [decision["title"], *decision["topics"], *decision["chose"]]
    rest = [decision[field] for field in ("statement", "rationale", "despite", "because", "body")]
    rest += [*decision["rejected"], *decision["considered"], *decision["constraints"], *decision["paths"]]
    for alternative in decision["alternatives"]:
        rest += [alternative["reason"], alternative["constraint"]]
    heading_words = words(" ".join(heading))
    other_words = words(" ".join(filter(None, rest)))
    # Keys hold what the names may not: a client package's technology, and the target of an alias.
    keys: set[str] = set()
    for position in positions(decision):
        keys.update((position.topic_key, position.option_key))
    families = set(map(family_word, keys))
    other_words += sorted(families.difference(heading_words, other_words, [""]))
    if int.from_bytes(decision["uid"].encode()) % SAMPLE_STEP == 0:
        other_words.append(SAMPLE_WORD)
    return " ".join(heading_words), " ".join(other_words)


def context_text(decision: Decision) -> str:
    """What `check` narrows a search of the text by: the decision's project, and its deciding words."""
    return " ".join([project_word(decision["project"]), *words(deciding_text(decision))])


def deciding_text(decision: Decision) -> str:
    """The title, and the sentences that say what was decided."""
    if decision["inferred"]:
        return decision["inferred"]["deciding"]
    return f"{decision['title']}\n\n{decision['statement'] or ''}"


def project_word(project: str) -> str:
    """A project's key as one word of the index."""
    return f"0in{zlib.crc32(project.encode(errors='replace')):x}"


def family_word(key: str) -> str:
    """The family in a name's key, as one word of the index."""
    family = names.family(key)
    if not family.isascii() and any(map(is_unspaced, family)):
        return ""
    return "".join(words(family))
