"""The options that a record lists, as items, headings, bold leads, rows of a table or names in one line."""

import re
from collections import Counter
from itertools import islice, takewhile

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import Block, Document, Section, bold_lead, plain
from precedent_cli.adr.formats.headings import words
from precedent_cli.adr.formats.options import LABEL, LABELLED, TAG, Option, key, parse, tidy

MAX_OPTIONS = 50

OPTION_HEADING = re.compile(
    rf"\W{{0,4}}(?:{LABEL}{TAG}\b"
    rf"|(?:chosen|selected|rejected|other|discarded) (?:option|alternative)(?: {TAG})?\**: ?\S)",
    re.IGNORECASE,
)
_OTHERS = re.compile(rf"alternative|other|{languages.pattern('alternatives')}", re.IGNORECASE)
_NOT_AN_OPTION = re.compile(
    r"|(?:pros?|cons?|pros and cons|good|bad|neutral|advantages?|disadvantages?|benefits?|drawbacks?|risks?|notes?"
    r"|summary|comparison|analysis|evaluation|overview|description|recommendation|conclusion|decision|verdict|why"
    r"|trade offs?|rationale|reason|status|examples?|criteria|none|n a|tbd|rejected|positive|negative"
    r"|requirements|constraints|assumptions|goals|non goals|scope|methodology|implementation|open questions|benchmarks?"
    rf"|results|findings|discussion|next steps|introduction|{languages.pattern('pros', 'cons')})"
    r"(?: (?:table|matrix|because|rejected|not|criteria|summary|for rejection))?|\w+ (?:criteria|comparison|matrix)"
)
_QUESTION_HEADING = re.compile(
    r"\W{0,3}(?:axis|question|q|dimension|topic|part|area|aspect|(?:sub-?)?decision|concern|issue|problem|phase|step)"
    rf"[ #-]{{0,2}}(?:\d{{1,2}}\b|(?<= ){TAG}\b)|(?:how|which|where|what|whether) .*|.*\?\W*$|.* (?:options|vs\.? .*)$",
    re.IGNORECASE,
)
_FIRST_COLUMN = re.compile(rf"option|alternative|approach|solution|candidate|name|{languages.pattern('option')}")
_BETWEEN_NAMES = re.compile(r"(?:[,;] (?:and |or )?| and | or )(?![^()]*\))")
_A_SENTENCE = re.compile(
    r"\b(?:we|i|is|are|was|were|it|none|no|not|see|n/a|would|but|because|too|which|rejected)\b", re.I
)


def listed(document: Document) -> list[Option]:
    """The record's own list: from its sections of options, else from its comparison, else its `Option N` headings."""
    options = _in_sections(document, document.main("options")[:5] + document.main("rejected")[:5])
    compared = _in_sections(document, document.all("comparison")[:5], only_headings=True)
    if options:
        for section in document.main("options")[:5]:
            compared += _by_heading(section) if section.blocks else []
        _add_comparison(options, compared)
    headings = [section for section in document.sections if OPTION_HEADING.match(section.heading)]
    options = options or compared or [_of_heading(section) for section in headings[: MAX_OPTIONS + 1]]
    for option in options:
        option.verdict = option.verdict or option.verdict_in_notes()
    return _told_apart(options) if len(options) <= MAX_OPTIONS else []


def _in_sections(document: Document, sections: list[Section], *, only_headings: bool = False) -> list[Option]:
    options: list[Option] = []
    undecided = list(takewhile(lambda each: each.role not in ("decision", "outcome", "summary"), document.sections))
    for section in sections:
        for question in _questions(section):
            group = len(options)
            for option in _by_heading(question) if only_headings else _in_section(question):
                option.group = group
                option.follows_the_decision = not any(section is each for each in undecided)
                option.is_an_alternative = section.role == "rejected" or bool(_OTHERS.search(section.heading))
                if section.role == "rejected":
                    option.verdict = option.verdict or option.verdict_in_notes() or "rejected"
                options.append(option)
    return options


def _add_comparison(options: list[Option], compared: list[Option]) -> None:
    """Add to each option's notes what the record says where it takes the option up again."""
    for again in compared:
        same = [option for option in options if again.label and option.label == again.label]
        same = same or [option for option in options if key(option.full) == key(again.full)]
        same = same or [option for option in options if key(option.name) == key(again.name)]
        if len(same) == 1 and again.notes[:1] != same[0].notes[:1]:
            same[0].notes += again.notes
            same[0].verdict = same[0].verdict or again.verdict


def _questions(section: Section) -> list[Section]:
    """The section itself or, where it takes up several questions, the subsection of each."""
    children = [child for child in section.children[:MAX_OPTIONS] if not child.role]
    are_options = any(OPTION_HEADING.match(child.heading) for child in children)
    return children if not are_options and any(map(_is_a_question, children)) else [section]


def _is_a_question(section: Section) -> bool:
    """Whether a subsection has options of its own, and so is none itself."""
    blocks = section.blocks[:20]
    if any(re.match("(?:good|bad), because", block.text, re.IGNORECASE) for block in blocks):
        return False
    inner = [child.heading for child in section.children] + [block.text for block in blocks]
    has_options = sum(bool(OPTION_HEADING.match(text)) for text in inner) > 1 or len(_by_row(blocks)) > 1
    has_a_choice = any(block.kind == "item" and "(chosen)" in block.text.lower() for block in blocks)
    has_a_list = any(child.role == "options" for child in section.children)
    return has_options or has_a_choice or has_a_list or bool(_QUESTION_HEADING.match(plain(section.heading)))


def _in_section(section: Section) -> list[Option]:
    blocks = section.blocks
    items = _grouped(blocks, [block.kind == "item" and block.level == 1 for block in blocks], in_list=True)
    headings = _by_heading(section)
    # Headings or leads that follow a list of other things (criteria, say) are the options; a list of them is too.
    if len(items) >= len(headings) > 0:
        is_taken_up_again = any(key(items[0].name) in key(heading.full) for heading in headings)
        if items[0].label or is_taken_up_again:
            return items
    options = headings or _by_lead(blocks) or items or _by_row(blocks)
    return options if options or not section.role else _in_one_line(blocks)


def _is_option(option: Option) -> bool:
    if option.label:
        return True
    return bool(key(option.name)) and not _NOT_AN_OPTION.fullmatch(words(option.name) or "name")


def _of_heading(section: Section) -> Option:
    return parse(section.heading, list(islice(section.content(), 100)))


def _by_heading(section: Section) -> list[Option]:
    options = [_of_heading(child) for child in section.children[: MAX_OPTIONS + 1] if not child.role]
    return _labelled_if_any(list(filter(_is_option, options)))


def _by_lead(blocks: list[Block]) -> list[Option]:
    """Paragraphs that open with a name in bold, or with `Option B:`."""
    leads = []
    for block in blocks:
        is_paragraph = block.kind == "paragraph" and not block.level
        leads.append(is_paragraph and bool(bold_lead(block.text) or LABELLED.match(block.text)))
    first_item = next((at for at, block in enumerate(blocks) if block.kind in ("item", "row")), len(blocks))
    return _labelled_if_any(_grouped(blocks, leads, in_list=False)) if any(leads[:first_item]) else []


def _grouped(blocks: list[Block], starts: list[bool], *, in_list: bool) -> list[Option]:
    """Each block that names an option takes the blocks after it as its notes."""
    options: list[Option] = []
    for block, is_start in zip(blocks, starts, strict=True):
        if is_start and len(options) <= MAX_OPTIONS and _is_option(option := _of_text(block.text)):
            options.append(option)
        elif options and (block.level or not in_list):
            options[-1].notes.append(block)
    return options


def _of_text(text: str) -> Option:
    first, _, rest = text.partition("\n")
    # A wrapped line is nearly full, so a short one before a capital was ended on purpose.
    is_a_line_of_its_own = len(first) < 60 and bool(re.match(r"[A-Z][a-z]* [a-z]", rest))
    starts_remarks = re.match(r"\W*(?:pros?|cons?|rejected|details)\b", rest, re.IGNORECASE)
    if rest and (first.endswith(("**", ":")) or is_a_line_of_its_own or starts_remarks):
        return parse(first, [Block("paragraph", rest)])
    option = parse(text)
    if explanation := option.full.removeprefix(option.name).lstrip(" .:–—-"):
        option.notes.append(Block("paragraph", re.sub(r"^\(([^()]*)\)$", r"\1", explanation)))
    return option


def _by_row(blocks: list[Block]) -> list[Option]:
    """A table whose first column says that it holds the options, or another one why each was not taken."""
    head, *rows = [block.cells for block in blocks if block.kind == "row"][: MAX_OPTIONS + 2] or [[""]]
    column = 1 if len(head) > 1 and not words(head[0]) else 0
    has_objections = any(re.match("why (?:not|rej)", words(name)) for name in head)
    if not _FIRST_COLUMN.match(words(head[column])) and not has_objections:
        return []
    options = []
    for row in rows:
        if len(row) > column and key(row[column]):
            notes = [Block("paragraph", f"{name}: {cell}") for name, cell in zip(head, row, strict=False)]
            option = parse(row[column], notes[1:])
            if ": " in option.full:  # the other cells explain it, so a colon here is part of its name
                option.name = tidy(option.full)
            if any(re.match(r"\W*(?:chosen|selected)\b", cell, re.IGNORECASE) for cell in row):
                option.verdict = "chosen"
            options.append(option)
    return options


def _in_one_line(blocks: list[Block]) -> list[Option]:
    """`Redis, SQS (too costly) and Kafka`, as a log has it after a label. A sentence gives no options."""
    if len(blocks) != 1 or blocks[0].kind != "paragraph":
        return []
    line = plain(blocks[0].text).rstrip(".")
    explains_each = re.search(r" [–—-] |: ", re.sub(r"\([^()]*\)", "", line))
    options = list(map(_of_text, re.split(r"; (?![^()]*\))", line) if explains_each else _BETWEEN_NAMES.split(line)))
    if all(len(option.name.split()) <= 4 and not _A_SENTENCE.search(option.name) for option in options):
        return list(filter(_is_option, options))
    return []


def _labelled_if_any(options: list[Option]) -> list[Option]:
    """Beside `Option A` and `Option B`, a heading without a label is about them."""
    if sum(bool(option.label) for option in options) > 1:
        return [option for option in options if option.label or option.verdict]
    return options


def _told_apart(options: list[Option]) -> list[Option]:
    """`Postgres (managed)` and `Postgres (self-hosted)` need their whole names. A true repeat is merged."""
    counts = Counter((option.group, key(option.name)) for option in options)
    chosen = {key(option.name) for option in options if option.verdict == "chosen"}
    distinct: dict[str, Option] = {}
    for option in options:
        name = key(option.name)
        if counts[option.group, name] > 1 or (name in chosen and option.verdict == "rejected"):
            option.name = option.longer_name()
        first = distinct.setdefault(key(option.name), option)
        if first is not option:
            first.notes += option.notes
            first.verdict = first.verdict or option.verdict
    return list(distinct.values())
