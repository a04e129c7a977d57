"""The running text of a section: its passages and sentences, and the words that show what a sentence does."""

import re
from collections.abc import Iterable
from itertools import islice

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import Block, Document
from precedent_cli.adr.formats.headings import Role
from precedent_cli.adr.formats.inline import bold_lead, plain, shortened

MAX_TEXT = 1_200
MAX_BLOCKS = 60  # of a section; what matters comes at its start

NEGATION = re.compile(
    r"\b(?:not|no|never|neither|none|without|instead|rather|over|against|reject\w*|except)\b|n't\b|"
    + languages.in_a_sentence("negation"),
    re.IGNORECASE,
)
DECIDES = re.compile(
    r"\b(?:we|i|the team)(?:'ve|'ll| have| has| are| will| shall)?(?: \w+ly| therefore| also| now)? "
    r"(?:decided?|cho[os]{2}e|chose|chosen|select\w*|pick\w*|adopt\w*|agreed?|opt\w*|propose|us(?:e|ing)|go\w*|went)\b"
    r"|\b(?:we will|we'll|will use|will be used|(?:is|was|been) (?:chosen|selected|adopted|decided)|decision is)\b"
    r"|\b(?:has|have) (?:selected|chosen|adopted)\b"
    r"|\b(?:recommended|planning|plan|approach is|recommendation is|decided|decision) to (?:use|utili[sz]e|adopt)\b"
    r"|^(?:use|adopt|choose|chose)\b|" + languages.in_a_sentence("decides"),
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bie)(?<!\beg)(?<!\bex)(?<!\betc)(?<=[.!?])\s+(?=[^a-z])|(?<=。)"
)
_IMAGE = re.compile(r"\[?!\[[^\[\]]*\]\([^()]*\)\S*|<img\b.*|<?https?://\S+", re.DOTALL)
_CLOSING_MARKS = (".", ":", "?", "!", ",", "。", "：")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def blocks_under(document: Document, *roles: Role) -> list[Block]:
    """The start of each outermost section of these roles."""
    blocks: list[Block] = []
    for role in roles:
        for section in document.main(role)[:3]:
            blocks += islice(section.content(), MAX_BLOCKS)
    return blocks


def opening(document: Document, role: Role) -> str | None:
    """A section's first paragraph, with the list that it introduces."""
    said: list[str] = []
    for section in document.main(role)[:1]:
        for block in islice(section.content(), 30):
            is_next_paragraph = bool(said) and not block.level and not said[-1].endswith(":")
            if said and (is_caption(block) or is_next_paragraph):
                break
            if not is_caption(block):
                said.append(plain(block.text))
    return as_one_text(said) or None


def passages(blocks: list[Block]) -> list[str]:
    """Each paragraph with the list, table or subheadings that it introduces. Captions and pictures are left out."""
    found: list[list[str]] = []
    is_open = False
    for at, block in enumerate(blocks):
        is_introduced = is_open and found[-1][-1].endswith((":", "："))
        is_in_list = at > 0 and bool(blocks[at - 1].level)
        if is_introduced and block.kind in ("heading", "row"):
            found[-1].append(_summary_of(blocks[at:]))
            is_open = False
        elif is_caption(block) or _IMAGE.fullmatch(block.text) or not plain(block.text):
            is_open = False
        elif is_open and block.level and (is_in_list or not found[-1][-1].endswith(".")):
            found[-1].append(plain(block.text))
        else:
            found.append([plain(block.text)])
            is_open = True
    return [as_one_text(parts) for parts in found]


def as_one_text(parts: list[str]) -> str:
    """Paragraphs or items run together as sentences."""
    closed = []
    for part in filter(None, parts[:-1]):
        closed.append(part if part.endswith(_CLOSING_MARKS) else f"{part}.")
    return shortened(" ".join(closed + parts[-1:]).strip(), MAX_TEXT)


def as_one_remark(remarks: Iterable[str]) -> str:
    """Short remarks run together with semicolons."""
    *others, last = list(remarks) or [""]
    return "; ".join([*(remark.rstrip(".;") for remark in others), last])


def is_caption(block: Block) -> bool:
    """Whether a block only names what follows, or is a table's row."""
    if block.kind in ("heading", "row"):
        return True
    lead = bold_lead(block.text)
    return bool(lead and not lead[1].strip(": ") and len(lead[0].split()) < 3)


def _summary_of(blocks: list[Block]) -> str:
    """The rows of the table, or the subheadings, that these blocks start with."""
    first = blocks[0]
    said = []
    for block in blocks:
        if first.kind == "row" and block.kind != "row":
            break
        if block.kind == first.kind and block.level == first.level:
            said.append(plain(" ".join(block.cells) or block.text))
    has_heading_row = first.kind == "row" and len(said) > 1
    return as_one_remark(said[has_heading_row:][:6])
