"""One option of a record, read from the line that names it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import Block
from precedent_cli.adr.formats.inline import bold_lead, plain, shortened

MAX_NAME = 120

Verdict: TypeAlias = Literal["chosen", "rejected", "viable"]

LABEL = (
    rf"(?:option|alternative|alt|solution|approach|proposal|choice|{languages.pattern('option')})s?"
    rf"(?: (?:number|nr\.?|no\.|n[°º])(?= ?\d) ?|[ #№-]{{1,2}}|(?<=[{languages.UNSPACED}]))"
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
_OPEN = r"deferred|viable|postponed"
_VERDICTS = (
    rf"(?:(?P<chosen>{_YES})|(?P<rejected>{_NO})|(?P<viable>{_OPEN}))(?: (?:option|alternative|approach|solution))?"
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
_TAIL = re.compile(r" [–—-]{1,2} |—|: |：|(?<=[a-z)]{3})\. (?=[A-Z])|, (?:which|because|i\.e\.|e\.g\.)| because ")
_SHORT_LINK = re.compile(r"(?<!\S)\[([^\[\]]+)\](?![\w(])")  # `[Nx]`, with its address at the foot of the page
_ASIDE = re.compile(r"(?<![+&]) \(.*")


@dataclass(slots=True)
class Option:
    name: str
    full: str  # the name with whatever explains it on the same line
    label: str | None = None  # the `b` of `Option B`
    verdict: Verdict | None = None  # where the record marks it so
    notes: list[Block] = field(default_factory=list)  # what the record says about it
    listed_as_rejected: bool = False
    listed_as_other: bool = False  # under `Alternatives`, a list that usually leaves out what was chosen
    group: int = 0  # which of the record's lists it is in
    follows_the_decision: bool = False
    is_bold: bool = False  # the record itself shows where the name ends


def parse(text: str, notes: list[Block] | None = None) -> Option:
    """One option from the line that names it."""
    unmarked, verdict = _without_mark(plain(text))
    label, full = _without_label(unmarked)
    bold = _bold_name(text)
    up_to_explanation = _ASIDE.sub("", _TAIL.split(full, 1)[0])
    name = bold or up_to_explanation or full or f"Option {(label or '').upper()}"
    return Option(tidy(name), full or name, label, verdict, notes or [], is_bold=bool(bold))


def verdict_in(notes: list[Block]) -> Verdict | None:
    """The verdict that a line such as `Status: rejected` gives an option."""
    for note in notes[:30]:
        for line in note.text.split("\n")[:9]:
            if found := _VERDICT_LINE.match(plain(line[:80])):
                return cast(Verdict, found.lastgroup)
    return None


def _bold_name(text: str) -> str:
    lead = bold_lead(text.removeprefix("[ ] "))
    if not lead:
        return ""
    unmarked, _ = _without_mark(plain(lead[0]))
    _, name = _without_label(unmarked)
    is_only_a_mark = _VERDICT_LINE.fullmatch(name.rstrip(": "))
    return "" if is_only_a_mark else name.rstrip(".: ")


@lru_cache(maxsize=512)
def key(text: str) -> str:
    """A name as it is compared within one record."""
    return " ".join(re.findall(r"[^\W_]+[+#]*", text.casefold()))


def tidy(name: str) -> str:
    name = _SHORT_LINK.sub(r"\1", name).strip().rstrip(".:;, ")
    if re.fullmatch(r"[\"“'][^\"“”']*[\"”']", name):
        name = name[1:-1]
    return shortened(name, MAX_NAME)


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
