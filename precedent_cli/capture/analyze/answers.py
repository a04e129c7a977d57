"""Stores what passes of a model's answer, and names the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from precedent_cli.capture import drafts as inbox
from precedent_cli.capture.analyze import checking, head, quotes
from precedent_cli.capture.analyze.checking import Refused
from precedent_cli.capture.analyze.progress import Progress
from precedent_cli.capture.analyze.sources import Source
from precedent_cli.core import cards, operations, text, words
from precedent_cli.core.model import Card, Draft
from precedent_cli.hosts.client import BadAnswer
from precedent_cli.project.context import Context
from precedent_cli.project.view import View

SHAPE = '{"cards": [{"id": …, "statement": …, "evidence": …}], "done": [id]}'

_MOST_DRAFTS_OF_A_SOURCE = 20
_LONGEST_TITLE = 80


class StoredCard(TypedDict):
    id: str
    statement: str


class Refusal(TypedDict):
    id: str  # the source's
    reason: str
    statement: str


@dataclass(slots=True)
class Outcome:
    """What became of one answer, or of several."""

    cards: list[StoredCard] = field(default_factory=list)
    drafts: list[inbox.DraftJson] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    dropped: list[Refusal] = field(default_factory=list)  # sound, but already on record or undone since
    touched: list[str] = field(default_factory=list)  # uids of the decisions that came up

    def add(self, other: "Outcome") -> None:
        self.cards += other.cards
        self.drafts += other.drafts
        self.refused += other.refused
        self.dropped += other.dropped

    def summary(self) -> str:
        counts = {"cards": len(self.cards), "drafts": len(self.drafts), "refused": len(self.refused)}
        return ", ".join(f"{name} {count}" for name, count in counts.items() if count) or "nothing new"


@dataclass(frozen=True, slots=True)
class Answer:
    claims: list[Any]
    done: list[str]  # ids of the sources that held nothing
    touched: list[str]  # ids of the known decisions that a conversation relied on

    @classmethod
    def of(cls, parsed: object) -> "Answer":
        if not isinstance(parsed, dict) or not parsed.keys() & {"cards", "done"}:
            raise BadAnswer("the answer holds no cards", fix=f"it must be {SHAPE}")
        claims, done, touched = lists = [parsed.get(name) or [] for name in ("cards", "done", "touched")]
        if not all(isinstance(value, list) for value in lists):
            raise BadAnswer("the answer's cards and done must be lists", fix=f"it must be {SHAPE}")
        return cls(claims, [str(item) for item in done], [str(item) for item in touched])


@dataclass(frozen=True, slots=True)
class _Passed:
    source: Source
    card: Card
    claim: dict[str, Any]


def store(context: Context, sources: Sequence[Source], answer: Answer, *, saw_all: bool = False) -> Outcome:
    """Checks an answer against its sources, and stores it. `saw_all` says that the model was given just these."""
    outcome = Outcome()
    by_id = {source.id: source for source in sources}
    passed = _passed(answer, by_id, outcome)
    carded = {each.source.id for each in passed}
    failed = {refusal["id"] for refusal in outcome.refused} - carded
    with context.reading() as view:
        folder = view.folder
        outcome.touched = [old["uid"] for old in view.decisions(inherited=True) if old["id"] in answer.touched]
    if context.place.root:  # before the store is locked, as git may be slow
        passed = [each for each in passed if _still_stands(folder, each, outcome)]
        head.drop_common_signs(folder, [each.card for each in passed])
    if not passed and all(source.turns for source in sources):
        return outcome
    with context.writing() as view:
        _store_drafts(view, [each for each in passed if not each.source.record], outcome)
        steps = []
        for each in {each.source.id: each for each in passed if each.source.record}.values():
            card = each.card | {"digest": cards.text_digest(each.source.record)}
            if card != each.source.record["card"]:
                steps.append(operations.amend(each.source.record["uid"], card=card))
            outcome.cards.append({"id": each.source.record["id"], "statement": each.card["statement"]})
        progress = Progress(view.project)
        for source in sources:
            if source.turns or (source.record and source.id in carded):
                continue  # the sweep's cursor, or the card, says that it was read
            if source.id in failed or (saw_all and source.record and source.id not in answer.done):
                progress.note_failure(source)
            elif saw_all or source.id in carded or source.id in answer.done:
                progress.note_read(source)
        if steps := steps + progress.operations():
            view.append_all(steps, publish=False)
    return outcome


def _passed(answer: Answer, by_id: dict[str, Source], outcome: Outcome) -> list[_Passed]:
    passed = []
    counts: Counter[str] = Counter()
    for given in answer.claims:
        claim = given if isinstance(given, dict) else {}
        source_id = _meant(str(claim.get("id", "")), checking.one_line(claim, "evidence"), by_id)
        try:
            if source_id not in by_id:
                raise Refused("no source in force here has this id")
            counts[source_id] += 1
            if counts[source_id] > _MOST_DRAFTS_OF_A_SOURCE:
                raise Refused(f"one source gives at most {_MOST_DRAFTS_OF_A_SOURCE} cards")
            passed.append(_Passed(by_id[source_id], checking.card_of(claim, by_id[source_id]), claim))
        except Refused as why:
            outcome.refused.append(_refusal(source_id, str(why), checking.one_line(claim, "statement")))
    for source_id in answer.done:
        if source_id not in by_id:
            outcome.refused.append(_refusal(source_id, "no source in force here has this id", ""))
    return passed


def _meant(source_id: str, evidence: str, by_id: dict[str, Source]) -> str:
    """Two folders of ADRs may each have a record with one id. The evidence then tells which is meant."""
    namesakes = [source for source in by_id.values() if source.record and source.record["id"] == source_id]
    return next((source.id for source in namesakes if quotes.exact(evidence, source.sent)), source_id)


def _still_stands(folder: str, passed: _Passed, outcome: Outcome) -> bool:
    why = head.why_undone(folder, passed.source, passed.card)
    if why:
        outcome.dropped.append(_refusal(passed.source.id, why, passed.card["statement"]))
    return not why


def _refusal(source_id: str, reason: str, statement: str) -> Refusal:
    return {"id": text.line(source_id), "reason": reason, "statement": text.line(statement)}


def _store_drafts(view: View, passed: list[_Passed], outcome: Outcome) -> None:
    if not passed:
        return
    replaceable = {old["id"]: old for old in view.decisions() if old["status"] in ("accepted", "proposed")}
    drafts = []
    for each in passed:
        draft = _draft(each)
        replaced = replaceable.get(checking.one_line(each.claim, "replaces"))
        if replaced and (replaced["created"] or "")[:10] > (draft["created"] or operations.today()):
            why = f"{replaced['id']} has since decided otherwise"
            outcome.dropped.append(_refusal(each.source.id, why, each.card["statement"]))
        else:
            drafts.append(draft | {"supersedes": [replaced["uid"]] if replaced else []})
    proposed = inbox.propose(view, drafts)
    outcome.drafts += [inbox.draft_json(view, decision) for decision in proposed.stored]
    outcome.dropped += [_refusal("", repeat.reason, repeat.title) for repeat in proposed.repeats]
    outcome.touched += [repeat.uid for repeat in proposed.repeats if repeat.uid]


def _draft(passed: _Passed) -> Draft:
    """The quote and the reason are the author's own words. The model only states the rule and names things."""
    source, card = passed.source, passed.card.copy()
    spoken = set(words.stems(source.text))
    card["rejected"] = [name for name in card["rejected"] if spoken.issuperset(words.telling_stems(name))]
    card["chose"] = [name for name in card["chose"] if not spoken.isdisjoint(words.telling_stems(name))]
    speaker: str = source.kind
    for turn in source.turns:
        if speaker != "user" and _holds(turn.text, card["evidence"]):
            speaker = turn.speaker
    title = checking.one_line(passed.claim, "title")
    draft: Draft = {
        "title": title if 0 < len(title) <= _LONGEST_TITLE else card["statement"],
        "statement": card["statement"],
        "rationale": card["rationale"],
        "topics": card["topics"],
        "chose": card["chose"],
        "rejected": card["rejected"],
        "created": source.created,
        "source": _place(source, card["evidence"]),
        "decided_by": speaker if source.turns else None,
        "details": {"quote": card["evidence"], "speaker": speaker},
    }
    card["digest"] = cards.text_digest(draft)
    return draft | {"card": card}


def _place(source: Source, evidence: str) -> str | None:
    """Where a draft is from: in a file, the line on which its evidence begins."""
    at = quotes.letters(source.text).find(quotes.letters(evidence))
    if source.first_line and at >= 0:
        for line, row in enumerate(source.text.split("\n"), source.first_line):
            at -= len(quotes.letters(row))
            if at < 0:
                return f"{source.source.rpartition(':')[0]}:{line}"
    return source.source or None


def _holds(passage: str, quote: str) -> bool:
    return bool(quotes.exact(quote, passage) or quotes.whole_sentences(quote, passage))
