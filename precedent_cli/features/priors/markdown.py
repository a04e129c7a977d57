"""Changes to the text of one priors file. What a change does not touch stays as it was written."""

from precedent_cli.core import text
from precedent_cli.core.errors import UsageError
from precedent_cli.readers.priors import Entry, Page, field_name, headings

MOST_LINES = 5
MOST_CHARACTERS = 1000
MOST_TITLE_CHARACTERS = 200


def entry_lines(title: str, body: str, learned: str | None) -> list[str]:
    return [f"### {title}", *([f"<!-- Learned: {learned} -->"] if learned else []), *body.split("\n")]


def checked_body(written: str) -> str:
    """The text of a new entry, which must be short and must not swallow or split its neighbours."""
    if len(written) > MOST_CHARACTERS:
        raise UsageError(f"a prior has at most {MOST_CHARACTERS:,} characters", fix="keep one fact to an entry")
    lines = [row.rstrip() for row in text.printable(written).strip().split("\n") if row.strip()]
    if len(lines) > MOST_LINES:
        raise UsageError(f"a prior has at most five lines, and this has {len(lines)}", fix="keep one fact to an entry")
    found = [number for number, level, _ in headings([*lines, "### next"]) if level <= 3]
    if len(lines) not in found:
        raise UsageError("the text opens a code fence and never closes it", fix="close it")
    return "\n".join("\\" + row.lstrip() if number in found else row for number, row in enumerate(lines))


def with_entry(page: Page, entry: list[str], section: str | None) -> list[str]:
    """The page's lines, with an entry at the end of its section. Entries without one come before the first."""
    sections = [(number, title.casefold()) for number, level, title in page.outline if level == 2]
    start = next((number for number, title in sections if section and title == section.casefold()), None)
    if section and start is None:
        entry, start = [f"## {section}", "", *entry], len(page.lines)
    at = next((number for number, _ in sections if start is None or number > start), len(page.lines))
    return _joined(page.lines[:at], entry, page.lines[at:])


def replacing(page: Page, old: Entry, entry: list[str]) -> list[str]:
    return _joined(page.lines[: old.start], entry, page.lines[old.end :])


def render(page: Page, lines: list[str], today: str, summary: str | None = None) -> str:
    """The whole file, under front matter that is true of `lines`. A summary that somebody wrote is kept."""
    body = "\n".join(lines).strip("\n")
    entries = Page(f"---\ntopic: -\n---\n{body}", page.topic).entries
    if summary is None:
        summary = _summary_of(entries) if page.summary in ("", _summary_of(page.entries)) else page.summary
    fields = {"topic": page.topic, "summary": summary, "entries": len(entries), "last_updated": today}
    others = [row for row in page.front_matter if field_name(row) not in fields]
    return "\n".join(["---", *(f"{name}: {value}" for name, value in fields.items()), *others, "---", "", body, ""])


def _summary_of(entries: list[Entry]) -> str:
    return text.line("; ".join(entry.title.replace('"', "").replace("'", "’") for entry in entries[:20]), 120)


def _joined(*blocks: list[str]) -> list[str]:
    """With one blank line between blocks."""
    return "\n\n".join(filter(None, ("\n".join(block).strip("\n") for block in blocks))).split("\n")
