"""A decision as the short texts that the model reads. One vector for a whole record blurs what any part of it says."""

import math
import re

from precedent_cli.core.model import Decision

PASSAGE_WORDS = 50
# The model's time grows with each word. A long record says what it is about early, and its words still all match.
MOST_WORDS = 450

_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# A line or a table row such as "Status: accepted". Every record has them, so they make all records look alike.
_BOOKKEEPING = re.compile(
    r"^[ |*_-]{0,9}(?:status|date|authors?|deciders|supersedes|superseded by|tickets|other docs)[ *_]*[:|].*$",
    re.IGNORECASE | re.MULTILINE,
)
_ADDRESSES_AND_MARKUP = re.compile(r"https?://\S+|[#*`|=_\[\]()<>~]+|-{2,}")


def prose(decision: Decision) -> str:
    """What the decision says, each thing once, without markup. A long body is cut short."""
    title = _plain(decision["title"])
    body = _opening(_body_text(decision["body"] or ""))
    said = [title]
    for field in dict.fromkeys(map(_plain, _fields(decision))):
        # An imported record's fields were read from its body.
        if field not in body and field not in title:
            said.append(field)
    said.append(body)
    return _opening(". ".join(text.removesuffix(".") for text in said if text))


def passages(text: str) -> list[str]:
    """The whole text in equal parts. A short text is one."""
    words = text.split()
    count = round(len(words) / PASSAGE_WORDS)
    if count <= 1:
        return [text]
    size = math.ceil(len(words) / count)
    return [" ".join(words[at : at + size]) for at in range(0, len(words), size)]


def _fields(decision: Decision) -> list[str]:
    fields = [", ".join(decision["topics"]), ", ".join(decision["chose"])]
    fields += [decision[name] or "" for name in ("statement", "rationale", "despite", "because")]
    fields += [*decision["rejected"], *decision["considered"], *decision["constraints"]]
    fields += [alternative["reason"] or "" for alternative in decision["alternatives"]]
    return fields


def _body_text(body: str) -> str:
    for noise in (_FRONT_MATTER, _COMMENT, _BOOKKEEPING):
        body = noise.sub("", body)
    return _plain(body)


def _opening(text: str) -> str:
    return " ".join(text.split()[:MOST_WORDS])


def _plain(text: str) -> str:
    words = _ADDRESSES_AND_MARKUP.sub(" ", text).split()
    return " ".join(word for word in words if any(map(str.isalnum, word)))
