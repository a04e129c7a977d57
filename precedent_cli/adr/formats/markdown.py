"""Markdown as blocks. The other markups are rewritten to Markdown first."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from precedent_cli.adr.formats import labels
from precedent_cli.adr.formats.document import MAX_CHARACTERS, Block, Part, blocks_of
from precedent_cli.adr.formats.headings import role_of
from precedent_cli.core.errors import UserError

MAX_DEPTH = 20  # of lists and quotes

# Inline markup is most of the cost, and few blocks need it: `document.plain` reads those. A list nests two tokens deep.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * MAX_DEPTH + 4}).disable(
    ["inline", "text_join", "reference", "lheading"]
)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_FENCED = re.compile(r"^ {0,3}((`|~)\2{2,}+)[^`\n]*$(?s:.*?)(?:^ {0,3}\1\2*+[ \t]*$|\Z)", re.MULTILINE)
# People leave out the space after `##`.
_MARKED_HEADING = re.compile(r"^ {0,3}(?P<level>#{1,6})(?:[ \t]|(?<=##)(?=[^\W\d]))(?P<heading>.*)", re.MULTILINE)
_UNDERLINE = re.compile(r"\n(?<!\n\n)(?:==|--)")
_UNDERLINED = re.compile(r"^([^\s#|>-].{0,300})\n(={2,}|-{2,})[ \t]*$", re.MULTILINE)
_HEADING_END = re.compile(r"\{#[\w-]+\}$| #+$")
_NOISE = re.compile(r"\[[^\]]+\]: \S+|:::.*|!!! .*|\[!\w+\]")  # link definitions and the frames of admonitions
_TABLE_RULE = re.compile(r"(?=.*[|+])(?=.*[-=])[-=+|: ]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
# Without such a line, a text is only paragraphs, and the parser can be spared.
_MAY_OPEN_A_BLOCK = re.compile(r"^(?:[-+*_=>#`~ \t]|\d+[.)])|[\0\r]", re.MULTILINE)
_CONTAINERS = {"list_item_open": 1, "list_item_close": -1, "blockquote_open": 1, "blockquote_close": -1}


class Heading(NamedTuple):
    text: str
    level: int
    start: int
    end: int


def parts(text: str) -> list[Part]:
    """The headings of a text, and the text between them. Most of that is never looked at, so it is parsed on demand."""
    text = without_comments(text)
    found: list[Part] = []
    start = 0
    for heading in headings(text):
        found += [partial(_parsed, text[start : heading.start]), Block("heading", heading.text, heading.level)]
        start = heading.end
    found.append(partial(_parsed, text[start:]))
    for part in found:
        if isinstance(part, Block) and part.kind == "heading" and role_of(part.text) not in (None, "status", "links"):
            return found
    return list(labels.as_sections(blocks_of(found)))


def headings(text: str) -> list[Heading]:
    """The headings of both styles, with their places in the text."""
    found = []
    text = without_code(text)
    for mark in _MARKED_HEADING.finditer(text):
        words = _HEADING_END.sub("", mark["heading"][:MAX_CHARACTERS].rstrip())
        found.append(Heading(words.strip(), len(mark["level"]), mark.start(), mark.end()))
    if _UNDERLINE.search(text):
        for mark in _UNDERLINED.finditer(text):
            line_above = text[max(mark.start() - 300, 0) : mark.start()].removesuffix("\n").rpartition("\n")[2]
            ends_a_paragraph = line_above.strip("=- \t") and not line_above.startswith("#")
            if mark[2][0] == "=" or not (ends_a_paragraph or mark[1].startswith("**")):  # else it is only a rule
                found.append(Heading(mark[1].strip(), 1 if mark[2][0] == "=" else 2, mark.start(), mark.end()))
    return sorted(found, key=lambda heading: heading.start)


def without_code(text: str) -> str:
    """The text with its fenced code blanked out, so that all else keeps its place."""
    return _FENCED.sub(lambda code: "\n" * len(code[0]), text) if "```" in text or "~~~" in text else text


def cells(row: str) -> list[str]:
    inside = row.strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in _CELL_BORDER.split(inside)]


def without_comments(text: str) -> str:
    end = text.rfind("-->") + len("-->")  # past it, every `<!--` would be searched to the end of the file
    return _COMMENT.sub("", text[:end]) + text[end:]


def _parsed(text: str) -> Iterator[Block]:
    if not _MAY_OPEN_A_BLOCK.search(text):
        for paragraph in text.split("\n\n"):
            yield from _paragraph(paragraph.strip(), 0) if paragraph.strip() else ()
        return
    depth = lists = 0
    opens_item = from_zero = False
    number = ""
    for opener, token in pairwise(_PARSER.parse(text)):
        step = _CONTAINERS.get(opener.type, 0)
        depth += step
        if depth > MAX_DEPTH:
            raise UserError(f"it is past the limit of {MAX_DEPTH} levels of nesting")
        if opener.type.endswith("_list_open") and not lists:
            from_zero = opener.attrs.get("start") == 0
        if opener.type.startswith("list_item"):
            lists, opens_item = lists + step, step > 0
            # Where a list starts at 0, `option 1` is not its first item.
            number = f"{opener.info}. " if from_zero and lists == 1 else ""
        if token.type != "inline":
            continue
        if opens_item:
            yield Block("item", number + token.content, lists)
        else:
            yield from _paragraph(token.content, lists)
        opens_item = False


def _paragraph(text: str, level: int) -> Iterator[Block]:
    """A paragraph, and the rows of a table in it: people leave out a table's header, which Markdown requires."""
    lines = [line for line in map(str.strip, text.split("\n")) if not _NOISE.fullmatch(line)]
    ruled = "|" in text and any(_TABLE_RULE.fullmatch(line) for line in lines)
    prose, rows = [], []
    for line in lines:
        if ruled and _TABLE_RULE.fullmatch(line):
            continue
        if line.startswith("|") or (ruled and "|" in line):
            rows.append(Block("row", line, level, cells(line)))
        else:
            prose.append(line)
    if prose:
        yield Block("paragraph", "\n".join(prose), level)
    yield from rows
