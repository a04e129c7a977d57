"""reStructuredText rewritten as Markdown, as far as a decision record's structure goes.

docutils takes several times the time that an import may spend on a file, and rejects Sphinx's own directives.
"""

import re
from collections.abc import Iterator
from textwrap import dedent

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}")
_EXPLICIT = re.compile(r" *\.\.(?: +([\w:-]+):: *(.*)| .*)?")
_ADMONITIONS = {"admonition", "attention", "caution", "danger", "important", "note", "warning", "topic", "sidebar"}
_FIELD = re.compile(r"^:([\w -]{1,40}):(?: +|$)")
_SIMPLE_TABLE_RULE = re.compile(r"=+(?: +=+)+")
_ROLE = re.compile(r":([\w:-]{1,30}):`([^`]+)`")
_LINK = re.compile(r"(?<!`)`([^`]+)`__?")


def to_markdown(text: str) -> str:
    lines = [line.rstrip() for line in text.expandtabs().split("\n")]
    return "\n".join(_inline(line) for line in _with_headings(list(_without_directives(lines))))


def _without_directives(lines: list[str]) -> Iterator[str]:
    """Drops comments, code and targets; keeps what admonitions and list tables say."""
    at = 0
    while at < len(lines):
        line = lines[at]
        explicit = _EXPLICIT.fullmatch(line)
        at += 1
        if not explicit and (not line.endswith("::") or _ADORNMENT.fullmatch(line)):
            yield line
            continue
        end = _end_of_block(lines, at, indent=len(line) - len(line.lstrip(" *-")))
        content = dedent("\n".join(lines[at:end])).split("\n")
        if not explicit:
            yield line[:-1]
        elif explicit[1] in _ADMONITIONS:
            yield from ["", explicit[2], *content]
        elif explicit[1] == "list-table":
            yield from _list_table(content)
        yield ""
        at = end


def _end_of_block(lines: list[str], start: int, indent: int) -> int:
    inside = " " * (indent + 1)
    return next((n for n in range(start, len(lines)) if lines[n] and not lines[n].startswith(inside)), len(lines))


def _list_table(lines: list[str]) -> list[str]:
    rows: list[list[str]] = []
    for line in map(str.strip, lines):
        if line.startswith("* -"):
            rows.append(["|", line[3:]])
        elif rows:
            rows[-1] += ["|", line[1:]] if line.startswith("-") else [line]
    return ["", *(" ".join(row) for row in rows)]


def _with_headings(lines: list[str]) -> Iterator[str]:
    """A heading's level is the order in which its style of underline first appears."""
    levels: dict[tuple[str, bool], int] = {}
    in_table = False
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if _SIMPLE_TABLE_RULE.fullmatch(line):
            in_table = bool(below)
        elif in_table:
            yield "| " + re.sub(" {2,}", " | ", line.strip())
        elif _ADORNMENT.fullmatch(line):
            yield ""
        elif line and _ADORNMENT.fullmatch(below):
            level = levels.setdefault((below[0], above == below), len(levels) + 1)
            yield f"{'#' * min(level, 6)} {line.strip()}"
        else:
            yield _FIELD.sub(r"\1: ", line).replace("#. ", "1. ", 1)


def _inline(line: str) -> str:
    if "`" not in line:
        return line
    line = _ROLE.sub(lambda role: _link(role[2], bare_is_target=role[1] in ("doc", "ref")), line)
    return _LINK.sub(lambda link: _link(link[1], bare_is_target=False), line)


def _link(content: str, *, bare_is_target: bool) -> str:
    label, bracket, target = content.rpartition("<")
    if bracket and target.endswith(">"):
        return f"[{label.strip() or target[:-1]}](<{target})"
    return f"[{content}](<{content}>)" if bare_is_target else content
