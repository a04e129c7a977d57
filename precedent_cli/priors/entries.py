"""One file of priors: Markdown with an entry under each `###` heading."""

import re
from collections.abc import Iterator, Sequence

from precedent_cli.core import secrets

_FRONT_MATTER_KEYS = {"topic", "summary", "entries", "last_updated"}


class Entry:
    """One prior. `start` and `end` bound its lines in the file, heading included."""

    def __init__(self, title: str, section: str | None, lines: Sequence[str], start: int, end: int) -> None:
        self.title, self.section, self.start, self.end = title, section, start, end
        body = "\n".join(lines[start + 1 : end]).strip("\n")
        first, _, rest = body.lstrip().partition("\n")
        comment = re.fullmatch(r"<!--(.*)-->", first.strip())
        name, date = _field(comment[1] if comment else "")
        self.learned = date if name == "learned" else None
        self.text = (body if self.learned is None else rest).strip("\n").rstrip()


class Page:
    """A parsed file. `lines` is everything but the front matter, so an edit can keep what it does not touch."""

    def __init__(self, text: str, stem: str) -> None:
        text = secrets.mask(text)  # a file may be older than masking, or written by hand
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self.front_matter, self.lines = _split_front_matter(lines)
        fields = dict(_field(line) for line in self.front_matter)
        self.topic = fields.get("topic") or stem
        self.summary = fields.get("summary", "")
        self.outline = [heading for heading in headings(self.lines) if heading[1] <= 3]
        self.entries = list(self._entries())

    def _entries(self) -> Iterator[Entry]:
        section = None
        ends = [*(number for number, _, _ in self.outline[1:]), len(self.lines)]
        for (number, level, title), end in zip(self.outline, ends, strict=False):
            if level < 3:
                section = title if level == 2 else None
            elif title:
                yield Entry(title, section, self.lines, number, end)


def headings(lines: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The line number, level and title of each heading outside code fences."""
    fence = ""
    for number, line in enumerate(lines):
        words = line.strip()
        if fence:
            if words.startswith(fence) and not words.strip(fence[0]):
                fence = ""
        elif opened := re.fullmatch(r"(`{3,}+|~{3,}+)[^`]*", words):
            fence = opened[1]
        elif words.startswith("#") and not line.startswith(("    ", "\t")):
            title = words.lstrip("#")
            if title[:1].isspace() or not title:
                yield number, len(words) - len(title), title.strip()


def field_name(line: str) -> str:
    return _field(line)[0]


def _split_front_matter(lines: list[str]) -> tuple[list[str], list[str]]:
    """Front matter may stand below blank lines or a title; a rule further down is only a rule."""
    rules = [number for number, line in enumerate(lines) if line.strip() == "---"][:2]
    if len(rules) == 2:
        above, inside, below = lines[: rules[0]], lines[rules[0] + 1 : rules[1]], lines[rules[1] + 1 :]
        on_top = not any(level == 3 for _, level, _ in headings(above + inside))
        if on_top and any(field_name(line) in _FRONT_MATTER_KEYS for line in inside):
            return inside, above + below
    return [], lines


def _field(line: str) -> tuple[str, str]:
    """Split at the first colon: a summary need not be valid YAML."""
    name, _, value = line.partition(":")
    value = value.strip()
    if len(value) > 1 and value[0] in "'\"" and value.find(value[0], 1) == len(value) - 1:
        value = value[1:-1]
    return name.strip().lower(), value
