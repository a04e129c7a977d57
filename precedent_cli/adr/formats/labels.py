"""In a record without headings, labels such as `**Decision:**` or `- Context:` open its sections."""

import re
from collections.abc import Iterator
from dataclasses import replace

from precedent_cli.adr.formats.document import Block
from precedent_cli.adr.formats.fields import is_field
from precedent_cli.adr.formats.headings import Role, role_of, words

_LABEL = re.compile(r"(?:\*\*|__)([^*_]{2,50})(?:\*\*|__) ?[:：]?|([^\W\d][\w ]{1,40})[:：](?!//)")
_LABEL_LEVEL = 7  # below every real heading
_LISTS_OF_OPTIONS = ("options", "rejected")
# As a heading these could be about one option. As a label beside `Decision:` they are about the record.
_ALSO_MEANS = {"rejected": "Rejected alternatives", "trade offs": "Consequences", "tradeoffs": "Consequences"}


def label_of(line: str) -> tuple[str, str] | None:
    """The label that opens a line, if it names a section, and the rest of the line."""
    found = _LABEL.match(line)
    if not found:
        return None
    label = found[1] or found[2]
    if role_of(label) in (None, "status"):
        return None
    return label, line[found.end() :].strip()


def as_sections(blocks: list[Block]) -> list[Block]:
    """The blocks with each label made a heading. Fields that stand among the sections are gathered at the end."""
    splitter = _Splitter()
    result: list[Block] = []
    for block in blocks:
        result += splitter.split(block)
    if splitter.fields:
        result += [Block("heading", "Metadata", _LABEL_LEVEL), Block("paragraph", "\n".join(splitter.fields))]
    return result


class _Splitter:
    def __init__(self) -> None:
        self.fields: list[str] = []
        self._role: Role | None = None  # of the last label
        self._label_is_item = False

    def split(self, block: Block) -> Iterator[Block]:
        if block.kind == "heading":
            self._role, self._label_is_item = None, False
        if not self._may_hold_labels(block):
            # What is listed under a label that is itself a list item moves up with it.
            yield replace(block, level=block.level - 1) if self._label_is_item and block.level else block
            return
        current = replace(block, text="")
        for line in block.text.split("\n"):
            if labelled := self._label(line):
                yield from _unless_empty(current)
                yield Block("heading", labelled[0], _LABEL_LEVEL)
                self._role, self._label_is_item = role_of(labelled[0]), bool(block.level)
                current = Block("paragraph", labelled[1])
            elif self._is_stray_field(line):
                self.fields.append(line)
            else:
                current.text = f"{current.text}\n{line}".strip()
        yield from _unless_empty(current)

    def _may_hold_labels(self, block: Block) -> bool:
        if block.kind in ("heading", "row") or block.level > 1:
            return False
        is_an_option = bool(block.level) and self._role in _LISTS_OF_OPTIONS and not self._label_is_item
        return not is_an_option

    def _label(self, line: str) -> tuple[str, str] | None:
        found = _LABEL.match(line)
        is_about_the_record = self._role and self._role not in _LISTS_OF_OPTIONS
        if found and is_about_the_record and words(found[0]) in _ALSO_MEANS:
            return _ALSO_MEANS[words(found[0])], line[found.end() :].strip()
        return label_of(line)

    def _is_stray_field(self, line: str) -> bool:
        may_be_an_options = self._role in _LISTS_OF_OPTIONS and not self._label_is_item
        return bool(self._role) and not may_be_an_options and bool(_LABEL.match(line)) and is_field(line)


def _unless_empty(block: Block) -> Iterator[Block]:
    if block.text:
        yield block
