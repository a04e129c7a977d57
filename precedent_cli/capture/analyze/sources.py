"""What a model is given to read, and the stored records as such."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from precedent_cli.capture.analyze.quotes import letters
from precedent_cli.core import fold, secrets, text
from precedent_cli.core.model import Decision, Regret
from precedent_cli.core.owners import NOWHERE
from precedent_cli.hosts.transcripts import Turn
from precedent_cli.project.view import View
from precedent_cli.system import locations

Kind: TypeAlias = Literal[
    "record", "commit", "rule file", "document", "comment", "configuration", "code", "conversation", "memory note"
]

LONGEST_RECORD = 7_000


@dataclass(frozen=True)
class Source:
    """One text. A card on a record joins that record, and a card on any other source becomes a draft."""

    id: str
    kind: Kind
    source: str  # where it is from: a file, `FILE:LINE` or `git:SHA`
    text: str  # whole and unmasked
    note: str = ""  # what code knows of it, such as a commit's files
    created: str | None = None
    record: Any = None  # the decision, regret or principle
    first_line: int | None = None  # where the text is a run of a file's lines
    turns: tuple[Turn, ...] = ()  # of a conversation
    earlier: tuple[Turn, ...] = ()  # the turns before those, which may hold a reason

    @cached_property
    def sent(self) -> str:
        """The text as a model sees it."""
        masked = sendable(self.text)
        return shortened(masked, LONGEST_RECORD) if self.record else masked

    @property
    def size(self) -> int:
        """About how many characters it adds to a packet."""
        return len(self.sent) + len(self.source) + len(self.note) + len('<source id="" kind="" from=""></source>') + 20

    @property
    def mark(self) -> str:
        """Stands for it in the list of what was read. Only a record keeps its id when its text changes."""
        return short_digest(self.id + self.text) if self.record else self.id


def short_digest(words: str) -> str:
    return locations.digest(" ".join(words.split()))[:8]


def sendable(words: str) -> str:
    """Without secrets, and without characters that a person cannot see."""
    return secrets.mask(text.printable(words).encode(errors="replace").decode())


def shortened(words: str, limit: int) -> str:
    """Cuts out the middle. Later notes stand at a record's end, and people speak before and after a long paste."""
    if len(words) <= limit:
        return words
    masked = secrets.mask(words)  # a cut through a secret would leave a piece that no longer looks like one
    return f"{masked[: limit * 2 // 3]}\n[cut]\n{masked[-limit // 3 :]}" if len(masked) > limit else masked


def records(view: View) -> list[Source]:
    """The records in force that may have a card: this project's decisions and regrets, and the principles."""
    entries: list[tuple[Any, str]] = []
    decisions = view.decisions()
    for decision in decisions:
        if decision["status"] == "accepted" and not decision["regretted"]:
            entries.append((decision, _decision_text(decision)))
    for regret in view.regrets():
        if _belongs_here(view, regret, decisions):
            entries.append((regret, _regret_text(regret)))
    for principle in view.principles():
        entries.append((principle, f"A principle for every project.\n\n{principle['statement']}"))
    sources: dict[str, Source] = {}
    for entry, words in entries:
        source_id = entry["uid"] if entry["id"] in sources else entry["id"]
        sources[source_id] = Source(source_id, "record", entry.get("source") or "", words, record=entry)
    return list(sources.values())


def _belongs_here(view: View, regret: Regret, decisions: list[Decision]) -> bool:
    """A regret is read where it was made. If that was never noted, it is read where its option was chosen."""
    if regret.get("is_bare"):
        return False
    if regret["made_in"]:
        return regret["made_in"] == NOWHERE or regret["made_in"] in view.depths
    return any(fold.is_regretted(dict(decision), [regret]) for decision in decisions if decision["regretted"])


def _decision_text(decision: Decision) -> str:
    """All of a decision's words, each once: the fields of an imported record are mostly quotes of its body."""
    body = decision["body"] or ""
    in_the_body = letters(body)
    parts = []
    for words in dict.fromkeys([decision["title"], decision["statement"], decision["rationale"], decision["despite"]]):
        if words and letters(words) not in in_the_body:
            parts.append(words)
    if not body:
        parts += _lists(Topics=decision["topics"], Chose=decision["chose"], Rejected=decision["rejected"])
        parts += [f"Not {other['name']}: {other['reason']}" for other in decision["alternatives"] if other["reason"]]
    parts += _lists(Paths=decision["paths"], Forbidden=decision["forbid"])
    return "\n\n".join([*parts, body]).strip()


def _regret_text(regret: Regret) -> str:
    lists = _lists(Topics=regret["topics"], Regretted=regret["chose"], Instead=regret["instead"])
    return "\n\n".join(["A regret: this choice is not to be made again.", *lists, regret["rationale"] or ""])


def _lists(**named: list[str]) -> list[str]:
    return [f"{name}: {', '.join(values)}" for name, values in named.items() if values]
