"""The one-sentence form: `In the context of …, we decided for X and neglected Y, to achieve Z, accepting …`."""

import re
from dataclasses import dataclass

from precedent_cli.adr.formats.document import Document, plain
from precedent_cli.core.words import sentences

MAX_WORDS = 6  # of an option's name; more is a description

_FORM = re.compile(r"\bin the context of\b|\bneglect(?:ed|ing)\b|\bfacing\b.{1,300}\bdecided\b", re.IGNORECASE)
_DECIDED = re.compile(r"\b(?:(?:we|i|the team)(?:'ve| have| has)? )(?:decided|chose|opted)\b:?", re.IGNORECASE)
_NEGLECTED = re.compile(
    r",? (?:(?:and |but )?(?:we )?(?:neglect(?:ed|ing)|reject(?:ed|ing)|discard(?:ed|ing)|(?:decided )?against"
    r"|(?:chose|decided) not to (?:use|adopt))"
    r"|(?:and|but) not|instead of|rather than|over):? ",
    re.IGNORECASE,
)
_PURPOSE = re.compile(r",? (?:in order )?(?:to achieve|achieving|so that|because)\b|, (?:in order )?to\b", re.I)
_ACCEPTING = re.compile(r",? (?:and )?accept(?:ing|ed)\b", re.IGNORECASE)
_NAMES_AN_OPTION = re.compile(r" ?(?:for|on|to (?:use|adopt|go with)|in favou?r of):? ", re.IGNORECASE)
_NOT_A_NAME = re.compile(r" ?(?:to|that|not|against)\b", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"(?:,? (?:and|or|nor) |[,;] )(?![^()]*\))")


@dataclass(frozen=True, slots=True)
class YStatement:
    decision: str  # from `we decided` up to the purpose
    purpose: str
    chose: list[str]
    neglected: list[str]


def find(document: Document) -> YStatement | None:
    """The Y-statement in a record's decision, its summary or the lines under its title."""
    for section in document.all("decision", "outcome", "summary")[:3] + document.sections[:2]:
        # Its clauses are often written one to a line or an item.
        text = " ".join(plain(block.text) for block in section.blocks[:12])
        for sentence in sentences(text) if _FORM.search(text) else []:
            if _FORM.search(sentence) and (decided := _DECIDED.search(sentence)):
                return _read(decided[0], sentence[decided.end() :])
    return None


def _read(verb: str, rest: str) -> YStatement:
    rest = _ACCEPTING.split(rest, maxsplit=1)[0].rstrip(".,; ")
    purpose = _PURPOSE.search(rest)
    options = rest[: purpose.start()] if purpose else rest
    chosen, *neglected = _NEGLECTED.split(options, maxsplit=1)
    if lead := _NAMES_AN_OPTION.match(chosen):
        chosen = chosen[lead.end() :]
    elif _NOT_A_NAME.match(chosen):
        chosen = ""
    # After `decided to run jobs`, an `over` need not bring a rival.
    names_rivals = bool(chosen) or "neglect" in options.lower()
    return YStatement(
        decision=f"{verb[0].upper()}{verb[1:]}{options}.",
        purpose=rest[len(options) :].lstrip(", "),
        chose=_names(chosen),
        neglected=_names(neglected[0]) if neglected and names_rivals else [],
    )


def _names(text: str) -> list[str]:
    """The names in `A, B and C`. None where any part is too long for one, as the commas may then be a sentence's."""
    names = []
    for part in _BETWEEN_NAMES.split(text.strip()):
        name = re.sub(r"^(?:the|an?|using) |^against | \(.*", "", part.strip("\"“”' "))
        name = re.sub(r"^([A-Z]\S*(?: [A-Z\d]\S*)*) (?:for|as) .*", r"\1", name)  # `JMeter for load tests`
        if len(name.split()) > MAX_WORDS or name.startswith(("we ", "to ")):
            return []
        if name and not re.match(r"(?:all )?other\b", name):
            names.append(name)
    return names
