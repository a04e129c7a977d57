"""Splits a one-file decision log into its entries, whether they are sections, rows of a table or items of a list."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from precedent_cli.adr.formats import languages, markdown
from precedent_cli.adr.formats.document import plain
from precedent_cli.adr.formats.fields import field_name
from precedent_cli.adr.formats.headings import Role, role_of, words
from precedent_cli.adr.formats.labels import label_of
from precedent_cli.adr.formats.log_entries import (
    DECISION_PREFIX,
    ENTRY_ID,
    LABELLED_LINE,
    LINK_TO_A_FILE,
    Entry,
    entry_from,
    list_entries,
    only_points_to_a_file,
    table_entries,
)
from precedent_cli.core.adr_places import is_serial, name_of

_LOG_NAME = re.compile(
    rf"(?:\w+ ){{0,3}}(?:decisions|decision ?(?:logs?|records?|register|journal)|adrs?|adl|{languages.pattern('log')})"
    r"(?: (?:log|records?|register|archive|made))?"
)
_KINDS_OF_RECORD = {"ADR", "MADR", "DR", "AD", "DEC", "DECISION", "D", "DD", "AGDR"}
_DECIDING_TITLE = re.compile(
    r"^(?:use|using|adopt|choose|chose|switch|replace|drop|avoid|prefer|we)\b|\b(?:instead of|rather than|over)\b", re.I
)
_ABOUT_THE_LOG = re.compile(
    r"(?:\w+ ){0,2}(?:template|format|legend|index|contents|example)(?: entry| for .*)?|how to .*|when (?:not )?to .*"
    r"|template entry.*|introduction|overview|purpose|about.*|usage|(?:open )?questions.*|to ?do"
)
_GUIDE = re.compile(r"^how\b|\b(?:guide(?:lines)?|making decisions|decision[- ]making)\b", re.IGNORECASE)
_DECIDING: set[Role | None] = {"decision", "outcome"}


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
    is_numbered_record = is_serial(name_of(file)) or bool(entry_from(title, "").number and len(root.children) == 1)
    is_called_a_log = not is_numbered_record and (is_log_name(file.stem) or is_log_name(plain(title)))
    is_called_a_log = is_called_a_log and not _GUIDE.search(title)
    finder = _Finder(text, is_called_a_log, is_numbered_record)
    entries = finder.entries_under(root, "", "")
    if not entries and is_called_a_log and not finder.has_sections_of_its_own(root):
        entries = finder.rows_under(root)
    if len(entries) < finder.fewest_entries:
        return None
    return Log(text[: root.children[0].own_end] if root.children and not entry_from(title, "").number else "", entries)


def _outline(text: str) -> _Node:
    root = _Node("", 0, 0, len(text), len(text))
    trail = [root]
    for heading in markdown.headings(text):
        trail[-1].own_end = heading.start
        # Some give `Context` and `Decision` the same level as the entry that they belong to.
        level = heading.level
        owner = next((node for node in trail if node.level == level), None)
        if (
            owner
            and role_of(plain(heading.text))
            and ENTRY_ID.match(plain(owner.heading))
            and not role_of(owner.heading)
        ):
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
            entry = entry_from(node.heading, self._text[node.start : node.end])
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
        found = table_entries(own) or list_entries(own, is_dated=bool(date))
        for entry in found:
            entry.group, entry.date, entry.is_row = group, entry.date or date, True
        for child in node.children:
            if self._may_lead_to_entries(child):
                found += self.rows_under(child, child.heading, entry_from(child.heading, "").date or date)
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
        if ENTRY_ID.match(heading) and re.match(r"(?i:decision) ", heading):
            return self._is_called_a_log or not role_of(heading)
        if self._is_called_a_log and is_log_name(heading):
            return True
        return not role_of(heading) and not _ABOUT_THE_LOG.fullmatch(words(heading))

    def _is_entry(self, node: _Node, entry: Entry) -> bool:
        if LINK_TO_A_FILE.search(node.heading) or (is_log_name(plain(node.heading)) and not entry.number):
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
        if not entry.title or not entry.text.strip() or only_points_to_a_file(entry.text):
            return False
        is_question = entry.title.endswith("?")
        is_marked = (
            entry.number or (entry.date and entry_from(node.heading, "").date) or DECISION_PREFIX.match(node.heading)
        )
        return not is_question and bool(is_marked or _DECIDING_TITLE.search(entry.title))

    def _roles_in(self, node: _Node, *, deep: bool) -> set[Role | None]:
        """The sections that a node has, as subheadings or as labels. Only `deep` looks at its subheadings' labels."""
        roles = {role_of(plain(child.heading)) for child in node.children}
        end = node.own_end
        if deep and len(node.children) == 1:
            end = node.children[0].own_end
        for line in LABELLED_LINE.findall(markdown.without_code(self._text[node.start : end])):
            if labelled := label_of(line):
                roles.add(role_of(labelled[0]))
            elif ":" in line and field_name(line.partition(":")[0]) == "status":
                roles.add("status")
        return roles
