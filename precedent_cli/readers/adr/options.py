"""The options that a record lists, as items, headings, bold leads or rows of a table."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from precedent_cli.readers.adr.document import Block, Document, Section
from precedent_cli.readers.adr.headings import words
from precedent_cli.readers.adr.inline import bold_lead, plain, shortened

MAX_OPTIONS = 50
MAX_NAME = 120

LABEL = r"(?:option|alternative|alt|solution|approach|proposal|choice)s?[ #-]{1,2}"
TAG = r"(?:\d{1,2}[a-z]?|[a-z]\d?|i{2,3}|iv|one|two|three|four|five)"
_LABELLED = re.compile(
    rf"[(\[]?(?:\d+(?:\.\d+)*\.? )??{LABEL}({TAG})(?!\w)[\s:.)\]–—：-]*"
    r"|[(\[]?(\d{1,2}[a-z]?|[a-z]\d?)(?:[.:)\]]| [-–—])\s+|\d+(?:\.\d+)+\.? (?=[^\W\d])|(?:option|alternative): ",
    re.IGNORECASE,
)
_OPTION_HEADING = re.compile(rf"\**{LABEL}{TAG}\b", re.IGNORECASE)
_YES = r"chosen|selected|accepted|adopted|picked|decided|winner|our choice|this (?:decision|adr)"
_NO = r"rejected|discarded|dismissed|declined|not (?:chosen|selected|adopted)"
_OPEN = r"deferred|viable|postponed"
_VERDICTS = rf"(?:(?P<chosen>{_YES})|(?P<rejected>{_NO})|(?P<viable>{_OPEN}))(?: (?:option|approach|solution))?"
_MARKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[](?:[^()\[\]]{{1,30}}[,;—–-] )?[^\w()]{{0,3}}{_VERDICTS}(?:[,;:—– -][^()\[\]]{{0,80}})?[)\]]",
        rf"(?:[—–:←✅✓✔❌⭐]| -|<-)\W{{0,3}}{_VERDICTS}\W{{0,3}}$",
        rf"^\W{{0,3}}{_VERDICTS}(?::| [—–-]) ",
    )
]
_VERDICT_LINE = re.compile(
    rf"\W{{0,3}}(?:(?:status|verdict|decision|outcome|result)\W{{1,5}})?{_VERDICTS}(?: ?[.:,;—–(-]|$| because)", re.I
)
_TAIL = re.compile(r" [–—-]{1,2} |—|: |(?<=[a-z)]{3})\. (?=[A-Z])|, (?:which|because|i\.e\.|e\.g\.)| because ")
_OTHERS = re.compile(r"alternative|other", re.IGNORECASE)
_ASIDE = re.compile(r" \(.*")
_NOT_AN_OPTION = re.compile(
    r"|(?:pros?|cons?|pros and cons|good|bad|neutral|advantages?|disadvantages?|benefits?|drawbacks?|risks?|notes?"
    r"|summary|comparison|analysis|evaluation|overview|description|recommendation|conclusion|decision|verdict|why"
    r"|trade offs?|rationale|reason|status|examples?|criteria|none|n a|tbd|rejected|positive|negative)"
    r"(?: (?:table|matrix|because|rejected|not|criteria|summary|for rejection))?"
)


@dataclass(slots=True)
class Option:
    name: str
    full: str  # the name with whatever explains it on the same line
    label: str | None = None  # the `b` of `Option B`
    verdict: str | None = None  # chosen, rejected or viable, where the record marks it so
    notes: list[Block] = field(default_factory=list)  # what the record says about it
    listed_as_rejected: bool = False
    listed_as_other: bool = False  # under `Alternatives`, a list that usually leaves out what was chosen
    group: int = 0  # which of the record's lists it is in


def listed(document: Document) -> list[Option]:
    """The record's own list: from its sections of options, else from its comparison, else its `Option N` headings."""
    sections = document.main("options")[:5] + document.main("rejected")[:5]
    options = [option for group, section in enumerate(sections) for option in _in_section(section, group)]
    labelled = [s for s in document.sections if _OPTION_HEADING.match(s.heading)]
    options = options or compared(document) or [_of_heading(section) for section in labelled[: MAX_OPTIONS + 1]]
    return _told_apart(options) if len(options) <= MAX_OPTIONS else []


def compared(document: Document) -> list[Option]:
    """The options as they are taken up again, each under its own heading."""
    sections = document.all("comparison")[:5] + [s for s in document.main("options")[:5] if s.blocks]
    return [option for section in sections for option in _by_heading(section)]


def parse(text: str, notes: list[Block] | None = None) -> Option:
    """One option from the line that names it."""
    full, verdict = _without_mark(plain(text))
    label, full = _without_label(full)
    lead = bold_lead(text.removeprefix("[ ] "))
    bold = _without_label(_without_mark(plain(lead[0]))[0])[1].rstrip(".: ") if lead else ""
    name = bold or _ASIDE.sub("", _TAIL.split(full, 1)[0]) or full or f"Option {(label or '').upper()}"
    return Option(_tidy(name), full or name, label, verdict, notes or [])


@lru_cache(maxsize=512)
def key(text: str) -> str:
    """A name as it is compared within one record."""
    return " ".join(re.findall(r"[^\W_]+[+#]*", text.casefold()))


def _tidy(name: str) -> str:
    name = name.strip().rstrip(".:;, ")
    if re.fullmatch(r"[\"“'][^\"“”']*[\"”']", name):
        name = name[1:-1]
    return shortened(name, MAX_NAME)


def _without_mark(text: str) -> tuple[str, str | None]:
    if text[:4].lower() in ("[x] ", "[ ] "):
        return text[4:], "chosen" if text[1] != " " else None
    for pattern in _MARKS:
        if mark := pattern.search(text):
            return " ".join(f"{text[: mark.start()]} {text[mark.end() :]}".split()).strip(
                "✅✓✔❌⭐\ufe0f "
            ), mark.lastgroup
    bare = text.strip("✅✓✔❌\ufe0f ")
    return bare, None if bare == text else "rejected" if "❌" in text else "chosen"


def _without_label(text: str) -> tuple[str | None, str]:
    found = _LABELLED.match(text)
    return ((found[1] or found[2] or "").lower() or None, text[found.end() :]) if found else (None, text)


def _in_section(section: Section, group: int) -> list[Option]:
    items, headings, leads = _by_item(section.blocks), _by_heading(section), _by_lead(section.blocks)
    # Headings or leads that follow a list of other things (criteria, say) are the options; a list of them is too.
    repeats = len(items) >= len(headings) > 0 and any(
        key(items[0].name) in key(h.full) or items[0].label for h in headings
    )
    options = items if repeats else headings or leads or items or _by_row(section.blocks)
    for option in options:
        option.group = group
        option.listed_as_rejected = section.role == "rejected"
        option.listed_as_other = option.listed_as_rejected or bool(_OTHERS.search(section.heading))
        said = (
            _VERDICT_LINE.match(plain(line[:80])) for note in option.notes[:30] for line in note.text.split("\n")[:9]
        )
        option.verdict = option.verdict or next((found.lastgroup for found in said if found), None)
    return options


def _is_option(option: Option) -> bool:
    return bool(option.label) or (bool(key(option.name)) and not _NOT_AN_OPTION.fullmatch(words(option.name) or "name"))


def _of_heading(section: Section) -> Option:
    return parse(section.heading, list(islice(section.content(), 100)))


def _by_heading(section: Section) -> list[Option]:
    options = [_of_heading(child) for child in section.children[: MAX_OPTIONS + 1] if not child.role]
    return _labelled_if_any([option for option in options if _is_option(option)])


def _by_item(blocks: list[Block]) -> list[Option]:
    return _grouped(blocks, [block.kind == "item" and block.level == 1 for block in blocks], in_list=True)


def _by_lead(blocks: list[Block]) -> list[Option]:
    """Paragraphs that open with a name in bold, or with `Option B:`."""
    leads = [
        block.kind == "paragraph" and not block.level and bool(bold_lead(block.text) or _LABELLED.match(block.text))
        for block in blocks
    ]
    first_item = next((at for at, block in enumerate(blocks) if block.kind == "item"), len(blocks))
    return _labelled_if_any(_grouped(blocks, leads, in_list=False)) if any(leads[:first_item]) else []


def _grouped(blocks: list[Block], starts: list[bool], *, in_list: bool) -> list[Option]:
    """Each block that names an option takes the blocks after it as its notes."""
    options: list[Option] = []
    for block, is_start in zip(blocks, starts, strict=True):
        if is_start and len(options) <= MAX_OPTIONS and _is_option(option := _of_block(block)):
            options.append(option)
        elif options and (block.level or not in_list):
            options[-1].notes.append(block)
    return options


def _of_block(block: Block) -> Option:
    first, _, rest = block.text.partition("\n")
    if rest and (first.endswith(("**", ":")) or re.match(r"\W*(?:pros?|cons?|rejected)\b", rest, re.IGNORECASE)):
        return parse(first, [Block("paragraph", rest)])
    option = parse(block.text)
    if explanation := option.full.removeprefix(option.name).lstrip(" .:–—-") if option.full != option.name else "":
        option.notes.append(Block("paragraph", explanation))
    return option


def _by_row(blocks: list[Block]) -> list[Option]:
    """A table whose first column says that it holds the options."""
    head, *rows = [block.cells for block in blocks if block.kind == "row"][: MAX_OPTIONS + 2] or [[""]]
    column = 1 if len(head) > 1 and not words(head[0]) else 0
    if not re.match(r"option|alternative|approach|solution|candidate|name", words(head[column])):
        return []
    return [
        parse(row[column], [Block("paragraph", f"{name}: {cell}") for name, cell in zip(head, row, strict=False)][1:])
        for row in rows
        if len(row) > column and key(row[column])
    ]


def _labelled_if_any(options: list[Option]) -> list[Option]:
    """Beside `Option A` and `Option B`, a heading without a label is about them."""
    labelled = [option for option in options if option.label or option.verdict]
    return labelled if sum(bool(option.label) for option in options) > 1 else options


def _told_apart(options: list[Option]) -> list[Option]:
    """`Postgres (managed)` and `Postgres (self-hosted)` need their whole names."""
    counts = Counter(key(option.name) for option in options)
    distinct: dict[str, Option] = {}
    for option in options:
        if counts[key(option.name)] > 1 and not option.listed_as_rejected:
            option.name = _tidy(option.full)
        first = distinct.setdefault(key(option.name), option)
        if first is not option:
            first.notes += option.notes
            first.listed_as_rejected |= option.listed_as_rejected
    return list(distinct.values())
