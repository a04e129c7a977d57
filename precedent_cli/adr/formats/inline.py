"""The words inside one block of Markdown."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt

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
