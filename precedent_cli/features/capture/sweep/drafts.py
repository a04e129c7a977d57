"""Turns a model's answer into drafts, keeping only what the conversation bears out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from precedent_cli.core import names, text
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.operations import SCOPES
from precedent_cli.features.capture.sweep import quotes, secrets
from precedent_cli.features.capture.sweep.excerpts import Excerpt

MOST_DRAFTS = 20
_STEM = 5  # letters; enough to see "Postgres" in "PostgreSQL"


@dataclass(slots=True)
class Findings:
    drafts: list[Draft] = field(default_factory=list)
    touched: list[str] = field(default_factory=list)  # uids of the known decisions that came up
    dropped: list[dict[str, str]] = field(default_factory=list)


class Unfounded(Exception):
    """Why one of the model's decisions is thrown away."""


def verify(answer: object, excerpt: Excerpt, known: Sequence[Decision]) -> Findings:
    """Raises UserError for an answer of the wrong shape, so that the excerpt is tried again."""
    if not isinstance(answer, dict) or not isinstance(claims := answer.get("decisions"), list):
        raise UserError("the model's answer holds no list of decisions")
    if not all(isinstance(claim, dict) for claim in claims):
        raise UserError("the model's answer lists something other than decisions")
    touched = _texts(answer.get("touched"))
    findings = Findings(touched=[decision["uid"] for decision in known if decision["id"] in touched])
    standing = [decision for decision in known if decision["status"] in ("accepted", "proposed")]
    for claim in claims[:MOST_DRAFTS]:
        try:
            draft = _founded(claim, excerpt)
            replaced_id = _words(claim.get("replaces"))
            draft["supersedes"] = [old["uid"] for old in standing if old["id"] == replaced_id]
            findings.drafts.append(draft)
        except Unfounded as why:
            findings.dropped.append({"title": _words(claim.get("title")), "reason": str(why)})
    return findings


def _founded(claim: dict[str, Any], excerpt: Excerpt) -> Draft:
    """The statement and the reason are the speakers' own sentences. The model only names things."""
    title, topic, chose = (_words(claim.get(name)) for name in ("title", "topic", "chose"))
    if not (title and names.key(topic) and names.key(chose)):
        raise Unfounded("it lacks a title, a topic or a choice")
    by_user = claim.get("decided_by") == "user"
    likely_first = sorted(excerpt.new, key=lambda turn: (turn.speaker == "user") != by_user)
    said = quotes.find(_words(claim.get("quote"), 2000), likely_first)
    if not said:
        raise Unfounded("its quote is not in the conversation")
    turns = [*excerpt.earlier, *excerpt.new]
    reason = quotes.find(_words(claim.get("reason_quote"), 2000), turns)
    if not reason:
        raise Unfounded("its reason is not in the conversation")
    spoken = {stem for turn in turns for stem in _stems(turn.text)}
    if not any(_is_spoken(stem, spoken) for stem in _stems(chose)):
        raise Unfounded("nobody named its choice")
    rejected = [
        option
        for option in dict.fromkeys(_texts(claim.get("rejected"))[:10])
        if _stems(option) and all(_is_spoken(stem, spoken) for stem in _stems(option))
        if not names.closeness(names.key(option), names.key(chose))
    ]
    return {
        "title": title,
        "status": "proposed",
        "topics": [topic],
        "chose": [chose],
        "rejected": rejected,
        "scope": claim["scope"] if claim.get("scope") in SCOPES else None,
        "statement": said.text,
        "rationale": reason.text,
        "decided_by": "user" if by_user and said.speaker == "user" else "agent",
        "details": {"quote": said.text, "speaker": said.speaker},
    }


def _words(value: object, limit: int = 140) -> str:
    return secrets.mask(text.line(value, limit)) if isinstance(value, str) else ""


def _texts(value: object) -> list[str]:
    return [_words(item) for item in value[:200]] if isinstance(value, list) else []


def _stems(words: str) -> set[str]:
    """The starts of words. In scripts that put no space between words, each character counts as one."""
    return {
        word[:_STEM]
        for word in re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W_\u0e00-\u0e7f\u3040-\u9fff]+", words.casefold())
    }


def _is_spoken(stem: str, spoken: set[str]) -> bool:
    return stem in spoken or stem.removesuffix("s") in spoken or f"{stem}s" in spoken
