"""A text as a flat run of blocks, whichever markup it was written in: its sections, and the words inside a block."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from markdown_it import MarkdownIt

from precedent_cli.adr.formats.headings import BODY_ROLES, Role, role_of
from precedent_cli.core.words import sentences

MAX_CHARACTERS = 1_500  # of a block; what a record says of itself comes at the start

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_MARKUP = re.compile(r"[*_`\[<\\&~]")
_REFERENCE_LINK = re.compile(r"\[([^\[\]]+)\]\[[^\[\]]*\]")
_HTML_TAG = re.compile(
    r"</?(?:a|b|br|code|details|div|em|font|i|img|kbd|mark|p|small|span|strong|sub|summary|sup|u)\b", re.IGNORECASE
)
_STRUCK = re.compile(r"~~[^~]+~~|<(del|s|strike)>[^<]*</\1>")
_BOLD_LEAD = re.compile(r"(\*\*|__)(.+?)\1", re.DOTALL)


@dataclass(slots=True)
class Block:
    kind: Literal["heading", "paragraph", "item", "row"]
    text: str  # inline Markdown, with its line breaks
    level: int = 0  # a heading's level; otherwise how many lists it is inside
    cells: list[str] = field(default_factory=list)


Part: TypeAlias = Block | Callable[[], Iterable[Block]]
"""A block, or a way to get the blocks of a stretch of text that holds no heading."""


def blocks_of(parts: list[Part]) -> list[Block]:
    blocks = []
    for part in parts:
        if isinstance(part, Block):
            blocks.append(part)
        else:
            blocks += part()
    return blocks


@dataclass
class Section:
    heading: str  # inline Markdown
    level: int
    role: Role | None
    parts: list[Part] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    @cached_property
    def blocks(self) -> list[Block]:
        """The blocks under the heading, up to the first subsection."""
        return blocks_of(self.parts)

    def content(self) -> Iterator[Block]:
        """Everything under the heading, subsections and their headings included, short of the consequences."""
        yield from self.blocks
        for child in self.children:
            if child.role != "consequences":
                yield Block("heading", child.heading, child.level)
                yield from child.content()


class Document:
    """The sections in reading order. The first has no heading, and holds whatever precedes the title."""

    def __init__(self, parts: list[Part]) -> None:
        self.sections = [Section("", 0, None)]
        trail = self.sections[:]
        for block in parts:
            if not isinstance(block, Block) or block.kind != "heading":
                trail[-1].parts.append(block)
                continue
            section = Section(block.text, block.level, role_of(plain(block.text)))
            while trail[-1].level >= section.level:
                trail.pop()
            trail[-1].children.append(section)
            trail.append(section)
            self.sections.append(section)
        titles = [section for section in self.sections if section.level == 1]
        if len(titles) == 1 and titles[0].children:
            titles[0].role = None  # a record may well be called "Architecture" or "Status"
        self.depth = min((section.level for section in self.all(*BODY_ROLES)), default=2)  # of its main sections

    def all(self, *roles: Role) -> list[Section]:
        return [section for section in self.sections if section.role in roles]

    def main(self, *roles: Role) -> list[Section]:
        """The outermost sections of these roles: the record's `Status`, say, and not that of one of its options."""
        found = self.all(*roles)
        outermost = min((section.level for section in found), default=0)
        return [section for section in found if section.level == outermost]


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    """One line without markup. Link targets go, and so does whatever is struck out."""
    text = text[:MAX_CHARACTERS]
    if _MARKUP.search(text):
        tokens = _PARSER.parseInline(_REFERENCE_LINK.sub(r"\1", unstruck(text)))[0].children or []
        text = "".join(_shown(token.type, token.content) for token in tokens)
    return " ".join(text.split())


def _shown(kind: str, content: str) -> str:
    """What a reader sees of one inline token."""
    if kind in ("softbreak", "hardbreak"):
        return " "
    if kind == "html_inline" and _HTML_TAG.match(content):  # any other tag is likelier a type, as in List<String>
        return " " if content.lower().startswith("<br") else ""
    return content


def unstruck(text: str) -> str:
    """The text without what is struck out."""
    return _STRUCK.sub("", text)


def bold_lead(text: str) -> tuple[str, str] | None:
    """The bold words that open a block, and the rest of it."""
    lead = _BOLD_LEAD.match(text[:MAX_CHARACTERS])
    return (lead[2], text[lead.end() :]) if lead else None


def shortened(text: str, limit: int) -> str:
    """The text, or as many of its sentences (failing that, words) as fit."""
    if len(text) <= limit:
        return text
    cut_short = sentences(text[: limit + 2])[-1]
    whole = text[: limit + 2].rstrip().removesuffix(cut_short).rstrip()
    if limit // 3 < len(whole) <= limit:
        return whole
    return text[: limit - 1].rsplit(" ", 1)[0] + "…"
