"""The duplicate check for machine-made drafts: which are new, and which earlier decisions they would reverse."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from precedent_cli.core import names
from precedent_cli.core.aliases import Vocabulary
from precedent_cli.core.model import Decision, Draft

# A choice that was superseded or deprecated may be made again. One with any of these statuses is not news.
_NOT_TO_REPEAT = ("accepted", "proposed", "rejected", "retracted")


@dataclass(frozen=True, slots=True)
class Repeat:
    """A draft that is left out, and the stored decision that is the cause, if one is."""

    title: str
    reason: str
    uid: str | None = None


@dataclass(slots=True)
class Sifted:
    new: dict[str, Draft] = field(default_factory=dict)  # by uid
    repeats: list[Repeat] = field(default_factory=list)


def sift(drafts: Mapping[str, Draft], known: Sequence[Decision], vocabulary: Vocabulary) -> Sifted:
    """Sets the new drafts apart from repeats. Each new one `supersedes` the decisions that it contradicts."""
    comparison = _Comparison(vocabulary)
    sifted = Sifted()
    for uid, draft in drafts.items():
        twin = next((old for old in known if old["uid"] == uid or comparison.is_on_record_as(draft, old)), None)
        contradicted = [old for old in known if comparison.contradicts(draft, old)]
        later = next((old for old in contradicted if _is_later(old, draft)), None)
        if twin and _is_told_better(draft, twin) and comparison.adds_nothing_to(twin, draft):
            sifted.new[twin["uid"]] = draft | {"supersedes": twin["supersedes"]}
        elif twin:
            reason = f"it is on record as {twin['id']} ({twin['status']})"
            sifted.repeats.append(Repeat(draft["title"], reason, twin["uid"]))
        elif later:
            sifted.repeats.append(Repeat(draft["title"], f"{later['id']} has since decided otherwise", later["uid"]))
        elif any(comparison.adds_nothing_to(draft, other) for other in sifted.new.values()):
            sifted.repeats.append(Repeat(draft["title"], "it was reported twice"))
        else:
            replaced = [*draft.get("supersedes", []), *(old["uid"] for old in contradicted)]
            sifted.new[uid] = draft | {"supersedes": list(dict.fromkeys(replaced))}
    return sifted


def _is_told_better(draft: Draft, old: Decision) -> bool:
    """Whether a model's draft, with its cues, may take the place of a scan's that still waits."""
    is_a_scans = old["status"] == "proposed" and "quote" in old["details"] and not old["card"]
    return is_a_scans and bool(draft.get("card")) and bool(draft.get("rationale") or not old["rationale"])


def _is_later(decision: Decision, draft: Draft) -> bool:
    """Whether the decision was made after the draft.

    A draft from an old commit says nothing against what was decided after it. One with no date is of today.
    """
    drafted_on, decided_on = draft.get("created"), decision["created"]
    return bool(drafted_on and decided_on and decided_on[:10] > drafted_on[:10])


class _Comparison:
    """Compares a draft with a decision or another draft, across spellings and the user's aliases."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def is_on_record_as(self, draft: Draft, old: Decision) -> bool:
        has_same_words = old["details"].get("quote") == draft["details"]["quote"]
        names_no_option = not (draft["chose"] or draft["rejected"] or old["chose"] or old["rejected"])
        if has_same_words and (names_no_option or self._has_same_subject(draft, old)):
            return True
        return old["status"] in _NOT_TO_REPEAT and self._makes_same_choice(draft, old)

    def adds_nothing_to(self, draft: Draft | Decision, other: Draft) -> bool:
        if not self._makes_same_choice(draft, other):
            return False
        return all(self._overlap("option", [name], other["rejected"]) for name in draft["rejected"])

    def contradicts(self, draft: Draft, old: Decision) -> bool:
        if old["status"] not in ("accepted", "proposed") or not self._overlap("topic", draft["topics"], old["topics"]):
            return False
        chooses_the_rejected = self._overlap("option", draft["chose"], old["rejected"])
        return chooses_the_rejected or self._overlap("option", draft["rejected"], old["chose"])

    def _has_same_subject(self, draft: Draft | Decision, other: Draft | Decision) -> bool:
        """Whether two drafts choose the same or, where they only turn something down, reject the same."""
        if draft["chose"]:
            return self._overlap("option", draft["chose"], other["chose"])
        return self._overlap("option", draft["rejected"], other["rejected"])

    def _makes_same_choice(self, draft: Draft | Decision, other: Draft | Decision) -> bool:
        if draft["title"].casefold() == other["title"].casefold():
            return True
        card, other_card = draft.get("card"), other.get("card")
        if card and other_card and card["statement"].casefold() == other_card["statement"].casefold():
            return True
        if card and other_card and not draft["rejected"]:  # there can be many rules on the use of one tool
            return False
        if not self._has_same_subject(draft, other):
            return False
        if draft["topics"] and other["topics"]:
            return self._overlap("topic", draft["topics"], other["topics"])
        return self._overlap("option", draft["rejected"], other["rejected"])

    def _overlap(self, kind: str, some: Iterable[str], others: Sequence[str]) -> bool:
        key = self._vocabulary.key
        for one in some:
            for other in others:
                if names.closeness(key(kind, one), key(kind, other)):
                    return True
        return False
