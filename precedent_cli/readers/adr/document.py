"""A text as a flat run of blocks, whichever markup it was written in, and its sections."""

from dataclasses import dataclass, field
from typing import Literal

from precedent_cli.readers.adr.headings import BODY_ROLES, Role, role_of
from precedent_cli.readers.adr.inline import plain


@dataclass(slots=True)
class Block:
    kind: Literal["heading", "paragraph", "item", "row"]
    text: str  # inline Markdown, with its line breaks
    level: int = 0  # a heading's level; otherwise how many lists it is inside
    cells: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Section:
    heading: str  # inline Markdown
    level: int
    role: Role | None
    blocks: list[Block] = field(default_factory=list)  # its own, up to the first subsection
    children: list["Section"] = field(default_factory=list)

    def content(self) -> list[Block]:
        """Everything under the heading, subsections and their headings included."""
        blocks = list(self.blocks)
        for child in self.children:
            blocks += [Block("heading", child.heading, child.level), *child.content()]
        return blocks


class Document:
    """The sections in reading order. The first has no heading, and holds whatever precedes the title."""

    def __init__(self, blocks: list[Block]) -> None:
        self.sections = [Section("", 0, None)]
        trail = self.sections[:]
        for block in blocks:
            if block.kind != "heading":
                trail[-1].blocks.append(block)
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
