"""Reads the sentences of the files that instruct coding agents: CLAUDE.md, AGENTS.md, and Cursor's and Copilot's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt

USUAL_PATHS = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules")

_RULE_FILE = re.compile(
    r"(?:^|/)(?:(?:claude|agents?|gemini)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline)rules"
    r"|\.(?:cursor|claude|windsurf)/rules/.+\.mdc?|[^/]+\.mdc|copilot-instructions\.md|[^/]+\.instructions\.md)$",
    re.IGNORECASE,
)
_LONGEST_SENTENCE = 400

# Indented lines are not taken for code: many of these files are plain text.
_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["code", "inline", "lheading"])
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n.*?\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_NOT_MEANT = re.compile(r"<!--.*?(?:-->|\Z)|~~[^~\n]+~~", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?:(?<=[.!?])|(?<=[.!?]\*\*))\s+(?=[^a-z])")
_ENDS_IN_MID_SENTENCE = re.compile(
    r"(?:[,(]|\b(?:of|not|than|over|use|with|and|or|to|the|never|prefer))$", re.IGNORECASE
)
_WHAT_NOT_TO_DO = re.compile(
    r"\b(?:don[’']?ts?|do not|never|avoid|anti-?patterns?|mistakes?|wrong|bad|incorrect|forbidden|prohibited)\b|❌",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # as written, with its lines joined
    line: int


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, list item or heading."""

    sentences: list[Sentence]
    is_under_a_warning: bool  # its heading or lead-in says "Don't", so it may describe what not to do


def is_rule_file(path: str) -> bool:
    return bool(_RULE_FILE.search(path))


def passages(text: str) -> Iterator[Passage]:
    """All of the file but its front matter, comments and code blocks."""
    for pattern in _FRONT_MATTER, _NOT_MEANT:
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    heading = lead_in = ""
    tokens = _PARSER.parse(text)
    for number, token in enumerate(tokens):
        if token.type != "inline" or not token.map:
            continue
        if tokens[number - 1].type == "heading_open":
            heading = lead_in = ""
        elif token.level == 1:
            lead_in = ""
        is_under_a_warning = bool(_WHAT_NOT_TO_DO.search(f"{heading} {lead_in}"))
        yield Passage(list(_sentences(token.content, token.map[0] + 1)), is_under_a_warning)
        if tokens[number - 1].type == "heading_open":
            heading = token.content
        elif token.content.rstrip("*_ ").endswith(":"):
            lead_in = token.content.rpartition("\n")[2]


def _sentences(block: str, first_line: int) -> Iterator[Sentence]:
    for line_number, lines in _unwrapped(block, first_line):
        start = 0
        for end in [*(found.end() for found in _SENTENCE_END.finditer(lines)), len(lines)]:
            sentence = " ".join(lines[start:end].split())
            if 0 < len(sentence) <= _LONGEST_SENTENCE:
                yield Sentence(sentence, line_number)
            line_number += lines.count("\n", start, end)
            start = end


def _unwrapped(block: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Runs of lines that were wrapped, each with its line number. A table's row or a rule on its own line is one."""
    run: list[str] = []
    for number, written in enumerate(block.split("\n"), first_line):
        line = written.strip()
        goes_on = line[:1].islower() or line[:1] in "`(" or (run and _ENDS_IN_MID_SENTENCE.search(run[-1][-10:]))
        if run and not goes_on:
            yield number - len(run), "\n".join(run)
            run = []
        run.append(line)
    yield first_line + block.count("\n") + 1 - len(run), "\n".join(run)
