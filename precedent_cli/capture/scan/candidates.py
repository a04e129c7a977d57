"""A decision that a scan may put forward, whichever source it came from, and how useful it is likely to be."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from precedent_cli.core import secrets
from precedent_cli.core.model import Draft
from precedent_cli.core.operations import MOST_NAME_CHARACTERS
from precedent_cli.core.text import line

MOST_DRAFTS = 15
MOST_PATHS = 20

Speaker = Literal["commit", "rule file", "linter"]


@dataclass(frozen=True, slots=True)
class Candidate:
    speaker: Speaker
    source: str  # `git:SHA` or `FILE:LINE`
    quote: str
    chose: list[str]
    rejected: list[str]
    topics: list[str]
    reason: str = ""
    files: tuple[str, ...] = ()  # those that it is about, which tell the module that it belongs to
    paths: tuple[str, ...] = ()  # the globs that it is confined to
    date: str = ""  # empty for what a file says today
    is_tooling: bool = False

    def draft(self, module: str = "") -> Draft:
        """The candidate as a draft for the project in the folder `module`."""
        quote = secrets.mask(line(self.quote, 1000))
        rejected = _listed(self.rejected)
        paths = [glob.removeprefix(f"{module}/") for glob in self.paths[:MOST_PATHS]]
        return {
            "title": f"{_listed(self.chose)} over {rejected}" if self.chose else f"Avoid {rejected}",
            "statement": quote if self.speaker == "rule file" else None,  # the others' words state no rule
            "rationale": secrets.mask(line(self.reason, 1000)) or None,
            "status": "proposed",
            "scope": "tooling" if self.is_tooling else "architecture",
            "topics": self.topics,
            "chose": self.chose,
            "rejected": self.rejected,
            "paths": [] if "**" in paths else paths,
            "created": self.date or None,
            "source": self.source.removeprefix(f"{module}/"),
            "details": {"quote": quote, "speaker": self.speaker},
        }


def most_useful(candidates: Iterable[Candidate], most: int = MOST_DRAFTS) -> list[Candidate]:
    """The best few, best first. One that a better one already says is left out."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=_usefulness, reverse=True):
        if any(len(name) > MOST_NAME_CHARACTERS for name in [*candidate.chose, *candidate.rejected, *candidate.paths]):
            continue
        if len(kept) < most and not any(_says_no_more(candidate, better) for better in kept):
            kept.append(candidate)
    return kept


def _usefulness(candidate: Candidate) -> tuple[int, str]:
    """The key that ranks candidates.

    Other projects can borrow a choice on a known question. A reason makes it worth borrowing. Then the newest.
    """
    points = 4 * bool(candidate.chose) + 2 * bool(candidate.topics) + bool(candidate.reason)
    return points, candidate.date or "today"


def _says_no_more(candidate: Candidate, better: Candidate) -> bool:
    rejects_no_more = set(map(str.casefold, candidate.rejected)).issubset(map(str.casefold, better.rejected))
    chooses_no_more = set(map(str.casefold, candidate.chose)).issubset(map(str.casefold, better.chose))
    return rejects_no_more and chooses_no_more and better.paths in ((), candidate.paths)


def _listed(options: list[str]) -> str:
    *others, last = [line(option, 100) for option in options]
    return f"{', '.join(others)} and {last}" if others else last
