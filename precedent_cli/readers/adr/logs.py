"""Splits a one-file decision log into its entries, whether they are sections, rows of a table or items of a list."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from textwrap import dedent

from precedent_cli.readers.adr import languages, markdown
from precedent_cli.readers.adr.dates import DATE
from precedent_cli.readers.adr.fields import field_name, is_field
from precedent_cli.readers.adr.headings import Role, role_of, words
from precedent_cli.readers.adr.inline import plain, shortened
from precedent_cli.readers.adr.labels import label_of
from precedent_cli.readers.adr.status import status_alone
from precedent_cli.readers.adr.titles import is_serial, name_of

MAX_TITLE = 120  # of an entry that has only its deciding sentence for a title

_LOG_NAME = re.compile(
    rf"(?:\w+ ){{0,3}}(?:decisions|decision ?(?:logs?|records?|register|journal)|adrs?|adl|{languages.pattern('log')})"
    r"(?: (?:log|records?|register|archive|made))?"
)
_ID = re.compile(
    r"[^\w\[]{0,4}\[?(?:(?P<kind>(?i:m?adr|decision|dec)|[A-Z][A-Za-z]{0,3}(?=-)|[A-Z]{0,3}D[A-Z]{0,2})[-_ #]{0,2}"
    r"(?P<number>\d{1,5}(?:[.-]\d{1,3})*[a-z]?)(?!\w)|#?(?P<bare>\d{1,4})(?=[.:)]\s| [-–—] |$|(?<=0\d\d) ))"
)
_SEPARATORS = " \t:.)]|·–—-："
_KINDS_OF_RECORD = {"ADR", "MADR", "DR", "AD", "DEC", "DECISION", "D", "DD", "AGDR"}
_DECISION_PREFIX = re.compile(r"(?:decision|adr) ?[:–—-] *|decision (?=\d{4}-)", re.IGNORECASE)
_DECIDING_TITLE = re.compile(
    r"^(?:use|using|adopt|choose|chose|switch|replace|drop|avoid|prefer|we)\b|\b(?:instead of|rather than|over)\b", re.I
)
_ABOUT_THE_LOG = re.compile(
    r"(?:\w+ ){0,2}(?:template|format|legend|index|contents|example)(?: entry| for .*)?|how to .*|when (?:not )?to .*"
    r"|template entry.*|introduction|overview|purpose|about.*|usage|(?:open )?questions.*|to ?do"
)
_GUIDE = re.compile(r"^how\b|\b(?:guide(?:lines)?|making decisions|decision[- ]making)\b", re.IGNORECASE)
_RECORD_FILE = r"(?![a-z]+:)[^()\s#]+\.(?:md|mdx|rst|adoc)\b"
_LINK_TO_A_FILE = re.compile(rf"\]\(<?{_RECORD_FILE}")
_ITEM = re.compile(r"(?:[-*+]|\d{1,4}[.)]) +")
_LABELLED_LINE = re.compile(r"^[ >]*(?:[-*+] +)?([*_]{0,2}[^\W\d].{0,80})", re.MULTILINE)
_TABLE_RULE = re.compile(r"\s*\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*")
_DECIDING: set[Role | None] = {"decision", "outcome"}


@dataclass(slots=True)
class Entry:
    """One decision of a log."""

    title: str  # inline Markdown, without the number or date
    text: str  # Markdown, as far as the next entry
    kind: str = ""  # the `ADR` of `ADR-7`; empty for a bare number
    number: str = ""
    date: str = ""  # as written in its heading, or in that of its group
    group: str = ""  # the heading above it, such as `Superseded`
    is_row: bool = False  # a row or an item, which may only be an index's line about a record


@dataclass(slots=True)
class Log:
    preamble: str
    entries: list[Entry]


@dataclass(slots=True)
class _Node:
    """A heading with all that stands under it."""

    heading: str
    level: int
    start: int  # of its text, after the heading
    own_end: int  # at the next heading
    end: int
    children: list["_Node"] = field(default_factory=list)


def is_log_name(name: str) -> bool:
    return bool(_LOG_NAME.fullmatch(words(name)))


def split(file: PurePosixPath, text: str) -> Log | None:
    """The log in a Markdown text, or None where the text is a single record or some other page."""
    text = markdown.without_comments(text)
    root = _outline(text)
    title = root.children[0].heading if root.children else ""
    is_numbered_record = is_serial(name_of(file)) or bool(_entry(title, "").number and len(root.children) == 1)
    is_called_a_log = not is_numbered_record and (is_log_name(file.stem) or is_log_name(plain(title)))
    is_called_a_log = is_called_a_log and not _GUIDE.search(title)
    finder = _Finder(text, is_called_a_log, is_numbered_record)
    entries = finder.entries_under(root, "", "")
    if not entries and is_called_a_log and not finder.has_sections_of_its_own(root):
        entries = finder.rows_under(root)
    if len(entries) < finder.fewest_entries:
        return None
    return Log(text[: root.children[0].own_end] if root.children and not _entry(title, "").number else "", entries)


def id_of(entry: Entry, title: str) -> str:
    """`ADR-0007` as for a file, a log's own kind of id such as `D-007`, or else the start of the title."""
    if entry.kind in ("", "ADR", "MADR", "DECISION") and entry.number.isdigit():
        return f"ADR-{int(entry.number):04}"
    if entry.number:
        return f"{entry.kind}-{entry.number}"
    return "-".join(re.findall(r"\w+", title.lower())[:5])[:60] or "ADR"


def status_of_group(heading: str) -> str:
    """The status that a heading such as `Superseded decisions` or `Open questions` gives the entries under it."""
    name = words(heading)
    if re.search(r"\b(?:future|backlog|to do|todo|to decide|to be decided|unresolved)\b", name):
        return "proposed"
    first = name.partition(" ")[0]
    is_about_entries = re.fullmatch(
        r"\w+(?: (?:and|or) \w+| \w+ed)?(?: (?:decision|adr|question|idea|item|record)s)?", name
    )
    return first if is_about_entries and first != "new" else ""


def _outline(text: str) -> _Node:
    root = _Node("", 0, 0, len(text), len(text))
    trail = [root]
    for heading in markdown.headings(text):
        trail[-1].own_end = heading.start
        # Some give `Context` and `Decision` the same level as the entry that they belong to.
        level = heading.level
        owner = next((node for node in trail if node.level == level), None)
        if owner and role_of(plain(heading.text)) and _ID.match(plain(owner.heading)) and not role_of(owner.heading):
            level += 1
        while trail[-1].level >= level:
            trail.pop().end = heading.start
        node = _Node(heading.text, level, heading.end, len(text), len(text))
        trail[-1].children.append(node)
        trail.append(node)
    return root


class _Finder:
    """Finds entries. The less a file's name suggests a log, the more each entry must look like a record."""

    def __init__(self, text: str, is_called_a_log: bool, is_numbered_record: bool) -> None:
        self._text = text
        self._is_called_a_log = is_called_a_log
        self._is_numbered_record = is_numbered_record
        self.fewest_entries = 1 if is_called_a_log else 2

    def entries_under(self, parent: _Node, group: str, date: str) -> list[Entry]:
        found: list[Entry] = []
        for node in parent.children:
            if not self._may_lead_to_entries(node):
                continue
            entry = self._entry_of(node)
            entry.group, entry.date = group, entry.date or date
            is_named_record = entry.kind in _KINDS_OF_RECORD
            inner = [] if is_named_record else self.entries_under(node, node.heading, entry.date)
            is_page_title = parent.level == 0 and len(parent.children) == 1
            is_record = not is_page_title and self._is_entry(node, entry)
            if is_record and (not inner or self._roles_in(node, deep=False) & _DECIDING):
                found.append(entry)
            else:
                found += inner
        return found

    def rows_under(self, node: _Node, group: str = "", date: str = "") -> list[Entry]:
        own = markdown.without_code(self._text[node.start : node.own_end])
        found = _table_entries(own) or _list_entries(own, is_dated=bool(date))
        for entry in found:
            entry.group, entry.date, entry.is_row = group, entry.date or date, True
        for child in node.children:
            if self._may_lead_to_entries(child):
                found += self.rows_under(child, child.heading, _entry(child.heading, "").date or date)
        return found

    def has_sections_of_its_own(self, root: _Node) -> bool:
        """Whether the page as a whole has a context and a decision, as a record about keeping a log has."""
        roles = self._roles_in(root.children[0], deep=True) if root.children else set()
        return (
            "context" in roles
            and bool(roles & _DECIDING)
            and any(role_of(c.heading) for c in root.children[0].children)
        )

    def _may_lead_to_entries(self, node: _Node) -> bool:
        heading = plain(node.heading)
        if _ID.match(heading) and re.match(r"(?i:decision) ", heading):
            return self._is_called_a_log or not role_of(heading)
        if self._is_called_a_log and is_log_name(heading):
            return True
        return not role_of(heading) and not _ABOUT_THE_LOG.fullmatch(words(heading))

    def _entry_of(self, node: _Node) -> Entry:
        entry = _entry(node.heading, self._text[node.start : node.end])
        below = node.children[0] if node.children else None
        is_titled_below = below and not role_of(plain(below.heading)) and not is_field(below.heading)
        if below and entry.number and not entry.title and is_titled_below:
            entry.title, entry.text = plain(below.heading), self._text[below.start : node.end]
        return entry

    def _is_entry(self, node: _Node, entry: Entry) -> bool:
        if _LINK_TO_A_FILE.search(node.heading) or (is_log_name(plain(node.heading)) and not entry.number):
            return False
        if not self._is_called_a_log and not entry.kind and not node.children:
            return False  # the usual case, which is settled without a look at the text
        roles = self._roles_in(node, deep=True)
        decides = bool(roles & _DECIDING)
        if not self._is_called_a_log:
            if entry.kind in ("ADR", "MADR") and (decides or "status" in roles):
                return True
            needed = {"context", "status"} if self._is_numbered_record else {"context", "status", "rationale"}
            return decides and len(roles & needed) >= (2 if self._is_numbered_record else 1)
        if decides or roles & {"rationale", "status", "options", "rejected"}:
            return True
        if not entry.title or not entry.text.strip() or _only_points_to_a_file(entry.text):
            return False
        is_question = entry.title.endswith("?")
        is_marked = (
            entry.number or (entry.date and _entry(node.heading, "").date) or _DECISION_PREFIX.match(node.heading)
        )
        return not is_question and bool(is_marked or _DECIDING_TITLE.search(entry.title))

    def _roles_in(self, node: _Node, *, deep: bool) -> set[Role | None]:
        """The sections that a node has, as subheadings or as labels. Only `deep` looks at its subheadings' labels."""
        roles = {role_of(plain(child.heading)) for child in node.children}
        end = node.own_end
        if deep and len(node.children) == 1:
            end = node.children[0].own_end
        for line in _LABELLED_LINE.findall(markdown.without_code(self._text[node.start : end])):
            if labelled := label_of(line):
                roles.add(role_of(labelled[0]))
            elif ":" in line and field_name(line.partition(":")[0]) == "status":
                roles.add("status")
        return roles


def _only_points_to_a_file(text: str) -> bool:
    return len(text.strip()) < 400 and any(
        is_serial(PurePosixPath(target).stem) for target in re.findall(rf"\]\(<?({_RECORD_FILE})", text)
    )


def _entry(heading: str, text: str) -> Entry:
    """An entry with the number and the date taken out of its heading."""
    entry = Entry(plain(heading), text)
    _take_date(entry)
    if found := _ID.match(entry.title):
        entry.kind, entry.number = (found["kind"] or "").upper(), found["number"] or found["bare"]
        entry.title = entry.title[found.end() :].lstrip(_SEPARATORS.replace(".", "")).removeprefix(". ").strip()
        entry.title = re.sub(r"^\([^()]*\): ", "", entry.title)
        _take_date(entry)
    if prefix := _DECISION_PREFIX.match(entry.title):
        entry.title = entry.title[prefix.end() :]
        _take_date(entry)
    return entry


def _take_date(entry: Entry) -> None:
    date = DATE.search(entry.title)
    if not date or entry.date:
        return
    before, after = entry.title[: date.start()], entry.title[date.end() :]
    if not before.strip("[( "):
        entry.date, entry.title = date[0], after.lstrip(_SEPARATORS)
    elif not after.strip(")] ") and before.rstrip()[-1] in "([–—-·|,":
        entry.date, entry.title = date[0], before.rstrip("([–—-·|, ")


def _table_entries(text: str) -> list[Entry]:
    entries = []
    columns: list[str] = []
    previous = ""
    for line in text.split("\n"):
        if _TABLE_RULE.fullmatch(line):
            columns = markdown.cells(previous)
        elif "|" not in line:
            columns = []
        elif entry := _row_entry(columns, markdown.cells(line)):
            entries.append(entry)
        previous = line
    return entries


def _row_entry(columns: list[str], cells: list[str]) -> Entry | None:
    """A row rewritten as labelled paragraphs. A row that links to a record's file is an index's, and gives none."""
    by_meaning: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if any(map(str.isalnum, cell)):
            by_meaning.setdefault(_meaning_of_column(column), cell)
    if "Decision" in by_meaning and "Choice" in by_meaning:  # then `Decision` holds the question
        by_meaning.setdefault("Title", by_meaning["Decision"])
    decision = by_meaning.pop("Choice", "") or by_meaning.get("Decision", "")
    subject = by_meaning.pop("Title", "")
    names = f"{by_meaning.get('Id', '')} {subject} {decision}"
    if not (decision or (subject and "Id" in by_meaning)) or _LINK_TO_A_FILE.search(names):
        return None
    if _only_points_to_a_file(by_meaning.get("Link", "")):
        return None
    entry = _entry(by_meaning.pop("Id", ""), "")
    entry.title = first_sentence(subject or decision)
    if subject and decision and len(subject.split()) <= 3:
        entry.title = first_sentence(f"{subject}: {decision}")
    by_meaning["Decision"] = decision or subject
    for label in ("Status", "Date", "Supersedes", "Superseded by", "Context", "Decision", "Rationale", "Alternatives"):
        if label in by_meaning:
            entry.text += f"**{label}:** {by_meaning[label]}\n\n"
    return entry


def _meaning_of_column(column: str) -> str:
    name = words(plain(column))
    if name in ("", "id", "no", "n", "nr", "number", "adr", "ref", "decision id"):
        return "Id"
    if name in ("topic", "area", "subject", "question", "name"):
        return "Title"
    if name in ("link", "file", "record", "details"):
        return "Link"
    if known := field_name(name):
        return "Date" if known == "created" else known.capitalize()
    role = role_of(name) or role_of(name.partition(" ")[0])
    if name in ("rejected", "instead of") or role in ("options", "rejected"):
        return "Alternatives"
    return {"outcome": "Choice", "summary": "Decision"}.get(role or "", (role or "").capitalize())


def _list_entries(text: str, *, is_dated: bool) -> list[Entry]:
    """The items that open with an id or a date, that have labelled lines, or that stand under a date."""
    items: list[list[str]] = []
    is_inside = False
    for line in text.split("\n"):
        if marker := _ITEM.match(line):
            items.append([line[marker.end() :]])
            is_inside = True
        elif is_inside and line[:1] in ("", " ", "\t"):
            items[-1].append(line)
        else:
            is_inside = False
    entries = []
    for first, *rest in items:
        below = dedent("\n".join(rest))
        details = [line for line in _LABELLED_LINE.findall(below) if label_of(line) or is_field(line)]
        entry = _entry(first if details else f"{first} {below}", below if details else "")
        is_marked = bool(entry.kind or entry.date or details or is_dated)
        is_legend = (
            is_field(first) or status_alone(first) or (label_of(first) and not _DECISION_PREFIX.match(plain(first)))
        )
        if is_marked and entry.title and not is_legend and not _LINK_TO_A_FILE.search(first):
            entry.text = entry.text or entry.title
            entry.title = first_sentence(entry.title)
            entries.append(entry)
    return entries


def first_sentence(text: str) -> str:
    sentence = re.split(r"(?<=\w\w)\. (?=[A-Z])|,? because ", plain(text), maxsplit=1)[0]
    return shortened(sentence.rstrip("."), MAX_TITLE)
