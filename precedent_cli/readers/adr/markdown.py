"""Markdown as blocks. The other markups are rewritten to Markdown first."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from markdown_it import MarkdownIt

from precedent_cli.core.errors import UserError
from precedent_cli.readers.adr.document import Block, Part
from precedent_cli.readers.adr.headings import role_of
from precedent_cli.readers.adr.inline import MAX_CHARACTERS

MAX_DEPTH = 20  # of lists and quotes

# Inline markup is most of the cost, and few blocks need it: `inline.plain` reads those. A list nests two tokens deep.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * MAX_DEPTH + 4}).disable(
    ["inline", "text_join", "reference"]
)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_FENCE_OR_HEADING = re.compile(
    r"^ {0,3}(?:(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*)$"
    r"|(?P<level>#{1,6})(?:[ \t]|(?<=##)(?=[^\W\d]))(?P<heading>.*))",  # people leave out the space
    re.MULTILINE,
)
_UNDERLINE = re.compile(r"\n(?<!\n\n)(?:==|--)")
_HEADING_END = re.compile(r"\{#[\w-]+\}$| #+$")
_NOISE = re.compile(r"\[[^\]]+\]: \S+|:::.*|!!! .*|\[!\w+\]")  # link definitions and the frames of admonitions
_TABLE_RULE = re.compile(r"(?=.*[|+])(?=.*[-=])[-=+|: ]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_LABEL = re.compile(r"(?:\*\*|__)([^*_]{2,50})(?:\*\*|__):?|([^\W\d][\w ]{2,40}):")
_LABEL_LEVEL = 7  # a bold line that stands for a heading ranks below every real one
_CONTAINERS = {"list_item_open": 1, "list_item_close": -1, "blockquote_open": 1, "blockquote_close": -1}


def parts(text: str) -> list[Part]:
    """Most of a record is never looked at, so the text under a heading is parsed only when it is asked for."""
    found = list(_sections(_without_comments(text)))
    if any(isinstance(part, Block) and part.kind == "heading" and role_of(part.text) for part in found):
        return found
    blocks = (block for part in found for block in ([part] if isinstance(part, Block) else part()))
    return [labelled for block in blocks for labelled in _split_at_labels(block)]


def _sections(text: str) -> Iterator[Part]:
    start, fence = 0, ""
    for mark in _FENCE_OR_HEADING.finditer(text):
        if fence:
            fence = "" if (mark["fence"] or "").startswith(fence) and not mark["info"].strip() else fence
        elif mark["fence"]:
            fence = mark["fence"]
        else:
            yield from _between_headings(text[start : mark.start()])
            heading = _HEADING_END.sub("", mark["heading"][:MAX_CHARACTERS].rstrip())
            yield Block("heading", heading.strip(), len(mark["level"]))
            start = mark.end()
    yield from _between_headings(text[start:])


def _between_headings(text: str) -> Iterator[Part]:
    if _UNDERLINE.search(text):  # it may hold headings of the other style
        yield from _parsed(text)
    elif text.strip():
        yield partial(_parsed, text)


def _without_comments(text: str) -> str:
    end = text.rfind("-->") + len("-->")  # past it, every `<!--` would be searched to the end of the file
    return _COMMENT.sub("", text[:end]) + text[end:]


def _parsed(text: str) -> Iterator[Block]:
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
        # Fields that stand right above a `---` rule are a heading to Markdown alone.
        if opener.type == "heading_open" and not (
            opener.markup == "-" and ":" in token.content and "\n" in token.content
        ):
            yield Block("heading", token.content, int(opener.tag[1]))
        elif opens_item:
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
            cells = _CELL_BORDER.split(line.removeprefix("|").removesuffix("|"))
            rows.append(Block("row", line, level, [cell.strip() for cell in cells]))
        else:
            prose.append(line)
    if prose:
        yield Block("paragraph", "\n".join(prose), level)
    yield from rows


def _split_at_labels(block: Block) -> Iterator[Block]:
    """In a record without headings, a line such as `**Decision**` or `Context:` is one."""
    first, _, rest = block.text.partition("\n")
    label = _LABEL.match(first) if block.kind == "paragraph" else None
    if not label or role_of(label[1] or label[2]) in (None, "status"):
        yield block
        return
    yield Block("heading", label[1] or label[2], _LABEL_LEVEL)
    if rest := f"{first[label.end() :]}\n{rest}".strip():
        yield Block("paragraph", rest)
