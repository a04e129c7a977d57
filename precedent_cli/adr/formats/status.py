"""A record's status, from the many words that teams use for the same few."""

import re
from dataclasses import dataclass
from typing import cast

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.dates import DATE
from precedent_cli.adr.formats.document import plain, unstruck
from precedent_cli.adr.formats.links import PARTLY, says_superseded
from precedent_cli.core.model import Status
from precedent_cli.core.text import quote

# In the order of a record's life: of several lines, as in a status history, the furthest one holds.
_ENGLISH: dict[Status, str] = {
    "observed": "observed",
    "proposed": "proposed|proposal|proposing|draft|drafted|pending|provisional|on hold|open|wip|work in progress"
    "|in progress|(?:in|under|for|needs|ready for|awaiting) (?:review|discussion|consideration|approval)|review"
    "|reviewing|discussion|rfc|deferred|postponed|tentative|experimental|submitted|undecided|last call|new|idea|tbd"
    "|not (?:yet )?(?:accepted|approved|decided)|ideation|prediscussion|exploring",
    "accepted": "accepted|approved|implemented|adopted|active|decided|agreed|final|finali[sz]ed|done|completed?"
    "|ratified|in effect|in force|in use|current|confirmed|amended|augmented|extended|clarified|refined"
    "|published|shipped|merged|enacted|committed"
    "|valid|executed|released|recommended|locked|settled|implementable",
    "rejected": "rejected|declined|refused|denied|dismissed|not adopted",
    "deprecated": r"deprecated|obsoleted?|retired|withdrawn|abandoned|archived|reverted|revoked|cancell?ed|outdated"
    r"|inactive|expired|discontinued|reversed|no longer \w+",
    "superseded": "super[sc]ee?ded|replaced",
    "retracted": "retracted",
}
_STAGES = list(_ENGLISH)
STATUS_WORD = re.compile(
    "|".join(
        rf"\b(?P<{status}>{'|'.join([english, *languages.phrases(status)])})\b" for status, english in _ENGLISH.items()
    ),
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:[\W\d_]|(?<=:)\w+:|\[x\]|x\]|(?:adr |current )?status\b|(?:partially|conditionally|fully|mostly)\b"
    r"|this (?:adr|decision|record|proposal|document) (?:is|was|has been)(?: now| currently)?\b)*+",
    re.IGNORECASE,
)
_BADGE = re.compile(r"!\[[^\[\]]*\]\([^()]*?/badge/([^()]*)\)")
_ONLY_A_LINK = re.compile(r"(?:super[sc]edes|replaces|amends)\b", re.IGNORECASE)  # it takes another record's place
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_NEXT_STEP = re.compile(r"→|->|=>|[,;] (?:and |but )?(?:later|then|now) ")


@dataclass(frozen=True, slots=True)
class StatusReading:
    name: Status
    stated: bool = True
    doubt: str | None = None  # what to tell the user, where the file's words did not settle it


def read_status(values: list[str]) -> StatusReading:
    """The status that the first usable value gives. A record that states none is in force, as MADR has it."""
    for value in values:
        lines = [line for line in unstruck(value).split("\n") if not line.startswith("[ ]")]
        if is_menu(value):
            return StatusReading(
                "proposed", doubt="its status still lists the template's choices, so it is read as proposed"
            )
        first = lines[0].replace("_", " ") if lines else ""
        if PARTLY.search(first) and _status_of_line(first) in (None, "superseded", "deprecated"):
            return StatusReading(
                "accepted", doubt=f"its status is {quote(plain(value), 80)}, so it is read as still in force"
            )
        if found := _statuses_of_lines(lines):
            return StatusReading(max(found, key=_STAGES.index))
    said = next(filter(None, map(plain, values)), None)
    if said and not _ONLY_A_LINK.match(said):
        return StatusReading(
            "proposed", stated=False, doubt=f"its status {quote(said, 80)} is unknown, so it is read as proposed"
        )
    return StatusReading("accepted", stated=False)


def is_menu(value: str) -> bool:
    """Whether a template's `proposed | accepted | rejected` stands there with nothing picked."""
    if len(_BOLD.findall(value)) == 1 or "[x]" in value.lower() or DATE.search(value):
        return False
    choices = re.split(r"[|/,\n]| or ", plain(value.replace("\n", "|")))
    bare = {_opening_status(choice) for choice in choices if len(choice.split()) <= 3} - {None}
    return {"proposed", "accepted"} < bare


def status_alone(text: str) -> Status | None:
    """The status of a line that says nothing else, such as a badge under the title."""
    said = plain(_BADGE.sub(_badge_words, text))
    found = STATUS_WORD.fullmatch(said, _end_of_lead_in(said), len(said.rstrip(".!]) ")))
    return cast(Status, found.lastgroup) if found else None


def _statuses_of_lines(lines: list[str]) -> list[Status]:
    """The first status, and later lines that are plainly one too: prose below it may start with any word."""
    found: list[Status] = []
    for line in lines:
        status = _status_of_line(line)
        is_entry = not found or status_alone(line) or DATE.search(line[:60]) or says_superseded(line)
        if status and is_entry and not (found and PARTLY.search(line)):
            found.append(status)
    return found


def _status_of_line(line: str) -> Status | None:
    if says_superseded(line):
        return "superseded"
    picked = _BOLD.findall(line)
    if len(picked) == 1 and ("|" in line or " / " in line) and (status := _opening_status(picked[0])):
        return status
    steps = _NEXT_STEP.split(plain(_BADGE.sub(_badge_words, line)))
    first = _opening_status(steps[0])
    if first is None:
        return None
    return _opening_status(steps[-1]) or first


def _opening_status(text: str) -> Status | None:
    text = DATE.sub("", text).replace("_", " ").replace("-", " ")
    found = STATUS_WORD.match(text, _end_of_lead_in(text))
    return cast(Status, found.lastgroup) if found else None


def _end_of_lead_in(text: str) -> int:
    found = _LEAD_IN.match(text)
    return found.end() if found else 0


def _badge_words(badge: re.Match[str]) -> str:
    found = STATUS_WORD.search(re.sub(r"[_/-]|%20", " ", badge[1]))
    return found[0] if found else ""
