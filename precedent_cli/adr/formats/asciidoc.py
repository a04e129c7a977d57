"""AsciiDoc rewritten as Markdown, as far as a decision record's structure goes. No include is followed."""

import re
from collections.abc import Iterator
from itertools import takewhile

_VERBATIM = re.compile(r"-{4,}|\.{4,}|/{4,}|\+{4,}|```")
_DROPPED = re.compile(r" *//.*|\[.*\]|={4,}|\*{4,}|_{4,}|--|\+|'''|(?:include|image|ifn?def|ifeval|endif|toc)::.*")
_HEADING = re.compile(r"(={1,6}) +(.+)")
_UNDERLINES = {"=": "#", "-": "##", "~": "###"}
_ATTRIBUTE = re.compile(r":(?:page-|adr-)?([\w-]+):(.*)")
_ITEM = re.compile(r" *(\*{1,5}|\.{1,5}) +(.*)")
_TERM = re.compile(r"([^:]{1,120}):{2,4}(?: (.*))?")
_BLOCK_TITLE = re.compile(r"\.([^\s.].*)")
_COLUMNS = re.compile(r"\[.*?cols=(?:\"([^\"]*)\"|([^,\]]*))")
_CELL_BORDER = re.compile(r"(?:^[\d.+*<>^]{0,6}[adehlms]?)?\|")
_MACRO = re.compile(r"(?:\b(?:link|xref):|\b(?=https?://))([^\s\[\]]{1,300})\[([^\[\]]*)\]")
_CROSS_REFERENCE = re.compile(r"<<([^<>,]+)(?:, *([^<>]*))?>>")
_STRUCK = re.compile(r"\[\.?line-through\]([#*])[^#*]*\1")
_STYLED = re.compile(r"\[[.\w -]{1,40}\]#([^#]*)#")
_BOLD = re.compile(r"(?<![*\w])\*([^*\s][^*]*)\*(?![*\w])")


def to_markdown(text: str) -> str:
    lines = iter(_with_revision_field([line.rstrip() for line in text.split("\n")]))
    written: list[str] = []
    previous = ""
    for line in lines:
        if _underlines(line, previous):
            written[-1] = f"{_UNDERLINES[line[0]]} {previous}"
        elif fence := _VERBATIM.fullmatch(line[:3] if line.startswith("```") else line):
            _read_until(fence[0], lines)
            written.append("")
        elif line.startswith("|==="):
            written += ["", *map(_inline, _rows(_read_until(line, lines), _columns(previous))), ""]
        else:
            written.append(_line(line))
        previous = line
    return "\n".join(written)


def _read_until(fence: str, lines: Iterator[str]) -> list[str]:
    return list(takewhile(lambda line: line != fence, lines))


def _with_revision_field(lines: list[str]) -> list[str]:
    """Names the revision line, which follows the title and the author and may hold the record's only date."""
    title = next((n for n, line in enumerate(lines[:20]) if line.startswith("= ")), len(lines))
    for at, line in enumerate(takewhile(bool, lines[title + 1 : title + 3]), start=title + 1):
        if re.match(r"v?\d|\w+\.? \d{1,2}\w{0,2},? \d{4}", line):
            lines[at] = f":revdate: {line}"
    return lines


def _underlines(line: str, previous: str) -> bool:
    """The older style of heading. Its line differs from a listing's fence by being as long as the words above."""
    is_rule = len(line) > 3 and line[0] in _UNDERLINES and not line.strip(line[0])
    return is_rule and previous[:1].isalnum() and abs(len(line) - len(previous)) <= 1


def _line(line: str) -> str:
    if _DROPPED.fullmatch(line):
        return ""
    if heading := _HEADING.fullmatch(line):
        return f"{'#' * len(heading[1])} {_inline(heading[2].rstrip('= '))}"
    if attribute := _ATTRIBUTE.fullmatch(line):
        return f"\n{attribute[1]}: {_inline(attribute[2])}\n"
    if item := _ITEM.fullmatch(line):
        return f"{'  ' * (len(item[1]) - 1)}- {_inline(item[2])}"
    if term := _TERM.fullmatch(line):
        return f"\n**{_inline(term[1].strip('* '))}**: {_inline(term[2] or '')}"
    if title := _BLOCK_TITLE.fullmatch(line):
        return f"\n**{title[1]}**"
    return _inline(line.removesuffix(" +"))


def _columns(attributes: str) -> int:
    found = _COLUMNS.match(attributes)
    spec = (found[1] or found[2] or "") if found else ""
    count = re.fullmatch(r"([1-9]\d?)(?:\*[^,]*)?", spec)
    if count:
        return int(count[1])
    return len(re.split("[,;]", spec)) if spec else 0


def _rows(lines: list[str], columns: int) -> list[str]:
    """A table's cells run on over any number of lines, so only the count of columns tells where a row ends."""
    cells: list[list[str]] = []
    for line in lines:
        runs_on, *opened = _CELL_BORDER.split(line)
        if cells:
            cells[-1].append(runs_on)
        cells += [[cell] for cell in opened]
        if not columns and (len(opened) > 1 or not line):
            columns = len(cells)
    columns = columns or 2
    texts = [" ".join(cell).strip() for cell in cells]
    return ["| " + " | ".join(texts[at : at + columns]) + " |" for at in range(0, len(texts), columns)]


def _inline(text: str) -> str:
    text = _STYLED.sub(r"\1", _STRUCK.sub("", text))
    for link in (_MACRO, _CROSS_REFERENCE):
        text = link.sub(lambda found: f"[{found[2] or found[1]}](<{found[1]}>)", text)
    return _BOLD.sub(r"**\1**", text)
