"""Which records one says it supersedes, or is superseded by."""

import re
from collections.abc import Iterable

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.dates import DATE
from precedent_cli.adr.formats.document import MAX_CHARACTERS, unstruck

# A link's words are another record's title, and a record that is `kept for history only` is superseded whole.
_PAST_LINKS = r"(?:\[[^\[\]]{0,300}\](?:\([^()]{0,300}\))?+|(?!kept|retained|preserved|historical)[^\[\n]){0,200}?"
_IN_PART = rf"(?:partly|partially|partial|mostly|in[-_ ]?parts?|{languages.pattern('partly')})"
PARTLY = re.compile(
    rf"\b{_IN_PART}[\W_]{{1,4}}(?:super[sc]e|replac|deprecat|obsolet|{languages.pattern('superseded')})"
    rf"|\b(?:super[sc]ee?de[sd]|replace[sd]|{languages.pattern('superseded', 'supersedes')})"
    rf"(?:[-_]?{_IN_PART}|\b{_PAST_LINKS}(?<![\w-])(?:{_IN_PART}|only))(?![a-z])",
    re.IGNORECASE,
)
# The claim must open a clause: "section 3 is superseded by" and "may be replaced by" are about something else.
_CLAUSE = (
    r"(?:^|[,;.(:—–]| - )[\W_]{0,8}(?:(?:and|but|now|later|then) ){0,2}"
    r"(?:(?:this(?: adr| decision| record| document)?|it) (?:(?:is|was|has been)(?: now)? )?)?[*_]{0,2}"
)
_SUPERSEDED_BY = re.compile(
    _CLAUSE + r"(?:(?:super[sc]ee?ded|replaced|obsoleted)[*_]{0,2}(?: (?:on|in) [\w ,-]{4,20}?| \(?[\d-]{10}\)?)?"
    rf"[ _-]by|{languages.pattern('superseded_by')})\b(.*)",
    re.IGNORECASE,
)
_SUPERSEDES = re.compile(
    _CLAUSE + rf"(?:super[sc]ee?des|replaces|obsoletes|{languages.pattern('supersedes')})\b(.*)", re.IGNORECASE
)
_REFERENCE = re.compile(
    r"[\s*_`:,&]*+(?:(?:and|el|la)\b|l['’])?[\s*_`]*+(?:"
    r"\[(?P<label>[^\[\]]*)\]\(<?(?P<target>[^()\s<>]*)[^()]*\)"
    r"|\[{0,2}(?P<name>[\w./-]+\.(?:md|rst|adoc)\b|(?:(?:adr|decision|record)[ #]{1,2})?[\w./-]*\d[\w-]*)"
    r"(?:[^\[\]]{0,100}\]{1,2}(?:\[[^\[\]]*\])?)?"
    r")(?: \([^()]*\))?",
    re.IGNORECASE,
)
_PART_OF_IT = re.compile(r"['’]s\b|[*_ ]*\(?(?:§|section\b|for\b|on the\b|regarding\b|with respect\b)", re.IGNORECASE)
_COUNTED = re.compile(r" (?!and )[a-z]")
_NOTHING = re.compile(r"\W*(?:n/?a|none|null|nothing|no|tbd)?\W*", re.IGNORECASE)


def says_superseded(line: str) -> bool:
    """Whether a line says that the whole record has been superseded by something."""
    claim = _SUPERSEDED_BY.search(line[:MAX_CHARACTERS])
    if not claim or _NOTHING.fullmatch(claim[1][:40]) or PARTLY.search(line):
        return False
    _, is_whole = _leading_references(claim[1])
    return is_whole


def superseded_by(lines: Iterable[str]) -> list[str]:
    return _claimed(_SUPERSEDED_BY, lines)


def supersedes(lines: Iterable[str]) -> list[str]:
    return _claimed(_SUPERSEDES, lines)


def references(value: str) -> list[str]:
    """The links, ids and numbers that each line of a value opens with. None of a line that means only a part."""
    found = []
    for line in unstruck(value).split("\n"):
        names, is_whole = _leading_references(line)
        if is_whole and not PARTLY.search(f"supersedes {line}"):
            found += names
    return found


def _claimed(claim: re.Pattern[str], lines: Iterable[str]) -> list[str]:
    """The references that follow the claim, in each line that makes it of a whole record."""
    names = []
    for line in lines:
        line = line[:MAX_CHARACTERS]
        found = claim.search(unstruck(line))
        if found and not line.startswith("[ ]") and not PARTLY.search(line):
            names += references(found[1])
    return names


def _leading_references(text: str) -> tuple[list[str], bool]:
    """The references at the start of `text`, and whether they mean whole records."""
    names, at = [], 0
    while found := _REFERENCE.match(text, at):
        name = found["name"] or (found["label"] if found["target"][:1] in "#" else found["target"])
        is_count = name.isdigit() and name[0] != "0" and _COUNTED.match(text, found.end())  # "replaces 3 cron jobs"
        if not is_count and not DATE.fullmatch(name):
            names.append(name)
        at = found.end()
    return names, not _PART_OF_IT.match(text, at)
