"""Finds the sentences in which a record decides, in Markdown, reStructuredText or AsciiDoc."""

import re
from functools import lru_cache

MOST_BODY_CHARACTERS = 40_000
MOST_OPENING_CHARACTERS = 6_000
MOST_SENTENCES = 24
MOST_SENTENCE_CHARACTERS = 500

_DECIDING_HEADING = re.compile(
    r"(?:the |our |final |proposed |architectur\w+ )?"
    r"(?:decisions?|decision outcome|outcome|chosen (?:option|solution|approach)|resolution"
    r"|entscheidung|decisi[oó]n|decis[aã]o|décision|decisione|besluit)"
    r"(?: made| taken| statement| summary| and \w+| outcome)?"
)
# Records with no deciding heading often decide under one of these.
_SUMMING_HEADING = re.compile(r"what|summary|abstract|tl dr|proposal|(?:proposed )?solution|recommendation")
# Under a deciding heading, these sub-headings speak of other things than the choice.
_ASIDE_HEADING = re.compile(
    r"\b(?:consequences?|pros|cons|alternatives?|options|rejected|risks?|drivers|trade ?offs?|why|rationale|context"
    r"|examples?|future|notes?|links|references|positive|negative|non goals|out of scope|questions)\b"
)
_MARKED_HEADING = re.compile(r"(#{1,6}|={1,6})\s+(\S.*)")
_UNDERLINE = re.compile(r"([=\-~^*+#])\1{2,}")
_BOLD_LABEL = re.compile(r"(?:[-*] )?\*\*([^*]{1,40}?):?\*\*:?\s*(.*)")
_LIST_MARKER = re.compile(r"(?:[-*+•]|\d{1,2}[.)]|#\.)\s+")
_FENCES = ("```", "~~~", "....")
_LABEL_LEVEL = 9

_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]{0,200})\](?:\([^()]{0,500}\)|\[[^\[\]]{0,100}\])")
_RESTRUCTURED_LINK = re.compile(r"`([^`<>]{1,200}?)(?:\s<[^<>]{0,500}>)?`__?")
_ADDRESS_OR_TAG = re.compile(r"https?://[^\s\[]+|<[!/a-z][^<>]{0,200}>")
_EMPHASIS = re.compile(r"\*{1,3}|(?<!\w)_{1,2}(?=\w)|(?<=[^\W_])_{1,2}(?!\w)")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\betc)(?<!\beg)(?<!\bie)(?<=\S)([.!?])\s+(?=[^a-z])")


class Section:
    """A heading and the paragraphs, list items and table rows directly under it."""

    def __init__(self, heading: str, level: int) -> None:
        self.heading = " ".join(re.findall(r"[^\W\d_]+", plain(heading).casefold()))
        self.level = level
        self.blocks: list[str] = []


def deciding_sentences(statement: str | None, body: str | None) -> list[str]:
    """The sentences under a record's deciding heading, or else those of its statement."""
    sections = _sections((body or "")[:MOST_BODY_CHARACTERS])
    blocks = _blocks_under(_DECIDING_HEADING, sections) or _blocks_under(_SUMMING_HEADING, sections)
    found = sentences(statement or "")[:1]
    for block in blocks or [statement or ""]:
        for sentence in sentences(block):
            if sentence not in found:
                found.append(sentence)
        if len(found) >= MOST_SENTENCES:
            break
    return found[:MOST_SENTENCES]


def opening(body: str | None) -> str:
    """What a record says before it lists options or decides: the situation that it starts from."""
    blocks: list[str] = []
    for section in _sections((body or "")[:MOST_BODY_CHARACTERS]):
        is_past_the_opening = re.search(r"\b(?:options?|alternatives?)\b", section.heading)
        if blocks and (is_past_the_opening or _DECIDING_HEADING.fullmatch(section.heading)):
            break
        blocks += section.blocks
    return plain(" ".join(blocks)[:MOST_OPENING_CHARACTERS])


def sentences(text: str) -> list[str]:
    found = []
    for sentence in _SENTENCE_END.sub(r"\1\n", plain(text)).split("\n"):
        if sentence:
            found.append(sentence[:MOST_SENTENCE_CHARACTERS])
    return found


def plain(text: str) -> str:
    """One line with no links or emphasis. Backticks stay, since they mark a name."""
    text = _MARKDOWN_LINK.sub(r"\1", text)
    text = _RESTRUCTURED_LINK.sub(r"\1", text)
    text = _EMPHASIS.sub("", _ADDRESS_OR_TAG.sub("", text))
    return " ".join(text.replace("``", "`").split())


def cells(sentence: str) -> list[str]:
    """The cells of a table's row. Any other sentence has none."""
    if not sentence.startswith("|"):
        return []
    return [cell.strip() for cell in sentence.strip("|").split("|")]


def plain_title(title: str) -> str:
    """The title as words, also where it was left as a file's name: `use-redis-for-caching`."""
    title = plain(title[:MOST_SENTENCE_CHARACTERS])
    if " " not in title and title.count("-") > 1 and title.islower():
        return title.replace("-", " ")
    return title


def _blocks_under(wanted: re.Pattern[str], sections: list[Section]) -> list[str]:
    blocks: list[str] = []
    top: Section | None = None
    aside: Section | None = None
    for section in sections:
        if top and section.level <= top.level:
            top = None
        if aside and section.level <= aside.level:
            aside = None
        if wanted.fullmatch(section.heading):
            top, aside = section, None
        elif top and not aside and _ASIDE_HEADING.search(section.heading):
            aside = section
        if top and not aside:
            blocks += section.blocks
    return blocks


@lru_cache(maxsize=1)  # a record is asked for its decision, and then for its opening
def _sections(body: str) -> list[Section]:
    sections = [Section("", 0)]
    underlines: list[str] = []
    lines = _without_code(body)
    continues_block = False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line or _UNDERLINE.fullmatch(line):
            continues_block = False
        elif heading := _MARKED_HEADING.fullmatch(line):
            sections.append(Section(heading[2], len(heading[1])))
            continues_block = False
        elif _UNDERLINE.fullmatch(following) and not continues_block:
            if following[0] not in underlines:
                underlines.append(following[0])
            sections.append(Section(line, underlines.index(following[0]) + 1))
        elif labelled := _labelled_section(line):
            sections.append(labelled)
            continues_block = bool(labelled.blocks)
        else:
            _add_line(sections[-1].blocks, line, continues_block)
            continues_block = not line.startswith("|")
    return sections


def _labelled_section(line: str) -> Section | None:
    """The section that a line such as `**Decision:** use NATS` starts."""
    label = _BOLD_LABEL.fullmatch(line)
    if not label:
        return None
    section = Section(label[1], _LABEL_LEVEL)
    if not (_DECIDING_HEADING.fullmatch(section.heading) or _ASIDE_HEADING.search(section.heading)):
        return None
    if label[2]:
        section.blocks.append(label[2])
    return section


def _add_line(blocks: list[str], line: str, continues_block: bool) -> None:
    if marker := _LIST_MARKER.match(line):
        blocks.append(line[marker.end() :])
    elif continues_block and blocks and not line.startswith("|"):
        blocks[-1] += " " + line
    else:
        blocks.append(line)


def _without_code(body: str) -> list[str]:
    lines = []
    in_fence = False
    for written in body.splitlines():
        line = written.strip().lstrip("> ")
        if line.startswith(_FENCES):
            in_fence = not in_fence
        elif not in_fence:
            lines.append(line)
    return lines or [""]
