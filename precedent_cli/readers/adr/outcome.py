"""What a record decided and why: its statement, its reason, and the fate of each option."""

import re
from itertools import islice

from precedent_cli.core.model import Alternative, Draft
from precedent_cli.core.text import quote
from precedent_cli.readers.adr import options as listing
from precedent_cli.readers.adr.choice import Choice, read_choice
from precedent_cli.readers.adr.document import Block, Document
from precedent_cli.readers.adr.headings import Role
from precedent_cli.readers.adr.inline import bold_lead, plain, shortened
from precedent_cli.readers.adr.matching import same_option, terms
from precedent_cli.readers.adr.options import Option

MAX_TEXT = 1_200
MAX_REASON = 300
_MAX_WORDS = 8  # of an option's name, where no choice shows that the list is one of options

_AGAINST = re.compile(
    r"\W{0,3}(?:(?P<verdict>(?:why|reasons?)(?: for| it was)? (?:rejected|rejection|not(?: chosen)?)"
    r"|rejected|not chosen)|bad|cons?|disadvantages?|drawbacks?|downsides?)"
    r"(?:,? because:?|\s*[:.–—-]|\s*$|(?P<runs_on>,| for | as | due | to ))\s*",
    re.IGNORECASE,
)
_FOR = re.compile(r"\W{0,3}(?:good|pros?|advantages?)(?:,? because:?|\s*:|\s*$)\s*", re.IGNORECASE)
_OTHER_LEAD = re.compile(r"\W{0,3}(?:neutral\b|[\w ]{3,20}:$)", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"(?:it )?comes out best\W*(?:see below)?\W*|\W*", re.IGNORECASE)


def read_outcome(document: Document, *, context_is_reason: bool = True) -> tuple[Draft, list[str]]:
    """The fields of a draft that come from the record's body, and anything doubtful about them."""
    options = listing.listed(document)
    choice = read_choice(document, options)
    _add_comparison(options, listing.compared(document))
    passed_over = _passed_over(options, choice)
    draft = Draft(
        statement=_statement(document),
        rationale=_rationale(document, choice) or (_context(document) if context_is_reason else None),
        chose=[option.name for option in choice.chosen] if choice else [],
        rejected=[option.name for option in passed_over if option.verdict != "viable"],
        considered=[option.name for option in passed_over if option.verdict == "viable"],
        alternatives=[
            Alternative(name=option.name, reason=reason, constraint=None, reversible=None)
            for option in passed_over
            if (reason := _reason_against(option))
        ],
    )
    if choice and not choice.among_listed and len(passed_over) < len(options):
        named = quote(draft["chose"][0], 80)
        return draft, [
            f"its choice {named} is not plainly one of its listed options, so those are not read as rejected"
        ]
    return draft, []


def _add_comparison(options: list[Option], compared: list[Option]) -> None:
    by_label = {option.label: option for option in options if option.label}
    for again in compared:
        option = by_label.get(again.label or "") or same_option(again.full, options)
        if option and again.notes[:1] != option.notes[:1]:
            option.notes += again.notes


def _passed_over(options: list[Option], choice: Choice | None) -> list[Option]:
    chosen = choice.chosen if choice else []
    settled = {option.group for option in chosen} if choice and choice.among_listed else set()
    chosen_terms = {term for option in chosen for term in terms(option.name)}

    def lost(option: Option) -> bool:
        if option.group in settled:
            return True
        is_another = bool(chosen) and option.listed_as_other and not terms(option.name) & chosen_terms
        is_called_so = option.verdict == "rejected" or option.listed_as_rejected or _says_why_not(option)
        return (is_another or is_called_so) and len(option.name.split()) <= _MAX_WORDS

    names = {listing.key(option.name) for option in chosen}
    return [option for option in options if listing.key(option.name) not in names and lost(option)]


def _lines(option: Option) -> list[str]:
    """Each remark on an option; a paragraph's lines count apart where they open with `Pros:` or `Cons:`."""
    parts = (re.split(r"\n(?=[*_]{0,2}[A-Z][\w ]{2,20}[*_]{0,2}:)", note.text)[:9] for note in option.notes[:40])
    return [plain(part) for split in parts for part in split]


def _says_why_not(option: Option) -> bool:
    return any((found := _AGAINST.match(line)) and found["verdict"] for line in _lines(option))


def _reason_against(option: Option) -> str | None:
    """Only what the record holds against an option: its description is no reason."""
    lines = _lines(option)
    against = _remarks(lines, _AGAINST, stop=_FOR)
    leads = [(line, found) for line in lines if (found := _AGAINST.match(line)) and found["verdict"]]
    verdicts = [line if found["runs_on"] else line[found.end() :] for line, found in leads]
    said = [text for text in verdicts if text] or against
    if not said and (option.listed_as_rejected or option.verdict):
        said = [line for line in lines if not _FOR.match(line)][:1]
    return shortened(_joined(said), MAX_REASON) or None


def _remarks(lines: list[str], lead: re.Pattern[str], stop: re.Pattern[str]) -> list[str]:
    """The lines that open with `lead`, and those listed under a line that is only the lead."""
    found, under = [], False
    for line in lines:
        if opening := lead.match(line):
            under = opening.end() == len(line)
            found += [] if under else [line[opening.end() :]]
        elif stop.match(line) or _OTHER_LEAD.match(line):
            under = False
        elif under:
            found.append(line)
    return found


def _joined(remarks: list[str]) -> str:
    return "; ".join([*(remark.rstrip(".;") for remark in remarks[:-1]), *remarks[-1:]])


def _rationale(document: Document, choice: Choice | None) -> str | None:
    if choice and not _SAYS_NOTHING.fullmatch(choice.reason):
        return shortened(choice.reason, MAX_TEXT)
    in_favour = (
        [said for option in choice.chosen for said in _remarks(_lines(option), _FOR, _AGAINST)] if choice else []
    )
    return _opening(document, "rationale") or shortened(_joined(in_favour), MAX_TEXT) or None


def _context(document: Document) -> str | None:
    """Nygard's template keeps the reasons in its context, among other things, so this says where it is from."""
    context = _opening(document, "context")
    return context and f"Context: {context}"


def _statement(document: Document) -> str | None:
    statement = _opening(document, "decision") or _opening(document, "outcome") or _opening(document, "summary")
    return None if statement and statement.lower().startswith("chosen option") else statement


def _opening(document: Document, role: Role) -> str | None:
    """A section's first paragraph, with the list that it introduces."""
    blocks = (block for section in document.main(role)[:1] for block in islice(section.content(), 30))
    said: list[str] = []
    for block in blocks:
        if _is_caption(block) or (said and not block.level and not said[-1].endswith(":")):
            if said:
                break
            continue
        said.append(plain(block.text))
    text = " ".join(part if part.endswith((".", ":", "?", "!", ",")) else f"{part}." for part in said[:-1] if part)
    return shortened(f"{text} {''.join(said[-1:])}".strip(), MAX_TEXT) or None


def _is_caption(block: Block) -> bool:
    lead = bold_lead(block.text)
    return block.kind in ("heading", "row") or bool(lead and not lead[1].strip(": ") and len(lead[0].split()) < 3)
