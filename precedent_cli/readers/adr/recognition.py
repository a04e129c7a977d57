"""Tells a decision record from the index, the template and the other pages that lie beside it."""

import re
from pathlib import PurePosixPath

from precedent_cli.core.errors import UserError
from precedent_cli.readers.adr.document import Document
from precedent_cli.readers.adr.fields import Header
from precedent_cli.readers.adr.headings import words
from precedent_cli.readers.adr.status import is_menu
from precedent_cli.readers.adr.titles import FOLDER_PAGES, is_serial, name_of, number_of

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
_ADR_NAME = re.compile(r"(?:^|[^a-z])m?adr[-_ #]{0,2}(?:[a-z]+-)?\d", re.IGNORECASE)
_ADR_FOLDER = re.compile(
    r"(?:^|[\W_])(?:m?adrs?|decisions?|decision[\W_]?(?:records?|logs?))(?:$|[\W_\d])", re.IGNORECASE
)


class NotARecord(UserError):
    """A sound file that holds no decision."""


def is_adr_folder(name: str) -> bool:
    return bool(_ADR_FOLDER.search(name))


def check_name(file: PurePosixPath) -> None:
    """Raises `NotARecord` where the name alone settles it, as a template is often not even valid."""
    name = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", file.stem))
    if _TEMPLATE.fullmatch(name) or _TEMPLATE.fullmatch(words(name_of(file))) or _in_templates(file):
        raise NotARecord("it is a template")
    is_page = file.stem.lower() in FOLDER_PAGES
    if not (is_page and is_serial(file.parent.name)) and (
        is_page or (_INDEX.fullmatch(name) and not number_of(file.stem))
    ):
        raise NotARecord("it is an index or a readme")
    if file.stem.lower() in _GUIDES:
        raise NotARecord("it is not a decision record")


def check_content(file: PurePosixPath, title: str, header: Header) -> None:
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
    parts = sum(
        bool(found)
        for found in (document.all("context"), document.all("options", "rejected"), document.all("consequences"))
    )
    called_adr = any(_ADR_NAME.search(name[:60]) for name in [name_of(file), *written[:1]])
    serial = is_serial(name_of(file))
    if len(document.main("decision")) > 2 and len(document.main("context", "status")) > 2:
        raise NotARecord("it holds several records", fix="give each a file of its own")
    if not (serial or called_adr or (decides and parts) or (has_status and (decides or parts))):
        raise NotARecord("it is not a decision record")
    return (decides and has_status + parts + serial >= 2) or (called_adr and bool(decides or has_status or parts))


def _in_templates(file: PurePosixPath) -> bool:
    return file.parent.name.strip("_.").lower() in ("template", "templates") and not number_of(file.stem)
