"""Which of its options a record says it chose. Where it does not say so outright, none."""

import re
from dataclasses import dataclass

from precedent_cli.readers.adr.document import Block, Document
from precedent_cli.readers.adr.inline import bold_lead, plain
from precedent_cli.readers.adr.options import LABEL, TAG, Option, key, parse

_DECLARED = re.compile(
    r"\W{0,4}(?:(?:the )?(?:chosen|selected|choosen|accepted) (?:option|alternative|solution|approach)(?:s|\(s\))?"
    r"|option chosen|gewählte option|opción elegida|opção escolhida|option (?:choisie|retenue)|chosen(?=[*_]*:))"
    r"(?:[*_ ]*(?:[:：–—-]|is\b:?|was\b)(?:[*_]+(?=\s|$))?\s*|[*_]* (?=[\"“*\[`\d]|[A-Z]\b))",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"(?:(?:decision|outcome): )?(?:(?:we|the team|i)(?:'ve|'ll| have| has| will| are| shall)? )?"
    r"(?:(?:decided|agreed|chose|chosen|choose|opted) to )?"
    r"(?:chose|choose|chosen|select(?:ed)?|pick(?:ed)?|adopt(?:ed|ing)?|us(?:e|ing)|implement|accept(?:ed)?"
    r"|(?:go|going|went|proceed|move forward) with|(?:decided|settled|agreed) (?:on|for)|opted for):? (?:the )?",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"[\"“„«](.+?)[\"”“»](?=$|[\s,.;:)])|'(.+?)'(?=$|[\s,.;:)])")
_BECAUSE = re.compile(r"[,;]?\s(?:because|since|as it|due to|weil|porque|parce que)\b|\.(?:\s|$)", re.IGNORECASE)
_JOINED = r"\s*(?:,? and|,|\+|&|plus|(?:combined|together|along) with)\s*"
_LABELS = re.compile(rf"(?:{LABEL})?\(?{TAG}\)?(?:{_JOINED}(?:{LABEL})?{TAG})*(?![\w'’])", re.IGNORECASE)
_NAMED_LABEL = re.compile(rf"\b{LABEL}({TAG})(?![\w'’])", re.IGNORECASE)
_MIXTURE = re.compile(r"\b(?:combination|hybrid|mix|mixture|both|blend) of\b|\bboth\b", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:not|no|never|neither|none|without|instead|rather|over|against|reject\w*|except)\b|n't\b", re.I
)
_WAS_CHOSEN = re.compile(r"\b(?:is|was|has been) (?:chosen|selected|adopted|accepted)\b")
_AFTER_A_NAME = re.compile(rf"$|{_WAS_CHOSEN.pattern}")
_AFTER_A_VERB = re.compile(r"$|(?:as|for|to|in) ")
_UNDECIDED = re.compile(r"|(?:tbd|todo|n a|none|neither|pending|undecided|to be decided|not yet)\b.*")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_FILLER = {"a", "an", "the", "use", "using", "to", "of", "for", "and", "in", "as", "option"}


@dataclass(frozen=True, slots=True)
class Choice:
    chosen: list[Option]
    among_listed: bool = True  # otherwise any listed option may be the same thing in other words
    reason: str = ""


def read_choice(document: Document, options: list[Option]) -> Choice | None:
    outcome = [block for section in _outcomes(document) for block in section]
    marked = [option for option in options if option.verdict == "chosen"]
    if declared := _declaration(outcome):
        text, rest = declared
        named, reason = _name_and_reason(text, options)
        chosen = _resolve(named, options) or marked
        reason = _continued(reason, rest)
        if chosen or not _UNDECIDED.fullmatch(key(named)):
            return Choice(chosen or [parse(named)], bool(chosen), reason)
    if marked:
        return Choice(marked)
    opening = [plain(block.text) for block in outcome if block.kind != "row" and block.text][:2]
    return next((Choice(announced) for text in opening if (announced := _announced(text, options))), None)


def same_option(text: str, options: list[Option]) -> Option | None:
    """The one listed option that `text` names: exactly, in fewer or more words, or in nearly the same ones."""
    name = key(text)
    exact = [option for option in options if name in (key(option.name), key(option.full))]
    if exact or not name:
        return exact[0] if exact else None
    opened = [option for option in options if f"{name} ".startswith(f"{key(option.name)} ")]
    wanted = _terms(text)
    scored = sorted(((_likeness(wanted, option), at) for at, option in enumerate(options)), reverse=True)
    if scored and scored[0][0] >= 0.5 and (len(scored) == 1 or scored[0][0] - scored[1][0] >= 0.1):
        best = options[scored[0][1]]
        return best if bool(_NEGATION.search(text)) == bool(_NEGATION.search(best.name)) or best in opened else None
    holding = [option for option in options if f" {name} " in f" {key(option.full)} "]
    return opened[0] if len(opened) == 1 else holding[0] if len(holding) == 1 else None


def _terms(text: str) -> set[str]:
    return {word.removesuffix("s") for word in key(text).split() if word not in _FILLER}


def _likeness(wanted: set[str], option: Option) -> float:
    return max(len(wanted & has) / (len(wanted | has) or 1) for has in (_terms(option.name), _terms(option.full)))


def _outcomes(document: Document) -> list[list[Block]]:
    sections = document.main("outcome")[:3] + document.main("decision")[:3]
    headed = [s for s in document.sections if re.match(r"\W*(?:chosen option|decision)\W*: ?\S", s.heading, re.I)][:1]
    found = [[Block("heading", section.heading), *section.content()[:200]] for section in sections + headed]
    return [
        blocks if _DECLARED.match(blocks[0].text + ":") or ":" in blocks[0].text else blocks[1:] for blocks in found
    ]


def _declaration(blocks: list[Block]) -> tuple[str, list[Block]] | None:
    """The words after `Chosen option:`, and the blocks that follow them."""
    for at, block in enumerate(blocks):
        lines = block.text.split("\n")[:20]
        for number, line in enumerate(lines):
            if found := _DECLARED.match(line + ":" * (block.kind == "heading")):
                text = "\n".join([line[found.end() :], *lines[number + 1 :]]).strip()
                if line.startswith("**") and "**" not in found[0][2:]:  # the bold runs on over the name
                    text = "**" + text
                rest = blocks[at + 1 :]
                return (text, rest) if key(text) or not rest else (rest[0].text, rest[1:])
    return None


def _name_and_reason(text: str, options: list[Option]) -> tuple[str, str]:
    said, lead = plain(text), bold_lead(text)
    quoted = _QUOTED.match(said)
    if quoted and not re.match(_JOINED + '["“]', said[quoted.end() :]):
        return quoted[1] or quoted[2], said[quoted.end() :]
    if lead and not re.match(_JOINED + r"\*\*", lead[1]) and not _BECAUSE.search(plain(lead[0]).rstrip(".")):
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


def _resolve(named: str, options: list[Option]) -> list[Option]:
    """The listed options that a declared choice names, by their words or their labels."""
    if exact := [option for option in options if key(named) in (key(option.name), key(option.full))]:
        return exact[:1]
    if labelled := _by_labels(named, options):
        return labelled
    quoted = [same_option(found[1] or found[2], options) for found in _QUOTED.finditer(named)]
    parts = quoted if len(quoted) > 1 else [_exactly(part, options) for part in re.split(_JOINED, named)[:10]]
    if len(parts) > 1 and all(parts):
        return [option for option in options if option in parts]
    if _MIXTURE.search(named):
        return []
    one = same_option(parse(named).full, options) or same_option(parse(named).name, options)
    also_named = [o for o in options if one and o is not one and f" {key(o.name)} " in f" {key(named)} "]
    # "Redis with Postgres" may choose both; it does not reject Postgres.
    return [one] if one and all(key(other.name) in key(one.full) for other in also_named) else []


def _exactly(text: str, options: list[Option]) -> Option | None:
    return next((option for option in options if key(text) == key(option.name)), None)


def _by_labels(text: str, options: list[Option]) -> list[Option]:
    text = text.lstrip('"“[ ')
    found = _LABELS.match(text)
    # A bare letter is a label only where no words follow it: "A queue" names no option A.
    if found and not re.match(LABEL, text, re.IGNORECASE) and re.match(r" [^\W\d]|\.\d|[+#]", text[found.end() :]):
        found = None
    tags = re.findall(rf"\b{TAG}\b", found[0], re.IGNORECASE) if found else []
    if (tags or _MIXTURE.search(text)) and not _NEGATION.search(text):
        tags += _NAMED_LABEL.findall(text)
    picked = [_labelled(tag.lower(), options) for tag in tags]
    return [option for option in options if option in picked] if all(picked) else []


def _labelled(tag: str, options: list[Option]) -> Option | None:
    tag = _NUMBERS.get(tag, tag)
    if any(option.label for option in options):
        matching = [option for option in options if _NUMBERS.get(option.label or "", option.label) == tag]
        return matching[0] if len(matching) == 1 else None
    return options[int(tag) - 1] if tag.isascii() and tag.isdigit() and 0 < int(tag) <= len(options) else None


def _announced(text: str, options: list[Option]) -> list[Option]:
    """A decision that opens with a listed option's label or very name: `We chose option 2`, `Postgres, because`."""
    verb = _VERB.match(text)
    rest = text[verb.end() if verb else 0 :].removeprefix("Decision: ").lstrip("\"“'")
    end = _BECAUSE.search(rest)
    clause = rest[: end.start()] if end else rest
    if re.match(LABEL, clause, re.IGNORECASE):
        return _by_labels(clause, options) if verb or _stands_as_choice(clause, options) else []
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
    is_just_its_name = _LABELS.fullmatch(clause) or _exactly(parse(clause).name, options)
    return bool(is_just_its_name or (_WAS_CHOSEN.search(clause) and not _NEGATION.search(clause)))
