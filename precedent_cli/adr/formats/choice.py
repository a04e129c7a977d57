"""Which of its options a record says it chose, and which it passed over. Where it does not say so outright, none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.document import Block, Document, bold_lead, plain, unstruck
from precedent_cli.adr.formats.options import IN_FAVOUR, LABEL, TAG, Option, key, lines_of, parse
from precedent_cli.core import names, vocabulary, words

DECLARED = re.compile(
    r"(?::[\w-]+: )?\W{0,4}"
    r"(?:(?:the )?(?:chosen|selected|choosen|accepted) "
    r"(?:option|alternative|solution|approach|tool|library|framework|technology|protocol|platform)(?:s|\(s\))?"
    rf"|option chosen|{languages.pattern('chosen_option')}|chosen(?=[*_]*:))"
    r"(?:[*_ ]*(?:[:：–—-]|is\b:?|was\b)(?:[*_]+(?=\s|$))?\s*|[*_]* (?=[\"“*\[`\d]|[A-Z]\b))",
    re.IGNORECASE,
)
_REASON_WORDS = rf"because|since|as it|as this|as they|due to|{languages.pattern('because')}"
_NAME_END = re.compile(rf"[,;]?\s(?:{_REASON_WORDS})\b|\.(?:\s|$)", re.IGNORECASE)
_OPENS_A_REASON = re.compile(rf"\b(?:{_REASON_WORDS})\b", re.IGNORECASE)
_NO_CHOICE = re.compile(r"|(?:tbd|todo|n a|none|neither|pending|undecided|to be de(?:cided|termined)|not yet)\b.*")
_UNFILLED = re.compile(r"\W*(?:title of option \d|option 1\W+because [\[{]justification)", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“„«](.+?)[\"”“»](?=$|[\s,.;:)])|'(.+?)'(?=$|[\s,.;:)])")
_JOINED = r"\s*(?:,? and|,|\+|&|plus|(?:combined|together|along) with)\s*"
_AND_ANOTHER = r"(?: (?:for|as|in)(?: [\w-]+){1,4}?)?" + _JOINED  # `"Redis" for caching and "Postgres" for storage`
_BARE_LABELS = re.compile(rf"[\"“\[(]?({TAG}(?:{_JOINED}{TAG})*)(?![\w'’+#]| [^\W\d]|\.\d)", re.IGNORECASE)
_NAMED_LABELS = re.compile(rf"\b{LABEL}({TAG}(?:(?: and | ?[+&] ?){TAG})*)(?![a-z\d'’])", re.IGNORECASE)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}

_TAKES = (
    r"(?:cho(?:ose|se|sen)|select(?:ed|ing)?|pick(?:ed)?|adopt(?:ed|ing)?|us(?:e|ed|ing)|opted for|implement"
    r"|(?:go|going|went|gone) (?:with|for)|(?:proceed|move forward) with|(?:decided|settled|agreed) (?:on|for))\b"
)
_IN_OTHER_LANGUAGES = languages.in_a_sentence("decides")
_MAY_CHOOSE = re.compile(rf"\b{_TAKES}|{_IN_OTHER_LANGUAGES}", re.IGNORECASE)
_BEFORE_THE_VERB = r"(?:we|i|will|shall|will be|ha(?:ve|s|s been)|we['’]\w+|(?:decided|agreed|chose|opted|going) to) "
_CHOOSES = re.compile(
    rf"(?:^(?!\w+ing )|\b{_BEFORE_THE_VERB}){_TAKES}|\b(?:is|was) (?:chosen|selected)\b|{_IN_OTHER_LANGUAGES}", re.I
)
_TURNS_AWAY = re.compile(
    r"\b(?:not|no|never|neither|none|without|instead|rather|over|against|reject\w*|except|away from|rid of"
    r"|(?:stop|replac|remov|drop|avoid|disabl|disallow|forbid|abandon|deprecat|retir)(?:e|es|s|p?ing)?)\b|n't\b|"
    + languages.in_a_sentence("negation"),
    re.IGNORECASE,
)
_CONTRAST = re.compile(r",? \(?(?:over|instead of|rather than|(?:and )?not) .*", re.IGNORECASE)
_HEDGE = re.compile(r"\b(?:if|unless|when|would|could|might|may|considered|today|already|currently|later)\b", re.I)
_BY_PLACE = re.compile(r"\b(?:first|second|third|last|latter|former) (?:option|alternative|one)", re.IGNORECASE)
_A_REMARK = re.compile(r"(?:we|i|there|it|this|these|none|no alternative\w*) |.*…$|Option \w{1,2}$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Choice:
    chosen: list[Option]
    among_listed: bool = True  # otherwise any listed option may be the same thing in other words
    reason: str = ""


def read_choice(document: Document, options: list[Option], sentences: list[str]) -> Choice | None:
    """The choice that the record declares, else marks in its list, else names at the start of its `sentences`."""
    marked = [option for option in options if option.verdict == "chosen"]
    declared = list(_declarations(_outcome_blocks(document)))
    if options and not declared and not marked:  # some put the line at the end of their options
        for section in document.sections[:100]:
            declared += _declarations(section.blocks)
    choices = []
    for text, rest in declared[:10]:
        named, reason = _name_and_reason(text)
        chosen = resolve(named, options) or marked
        is_a_name = not _NO_CHOICE.fullmatch(key(named)) and len(named.split()) <= 25
        if (chosen or is_a_name) and not _UNFILLED.match(plain(text)):
            choices.append(Choice(chosen or [parse(named)], bool(chosen), _continued(reason, rest)))
    if choices:
        by_name = {option.name: option for choice in choices for option in (*choice.chosen, *marked)}
        return Choice(list(by_name.values()), all(choice.among_listed for choice in choices), choices[0].reason)
    announced = [] if declared or not options else [_announced(sentence, options) for sentence in sentences[:3]]
    if marked or not (announced and announced[0]):
        return Choice(marked) if marked else None
    return Choice([option for option in options if any(option in found for found in announced)])


def passed_over(options: list[Option], choice: Choice | None, title: str, sentences: list[str]) -> list[Option]:
    """What is marked as not chosen, the rest of the choice's list, and the alternatives that cannot be the choice."""
    if not options:
        return []
    chosen = choice.chosen if choice else []
    groups = {option.group for option in chosen} if choice and choice.among_listed else set()
    taken_up = [clause for clause in map(_firm_clause, sentences) if _MAY_CHOOSE.search(clause)]
    decided = " ".join([*(option.full for option in chosen), title, *sentences[:3]])
    names_a_place = any(_NAMED_LABELS.search(each) or _BY_PLACE.search(each) for each in sentences[:3])
    is_settled = bool(choice or sentences) and not names_a_place
    losers = []
    for option in options:
        if key(option.name) in (key(each.name) for each in chosen):
            continue
        is_in_the_choice = any(_holds(each.full, option) for each in chosen)
        if option.verdict:
            has_lost = True
        elif not is_in_the_choice and any(_holds(clause, option) for clause in taken_up):
            has_lost = False  # "We will also use Redis for sessions"
        elif option.group in groups:
            has_lost = True
        else:
            has_lost = is_settled and option.is_an_alternative and not _may_be_the_choice(option, options, decided)
        if has_lost and not (_A_REMARK.match(option.name) and option.group not in groups):
            if is_in_the_choice:  # `Postgres - on our own servers` must not be cut down to what was chosen
                option.name = option.longer_name()
            losers.append(option)
    return losers


def reason_in(text: str) -> re.Match[str] | None:
    """The `because` in the sentence that declares a choice. A later sentence's may be about anything."""
    because = _OPENS_A_REASON.search(text)
    return because if because and not re.search(r"\.\s+[A-Z]", text[: because.start()]) else None


def resolve(named: str, options: list[Option]) -> list[Option]:
    """The listed options that a declared choice names, by their words or their labels."""
    if exact := _exactly(named, options):
        return exact
    if _exactly(_CONTRAST.sub("", named), options):
        named = _CONTRAST.sub("", named)
    bare = _BARE_LABELS.match(named)
    if labelled := _by_labels([bare[1]] if bare else _NAMED_LABELS.findall(_CONTRAST.sub("", named)), options):
        by_name = _exactly(parse(named).name, options)
        return labelled if not by_name or by_name[0] in labelled else []  # the label and the name disagree
    quoted = [found[1] or found[2] for found in _QUOTED.finditer(named)]
    parts = [_exactly(part, options) for part in (quoted if len(quoted) > 1 else re.split(_JOINED, named)[:10])]
    if all(parts):
        return [option for option in options if [option] in parts]
    stated = parse(named)
    return _exactly(stated.name, options) or _nearly(stated.full, options) or _nearly(stated.name, options)


def _exactly(text: str, options: list[Option]) -> list[Option]:
    same = [option for option in options if key(text) in (key(option.name), key(option.full))]
    return same[:1] or [option for option in options if names.key(option.name) == names.key(text)][:1]


def _nearly(text: str, options: list[Option]) -> list[Option]:
    """The one option that `text` names in fewer or in more words. `Stop using Redis` does not name `Use Redis`."""
    wanted = _terms(text)
    within = [option for option in options if _terms(option.name) and _terms(option.name) <= wanted]
    longest = [one for one in within if all(_terms(other.name) <= _terms(one.name) for other in within)]
    found = longest if within else [option for option in options if wanted and wanted <= _terms(option.full)]
    if len(found) != 1 or found[0].verdict or (found[0].is_an_alternative and _terms(found[0].name) != wanted):
        return []
    return found if bool(_TURNS_AWAY.search(text)) == bool(_TURNS_AWAY.search(found[0].name)) else []


def _by_labels(said: list[str], options: list[Option]) -> list[Option]:
    """The options that labels such as `B` or `1 and 3` stand for. In a list with no labels, a number is a place."""
    tags = {_NUMBERS.get(tag, tag) for each in said for tag in re.findall(rf"\b{TAG}\b", each.lower())}
    labels = [_NUMBERS.get(option.label or "", option.label) for option in options]
    if not any(labels):
        labels = [str(place) for place in range(1, len(options) + 1)]
    found = [option for option, label in zip(options, labels, strict=True) if label in tags]
    return found if len(found) == len(tags) else []


def _announced(sentence: str, options: list[Option]) -> list[Option]:
    """The listed option that a sentence takes: `We chose option 2`, `We will use Postgres`, `Postgres, because`."""
    clause = _firm_clause(sentence)
    labels = _NAMED_LABELS.findall(clause)
    if _CHOOSES.search(clause):
        # Under `Alternatives`, a name that the decision repeats is likelier a part of the choice than all of it.
        named = [option for option in options if not option.is_an_alternative and _holds(clause, option)]
        longest = [one for one in named if all(_holds(one.name, other) for other in named)]
        found = _by_labels(labels, options) if labels else longest[:1]
    else:
        is_just_a_label = re.fullmatch(rf"{LABEL}{TAG}\W*", clause, re.IGNORECASE)
        found = _by_labels(labels, options) if is_just_a_label else _exactly(parse(clause).name, options)
    return [] if any(option.verdict for option in found) else found


def _firm_clause(sentence: str) -> str:
    """What a sentence takes up, short of its reason and of what it is set against. Empty if it hedges or denies."""
    clause = _CONTRAST.sub("", _OPENS_A_REASON.split(sentence, maxsplit=1)[0])
    return "" if _TURNS_AWAY.search(clause) or _HEDGE.search(clause) else clause


def _may_be_the_choice(option: Option, options: list[Option], decided: str) -> bool:
    """Whether an unmarked item under `Alternatives` may be what was decided, which some list there in other words."""
    own = _terms(option.name)
    if len(own & _terms(decided)) * 2 >= len(own) or _holds(decided, option):
        return True
    is_praised = any(map(IN_FAVOUR.match, lines_of(option.notes)))
    if option.reason_against() and (option.follows_the_decision or not is_praised):
        return False
    others = [other for other in options if other.group == option.group and other is not option]
    if others and all(other.verdict == "rejected" for other in others):
        return True
    is_a_known_name = bool(vocabulary.options_named(option.name))  # the decision would have repeated it
    return not is_a_known_name and (is_praised or not option.follows_the_decision)


def _holds(text: str, option: Option) -> bool:
    """Whether the option's name stands in the text, as written or in another well-known spelling."""
    name = re.sub(r"^(?:use|using|adopt) ", "", key(option.name))
    if f" {' '.join(words.stems(name))} " in f" {' '.join(words.stems(text))} ":
        return True
    return names.is_well_known(name) and names.key(name) in map(names.key, key(text).split())


def _terms(text: str) -> set[str]:
    return set(words.telling_stems(text)) - {"use", "option"}


def _outcome_blocks(document: Document) -> list[Block]:
    """The text of the sections that decide, with each heading that is itself a part of the choice."""
    sections = document.main("outcome")[:3] + document.main("decision")[:3]
    sections += [section for section in document.sections if ":" in section.heading and DECLARED.match(section.heading)]
    blocks = []
    for section in sections[:10]:
        blocks += [Block("heading", section.heading), *islice(section.content(), 200)]
    return blocks


def _declarations(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    """The words after each `Chosen option:`, and the blocks that follow them."""
    for at, block in enumerate(blocks):
        lines = unstruck(block.text).split("\n")[:20]
        for number, line in enumerate(lines):
            if not (lead := DECLARED.match(f"{line}:" if block.kind == "heading" else line)):
                continue
            text = "\n".join([line[lead.end() :], *lines[number + 1 :]]).strip()
            rest = blocks[at + 1 : at + 14]
            if key(text):
                is_bold_throughout = line.startswith("**") and "**" not in lead[0][2:]
                yield "**" * is_bold_throughout + text, rest
            elif rest and not DECLARED.match(rest[0].text):
                yield rest[0].text, rest[1:]
                if re.search(r"(?:option|alternative|solution)\(?s", lead[0], re.IGNORECASE):
                    in_the_list = takewhile(lambda item: item.kind == "item", rest[1:])
                    yield from ((item.text, []) for item in in_the_list if item.level == rest[0].level)
            break


def _name_and_reason(text: str) -> tuple[str, str]:
    said, lead = plain(text), bold_lead(text)
    quoted = _QUOTED.match(said)
    if quoted and not re.match(_AND_ANOTHER + '["“]', said[quoted.end() :]):
        return quoted[1] or quoted[2], said[quoted.end() :]
    if lead and not re.match(_AND_ANOTHER + r"\*\*", lead[1]) and not _NAME_END.search(plain(lead[0]).rstrip(".")):
        return plain(lead[0]), plain(lead[1])
    label = re.match(rf"(?:{LABEL})?{TAG}\. ", said, re.IGNORECASE)  # its full stop ends no sentence
    end = _NAME_END.search(said, label.end() if label else 0)
    return (said[: end.start()], said[end.start() :]) if end else (said, "")


def _continued(after_the_name: str, rest: list[Block]) -> str:
    """The reason after `because`, with the list or paragraph that it introduces."""
    because = reason_in(after_the_name)
    if not because:
        return ""
    reason = re.sub(r"(?i)^because\b(?! of )[\s,:]*", "", after_the_name[because.start() :])
    if reason and not reason.endswith(":"):
        return reason
    items: list[str] = []
    for block in rest[:12]:
        if block.kind in ("heading", "row") or (items and not block.level):
            break
        item = plain(block.text)
        items.append(item if item.endswith((".", ":", "!")) else f"{item}.")
    return " ".join([reason, *items]).strip()
