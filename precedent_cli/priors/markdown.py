"""Changes to the text of one priors file. What a change does not touch stays as it was written."""

from precedent_cli.core import text
from precedent_cli.core.errors import UsageError
from precedent_cli.priors.entries import Entry, Page, field_name, headings

MOST_LINES = 5
MOST_CHARACTERS = 1000
MOST_TITLE_CHARACTERS = 200


def entry_lines(title: str, body: str, learned: str | None) -> list[str]:
    lines = [f"### {title}"]
    if learned:
        lines.append(f"<!-- Learned: {learned} -->")
    return lines + body.split("\n")


def checked_body(written: str) -> str:
    """The text of a new entry, which must be short and must not swallow or split its neighbours."""
    if len(written) > MOST_CHARACTERS:
        raise UsageError(f"a prior has at most {MOST_CHARACTERS:,} characters", fix="keep one fact to an entry")
    lines = [row.rstrip() for row in text.printable(written).strip().split("\n") if row.strip()]
    if len(lines) > MOST_LINES:
        raise UsageError(f"a prior has at most five lines, and this has {len(lines)}", fix="keep one fact to an entry")
    # A heading put after the text is found only if no code fence is still open.
    heading_rows = [number for number, level, _ in headings([*lines, "### next"]) if level <= 3]
    if len(lines) not in heading_rows:
        raise UsageError("the text opens a code fence and never closes it", fix="close it")
    for number in heading_rows[:-1]:
        lines[number] = "\\" + lines[number].lstrip()
    return "\n".join(lines)


def with_entry(page: Page, entry: list[str], section: str | None) -> list[str]:
    """The page's lines, with an entry at the end of its section. Entries without one come before the first."""
    in_section = not section
    for number, level, title in page.outline:
        if level != 2:
            continue
        if in_section:
            return _joined(page.lines[:number], entry, page.lines[number:])
        in_section = title.casefold() == (section or "").casefold()
    if in_section:
        return _joined(page.lines, entry)
    return _joined(page.lines, [f"## {section}"], entry)


def without(page: Page, entries: list[Entry]) -> list[str]:
    """The page's lines, less these entries. They must be in the page's order."""
    kept = []
    start = 0
    for entry in entries:
        kept.append(page.lines[start : entry.start])
        start = entry.end
    return _joined(*kept, page.lines[start:])


def prose(page: Page) -> list[str]:
    """The lines that belong to no entry, less the headings."""
    lines = without(page, page.entries)
    heading_rows = {number for number, level, _ in headings(lines) if level <= 3}
    kept = "\n".join(row for number, row in enumerate(lines) if number not in heading_rows)
    return kept.strip("\n").split("\n") if kept.strip() else []


def with_prose(page: Page, lines: list[str]) -> list[str]:
    """The page's lines, with more prose above its first section or entry."""
    at = next((number for number, level, _ in page.outline if level > 1), len(page.lines))
    return _joined(page.lines[:at], lines, page.lines[at:])


def joined_summary(pages: list[Page]) -> str | None:
    """One summary for pages that become one. None if nobody wrote any, so that the titles make it."""
    if not any(map(_has_written_summary, pages)):
        return None
    return "; ".join(dict.fromkeys(page.summary for page in pages if page.summary))


def _has_written_summary(page: Page) -> bool:
    return page.summary not in ("", _summary_of(page.entries))


def replacing(page: Page, old: Entry, entry: list[str]) -> list[str]:
    return _joined(page.lines[: old.start], entry, page.lines[old.end :])


def render(page: Page, lines: list[str], today: str, summary: str | None = None) -> str:
    """The whole file, under front matter that is true of `lines`. A summary that somebody wrote is kept."""
    body = "\n".join(lines).strip("\n")
    entries = Page(f"---\ntopic: -\n---\n{body}", page.topic).entries
    if summary is None:
        summary = page.summary if _has_written_summary(page) else _summary_of(entries)
    fields = {"topic": page.topic, "summary": summary, "entries": len(entries), "last_updated": today}
    front_matter = [f"{name}: {value}" for name, value in fields.items()]
    front_matter += [row for row in page.front_matter if field_name(row) not in fields]
    return "\n".join(["---", *front_matter, "---", "", body, ""])


def _summary_of(entries: list[Entry]) -> str:
    titles = "; ".join(entry.title for entry in entries[:20])
    return text.line(titles.replace('"', "").replace("'", "’"), 120)  # quotes would be read as YAML's


def _joined(*blocks: list[str]) -> list[str]:
    """The blocks' lines, with one blank line between blocks."""
    texts = []
    for block in blocks:
        if trimmed := "\n".join(block).strip("\n"):
            texts.append(trimmed)
    return "\n\n".join(texts).split("\n")
