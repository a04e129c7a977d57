"""A record's status, from the many words that teams use for the same few."""

import re
from dataclasses import dataclass

from precedent_cli.core.text import quote
from precedent_cli.readers.adr.dates import DATE
from precedent_cli.readers.adr.inline import plain, unstruck
from precedent_cli.readers.adr.links import PARTLY, says_superseded

# In the order of a record's life: of several lines, as in a status history, the furthest one holds.
_WORDS = {
    "observed": "observed",
    "proposed": "proposed|proposal|proposing|draft|drafted|pending|provisional|on hold|open|wip|work in progress"
    "|in progress|(?:in|under|for|needs|ready for|awaiting) (?:review|discussion|consideration|approval)|review"
    "|reviewing|discussion|rfc|deferred|postponed|tentative|experimental|submitted|undecided|last call|new|idea|tbd"
    "|not (?:yet )?(?:accepted|approved|decided)|vorgeschlagen|entwurf|propuest[oa]|propost[oa]|proposée?|提案中?|提议",
    "accepted": "accepted|approved|implemented|adopted|active|decided|agreed|final|finali[sz]ed|done|completed?"
    "|ratified|in effect|in force|in use|current|confirmed|amended|published|shipped|merged|enacted|committed"
    "|valid|akzeptiert|angenommen"
    "|aceptad[oa]|aceit[oa]|aprovad[oa]|aprobad[oa]|acceptée?|承認済?み?|採用|已接受|已采纳|已确认|принято",
    "rejected": "rejected|declined|refused|denied|dismissed|not adopted"
    "|abgelehnt|rechazad[oa]|rejeitad[oa]|rejetée?|却下",
    "deprecated": "deprecated|obsoleted?|retired|withdrawn|abandoned|archived|reverted|revoked|cancell?ed|outdated"
    "|inactive|expired|discontinued|no longer \\w+|veraltet|obsolet[oa]|obsolète|廃止|已废弃",
    "superseded": "super[sc]ee?ded|replaced|ersetzt|reemplazad[oa]|substitu[ií]d[oa]|remplacée?",
    "retracted": "retracted",
}
_STAGES = list(_WORDS)
STATUS_WORD = re.compile("|".join(rf"\b(?P<{status}>{known})\b" for status, known in _WORDS.items()), re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:[\W\d_]|(?<=:)\w+:|\[x\]|x\]|(?:adr |current )?status\b|(?:partially|conditionally|fully|mostly)\b"
    r"|this (?:adr|decision|record|proposal|document) (?:is|was|has been)(?: now| currently)?\b)*+",
    re.IGNORECASE,
)
_BADGE = re.compile(r"!\[[^\[\]]*\]\([^()]*?/badge/([^()]*)\)")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_NEXT_STEP = re.compile(r"→|->|=>|[,;] (?:and |but )?(?:later|then|now) ")


@dataclass(frozen=True, slots=True)
class Status:
    name: str
    stated: bool = True
    doubt: str | None = None  # what to tell the user, where the file's words did not settle it


def read_status(values: list[str]) -> Status:
    """The status that the first usable value gives. A record that states none is in force, as MADR has it."""
    for value in values:
        lines = [line for line in unstruck(value).split("\n") if not line.startswith("[ ]")]
        if is_menu(value):
            return Status("proposed", doubt="its status still lists the template's choices, so it is read as proposed")
        first = lines[0].replace("_", " ") if lines else ""
        if PARTLY.search(first) and _of_line(first) in (None, "superseded", "deprecated"):
            return Status("accepted", doubt=f"its status is {quote(plain(value), 80)}, so it is read as still in force")
        if found := _of_lines(lines):
            return Status(max(found, key=_STAGES.index))
    if said := next(filter(None, map(plain, values)), None):
        return Status(
            "proposed", stated=False, doubt=f"its status {quote(said, 80)} is unknown, so it is read as proposed"
        )
    return Status("accepted", stated=False)


def is_menu(value: str) -> bool:
    """Whether a template's `proposed | accepted | rejected` stands there with nothing picked."""
    if len(_BOLD.findall(value)) == 1 or "[x]" in value.lower() or DATE.search(value):
        return False
    choices = re.split(r"[|/,\n]| or ", plain(value.replace("\n", "|")))
    bare = {_leading(choice) for choice in choices if len(choice.split()) <= 3} - {None}
    return {"proposed", "accepted"} < bare


def status_alone(text: str) -> str | None:
    """The status of a line that says nothing else, such as a badge under the title."""
    said = plain(_BADGE.sub(_badge_words, text))
    found = STATUS_WORD.fullmatch(said, _lead_in(said), len(said.rstrip(".!]) ")))
    return found.lastgroup if found else None


def _of_lines(lines: list[str]) -> list[str]:
    """The first status, and later lines that are plainly one too: prose below it may start with any word."""
    found: list[str] = []
    for line in lines:
        status = _of_line(line)
        is_entry = not found or status_alone(line) or DATE.search(line[:60]) or says_superseded(line)
        if status and is_entry and not (found and PARTLY.search(line)):
            found.append(status)
    return found


def _of_line(line: str) -> str | None:
    if says_superseded(line):
        return "superseded"
    picked = _BOLD.findall(line)
    if len(picked) == 1 and ("|" in line or " / " in line) and (status := _leading(picked[0])):
        return status
    steps = _NEXT_STEP.split(plain(_BADGE.sub(_badge_words, line)))
    first = _leading(steps[0])
    return first and (_leading(steps[-1]) or first)


def _leading(text: str) -> str | None:
    text = DATE.sub("", text).replace("_", " ").replace("-", " ")
    found = STATUS_WORD.match(text, _lead_in(text))
    return found.lastgroup if found else None


def _lead_in(text: str) -> int:
    found = _LEAD_IN.match(text)
    return found.end() if found else 0


def _badge_words(badge: re.Match[str]) -> str:
    found = STATUS_WORD.search(re.sub(r"[_/-]|%20", " ", badge[1]))
    return found[0] if found else ""
