"""Tells a decision record from the index, the template and the other pages that lie beside it."""

import re
from pathlib import PurePosixPath

from precedent_cli.adr.formats.document import Document
from precedent_cli.adr.formats.fields import Header
from precedent_cli.adr.formats.headings import words
from precedent_cli.adr.formats.status import is_menu
from precedent_cli.core.adr_places import FOLDER_PAGES, is_serial, name_of, number_of
from precedent_cli.core.errors import UserError

_GUIDES = {"toc", "summary", "contents", "contributing", "changelog", "agents", "claude", "skill", "license"}
_ABOUT_RECORDS = (
    r"(?:m?adrs?|architectur(?:e|al)|decisions?|records?|markdown|new|the|an?|for|of|x+|n+|yyyy|mm|dd|yyyymmdd)"
)
_TEMPLATE = re.compile(
    rf"(?:{_ABOUT_RECORDS} )*(?:template|skeleton|boilerplate|vorlage|plantilla)"
    rf"(?: (?:{_ABOUT_RECORDS}|short|long|bare|minimal|full|title))*"
)
_INDEX = re.compile(rf"(?:{_ABOUT_RECORDS} )*(?:index|readme|toc|table of contents)(?: {_ABOUT_RECORDS})*")
_PLACEHOLDER = re.compile(
    r"\{[^{}]*\}+|\[[^\[\]]*\]|<[^<>]*>|(?:(?:adr|decision|short|your|the|x+|n+|number)\W+)*title(?: (?:goes )?here)?"
    r"|short title\b.*|.*[{\[<](?:short |decision |adr )?title\b.*",
    re.IGNORECASE,
)
_INCLUDE = re.compile(
    r"^[ \t]*(?:\.\. (?:md|literal)?include::.*|include::.*|\{[%!{]{1,2}[<%-]? ?(?:#?include|readfile).*"
    r"|\{!.*!\}|-+8<-+.*"
    r"|(?:```|:::)\{include\}.*|!include .*|!\[\[.*\]\]|<!-- ?@?include\b.*"
    r"|(?:\.\./)+\S+|import \w+ from .*\.mdx?\W*)$",
    re.MULTILINE | re.IGNORECASE,
)
_AROUND_AN_INCLUDE = re.compile(r"\s*(?:[#=]+ .*|:[\w-]+:.*|\.\. _.*|<\w+ ?/>|[\w-]+=.*|\W*)")
_ADR_NAME = re.compile(r"(?:^|[^a-z])m?adr[-_ #]{0,2}(?:[a-z]+-)?\d", re.IGNORECASE)


class NotARecord(UserError):
    """A sound file that holds no decision."""


def check_name(file: PurePosixPath) -> None:
    """Raises `NotARecord` where the name alone settles it, as a template is often not even valid."""
    name = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", file.stem))
    if _TEMPLATE.fullmatch(name) or _TEMPLATE.fullmatch(words(name_of(file))) or _in_templates(file):
        raise NotARecord("it is a template")
    if file.stem.lower() in FOLDER_PAGES:
        is_index = not is_serial(file.parent.name)
    else:
        is_index = bool(_INDEX.fullmatch(name)) and not number_of(file.stem)
    if is_index:
        raise NotARecord("it is an index or a readme")
    if file.stem.lower() in _GUIDES:
        raise NotARecord("it is not a decision record")


def check_not_a_stub(text: str) -> None:
    """Raises `NotARecord` for a page that only shows another file, under a title at most."""
    if len(text) > 1_000 or not _INCLUDE.search(text):
        return
    own_lines = [line for line in _INCLUDE.sub("", text).split("\n") if not _AROUND_AN_INCLUDE.fullmatch(line)]
    has_underlined_title = bool(re.search(r"^[=*#~-]{3,}$", text, re.MULTILINE))
    if len(own_lines) <= has_underlined_title:
        raise NotARecord("it only includes another file")


def check_content(file: PurePosixPath, title: str, header: Header) -> None:
    """Raises `NotARecord` for a template that nobody has filled in."""
    if _TEMPLATE.fullmatch(words(title)) or _PLACEHOLDER.fullmatch(title):
        raise NotARecord("it is a template")
    unfilled_date = any("yyyy" in value.lower() for value in header.all("date")[:1])
    unfilled = unfilled_date + any(map(is_menu, header.all("status")))
    says_template = "template" in f"{file.stem} {title}".lower()
    if unfilled == 2 or (says_template and (unfilled or number_of(name_of(file)) == 0)):
        raise NotARecord("it is a template")


def is_certain(file: PurePosixPath, written: list[str], has_status: bool, document: Document) -> bool:
    """Whether this is a record wherever it lies. Raises `NotARecord` where it is none even among other records."""
    decides = bool(document.all("decision", "outcome"))
    usual_sections = (document.all("context"), document.all("options", "rejected"), document.all("consequences"))
    parts = sum(map(bool, usual_sections))
    called_adr = any(_ADR_NAME.search(name[:60]) for name in [name_of(file), *written[:1]])
    serial = is_serial(name_of(file))
    signs = decides + has_status + bool(parts)
    if not (serial or called_adr) and signs < 2:
        raise NotARecord("it is not a decision record")
    if called_adr and signs:
        return True
    return decides and has_status + parts + serial >= 2


def _in_templates(file: PurePosixPath) -> bool:
    return file.parent.name.strip("_.").lower() in ("template", "templates") and not number_of(file.stem)
