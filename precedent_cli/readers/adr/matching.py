"""Which of the listed options some words name: by label, exactly, or nearly so."""

import re
from difflib import get_close_matches

from precedent_cli.core import names
from precedent_cli.readers.adr.options import LABEL, TAG, Option, key, parse

QUOTED = re.compile(r"[\"“„«](.+?)[\"”“»](?=$|[\s,.;:)])|'(.+?)'(?=$|[\s,.;:)])")
JOINED = r"\s*(?:,? and|,|\+|&|plus|(?:combined|together|along) with)\s*"
LABELS = re.compile(rf"(?:{LABEL})?\(?{TAG}\)?(?:{JOINED}(?:{LABEL})?{TAG})*(?![\w'’])", re.IGNORECASE)
_NAMED_LABEL = re.compile(rf"\b{LABEL}({TAG})(?![\w'’])", re.IGNORECASE)
_MIXTURE = re.compile(r"\b(?:combination|hybrid|mix|mixture|both|blend) of\b|\bboth\b", re.IGNORECASE)
NEGATION = re.compile(
    r"\b(?:not|no|never|neither|none|without|instead|rather|over|against|reject\w*|except)\b|n't\b", re.I
)
_REVERSAL = re.compile(
    r"\b(?:stop|replac|remov|drop|avoid|disabl|disallow|forbid|abandon|deprecat|retir)(?:e|es|s|p?ing)?\b"
    r"|\b(?:away from|migrate from|get rid of)\b",
    re.IGNORECASE,
)
_CONTRAST = re.compile(r",? (?:over|instead of|rather than|(?:and )?not) ", re.IGNORECASE)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_FILLER = {"a", "an", "the", "use", "using", "to", "of", "for", "and", "in", "as", "option"}


def same_option(text: str, options: list[Option]) -> Option | None:
    """The one listed option that `text` names: exactly, in fewer or more words, or in nearly the same ones."""
    name = key(text)
    exact = [option for option in options if name in (key(option.name), key(option.full))]
    if exact or not name:
        return exact[0] if exact else None
    respelled = [option for option in options if names.key(option.name) == names.key(text)]
    if len(respelled) == 1:
        return respelled[0]
    opened = [option for option in options if f"{name} ".startswith(f"{key(option.name)} ")]
    wanted = terms(text)
    scored = sorted(((_likeness(wanted, option), at) for at, option in enumerate(options)), reverse=True)
    if scored and scored[0][0] >= 0.5 and (len(scored) == 1 or scored[0][0] - scored[1][0] >= 0.1):
        best = options[scored[0][1]]
        return best if best in opened or not (_opposes(text, best) or _swaps_a_name(wanted, best)) else None
    holding = [option for option in options if f" {name} " in f" {key(option.full)} "]
    if len(opened) == 1:
        return opened[0]
    return holding[0] if len(holding) == 1 and not _opposes(text, holding[0]) else None


def _opposes(text: str, option: Option) -> bool:
    """`Stop using Redis` has nearly the words of `Use Redis`."""
    return any(bool(turn.search(text)) != bool(turn.search(option.name)) for turn in (NEGATION, _REVERSAL))


def _swaps_a_name(wanted: set[str], option: Option) -> bool:
    """So has `Postgres for the job queue` those of `Redis for the job queue`: one word differs, and by no slip."""
    ours, theirs = wanted - terms(option.full), terms(option.name) - wanted
    return len(ours) == len(theirs) == 1 and not get_close_matches(min(ours), theirs)


def without_contrast(text: str, options: list[Option]) -> str:
    """`Postgres over Redis` as `Postgres`, where Redis is a listed option."""
    head, *tail = _CONTRAST.split(text, maxsplit=1)
    return head if tail and not exactly(text, options) and exactly(re.split(JOINED, tail[0])[0], options) else text


def terms(text: str) -> set[str]:
    return {word.removesuffix("s") for word in key(text).split() if word not in _FILLER}


def _likeness(wanted: set[str], option: Option) -> float:
    return max(len(wanted & has) / (len(wanted | has) or 1) for has in (terms(option.name), terms(option.full)))


def resolve(named: str, options: list[Option]) -> list[Option]:
    """The listed options that a declared choice names, by their words or their labels."""
    if exact := [option for option in options if key(named) in (key(option.name), key(option.full))]:
        return exact[:1]
    named = without_contrast(named, options)
    if labelled := by_labels(named, options):
        by_name = exactly(parse(named).name, options)
        return labelled if by_name is None or by_name in labelled else []  # the label and the name disagree
    quoted = [same_option(found[1] or found[2], options) for found in QUOTED.finditer(named)]
    parts = quoted if len(quoted) > 1 else [exactly(part, options) for part in re.split(JOINED, named)[:10]]
    if len(parts) > 1 and all(parts):
        return [option for option in options if option in parts]
    if _MIXTURE.search(named):
        return []
    likely = [option for option in options if not option.listed_as_other]
    stated = parse(named)
    one = same_option(stated.full, likely) or exactly(stated.name, options) or same_option(stated.name, likely)
    also_named = [o for o in options if one and o is not one and f" {key(o.name)} " in f" {key(named)} "]
    # "Redis with Postgres" may choose both; it does not reject Postgres.
    return [one] if one and all(key(other.name) in key(one.full) for other in also_named) else []


def exactly(text: str, options: list[Option]) -> Option | None:
    return next((option for option in options if key(text) == key(option.name)), None)


def by_labels(text: str, options: list[Option]) -> list[Option]:
    text = text.lstrip('"“[ ')
    found = LABELS.match(text)
    # A bare letter is a label only where no words follow it: "A queue" names no option A.
    if found and not re.match(LABEL, text, re.IGNORECASE) and re.match(r" [^\W\d]|\.\d|[+#]", text[found.end() :]):
        found = None
    tags = re.findall(rf"\b{TAG}\b", found[0], re.IGNORECASE) if found else []
    if (tags or _MIXTURE.search(text)) and not NEGATION.search(text):
        tags += _NAMED_LABEL.findall(text)
    picked = [_labelled(tag.lower(), options) for tag in tags]
    return [option for option in options if option in picked] if all(picked) else []


def _labelled(tag: str, options: list[Option]) -> Option | None:
    tag = _NUMBERS.get(tag, tag)
    if any(option.label for option in options):
        matching = [option for option in options if _NUMBERS.get(option.label or "", option.label) == tag]
        return matching[0] if len(matching) == 1 else None
    return options[int(tag) - 1] if tag.isascii() and tag.isdigit() and 0 < int(tag) <= len(options) else None
