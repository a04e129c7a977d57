"""A record's title without its number, and the id that its file gives it."""

import re
from pathlib import PurePosixPath

from precedent_cli.adr.formats.document import Document, plain, shortened
from precedent_cli.adr.formats.fields import Header, is_field
from precedent_cli.adr.formats.status import status_alone
from precedent_cli.core.adr_places import DATED, name_of, number_of

MAX_CHARACTERS = 300


_KIND = r"(?:m?adr|(?:architectur(?:e|al) |any |design )?decision(?: record)?(?: \(adr\))?)"
_BREAK = r"(?:[\s:.)\]|·–—：-]+|$)"
_PREFIX = re.compile(
    r"[^\w\"'.@“]{0,4}(?:"
    rf"(?:[^:]{{1,40}} - )?(?:[a-z]{{2,10}}-)?{_KIND}(?:-[a-z]{{1,15}}){{0,2}}[ _#:-]{{0,3}}(?:no\. ?)?"
    rf"(?:\d+(?:[-.]\d+)*[a-z]?|[xn]{{3,4}}){_BREAK}"
    rf"|{_KIND}(?: ?[:–—\]]| -|$)\s*|ad: "
    r"|\d{4}-\d\d-\d\d[\s:–—-]+"
    r"|\d{1,5}(?:[.:)\]]\s+| [-–—|] |\.(?=[^\W\d]{2}))"
    rf"|0\d+{_BREAK}"
    r"|(?-i:n|nnn+|NNN+|xxx+|XXX+)\. "  # a template's number that was never filled in
    r")",
    re.IGNORECASE,
)
_OWN_NUMBER = re.compile(r"\[?(?:[A-Z]{2,6}[- ]?|[A-Z][A-Za-z]{0,7}-|#)?(\d{1,5})(?:[\s:.\]–—]|(?<=\d{3})-|(?<= )-)+")
_TAG = re.compile(r"^[\[(]([^\[\]()]{3,20})[\])]:? *| *[\[(]([^\[\]()]{3,20})[\])]$|^([A-Z]{5,12}):? ")


def id_of(file: PurePosixPath) -> str:
    """`ADR-0007` for a numbered file, and otherwise its name."""
    name = name_of(file)
    number = number_of(name)
    if number is not None:
        return f"ADR-{number:04}"
    return re.sub(r"[^\w.]+", "-", name).strip("-.")[:80] or "ADR"


def written_titles(header: Header, document: Document) -> list[str]:
    """What may be the title, best first: a field, then the headings above the first known section."""
    headings = []
    for section in document.sections[1:4]:
        is_title = section.level == 1 and bool(section.children) and not section.role
        if (section.role or is_field(section.heading)) and not is_title:
            break
        headings.append(section.heading)
    titles = [plain(heading) for heading in headings]
    if stated := header.first("title"):
        titles.insert(0, plain(stated.partition("\n")[0]))
    for block in document.sections[0].blocks[:1]:
        line = plain(block.text.partition("\n")[0])
        stands_for_a_heading = _PREFIX.match(line) or not (headings or is_field(line))
        if stands_for_a_heading and len(line) < 120 and not line.endswith("."):
            titles.append(line)
    return titles


def read_title(written: list[str], file: PurePosixPath) -> tuple[str, str | None]:
    """The title, and the status that it carries, as in `[Deprecated] Use Moment`."""
    number = number_of(name_of(file))
    for candidate in written:
        title, status = _without_status(candidate)
        title, inner_status = _without_status(_without_number(title, number))
        if any(map(str.isalnum, title)) and not title.endswith(file.name):
            return shortened(title, MAX_CHARACTERS), status or inner_status
    return title_in_name(file), None


def title_in_name(file: PurePosixPath) -> str:
    """`Queue the jobs` for `0007-queue-the-jobs.md`."""
    name = name_of(file)
    title = _without_number(re.sub(r"[-_]+", " ", DATED.sub("", name)).strip(), number_of(name)) or file.stem
    return title[:1].upper() + title[1:]


def _without_number(title: str, number: int | None) -> str:
    for _ in range(2):  # "Architecture Decision Record: 7. Queue"
        own = _OWN_NUMBER.match(title)
        prefix = _PREFIX.match(title)
        if not prefix and own and int(own[1]) == number:
            prefix = own
        if prefix:
            title = title[prefix.end() :]
    return re.sub(r"^Title: | \(ADR[- ]?\d+\)$", "", title).strip()


def _without_status(title: str) -> tuple[str, str | None]:
    for tag in _TAG.finditer(title):
        if status := status_alone(tag[1] or tag[2] or tag[3]):
            return title[: tag.start()] + title[tag.end() :], status
    return title, None
