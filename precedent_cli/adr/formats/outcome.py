"""What a record decided and why: its statement, its reason, and the fate of each option."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from precedent_cli.adr.formats import languages, option_lists, y_statements
from precedent_cli.adr.formats.choice import DECLARED, Choice, passed_over, read_choice, reason_in, resolve
from precedent_cli.adr.formats.document import Block, Document, Section, plain, shortened
from precedent_cli.adr.formats.fields import is_field
from precedent_cli.adr.formats.headings import role_of
from precedent_cli.adr.formats.labels import label_of
from precedent_cli.adr.formats.options import IN_FAVOUR, Option, as_one_remark, key, lines_of, parse, remarks
from precedent_cli.core import words
from precedent_cli.core.model import Alternative, Draft
from precedent_cli.core.text import quote

MAX_TEXT = 1_200
MAX_BLOCKS = 40  # of a section; what matters comes at its start

_ANOTHER_MATTER = re.compile(
    r"\b(?:consequences?|pros|cons|positives?|negatives?|alternatives?|options|rejected|risks?|trade-?offs?|why"
    r"|confirmation|validation|examples?|future|out of scope|non-goals|questions)\b",
    re.IGNORECASE,
)
_ANSWER_IN_A_HEADING = re.compile(r"decision(?: outcome)?(?::| [–—-]) (.+)", re.IGNORECASE)
_SAYS_SOMETHING = re.compile(r"[.:]$|\b(?:no|not|never|don't|avoid|forbidden|banned)\b", re.IGNORECASE)
_PICTURE = re.compile(r"\[?!\[[^\[\]]*\]\([^()]*\)\S*|<img\b.*|<?https?://\S+", re.DOTALL)
_BECAUSE = re.compile(rf"\bbecause |(?=\bso that |\bin order to |{languages.in_a_sentence('because')})")
_VERB_BEFORE_A_NAME = re.compile(r"^(?:use|using|adopt) (?:an? |the )?(?=\S+(?: \S+){0,2}$)", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"(?:it )?comes out best\W*(?:see below)?\W*|\W*", re.IGNORECASE)


def read_outcome(document: Document, title: str, *, written_by_us: bool = False) -> tuple[Draft, list[str]]:
    """The fields of a draft that come from the record's body, and anything doubtful about them.

    A file that precedent wrote must read back as it was stored, so there each field is taken from its one place.
    """
    deciding = _deciding_blocks(document)
    if written_by_us:
        said = [plain(block.text) for block in deciding if not block.text.lower().startswith("chosen option")]
    else:
        said = _prose(_without_declarations(deciding))
    statement = _as_one_text(said)
    sentences = words.sentences(statement)
    options = option_lists.listed(document)
    choice = read_choice(document, options, sentences)
    y_statement = None if written_by_us else y_statements.find(document)
    if y_statement:
        choice = choice or _choice_of(y_statement, options)
    losers = passed_over(options, choice, title, sentences)

    reasons = [*_stated_reasons(document, choice), y_statement.purpose if y_statement else ""]
    rationale = next((reason for reason in reasons if not _SAYS_NOTHING.fullmatch(reason)), "")
    if not rationale and not written_by_us:
        rationale = next(filter(None, _other_reasons(document, sentences, choice, losers)), "")
    if y_statement and y_statement.decision[2:30] not in statement:
        statement = f"{y_statement.decision} {statement}".strip()

    draft = Draft(statement=shortened(statement, MAX_TEXT) or None, rationale=shortened(rationale, MAX_TEXT) or None)
    if not written_by_us:
        for option in [*(choice.chosen if choice else []), *losers]:
            option.name = _VERB_BEFORE_A_NAME.sub("", option.name)  # `Use MediatR`
    draft |= _option_fields(choice, losers)
    if choice and not choice.among_listed and len(losers) < len(options):
        named = quote(draft["chose"][0], 80)
        doubt = f"its choice {named} is not plainly one of its listed options, so those are not read as rejected"
        return draft, [doubt]
    return draft, []


def _option_fields(choice: Choice | None, losers: list[Option]) -> Draft:
    chosen = [option.name for option in choice.chosen] if choice else []
    draft = Draft(chose=chosen, rejected=[], considered=[], alternatives=[])
    for option in losers:
        if option.name not in chosen + draft["rejected"] + draft["considered"]:
            draft["considered" if option.verdict == "viable" else "rejected"].append(option.name)
            if reason := option.reason_against():
                known = Alternative(name=option.name, reason=reason, constraint=None, reversible=None)
                draft["alternatives"].append(known)
    return draft


def _choice_of(y_statement: y_statements.YStatement, options: list[Option]) -> Choice | None:
    """The choice that a Y-statement makes. What it neglects is marked as rejected in `options`, or added to them."""
    listed = [resolve(name, options) for name in y_statement.chose]
    for name in y_statement.neglected:
        neglected = resolve(name, options)
        if not neglected:
            options.append(replace(parse(name), verdict="rejected"))
        elif neglected not in listed:
            neglected[0].verdict = "rejected"
    chosen = [(found or [parse(name)])[0] for found, name in zip(listed, y_statement.chose, strict=True)]
    return Choice(chosen, among_listed=all(listed)) if chosen else None


def _deciding_blocks(document: Document) -> list[Block]:
    """The text under `Decision`, else under `Summary`. A log's entry with no such part is all decision."""
    blocks = [block for section in document.main("decision", "outcome")[:3] for block in _own_content(section)]
    for section in document.sections[2:] if not blocks else []:
        if answer := _ANSWER_IN_A_HEADING.match(section.heading):
            blocks += [Block("item", answer[1]), *_own_content(section)]
    blocks = blocks or [block for section in document.main("summary")[:3] for block in _own_content(section)]
    is_an_entry = len(document.sections) > 1 and all(section.role for section in document.sections[2:])
    if not blocks and is_an_entry and not document.all("context", "options"):
        for block in document.sections[1].blocks[:MAX_BLOCKS]:
            text = "\n".join(line for line in block.text.split("\n") if not is_field(line))
            blocks += [replace(block, text=text)] if block.kind != "row" else []
    return blocks[:MAX_BLOCKS]


def _own_content(section: Section) -> Iterator[Block]:
    yield from section.blocks
    for child in section.children:
        is_an_option = option_lists.OPTION_HEADING.match(child.heading) and parse(child.heading).verdict != "chosen"
        is_apart = child.role not in (None, "decision", "outcome", "summary") or _ANOTHER_MATTER.search(child.heading)
        if not is_an_option and not is_apart:
            yield Block("heading", child.heading, child.level)
            yield from _own_content(child)


def _without_declarations(blocks: list[Block]) -> Iterator[Block]:
    """Leaves out `Chosen option: …, because …` and `Consequences: …` with their lists, which other fields hold."""
    is_inside = False
    for block in blocks:
        label = label_of(block.text)
        is_apart = label and role_of(label[0]) not in ("decision", "outcome", "summary", "rationale")
        if is_apart or (DECLARED.match(block.text) and reason_in(plain(block.text))):
            is_inside = True
        elif not is_inside or block.kind == "heading" or not block.level:
            is_inside = False
            yield block


def _prose(blocks: Iterator[Block] | list[Block]) -> list[str]:
    """The words of each block, without pictures, a table's head, and captions that only name what follows."""
    said, captions = [], []
    in_a_table = False
    for block in blocks:
        text = " - ".join(filter(None, map(plain, block.cells))) or plain(block.text)
        is_head = block.kind == "row" and not in_a_table
        in_a_table = block.kind == "row"
        is_short = block.kind != "item" and text.isascii() and len(text.split()) < 3
        if is_short and not _SAYS_SOMETHING.search(text):
            captions += [text] if block.kind == "paragraph" and not role_of(text) else []
        elif text and not is_head and not _PICTURE.fullmatch(block.text):
            said.append(f"{text.rstrip('.:')}:" if block.kind == "heading" else text)
    return said or captions[:1]  # a decision may be just a name


def _as_one_text(parts: list[str]) -> str:
    """Paragraphs or items run together as sentences."""
    text = ""
    is_a_short_item = False
    for part in filter(None, parts):
        if text and text[-1] not in ".:?!,;。：":
            text += ";" if is_a_short_item and len(part.split()) <= 5 else "."  # such a list stays one sentence
        is_a_short_item = text.endswith((":", ";")) and len(part.split()) <= 5
        text = f"{text} {part}".strip()
    return text


def _opening(blocks: list[Block]) -> str:
    """The first paragraph, with the list that it introduces."""
    is_next_paragraph = (at for at, block in enumerate(blocks) if not block.level and _prose(blocks[:at]))
    ends = (at for at in is_next_paragraph if not blocks[at - 1].text.rstrip("*").endswith(":"))
    return _as_one_text(_prose(blocks[: next(ends, MAX_BLOCKS)]))


def _stated_reasons(document: Document, choice: Choice | None) -> list[str]:
    """The words after the choice, and the record's own section of reasons. That of one option is not the record's."""
    in_the_decision = [child for section in document.main("decision", "outcome") for child in section.children]
    found = [choice.reason] if choice else []
    for section in document.main("rationale")[:3]:
        if section.level <= document.depth or any(section is child for child in in_the_decision):
            found.append(_opening(section.blocks[:MAX_BLOCKS]))
    return found


def _other_reasons(
    document: Document, sentences: list[str], choice: Choice | None, losers: list[Option]
) -> Iterator[str]:
    """Where no reason is given as such: the decision's own `because`, what is listed as good, and last its context."""
    goes_on = len(sentences) > 1 and (DECLARED.match(sentences[0]) or re.match("(?:This|It) ", sentences[1]))
    for sentence in sentences[: 2 if goes_on else 1]:
        if because := _BECAUSE.search(sentence):
            reason = sentence[because.end() :]
            yield f"because {reason}" if reason.startswith("of ") else reason
    for option in choice.chosen if choice else []:
        yield as_one_remark(remarks(lines_of(option.notes), IN_FAVOUR))
    good = []
    for section in document.sections:
        if section.role == "consequences":
            good += remarks(lines_of(section.blocks), IN_FAVOUR)
        for child in section.children if section.role in ("consequences", "outcome", "decision") else []:
            if IN_FAVOUR.fullmatch(plain(child.heading)):
                good += lines_of(child.blocks)
    is_about_a_loser = any(f" {key(loser.name)} " in f" {key(line)} " for line in good[:1] for loser in losers)
    yield "" if is_about_a_loser else as_one_remark(good[:4])
    for section in document.main("context")[:1]:
        context = _opening(list(islice(section.content(), MAX_BLOCKS)))
        yield context and f"Context: {context}"
