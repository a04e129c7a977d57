"""The options that a record lists, as items, headings, bold leads, rows of a table or names in one line."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import Block, Document, Section
from precedent_cli.adr.formats.headings import words
from precedent_cli.adr.formats.inline import bold_lead, plain
from precedent_cli.adr.formats.options import LABEL, LABELLED, TAG, Option, key, parse, tidy, verdict_in

MAX_OPTIONS = 50

_OPTION_HEADING = re.compile(
    rf"\W{{0,4}}(?:{LABEL}{TAG}\b"
    rf"|(?:chosen|selected|rejected|other|discarded) (?:option|alternative)(?: {TAG})?\**: ?\S)",
    re.IGNORECASE,
)
_OTHERS = re.compile(rf"alternative|other|{languages.pattern('alternatives')}", re.IGNORECASE)
_NOT_AN_OPTION = re.compile(
    r"|(?:pros?|cons?|pros and cons|good|bad|neutral|advantages?|disadvantages?|benefits?|drawbacks?|risks?|notes?"
    r"|summary|comparison|analysis|evaluation|overview|description|recommendation|conclusion|decision|verdict|why"
    r"|trade offs?|rationale|reason|status|examples?|criteria|none|n a|tbd|rejected|positive|negative"
    rf"|{languages.pattern('pros', 'cons')})"
    r"(?: (?:table|matrix|because|rejected|not|criteria|summary|for rejection))?"
)
_NOT_AN_OPTION_HEADING = re.compile(
    r"requirements|constraints|assumptions|goals|non goals|scope|methodology|implementation|open questions|benchmarks?"
    r"|results|findings|discussion|next steps|introduction|decision outcome.*|(?:\w+ )(?:criteria|comparison|matrix)"
)
_QUESTION_HEADING = re.compile(
    r"\W{0,3}(?:axis|question|q|dimension|topic|part|area|aspect|(?:sub-?)?decision|concern|issue|problem|phase|step)"
    rf"[ #-]{{0,2}}(?:\d{{1,2}}\b|(?<= ){TAG}\b)|(?:how|which|where|what|whether) .*|.*\?\W*$|.* (?:options|vs\.? .*)$",
    re.IGNORECASE,
)
_NAMES_ITS_OWN_CHOICE = re.compile(
    r"(?:chosen(?: option)?|choice|decision|selected): (?!it\b|this\b)([^,.;]{2,40})", re.I
)
_BEFORE_A_REJECTION = re.compile(rf"(?<=[.;—–]) (?=(?:rejected|not chosen|{languages.pattern('discarded')})\b)", re.I)
_FIRST_COLUMN = re.compile(rf"option|alternative|approach|solution|candidate|name|{languages.pattern('option')}")
_BETWEEN_NAMES = re.compile(r"(?:[,;] (?:and |or )?| and | or )(?![^()]*\))")
_A_SENTENCE = re.compile(
    r"\b(?:we|i|is|are|was|were|it|none|no|not|see|n/a|would|but|because|too|which|rejected)\b", re.I
)


def listed(document: Document) -> list[Option]:
    """The record's own list: from its sections of options, else from its comparison, else its `Option N` headings."""
    options: list[Option] = []
    groups = 0
    for section in document.main("options")[:5] + document.main("rejected")[:5]:
        for question in _questions(section, document):
            for option in _in_section(question, is_a_question=question is not section):
                option.group = groups
                option.listed_as_rejected = section.role == "rejected"
                option.listed_as_other = option.listed_as_rejected or bool(_OTHERS.search(section.heading))
                option.follows_the_decision = _follows_the_decision(section, document)
                option.verdict = option.verdict or verdict_in(option.notes)
                options.append(option)
            groups += 1
    options = options or _grouped_comparisons(document) or _labelled_headings(document)
    return _told_apart(options) if len(options) <= MAX_OPTIONS else []


def compared(document: Document) -> list[Option]:
    """The options as they are taken up again, each under its own heading."""
    options = _grouped_comparisons(document)
    for section in document.main("options")[:5]:
        if section.blocks:
            options += _by_heading(section)
    return options


def _grouped_comparisons(document: Document) -> list[Option]:
    options = []
    questions = []
    for section in document.all("comparison")[:5]:
        questions += _questions(section, document)
    for group, question in enumerate(questions):
        for option in _by_heading(question):
            option.group = group
            options.append(option)
    return options


def _labelled_headings(document: Document) -> list[Option]:
    sections = [section for section in document.sections if _OPTION_HEADING.match(section.heading)]
    return [_of_heading(section) for section in sections[: MAX_OPTIONS + 1]]


def _follows_the_decision(section: Section, document: Document) -> bool:
    for earlier in document.sections:
        if earlier is section:
            break
        if earlier.role in ("decision", "outcome", "summary"):
            return True
    return False


def _questions(section: Section, document: Document) -> list[Section]:
    """The section itself or, where it takes up several questions, the subsection of each."""
    children = [child for child in section.children[:MAX_OPTIONS] if not child.role]
    if any(_OPTION_HEADING.match(child.heading) for child in children):
        return [section]
    # A record that answers several questions repeats their headings in its outcome, each with a choice below it.
    answered = set()
    for outcome in document.main("outcome", "decision"):
        for child in outcome.children:
            if child.blocks and plain(child.blocks[0].text).lower().startswith("chosen"):
                answered.add(words(child.heading))
    if any(words(child.heading) in answered or _is_a_question(child) for child in children):
        return children
    return [section]


def _is_a_question(section: Section) -> bool:
    """Whether a subsection has options of its own, and so is none itself."""
    heading = plain(section.heading)
    if any(re.match("(?:good|bad), because", block.text, re.IGNORECASE) for block in section.blocks[:20]):
        return False
    if _QUESTION_HEADING.match(heading):
        return True
    inner = [child.heading for child in section.children]
    inner += [block.text for block in section.blocks[:20]]
    if sum(bool(_OPTION_HEADING.match(text)) for text in inner) > 1 or len(_by_row(section.blocks)) > 1:
        return True
    if any(child.role == "options" or _has_pros_and_cons(child) for child in section.children):
        return True
    said = [plain(block.text) for block in section.blocks[:20]]
    for line in said:
        chosen = _NAMES_ITS_OWN_CHOICE.match(line)
        if chosen and key(chosen[1]) not in key(heading) and any(chosen[1] in other for other in said if other != line):
            return True
    return any(block.kind == "item" and "(chosen)" in block.text.lower() for block in section.blocks)


def _has_pros_and_cons(section: Section) -> bool:
    """Whether a subsection is weighed as an option is."""
    names = {words(block.text[:20]) for block in islice(section.content(), 30)}
    return not _NOT_AN_OPTION.fullmatch(words(section.heading)) and {"pros", "cons"} <= names


def _in_section(section: Section, *, is_a_question: bool) -> list[Option]:
    items, headings, leads = _by_item(section.blocks), _by_heading(section), _by_lead(section.blocks)
    # Headings or leads that follow a list of other things (criteria, say) are the options; a list of them is too.
    if len(items) >= len(headings) > 0:
        is_taken_up_again = any(key(items[0].name) in key(heading.full) for heading in headings)
        if items[0].label or is_taken_up_again:
            return items
    options = headings or leads or items or _by_row(section.blocks, any_first_column=section.role is not None)
    return options if options or is_a_question else _in_one_line(section.blocks)


def _is_option(option: Option) -> bool:
    if option.label:
        return True
    return bool(key(option.name)) and not _NOT_AN_OPTION.fullmatch(words(option.name) or "name")


def _of_heading(section: Section) -> Option:
    return parse(section.heading, list(islice(section.content(), 100)))


def _by_heading(section: Section) -> list[Option]:
    options = []
    for child in section.children[: MAX_OPTIONS + 1]:
        if not child.role and not _NOT_AN_OPTION_HEADING.fullmatch(words(child.heading)):
            options.append(_of_heading(child))
    return _labelled_if_any(list(filter(_is_option, options)))


def _by_item(blocks: list[Block]) -> list[Option]:
    return _grouped(blocks, [block.kind == "item" and block.level == 1 for block in blocks], in_list=True)


def _by_lead(blocks: list[Block]) -> list[Option]:
    """Paragraphs that open with a name in bold, or with `Option B:`."""
    leads = list(map(_is_lead, blocks))
    first_item = next((at for at, block in enumerate(blocks) if block.kind in ("item", "row")), len(blocks))
    if not any(leads[:first_item]):
        return []
    return _labelled_if_any(_grouped(blocks, leads, in_list=False))


def _is_lead(block: Block) -> bool:
    is_paragraph = block.kind == "paragraph" and not block.level
    return is_paragraph and bool(bold_lead(block.text) or LABELLED.match(block.text))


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
    # A wrapped line is nearly full, so a short one before a capital was ended on purpose.
    is_a_line_of_its_own = len(first) < 60 and bool(re.match(r"[A-Z][a-z]* [a-z]", rest))
    starts_remarks = re.match(r"\W*(?:pros?|cons?|rejected|details)\b", rest, re.IGNORECASE)
    if rest and (first.endswith(("**", ":")) or is_a_line_of_its_own or starts_remarks):
        return parse(first, [Block("paragraph", rest)])
    option = parse(block.text)
    if explanation := option.full.removeprefix(option.name).lstrip(" .:–—-"):
        option.notes += [Block("paragraph", remark) for remark in _BEFORE_A_REJECTION.split(explanation)]
    return option


def _by_row(blocks: list[Block], *, any_first_column: bool = False) -> list[Option]:
    """A table whose first column says that it holds the options, or whose second says why each was not taken."""
    rows = [block.cells for block in blocks if block.kind == "row"][: MAX_OPTIONS + 2]
    if not rows:
        return []
    head = rows[0]
    column = 1 if len(head) > 1 and not words(head[0]) else 0
    has_objections = any_first_column and any(re.match("why (?:not|rej)", words(name)) for name in head)
    if not _FIRST_COLUMN.match(words(head[column])) and not has_objections:
        return []
    options = []
    for row in rows[1:]:
        if len(row) > column and key(row[column]):
            notes = [Block("paragraph", f"{name}: {cell}") for name, cell in zip(head, row, strict=False)]
            options.append(parse(row[column], notes[1:]))
    return options


def _in_one_line(blocks: list[Block]) -> list[Option]:
    """`Redis, SQS (too costly) and Kafka`, as a log has it after a label. A sentence gives no options."""
    if len(blocks) != 1 or blocks[0].kind != "paragraph":
        return []
    options = list(_split_line(plain(blocks[0].text).rstrip(".")))
    if all(len(option.name.split()) <= 4 and not _A_SENTENCE.search(option.name) for option in options):
        return list(filter(_is_option, options))
    return []


def _split_line(line: str) -> Iterator[Option]:
    explains_each = re.search(r" [–—-] |: ", re.sub(r"\([^()]*\)", "", line))
    parts = re.split(r"; (?![^()]*\))", line) if explains_each else _BETWEEN_NAMES.split(line)
    for part in parts:
        yield _of_block(Block("paragraph", part))


def _labelled_if_any(options: list[Option]) -> list[Option]:
    """Beside `Option A` and `Option B`, a heading without a label is about them."""
    if sum(bool(option.label) for option in options) > 1:
        return [option for option in options if option.label or option.verdict]
    return options


def _told_apart(options: list[Option]) -> list[Option]:
    """`Postgres (managed)` and `Postgres (self-hosted)` need their whole names. A true repeat is merged."""
    counts = Counter(key(option.name) for option in options)
    distinct: dict[str, Option] = {}
    for option in options:
        if counts[key(option.name)] > 1 and not option.listed_as_rejected:
            option.name = tidy(option.full)
        first = distinct.setdefault(key(option.name), option)
        if first is not option:
            first.notes += option.notes
            first.listed_as_rejected |= option.listed_as_rejected
    return list(distinct.values())
