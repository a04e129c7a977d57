"""Why a record decided as it did, and what it holds against each other option."""

import re
from collections.abc import Iterator

from precedent_cli.adr.formats import languages, prose
from precedent_cli.adr.formats.choice import Choice
from precedent_cli.adr.formats.document import Block, Document
from precedent_cli.adr.formats.headings import role_of, words
from precedent_cli.adr.formats.inline import plain, shortened
from precedent_cli.adr.formats.labels import label_of
from precedent_cli.adr.formats.options import Option
from precedent_cli.adr.formats.y_statements import YStatement

MAX_REASON = 300  # against one option
MOST_REMARKS = 4

_BECAUSE = rf"(?:because|{languages.pattern('because')})"
_AGAINST = re.compile(
    r"\W{0,3}(?:(?P<verdict>(?:why|reasons?)(?: for| it was)? (?:rejected|rejection|not(?: chosen)?)"
    rf"|rejected|not chosen|{languages.pattern('discarded')})"
    rf"|bad|cons?|disadvantages?|drawbacks?|downsides?|{languages.pattern('cons')})"
    rf"(?:,? {_BECAUSE}\b:?|\s*[:：.–—-]|\s*$|(?P<runs_on>,| for | as | due | to | por ))\s*",
    re.IGNORECASE,
)
_FOR = re.compile(
    rf"\W{{0,3}}(?:good|pros?|advantages?|{languages.pattern('pros')})(?:,? {_BECAUSE}\b:?|\s*[:：]|\s*$)\s*", re.I
)
_OTHER_LEAD = re.compile(r"\W{0,3}(?:neutral\b|[\w ]{3,20}:$)", re.IGNORECASE)
_LABELLED_LINE = re.compile(r"\n(?=[*_]{0,2}[A-Z][\w ]{2,20}[*_]{0,2}:)")
_REJECTED_MIDWAY = re.compile(r"[.;—–] (?:rejected|not chosen)\b", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"(?:it )?comes out best\W*(?:see below)?\W*|\W*", re.IGNORECASE)

_GOOD_SIDE = re.compile(
    r"(?:positives?|good|pros?|benefits?|advantages?|gains?|upsides?|(?:what becomes )?easier"
    rf"|{languages.pattern('pros')})(?: (?:consequences?|outcomes?|impacts?|effects?))?"
)
_BAD_SIDE = re.compile(
    r"(?:negatives?|bad|cons?|neutral|risks?|drawbacks?|disadvantages?|downsides?|costs?|trade ?offs?"
    rf"|(?:what becomes )?harder|mitigations?|{languages.pattern('cons')})\b.{{0,30}}"
)
_SIDE_OF_A_LINE = re.compile(rf"(.{{2,35}}?)(?:,? {_BECAUSE}\b:?|[:：]|$)\s*(.*)", re.IGNORECASE)
_GIVES_A_REASON = re.compile(
    r"\b(?:because|so that|in order to|due to|the reason|to (?:avoid|reduce|keep|prevent|ensure|simplify))\b"
    r"|, (?:as|since) (?:it|they|this|we)\b|^since\b(?! \d)|" + languages.in_a_sentence("because"),
    re.IGNORECASE,
)
_OF_CHOOSING = re.compile(
    r"\b(?:chose|chosen|choose|decided|selected|picked|prefer|preferred|reasons?)\b|^(?:this is )?because\b", re.I
)
_A_GAIN = re.compile(
    r"\b(?:allow|enabl|reduc|decreas|simplif|improv|avoid|eliminat|sav|ensur|prevent|gain)(?:e|es|s|ies|ied|y|ing|ed)?\b"
    r"|\b(?:easier|easy|easily|simpler|faster|cheaper|safer|cleaner|clearer|better|fewer|less|able to|no need|lets)\b"
    r"|\b(?:benefits? from)\b"
    r"|\bno longer (?:need|have to)\b|\bmore (?:\w+[ai]ble|secure|consistent|robust|efficient)\b|\bwe can\b",
    re.IGNORECASE,
)
# A cost, a thing that stays as it was, or a task is no gain, whatever other words it holds.
_NO_GAIN = re.compile(
    r"^we(?: will|['’]ll) (?!be\b|have|no longer|get|gain|save|avoid|reduce|benefit)|\b(?:remains?|unchanged)\b"
    r"|\b(?:not|cannot|harder|slower|risks?|however|but|downside|drawback|lose|must"
    r"|(?<!no )(?<!longer )(?:need|have|has) to"
    r"|requires?|less (?:\w+[ai]ble|secure|control|mature|efficient)|more (?:complex|work|difficult))\b|n't\b",
    re.IGNORECASE,
)
_A_PROBLEM = re.compile(
    r"\b(?:because|problems?|difficult|hard to|cannot|can't|too \w+|slow|fails?|lacks?|painful|error-prone|costly"
    r"|expensive|unable|unmaintained|insecure|confusing|(?:does|do) not (?:scale|support|work)|benefits?)\b",
    re.IGNORECASE,
)


def literal_rationale(document: Document, choice: Choice | None) -> str | None:
    """The words after the choice, else a section of reasons, else what is listed in the choice's favour."""
    if choice and not _SAYS_NOTHING.fullmatch(choice.reason):
        return shortened(choice.reason, prose.MAX_TEXT)
    return prose.opening(document, "rationale") or _in_favour(choice) or None


def opening_of_context(document: Document) -> str | None:
    context = prose.opening(document, "context")
    return context and f"Context: {context}"


def read_rationale(document: Document, choice: Choice | None, y_statement: YStatement | None) -> str | None:
    """The best reason that the record gives. One taken from its drivers or its context is marked as such."""
    for reason in _reasons(document, choice, y_statement):
        if not _SAYS_NOTHING.fullmatch(reason):
            whole = f"because {reason}" if reason.startswith("of ") else reason
            return shortened(whole, prose.MAX_TEXT)
    return opening_of_context(document)


def _reasons(document: Document, choice: Choice | None, y_statement: YStatement | None) -> Iterator[str]:
    """Each place that may hold the reason, best first. A place that holds none gives an empty text."""
    deciding = prose.blocks_under(document, "decision", "outcome")
    if choice:
        yield choice.reason
    yield next(iter(prose.passages(prose.blocks_under(document, "rationale"))), "")
    yield _after_label(deciding)
    if y_statement:
        yield y_statement.purpose
    if not choice:  # the sentences around a choice may be about the other options
        yield _reason_for_the_choice(deciding[:2])
    yield _in_favour(choice)
    good, unsorted = _consequences(document)
    yield prose.as_one_remark(good[:MOST_REMARKS])
    yield _reason_for_the_choice(deciding[:2])
    yield _first_sentences(unsorted, _A_GAIN, most=2, unless=_NO_GAIN)
    yield _first_sentences(deciding[:4], _A_GAIN, most=1, unless=_NO_GAIN, skip=1)
    if drivers := prose.passages(prose.blocks_under(document, "drivers")):
        yield f"Drivers: {drivers[0]}"
    yield _reason_for_the_choice(deciding[:6])
    if problem := _first_sentences(prose.blocks_under(document, "context"), _A_PROBLEM, most=2):
        yield f"Context: {problem}"
    if not deciding and len(document.sections) > 1:  # a few lines under a heading, as in a log
        yield _reason_clause(document.sections[1].blocks[:4])


def _reason_for_the_choice(deciding: list[Block]) -> str:
    """Past its first paragraph, a decision explains details. A reason there counts only where it speaks of choosing."""
    later = [block for block in deciding[1:] if _OF_CHOOSING.search(block.text)]
    return _reason_clause(deciding[:1] + later)


def _reason_clause(blocks: list[Block]) -> str:
    """The first `because …` or `in order to …`. A sentence that opens with its reason is kept whole."""
    sentence = _first_sentences(blocks, _GIVES_A_REASON, most=1)
    found = _GIVES_A_REASON.search(sentence)
    if not found or "reason" in found[0]:
        return sentence
    return sentence[found.start() :].removeprefix("because ").lstrip(", ")


def _after_label(blocks: list[Block]) -> str:
    """What follows a `Rationale:` or a `Why:` inside the decision."""
    for at, block in enumerate(blocks):
        lines = block.text.split("\n")
        for number, line in enumerate(lines[:20]):
            labelled = label_of(line)
            if labelled and block.kind != "heading" and role_of(labelled[0]) == "rationale":
                rest = plain(" ".join([labelled[1], *lines[number + 1 :]]))
                return rest or next(iter(prose.passages(blocks[at + 1 :])), "")
    return ""


def _first_sentences(
    blocks: list[Block], wanted: re.Pattern[str], most: int, unless: re.Pattern[str] | None = None, skip: int = 0
) -> str:
    sentences = []
    for block in blocks:
        if not prose.is_caption(block):
            sentences += prose.sentences(plain(block.text))
    found = []
    for sentence in sentences[skip:]:
        is_ruled_out = sentence.endswith((":", "?")) or bool(unless and unless.search(sentence))
        if wanted.search(sentence) and not is_ruled_out:
            found.append(sentence)
    return prose.as_one_text(found[:most])


def _consequences(document: Document) -> tuple[list[str], list[Block]]:
    """The consequences that the record calls good, and those that it calls neither good nor bad."""
    good: list[str] = []
    unsorted: list[Block] = []
    blocks = []
    for section in document.sections:
        if section.role == "consequences" or re.match(r"(?:positive|negative) ", words(section.heading)):
            blocks += [Block("heading", section.heading), *section.content()][: prose.MAX_BLOCKS]
    side = ""
    for block in blocks:
        text = plain(block.text)
        own_side, rest = _side_of(text)
        if block.kind == "heading" or (own_side and not rest):
            side = own_side
        elif block.kind == "row" or not text:
            continue
        elif (own_side or side) == "good":
            good.append(rest)
        elif not own_side and not side:
            unsorted.append(block)
    return good, unsorted


def _side_of(line: str) -> tuple[str, str]:
    """`good` or `bad` where a line's first words or its sign say so, and the rest of the line."""
    if line.startswith(("✅", "👍", "➕", "(+)", "+ ")):
        return "good", line.lstrip("✅👍➕(+) ")
    if line.startswith(("❌", "👎", "➖", "⚠", "(-)")):
        return "bad", line
    if lead := _SIDE_OF_A_LINE.fullmatch(line):
        if _GOOD_SIDE.fullmatch(words(lead[1])):
            return "good", lead[2]
        if _BAD_SIDE.fullmatch(words(lead[1])):
            return "bad", lead[2]
    return "", line


def _in_favour(choice: Choice | None) -> str:
    remarks = []
    for option in choice.chosen if choice else []:
        remarks += _remarks(lines_about(option), _FOR, stop=_AGAINST)
    return shortened(prose.as_one_remark(remarks), prose.MAX_TEXT)


def lines_about(option: Option) -> list[str]:
    """Each remark on an option. A paragraph's lines count apart where they open with `Pros:` or `Cons:`."""
    lines = []
    for note in option.notes[:40]:
        for part in _LABELLED_LINE.split(note.text)[:9]:
            lines.append(plain(part))
    return lines


def has_pros(option: Option) -> bool:
    return any(map(_FOR.match, lines_about(option)))


def says_why_not(option: Option) -> bool:
    for line in lines_about(option):
        lead = _AGAINST.match(line)
        if (lead and lead["verdict"]) or _REJECTED_MIDWAY.search(line):
            return True
    return False


def reason_against(option: Option) -> str | None:
    """What the record holds against an option. Its description is no reason."""
    lines = lines_about(option)
    said = []
    for line in lines:
        lead = _AGAINST.match(line)
        if lead and lead["verdict"] and line[lead.end() :]:
            said.append(line if lead["runs_on"] else line[lead.end() :])
    said = said or _remarks(lines, _AGAINST, stop=_FOR)
    if not said and (option.listed_as_other or option.verdict):
        said = [line for line in lines if not _FOR.match(line)][:1]
    return shortened(prose.as_one_remark(said), MAX_REASON) or None


def _remarks(lines: list[str], lead: re.Pattern[str], stop: re.Pattern[str]) -> list[str]:
    """The lines that open with `lead`, and those listed under a line that is only the lead."""
    found = []
    is_under_lead = False
    for line in lines:
        if opening := lead.match(line):
            is_under_lead = opening.end() == len(line)
            if not is_under_lead:
                found.append(line[opening.end() :])
        elif stop.match(line) or _OTHER_LEAD.match(line):
            is_under_lead = False
        elif is_under_lead:
            found.append(line)
    return found
