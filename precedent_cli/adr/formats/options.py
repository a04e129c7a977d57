"""One option of a record: its name, the mark that it carries, and what is said for and against it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import Block, bold_lead, plain, shortened
from precedent_cli.core import words

MAX_NAME = 120
MAX_REASON = 300

Verdict: TypeAlias = Literal["chosen", "rejected", "viable"]

LABEL = (
    rf"(?:option|alternative|alt|solution|approach|proposal|choice|{languages.pattern('option')})s?"
    rf"(?: (?:number|nr\.?|no\.|n[°º])(?= ?\d) ?|[ #№-]{{1,2}}|(?<![\0-\u04ff]))"  # as in `方案1`, with no gap
)
TAG = r"(?:\d{1,2}[a-z]?|[a-z]\d?|i{2,3}|iv|one|two|three|four|five)"
LABELLED = re.compile(
    rf"[(\[]?(?:\d+(?:\.\d+)*\.? )??{LABEL}({TAG})(?!\w)[\s:.)\]–—：-]*"
    r"|[(\[]?(\d{1,2}[a-z]?|[a-z]\d?)(?:[.:)\]]| [-–—])\s+|\d+(?:\.\d+)+\.? (?=[^\W\d])"
    r"|(?:other )?(?:option|alternative): ",
    re.IGNORECASE,
)
_YES = "chosen|selected|accepted|adopted|picked|decided|winner|our choice|this (?:decision|adr)|" + languages.pattern(
    "chosen", "chosen_option"
)
_NO = "rejected|discarded|dismissed|declined|not (?:chosen|selected|adopted)|" + languages.pattern("discarded")
_VERDICTS = (
    rf"(?:(?P<chosen>{_YES})|(?P<rejected>{_NO})|(?P<viable>deferred|viable|postponed))"
    r"(?: (?:option|alternative|approach|solution))?"
)
_MARKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[](?:[^()\[\]]{{1,30}}[,;—–-] )?[^\w()]{{0,3}}{_VERDICTS}(?:[,;:—– -][^()\[\]]{{0,80}})?[)\]]",
        rf"(?:[—–:←✅✓✔❌⭐]| -|<-)\W{{0,3}}{_VERDICTS}\W{{0,3}}$",
        rf"^\W{{0,3}}{_VERDICTS}(?: {TAG})?(?::| [—–-]) ",
    )
]
_VERDICT_LINE = re.compile(
    rf"\W{{0,3}}(?:(?:status|verdict|decision|outcome|result)\W{{1,5}})?{_VERDICTS}(?: ?[.:,;—–(-]|$| because)", re.I
)
_EXPLANATION = re.compile(
    r" [–—-]{1,2} |—|: |：|(?<=[a-z)]{3})\. (?=[A-Z])|, (?:which|because|i\.e\.|e\.g\.)| because |(?<![+&]) \("
)
_SHORT_LINK = re.compile(r"(?<!\S)\[([^\[\]]+)\](?![\w(])")  # `[Nx]`, with its address at the foot of the page

_BECAUSE = rf"(?:because|{languages.pattern('because')})"
_AFTER_A_LEAD = rf"(?:,? {_BECAUSE}\b:?|\s*[:：.–—-]|\s*$)\s*"
_WHY_NOT = re.compile(
    r"(?:^\W{0,3}|[.;—–] )(?:(?:why|reasons?)(?: for| it was)? (?:rejected|rejection|not(?: chosen)?)"
    rf"|rejected|not chosen|{languages.pattern('discarded')})(?:{_AFTER_A_LEAD}|,? (?=for |as |due |to |por ))",
    re.IGNORECASE,
)
AGAINST = re.compile(
    rf"\W{{0,3}}(?:bad|cons?|disadvantages?|drawbacks?|downsides?|negatives?|{languages.pattern('cons')}){_AFTER_A_LEAD}",
    re.IGNORECASE,
)
IN_FAVOUR = re.compile(
    rf"\W{{0,3}}(?:good|pros?|advantages?|benefits|positives?(?: consequences)?|{languages.pattern('pros')})"
    + _AFTER_A_LEAD,
    re.IGNORECASE,
)
_ANOTHER_LEAD = re.compile(r"\W{0,3}(?:neutral\b|negative\b|risks?\b|trade-?offs?\b|[\w ]{3,20}:$)", re.IGNORECASE)
_LABELLED_LINE = re.compile(r"\n(?=[*_]{0,2}[A-Z][\w ]{2,20}[*_]{0,2}:)")
_TURN = re.compile(r".*\b(?:but|however),? ", re.IGNORECASE)
_OBJECTION = re.compile(r"\b(?:but|however|too|lacks?|overkill|cannot|would)\b|^no ", re.IGNORECASE)


@dataclass(slots=True)
class Option:
    name: str
    full: str  # the name with whatever explains it on the same line
    label: str | None = None  # the `b` of `Option B`
    verdict: Verdict | None = None  # where the record marks it so
    notes: list[Block] = field(default_factory=list)  # what the record says about it
    is_an_alternative: bool = False  # under `Alternatives`, a list that usually leaves out what was chosen
    follows_the_decision: bool = False  # a list that comes before it usually holds the choice too
    group: int = 0  # which of the record's lists it is in

    def longer_name(self) -> str:
        """The name with as much more of its line as tells it from a namesake."""
        with_its_aside = tidy(re.split(r" [–—-]{1,2} |—", self.full, maxsplit=1)[0])
        return with_its_aside if key(with_its_aside) != key(self.name) else tidy(self.full)

    def verdict_in_notes(self) -> Verdict | None:
        """The verdict that a line such as `Status: rejected` or `Why not: …` gives it."""
        for line in lines_of(self.notes):
            if found := _VERDICT_LINE.match(line):
                return cast(Verdict, found.lastgroup)
            if _WHY_NOT.search(line):
                return "rejected"
            if re.search(r"(?:^|\. )(?:Deferred|Postponed)\b", line):
                return "viable"
        return None

    def reason_against(self) -> str | None:
        """What the record holds against it. Its description is no reason, and may well be praise."""
        lines = lines_of(self.notes)
        said = [line[lead.end() :] for line in lines if (lead := _WHY_NOT.search(line)) and line[lead.end() :]]
        said = said or remarks(lines, AGAINST)
        if not said and self.is_an_alternative:
            objections = filter(_OBJECTION.search, words.sentences("\n\n".join(lines)))
            said = [_TURN.sub("", sentence) for sentence in objections][:1]
        return shortened(as_one_remark(said), MAX_REASON) or None


def parse(text: str, notes: list[Block] | None = None) -> Option:
    """One option from the line that names it."""
    unmarked, verdict = _without_mark(plain(text))
    label, full = _without_label(unmarked)
    name = _bold_name(text) or _EXPLANATION.split(full, 1)[0] or full or f"Option {(label or '').upper()}"
    return Option(tidy(name), full or name, label, verdict, notes or [])


@lru_cache(maxsize=512)
def key(text: str) -> str:
    """A name as it is compared within one record."""
    return " ".join(words.words(text))


def tidy(name: str) -> str:
    name = _SHORT_LINK.sub(r"\1", name).strip().rstrip(".:;, ")
    if re.fullmatch(r"[\"“'][^\"“”']*[\"”']", name):
        name = name[1:-1]
    return shortened(name, MAX_NAME)


def lines_of(blocks: list[Block]) -> list[str]:
    """Each remark in these blocks. A paragraph's lines count apart where they open with `Pros:` or `Cons:`."""
    return [plain(part) for block in blocks[:40] for part in _LABELLED_LINE.split(block.text)[:9]]


def remarks(lines: list[str], lead: re.Pattern[str]) -> list[str]:
    """The lines that open with `lead`, and those listed under a line that is only the lead."""
    found = []
    is_under_lead = False
    for line in lines:
        if opening := lead.match(line):
            is_under_lead = opening.end() == len(line)
            if not is_under_lead:
                found.append(line[opening.end() :])
        elif AGAINST.match(line) or IN_FAVOUR.match(line) or _ANOTHER_LEAD.match(line):
            is_under_lead = False
        elif is_under_lead:
            found.append(line)
    return found


def as_one_remark(several: list[str]) -> str:
    return "; ".join([*(remark.rstrip(".;") for remark in several[:-1]), *several[-1:]])


def _bold_name(text: str) -> str:
    lead = bold_lead(text.removeprefix("[ ] "))
    if not lead:
        return ""
    unmarked, _ = _without_mark(plain(lead[0]))
    _, name = _without_label(unmarked)
    is_only_a_mark = _VERDICT_LINE.fullmatch(name.rstrip(": "))
    return "" if is_only_a_mark else name.rstrip(".: ")


def _without_mark(text: str) -> tuple[str, Verdict | None]:
    """The text without a tick, a cross or a `(chosen)`, and what that said."""
    if text[:4].lower() == "[x] ":
        return text[4:], "chosen"
    if text.startswith("[ ] "):
        return text[4:], None
    for pattern in _MARKS:
        if mark := pattern.search(text):
            rest = " ".join(f"{text[: mark.start()]} {text[mark.end() :]}".split())
            return rest.strip("✅✓✔❌⭐\ufe0f "), cast(Verdict, mark.lastgroup)
    bare = text.strip("✅✓✔❌\ufe0f ")
    if bare == text:
        return text, None
    return bare, "rejected" if "❌" in text else "chosen"


def _without_label(text: str) -> tuple[str | None, str]:
    found = LABELLED.match(text)
    if not found:
        return None, text
    label = found[1] or found[2] or ""
    return label.lower() or None, text[found.end() :]
