"""The sentence or paragraph that says what a record decided."""

import re

from precedent_cli.adr.formats import prose
from precedent_cli.adr.formats.choice import Choice, is_declaration
from precedent_cli.adr.formats.document import Block, Document
from precedent_cli.adr.formats.fields import is_field
from precedent_cli.adr.formats.headings import role_of
from precedent_cli.adr.formats.inline import plain, shortened
from precedent_cli.adr.formats.matching import terms
from precedent_cli.adr.formats.options import LABEL, TAG
from precedent_cli.adr.formats.y_statements import YStatement

_PREAMBLE = re.compile(
    r"\W*(?:note\b|nb\b|assumptions?\b|disclaimer|update\b|for (?:the )?purposes? of|see |tbd\b|todo\b|n/a\b"
    r"|(?:the following|this section|below)\b[^:]*$)",
    re.IGNORECASE,
)
_ONLY_A_LABEL = re.compile(rf"(?:(?:we|i) [\w ]{{1,25}} )?{LABEL}{TAG}\W*", re.IGNORECASE)
_FIRM = re.compile(r"\b(?:will|must|shall|should|going to|continue)\b", re.IGNORECASE)
_WE_DECIDED = re.compile(r"\b(?:we|i|the team)(?:'ve| have| has)? (?:decided|chose|chosen|agreed|will use)\b", re.I)


def literal_statement(document: Document) -> str | None:
    """The first paragraph of the decision, whatever it says."""
    statement = prose.opening(document, "decision") or prose.opening(document, "outcome")
    statement = statement or prose.opening(document, "summary")
    if statement and statement.lower().startswith("chosen option"):
        return None
    return statement


def read_statement(
    document: Document, title: str, choice: Choice | None, y_statement: YStatement | None, *, is_log_entry: bool
) -> str | None:
    """What was decided: in the record's own words where it has some, and otherwise by naming its choice."""
    blocks = prose.blocks_under(document, "decision", "outcome")
    said = _best_passage(blocks, title)
    if y_statement and (not said or y_statement.decision[2:30] in said):
        return shortened(y_statement.decision, prose.MAX_TEXT)
    only_names_it = not said or is_declaration(said) or _ONLY_A_LABEL.fullmatch(said)
    if choice and (only_names_it or (choice.is_declared and not prose.DECIDES.search(said or ""))):
        return f"We chose {' and '.join(_quoted_if_a_phrase(option.name) for option in choice.chosen)}."
    said = said or _best_passage(prose.blocks_under(document, "summary"), title)
    if not said and is_log_entry:
        said = _best_passage(_without_fields(document.sections[1].blocks), title)
    return said or _deciding_sentence(document) or _short_answer(blocks)


def _quoted_if_a_phrase(name: str) -> str:
    return f'"{name}"' if len(name.split()) > 2 else name


def _best_passage(blocks: list[Block], title: str) -> str | None:
    """The first passage of substance, unless that only sets the scene and a later one plainly decides."""
    passages = [passage for passage in prose.passages(blocks) if _has_substance(passage)][:8]
    if not passages:
        return None
    best = passages[0]
    is_about_the_title = len(terms(best) & terms(title)) * 2 >= len(terms(title))
    decides = prose.DECIDES.search(best) or _FIRM.search(best) or is_declaration(best)
    if not decides and not is_about_the_title:
        best = next(filter(_WE_DECIDED.search, passages), best)
    return re.sub("[:：]$", ".", best)


def _has_substance(passage: str) -> bool:
    is_a_heading = role_of(passage) or (passage.isascii() and len(passage.split()) < 3 and not passage.endswith("."))
    return not is_a_heading and not _PREAMBLE.match(passage)


def _without_fields(blocks: list[Block]) -> list[Block]:
    kept = []
    for block in blocks[: prose.MAX_BLOCKS]:
        lines = [line for line in block.text.split("\n") if not is_field(line)]
        kept.append(Block(block.kind, "\n".join(lines), block.level, block.cells))
    return kept


def _deciding_sentence(document: Document) -> str | None:
    """For a record with no section that decides, a `We decided …` in its opening or its context."""
    blocks = prose.blocks_under(document, "context")
    for section in document.sections[:2]:
        blocks += section.blocks[: prose.MAX_BLOCKS]
    for passage in prose.passages(blocks):
        for sentence in prose.sentences(passage):
            if _WE_DECIDED.match(sentence):
                return sentence
    return None


def _short_answer(blocks: list[Block]) -> str | None:
    """A decision that is just a name, such as `**Redis**`."""
    if len(blocks) == 1 and blocks[0].kind != "heading" and not blocks[0].text.startswith("!"):
        said = plain(blocks[0].text)
        if not role_of(said) and not _PREAMBLE.match(said):
            return said or None
    return None
