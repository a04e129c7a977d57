"""Turns a model's answer into drafts, keeping only what the conversation bears out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from precedent_cli.capture.sweep import quotes
from precedent_cli.capture.sweep.excerpts import Excerpt
from precedent_cli.core import names, secrets, text
from precedent_cli.core.errors import UserError
from precedent_cli.core.model import Decision, Draft
from precedent_cli.core.operations import SCOPES

MOST_DRAFTS = 20
_STEM = 5  # letters; enough to see "Postgres" in "PostgreSQL"
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W_\u0e00-\u0e7f\u3040-\u9fff]+")


@dataclass(slots=True)
class Findings:
    drafts: list[Draft] = field(default_factory=list)
    touched: list[str] = field(default_factory=list)  # uids of the known decisions that came up
    dropped: list[dict[str, str]] = field(default_factory=list)


class Unfounded(Exception):
    """Why one of the model's decisions is thrown away."""


def verify(answer: object, excerpt: Excerpt, known: Sequence[Decision]) -> Findings:
    """The drafts in a model's answer that the excerpt bears out.

    Raises UserError for an answer of the wrong shape, so that the excerpt is tried again.
    """
    if not isinstance(answer, dict) or not isinstance(claims := answer.get("decisions"), list):
        raise UserError("the model's answer holds no list of decisions")
    if not all(isinstance(claim, dict) for claim in claims):
        raise UserError("the model's answer lists something other than decisions")
    touched = _safe_texts(answer.get("touched"))
    findings = Findings(touched=[decision["uid"] for decision in known if decision["id"] in touched])
    replaceable = [decision for decision in known if decision["status"] in ("accepted", "proposed")]
    for claim in claims[:MOST_DRAFTS]:
        try:
            draft = _checked_draft(claim, excerpt)
            replaced_id = _safe_text(claim.get("replaces"))
            draft["supersedes"] = [old["uid"] for old in replaceable if old["id"] == replaced_id]
            findings.drafts.append(draft)
        except Unfounded as why:
            findings.dropped.append({"title": _safe_text(claim.get("title")), "reason": str(why)})
    return findings


def _checked_draft(claim: dict[str, Any], excerpt: Excerpt) -> Draft:
    """One of the model's decisions as a draft, or raises Unfounded.

    The statement and the reason are the speakers' own sentences. The model only names things.
    """
    title, topic, chose = (_safe_text(claim.get(name)) for name in ("title", "topic", "chose"))
    if not (title and names.key(topic) and names.key(chose)):
        raise Unfounded("it lacks a title, a topic or a choice")
    by_user = claim.get("decided_by") == "user"
    likely_first = sorted(excerpt.new, key=lambda turn: (turn.speaker == "user") != by_user)
    said = quotes.find(_safe_text(claim.get("quote"), 2000), likely_first)
    if not said:
        raise Unfounded("its quote is not in the conversation")
    turns = [*excerpt.earlier, *excerpt.new]
    reason = quotes.find(_safe_text(claim.get("reason_quote"), 2000), turns)
    if not reason:
        raise Unfounded("its reason is not in the conversation")
    spoken = _stems(" ".join(turn.text for turn in turns))
    if not any(_is_spoken(stem, spoken) for stem in _stems(chose)):
        raise Unfounded("nobody named its choice")
    rejected = []
    for option in dict.fromkeys(_safe_texts(claim.get("rejected"))[:10]):
        stems = _stems(option)
        was_named = stems and all(_is_spoken(stem, spoken) for stem in stems)
        if was_named and not names.closeness(names.key(option), names.key(chose)):
            rejected.append(option)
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


def _safe_text(value: object, limit: int = 140) -> str:
    """A value from the model as one masked line. Empty if it is no string."""
    return secrets.mask(text.line(value, limit)) if isinstance(value, str) else ""


def _safe_texts(value: object) -> list[str]:
    if not isinstance(value, list):
        return []
    return [_safe_text(item) for item in value[:200]]


def _stems(words: str) -> set[str]:
    """The starts of words. In scripts that put no space between words, each character counts as one."""
    return {word[:_STEM] for word in _WORD.findall(words.casefold())}


def _is_spoken(stem: str, spoken: set[str]) -> bool:
    return stem in spoken or stem.removesuffix("s") in spoken or f"{stem}s" in spoken
