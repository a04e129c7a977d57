"""A text as a flat run of blocks, whichever markup it was written in, and its sections."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from precedent_cli.adr.formats.headings import BODY_ROLES, Role, role_of
from precedent_cli.adr.formats.inline import plain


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
