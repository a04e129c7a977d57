"""Which of its options a record says it chose. Where it does not say so outright, none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from precedent_cli.adr.formats import languages, prose
from precedent_cli.adr.formats.document import Block, Document
from precedent_cli.adr.formats.inline import bold_lead, plain, unstruck
from precedent_cli.adr.formats.matching import (
    JOINED,
    LABELS,
    QUOTED,
    REVERSAL,
    by_labels,
    exactly,
    is_named_in,
    resolve,
    share_named_in,
    without_contrast,
)
from precedent_cli.adr.formats.options import LABEL, TAG, Option, key, parse
from precedent_cli.adr.formats.prose import NEGATION

_DECLARED = re.compile(
    r"(?::[\w-]+: )?\W{0,4}"
    r"(?:(?:the )?(?:chosen|selected|choosen|accepted) "
    r"(?:option|alternative|solution|approach|tool|library|framework|technology|protocol|platform)(?:s|\(s\))?"
    rf"|option chosen|{languages.pattern('chosen_option')}|chosen(?=[*_]*:))"
    r"(?:[*_ ]*(?:[:：–—-]|is\b:?|was\b)(?:[*_]+(?=\s|$))?\s*|[*_]* (?=[\"“*\[`\d]|[A-Z]\b))",
    re.IGNORECASE,
)
_CHOICE_IN_HEADING = re.compile(
    r"\W{0,4}(?:(?:chosen|selected)(?: option| solution| approach| alternative)?|decision(?: outcome)?|"
    + languages.pattern("chosen_option")
    + r")\W{0,3}(?::| [–—-]) ?\S",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"(?:(?:decision|outcome): )?(?:(?:we|the team|i)(?:'ve|'ll|'re| have| has| will| are| shall)? )?"
    r"(?:(?:decided|agreed|chose|chosen|choose|opted) to )?"
    r"(?:chose|choose|chosen|select(?:ed|ing)?|pick(?:ed)?|adopt(?:ed|ing)?|us(?:e|ing)|implement|introduce"
    r"|accept(?:ed)?"
    r"|(?:go|going|went) (?:with|for)|(?:proceed|move forward) with"
    r"|(?:decided|settled|agreed) (?:on|for)|opted for):? (?:the )?",
    re.IGNORECASE,
)
_REASON_WORDS = rf"because|since|as it|as this|as they|due to|{languages.pattern('because')}"
_BECAUSE = re.compile(rf"[,;]?\s(?:{_REASON_WORDS})\b|\.(?:\s|$)", re.IGNORECASE)
_OPENS_A_REASON = re.compile(rf"\b(?:{_REASON_WORDS})\b", re.IGNORECASE)
_A_SENTENCE = re.compile(r"\b(?:was|were|has been|have been|will be|we will)\b")
_LABEL_IN_A_SENTENCE = re.compile(rf"\b{LABEL}{TAG}(?![a-z\d'’])", re.IGNORECASE)
_WAS_CHOSEN = re.compile(r"\b(?:is|was|has been) (?:chosen|selected|adopted|accepted)\b")
_AFTER_A_NAME = re.compile(rf"$|{_WAS_CHOSEN.pattern}")
_PURPOSE = r"(?: (?:for|as|in)(?: [\w-]+){1,4}?)?"  # `"Redis" for caching and "Postgres" for storage`
_QUALIFIED = re.compile(r", (?:in|on|with|using|via|as) | [–—-] ")
_AFTER_A_VERB = re.compile(r"$|(?:as|for|to|in) ")
_UNDECIDED = re.compile(r"|(?:tbd|todo|n a|none|neither|pending|undecided|to be de(?:cided|termined)|not yet)\b.*")
_UNFILLED = re.compile(r"\W*(?:title of option \d|option 1\W+because [\[{]justification)", re.IGNORECASE)
_NO_DECISION = re.compile(
    r"^\w+ing\b|\b(?:if|unless|when|would|could|might|may|should|considered|today|already|currently)\b", re.IGNORECASE
)
_ITALIC_LINE = re.compile(r"\*([^*\n]{1,120})\*\.?[ \t]*\n(?=[A-Z])")
_PRAISE = re.compile(r"\b(?:offers|provides|meets|fits|fulfill?s|satisfies|stands out|wins|best|ideal)\b")
_BUT = re.compile(r"\b(?:but|however|unfortunately|still|too)\b", re.IGNORECASE)
_NEXT_STATEMENT = re.compile(r"; | (?=we\b)")


@dataclass(frozen=True, slots=True)
class Choice:
    chosen: list[Option]
    among_listed: bool = True  # otherwise any listed option may be the same thing in other words
    reason: str = ""
    is_declared: bool = False  # in so many words, as by `Chosen option:`


def read_choice(document: Document, options: list[Option], *, literal: bool) -> Choice | None:
    """The choice that the record declares, else marks in its list, else announces at the start of its decision."""
    outcome = _outcome_blocks(document)
    marked = [option for option in options if option.verdict == "chosen"]
    declared = list(_declarations(outcome))
    if options and not declared and not marked:  # some put the line at the end of their options
        for section in document.sections[:100]:
            declared += _declarations(section.blocks)
    choices = []
    for text, rest in declared[:10]:
        if choice := _declared_choice(text, rest, options, marked, literal=literal):
            choices.append(choice)
    if choices:
        chosen: list[Option] = []
        for choice in choices:
            chosen += choice.chosen
        among_listed = all(choice.among_listed for choice in choices)
        return Choice(_distinct(chosen), among_listed, choices[0].reason, is_declared=True)
    if marked:
        return Choice(marked)
    if announced := _announced_options(outcome, options):
        return Choice(announced)
    if not literal and (named := _named_in_a_deciding_sentence(document, options)):
        return Choice(named)
    if not literal and (praised := _the_only_one_spoken_of(document, options)):
        return Choice([praised])
    return None


def is_declaration(text: str) -> bool:
    return bool(_DECLARED.match(text))


def firm_sentences(document: Document) -> list[str]:
    """The sentences of the decision that take something up, with no `if`, `not` or `instead of` in them."""
    found = []
    for block in prose.blocks_under(document, "decision", "outcome"):
        for sentence in prose.sentences(plain(block.text)):
            clause = _OPENS_A_REASON.split(sentence, maxsplit=1)[0]
            if prose.DECIDES.search(clause) and _is_firm(clause) and not REVERSAL.search(clause):
                found.append(clause)
    return found


def _is_firm(sentence: str) -> bool:
    return not NEGATION.search(sentence) and not _NO_DECISION.search(sentence)


def _distinct(options: list[Option]) -> list[Option]:
    return list({option.name: option for option in options}.values())


def _announced_options(outcome: list[Block], options: list[Option]) -> list[Option]:
    """The option that the decision opens with, and any that it goes on to take: those are not rejected."""
    blocks = [block for block in outcome if block.kind != "row" and block.text]
    opening = [plain(block.text) for block in blocks[:6]]
    chosen: list[Option] = []
    for text in opening[:2]:
        chosen = chosen or _announced(text, options)
    if not chosen:
        return []
    for text in _further_statements(opening):
        chosen += _announced(text, options)
    for heading, below in pairwise(blocks):  # the answer to each further question
        if heading.kind == "heading":
            answer = _announced(plain(below.text), options)
            answered = {option.group for option in chosen}
            chosen += [option for option in answer if option.group not in answered]
    return _distinct(chosen)


def _named_in_a_deciding_sentence(document: Document, options: list[Option]) -> list[Option]:
    """The one listed option that the decision's first paragraph takes up, by label or by name, in any language."""
    if not options:
        return []
    opening = " ".join(prose.passages(prose.blocks_under(document, "decision", "outcome"))[:1])
    firm = firm_sentences(document)
    named = []
    for sentence in firm:
        if sentence not in opening:
            continue
        for label in _LABEL_IN_A_SENTENCE.finditer(sentence):
            named += by_labels(label[0], options)
        # Under `Alternatives`, a name that the decision repeats is likelier a part of the choice than all of it.
        named += [option for option in options if not option.listed_as_other and is_named_in(option, sentence)]
    if len(_distinct(named)) != 1 or named[0].verdict or named[0].listed_as_rejected:
        return []
    for other in options:
        is_another = other is not named[0] and not is_named_in(other, named[0].name)
        if is_another and share_named_in(other, " ".join(firm)) == 1:
            return []
    return named[:1]


def _the_only_one_spoken_of(document: Document, options: list[Option]) -> Option | None:
    """The listed option that the decision opens by praising, where it goes on to name no other."""
    said = " ".join(prose.passages(prose.blocks_under(document, "decision", "outcome")))
    named = [option for option in options if is_named_in(option, said)]
    if not said or len(named) != 1 or named[0].verdict or named[0].listed_as_other:
        return None
    opening = prose.sentences(said)[0]
    is_its_subject = key(opening).startswith(f"{key(named[0].name)} ")
    is_praised = bool(_PRAISE.search(opening)) and not NEGATION.search(opening) and not _BUT.search(said)
    return named[0] if is_its_subject and is_praised else None


def _further_statements(texts: list[str]) -> Iterator[str]:
    """Each firm clause that opens as `We will use …` does."""
    for text in texts:
        for sentence in filter(_is_firm, text.split(". ")[:10]):
            yield from filter(_VERB.match, _NEXT_STATEMENT.split(sentence)[:5])


def _declared_choice(
    text: str, rest: list[Block], options: list[Option], marked: list[Option], *, literal: bool
) -> Choice | None:
    if _UNFILLED.match(plain(text)):
        return None
    named, reason = _name_and_reason(text)
    chosen = resolve(named, options) or marked
    if not chosen and _UNDECIDED.fullmatch(key(named)):
        return None
    if not literal:
        if not chosen and _A_SENTENCE.search(named) and len(named.split()) > 8:
            return None
        if not re.match(r"\s*(?:[.:]|$)", reason):  # what follows a dash or a comma may only describe the choice
            because = _OPENS_A_REASON.search(reason)
            if because:
                reason = reason[because.start() :]
            elif re.match(r"\s*[(–—-]", reason):
                return Choice(chosen or [parse(named)], bool(chosen))
    return Choice(chosen or [parse(named)], bool(chosen), _continued(reason, rest))


def _outcome_blocks(document: Document) -> list[Block]:
    """The text of the sections that decide, with each heading that is itself a part of the choice."""
    sections = document.main("outcome")[:3] + document.main("decision")[:3]
    sections += [section for section in document.sections if _CHOICE_IN_HEADING.match(section.heading)][:5]
    blocks = []
    for section in sections:
        if _DECLARED.match(section.heading + ":") or ":" in section.heading:
            blocks.append(Block("heading", section.heading))
        blocks += islice(section.content(), 200)
    return blocks


def _declarations(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    """The words after each `Chosen option:`, and the blocks that follow them."""
    for at, block in enumerate(blocks):
        declared = _declaration_in(block)
        if not declared:
            continue
        lead, text = declared
        rest = blocks[at + 1 : at + 14]
        if key(text):
            yield text, rest
        elif rest and not _DECLARED.match(rest[0].text):
            yield rest[0].text, rest[1:]
            if re.search(r"(?:option|alternative|solution)\(?s", lead, re.IGNORECASE):
                for item in _rest_of_list(rest):
                    yield item.text, []


def _declaration_in(block: Block) -> tuple[str, str] | None:
    """A block's `Chosen option:`, and all that follows it."""
    lines = unstruck(block.text).split("\n")[:20]
    for number, line in enumerate(lines):
        if found := _DECLARED.match(f"{line}:" if block.kind == "heading" else line):
            text = "\n".join([line[found.end() :], *lines[number + 1 :]]).strip()
            if line.startswith("**") and "**" not in found[0][2:]:  # the bold runs on over the name
                text = "**" + text
            return found[0], text
    return None


def _rest_of_list(blocks: list[Block]) -> list[Block]:
    """The items beside the first, as under `Chosen options:`."""
    level = blocks[0].level
    inside = takewhile(lambda block: block.kind != "heading" and block.level >= level > 0, blocks[1:])
    return [block for block in inside if block.kind == "item" and block.level == level]


def _name_and_reason(text: str) -> tuple[str, str]:
    if italic := _ITALIC_LINE.match(text):
        return plain(italic[1]), plain(text[italic.end() :])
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
        item = plain(block.text)
        items.append(item if item.endswith((".", ":", "!")) else f"{item}.")
    return " ".join([reason, *items]).strip()


def _announced(text: str, options: list[Option]) -> list[Option]:
    """A decision that opens with a listed option's label or very name: `We chose option 2`, `Postgres, because`."""
    text = re.sub(r"(?i)^decision(?: outcome)?: ", "", text)
    if by_number := re.match(r"\(#(\d{1,2})\) ", text):
        return by_labels(f"Option {by_number[1]}", options)
    verb = _VERB.match(text)
    rest = text[verb.end() if verb else 0 :].lstrip("\"“'")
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
    for spelling in (key(option.full), _subject(option)):
        if said.startswith(f"{spelling} ") and follows.match(said, len(spelling) + 1):
            return [option]
    return []


def _subject(option: Option) -> str:
    """`Use Postgres` without its verb."""
    verb = _VERB.match(option.name)
    return key(option.name[verb.end() if verb else 0 :])


def _stands_as_choice(clause: str, options: list[Option]) -> bool:
    """Whether `Option B…`, with no verb before it, is a choice and not a remark on that option."""
    is_just_its_name = LABELS.fullmatch(_QUALIFIED.split(clause)[0]) or exactly(parse(clause).name, options)
    return bool(is_just_its_name or _WAS_CHOSEN.search(clause)) and not NEGATION.search(clause)
