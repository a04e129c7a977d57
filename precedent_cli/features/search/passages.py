"""A decision as the short texts that the model reads. One vector for a whole record blurs what any part of it says."""

import math
import re

from precedent_cli.core.model import Decision

PASSAGE_WORDS = 50
MOST_PASSAGES = 40

_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---", re.DOTALL)
_ADDRESSES_AND_MARKUP = re.compile(r"https?://\S+|[#*`|=_\[\]()<>~]+|-{2,}")


def prose(decision: Decision) -> str:
    """What the decision says, each thing once, without markup."""
    body = _plain(_FRONT_MATTER.sub("", decision["body"] or ""))
    fields = [decision["title"], ", ".join(decision["topics"]), ", ".join(decision["chose"])]
    fields += [decision[name] or "" for name in ("statement", "rationale", "despite", "because")]
    fields += [*decision["rejected"], *decision["considered"], *decision["constraints"]]
    fields += [alternative["reason"] or "" for alternative in decision["alternatives"]]
    # An imported record's fields were read from its body.
    title, *rest = map(_plain, fields)
    said = [title, *(text for text in dict.fromkeys(rest) if text not in body and text not in title), body]
    return ". ".join(text.removesuffix(".") for text in said if text)


def passages(text: str) -> list[str]:
    """The whole text in equal parts. A short text is one."""
    words = text.split()
    count = min(round(len(words) / PASSAGE_WORDS), MOST_PASSAGES)
    if count <= 1:
        return [text]
    size = math.ceil(len(words) / count)
    return [" ".join(words[at : at + size]) for at in range(0, len(words), size)]


def _plain(text: str) -> str:
    return " ".join(word for word in _ADDRESSES_AND_MARKUP.sub(" ", text).split() if any(map(str.isalnum, word)))
