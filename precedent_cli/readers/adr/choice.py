"""Which of its options a record says it chose. Where it does not say so outright, none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from precedent_cli.readers.adr.document import Block, Document
from precedent_cli.readers.adr.inline import bold_lead, plain, unstruck
from precedent_cli.readers.adr.matching import (
    JOINED,
    LABELS,
    NEGATION,
    QUOTED,
    by_labels,
    exactly,
    resolve,
    without_contrast,
)
from precedent_cli.readers.adr.options import LABEL, TAG, Option, key, parse

_DECLARED = re.compile(
    r"(?::[\w-]+: )?\W{0,4}"
    r"(?:(?:the )?(?:chosen|selected|choosen|accepted) (?:option|alternative|solution|approach)(?:s|\(s\))?"
    r"|option chosen|gewählte option|opción elegida|opção escolhida|option (?:choisie|retenue)|chosen(?=[*_]*:))"
    r"(?:[*_ ]*(?:[:：–—-]|is\b:?|was\b)(?:[*_]+(?=\s|$))?\s*|[*_]* (?=[\"“*\[`\d]|[A-Z]\b))",
    re.IGNORECASE,
)
_CHOICE_IN_HEADING = re.compile(r"\W{0,4}(?:chosen option|decision)\W{0,3}: ?\S", re.IGNORECASE)
_VERB = re.compile(
    r"(?:(?:decision|outcome): )?(?:(?:we|the team|i)(?:'ve|'ll| have| has| will| are| shall)? )?"
    r"(?:(?:decided|agreed|chose|chosen|choose|opted) to )?"
    r"(?:chose|choose|chosen|select(?:ed)?|pick(?:ed)?|adopt(?:ed|ing)?|us(?:e|ing)|implement|accept(?:ed)?"
    r"|(?:go|going|went) (?:with|for)|(?:proceed|move forward) with"
    r"|(?:decided|settled|agreed) (?:on|for)|opted for):? (?:the )?",
    re.IGNORECASE,
)
_BECAUSE = re.compile(r"[,;]?\s(?:because|since|as it|due to|weil|porque|parce que)\b|\.(?:\s|$)", re.IGNORECASE)
_WAS_CHOSEN = re.compile(r"\b(?:is|was|has been) (?:chosen|selected|adopted|accepted)\b")
_AFTER_A_NAME = re.compile(rf"$|{_WAS_CHOSEN.pattern}")
_PURPOSE = r"(?: (?:for|as|in)(?: [\w-]+){1,4}?)?"  # `"Redis" for caching and "Postgres" for storage`
_QUALIFIED = re.compile(r", (?:in|on|with|using|via|as) | [–—-] ")
_AFTER_A_VERB = re.compile(r"$|(?:as|for|to|in) ")
_UNDECIDED = re.compile(r"|(?:tbd|todo|n a|none|neither|pending|undecided|to be decided|not yet)\b.*")
_UNFILLED = re.compile(r"\W*(?:title of option \d|option 1\W+because [\[{]justification)", re.IGNORECASE)
_NO_DECISION = re.compile(
    r"^\w+ing\b|\b(?:if|unless|when|would|could|might|may|should|considered|today|already|currently)\b", re.IGNORECASE
)
_NEXT_STATEMENT = re.compile(r"; | (?=we\b)")


@dataclass(frozen=True, slots=True)
class Choice:
    chosen: list[Option]
    among_listed: bool = True  # otherwise any listed option may be the same thing in other words
    reason: str = ""


def read_choice(document: Document, options: list[Option]) -> Choice | None:
    outcome = [block for section in _outcomes(document) for block in section]
    marked = [option for option in options if option.verdict == "chosen"]
    declared = list(_declarations(outcome))
    if options and not declared and not marked:  # some put the line at the end of their options
        declared = list(_declarations([block for section in document.sections[:100] for block in section.blocks]))
    choices = [choice for text, rest in declared[:10] if (choice := _declared_choice(text, rest, options, marked))]
    if choices:
        chosen = {option.name: option for choice in choices for option in choice.chosen}
        return Choice(list(chosen.values()), all(choice.among_listed for choice in choices), choices[0].reason)
    if marked:
        return Choice(marked)
    opening = [plain(block.text) for block in outcome if block.kind != "row" and block.text][:6]
    first = next(filter(None, (_announced(text, options) for text in opening[:2])), None)
    if not first:
        return None
    further = [option for text in _statements(opening) for option in _announced(text, options)]
    return Choice(list({option.name: option for option in first + further}.values()))


def _statements(texts: list[str]) -> Iterator[str]:
    """Each further `We will use …`: a record that takes two of its options has rejected neither."""
    sentences = (sentence for text in texts for sentence in text.split(". ")[:10])
    firm = (sentence for sentence in sentences if not (NEGATION.search(sentence) or _NO_DECISION.search(sentence)))
    return (part for sentence in firm for part in _NEXT_STATEMENT.split(sentence)[:5] if _VERB.match(part))


def _declared_choice(text: str, rest: list[Block], options: list[Option], marked: list[Option]) -> Choice | None:
    if _UNFILLED.match(plain(text)):
        return None
    named, reason = _name_and_reason(text)
    chosen = resolve(named, options) or marked
    if not chosen and _UNDECIDED.fullmatch(key(named)):
        return None
    return Choice(chosen or [parse(named)], bool(chosen), _continued(reason, rest))


def _outcomes(document: Document) -> list[list[Block]]:
    sections = document.main("outcome")[:3] + document.main("decision")[:3]
    headed = [s for s in document.sections if _CHOICE_IN_HEADING.match(s.heading)][:1]
    found = [[Block("heading", section.heading), *islice(section.content(), 200)] for section in sections + headed]
    return [
        blocks if _DECLARED.match(blocks[0].text + ":") or ":" in blocks[0].text else blocks[1:] for blocks in found
    ]


def _declarations(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    """The words after each `Chosen option:`, and the blocks that follow them."""
    for at, block in enumerate(blocks):
        lines = unstruck(block.text).split("\n")[:20]
        for number, line in enumerate(lines):
            if found := _DECLARED.match(line + ":" * (block.kind == "heading")):
                text = "\n".join([line[found.end() :], *lines[number + 1 :]]).strip()
                if line.startswith("**") and "**" not in found[0][2:]:  # the bold runs on over the name
                    text = "**" + text
                rest = blocks[at + 1 : at + 14]
                if key(text):
                    yield text, rest
                elif rest and not _DECLARED.match(rest[0].text):
                    yield rest[0].text, rest[1:]
                    if re.search(r"(?:option|alternative|solution)\(?s", found[0], re.IGNORECASE):
                        yield from ((item.text, []) for item in _rest_of_list(rest))
                break


def _rest_of_list(blocks: list[Block]) -> list[Block]:
    """The items beside the first, as under `Chosen options:`."""
    level = blocks[0].level
    inside = takewhile(lambda block: block.kind != "heading" and block.level >= level > 0, blocks[1:])
    return [block for block in inside if block.kind == "item" and block.level == level]


def _name_and_reason(text: str) -> tuple[str, str]:
    said, lead = plain(text), bold_lead(text)
    quoted = QUOTED.match(said)
    if quoted and not re.match(_PURPOSE + JOINED + '["“]', said[quoted.end() :]):
        return quoted[1] or quoted[2], said[quoted.end() :]
    if lead and not re.match(_PURPOSE + JOINED + r"\*\*", lead[1]) and not _BECAUSE.search(plain(lead[0]).rstrip(".")):
        return plain(lead[0]), plain(lead[1])
    label = re.match(rf"(?:{LABEL})?{TAG}\. ", said, re.IGNORECASE)  # its full stop ends no sentence
    end = _BECAUSE.search(said, label.end() if label else 0)
    return (said[: end.start()], said[end.start() :]) if end else (said, "")


def _continued(reason: str, rest: list[Block]) -> str:
    """The reason after `because`, with the list or paragraph that it introduces."""
    reason = re.sub(r"^[\s,.;:–—-]*(?:because\b[\s,:]*)?", "", reason, flags=re.IGNORECASE)
    if reason and not reason.endswith(":"):
        return reason
    items: list[str] = []
    for block in rest[:12]:
        if block.kind == "heading" or (items and not block.level):
            break
        items.append(plain(block.text))
    return " ".join([reason, *(item if item.endswith((".", ":", "!")) else f"{item}." for item in items)]).strip()


def _announced(text: str, options: list[Option]) -> list[Option]:
    """A decision that opens with a listed option's label or very name: `We chose option 2`, `Postgres, because`."""
    verb = _VERB.match(text)
    rest = text[verb.end() if verb else 0 :].removeprefix("Decision: ").lstrip("\"“'")
    end = _BECAUSE.search(rest)
    clause = without_contrast(rest[: end.start()] if end else rest, options)
    if re.match(LABEL, clause, re.IGNORECASE):
        return by_labels(clause, options) if verb or _stands_as_choice(clause, options) else []
    said = f"{key(clause)} "
    named = [option for option in options if f" {_subject(option)} " in f" {said}"]
    option = max(named, key=lambda option: len(option.name), default=None)
    if not option or not all(_subject(other) in key(option.full) for other in named):
        return []
    follows = _AFTER_A_VERB if verb else _AFTER_A_NAME
    spellings = [spelling for spelling in (key(option.full), _subject(option)) if said.startswith(f"{spelling} ")]
    return [option] if any(follows.match(said, len(spelling) + 1) for spelling in spellings) else []


def _subject(option: Option) -> str:
    """`Use Postgres` without its verb."""
    verb = _VERB.match(option.name)
    return key(option.name[verb.end() if verb else 0 :])


def _stands_as_choice(clause: str, options: list[Option]) -> bool:
    """Whether `Option B…`, with no verb before it, is a choice and not a remark on that option."""
    is_just_its_name = LABELS.fullmatch(_QUALIFIED.split(clause)[0]) or exactly(parse(clause).name, options)
    return bool(is_just_its_name or _WAS_CHOSEN.search(clause)) and not NEGATION.search(clause)
