"""Cuts the unread part of a transcript into what one model call may see."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from precedent_cli.capture.analyze.models import CLIENTS
from precedent_cli.capture.analyze.sources import Source, sendable, shortened
from precedent_cli.hosts import transcripts
from precedent_cli.hosts.transcripts import Turn

EXCERPT_CHARS = 60_000
TURN_CHARS = 20_000
_EARLIER_TURNS = 2
_OUR_TAG = re.compile(r"<(?=/?(?:user|agent|earlier)>)", re.IGNORECASE)
_FENCED = re.compile(r"^[ \t]{0,8}```[^`\n]*\n.*?```+", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Cursor:
    """Byte offsets in a transcript: how far it has been swept, and where the turns just before that point begin."""

    swept: int = 0
    earlier: int = 0


@dataclass(slots=True)
class Excerpt:
    """New turns, and the last ones already swept, without which "yes, do that" would mean nothing."""

    earlier: list[Turn] = field(default_factory=list)
    new: list[Turn] = field(default_factory=list)
    end: Cursor = field(default_factory=Cursor)

    def source(self, day: str | None = None) -> Source:
        words = _messages(self.new)
        if self.earlier:
            words = f"<earlier>\n{_messages(self.earlier)}</earlier>\n{words}"
        turns, earlier = tuple(self.new), tuple(self.earlier)
        return Source("talk", "conversation", "", words.strip(), created=day, turns=turns, earlier=earlier)


def excerpts(file: BinaryIO, host: str, cursor: Cursor) -> Iterator[Excerpt]:
    """Consecutive excerpts to the end of the file. The last one may hold no new turn."""
    excerpt, size, start = Excerpt(), 0, cursor.earlier
    recent: list[tuple[int, Turn]] = []
    for turn, end in transcripts.turns(file, CLIENTS[host], cursor.earlier):
        if turn:
            turn = Turn(turn.speaker, _prose(turn.text))
            if size + len(turn.text) > EXCERPT_CHARS:
                yield excerpt
                excerpt, size = Excerpt([earlier for _, earlier in recent]), 0
            if end > cursor.swept:
                excerpt.new.append(turn)
            else:
                excerpt.earlier.append(turn)
            size += len(turn.text) + len("<agent></agent>")
            recent = [*recent, (start, turn)][-_EARLIER_TURNS:]
        excerpt.end = Cursor(end, recent[0][0] if recent else end)
        start = end
    yield excerpt


def _prose(words: str) -> str:
    """A turn without its secrets or its code blocks, which is where pasted logs and tool output end up."""
    if len(words) > 10 * TURN_CHARS:  # too much to mask; the last cut takes out what lies near this one
        words = f"{words[: 5 * TURN_CHARS]}\n[cut]\n{words[-5 * TURN_CHARS :]}"
    return shortened(_FENCED.sub("[code]", sendable(words)), TURN_CHARS).strip()


def _messages(turns: list[Turn]) -> str:
    """Nobody's words may close their own message and open another's."""
    return "".join(f"<{turn.speaker}>{_OUR_TAG.sub('‹', turn.text)}</{turn.speaker}>\n" for turn in turns)
