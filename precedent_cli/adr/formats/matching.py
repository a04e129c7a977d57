"""Which of the listed options some words name: by label, exactly, or nearly so."""

import re
from difflib import get_close_matches

from precedent_cli.adr.formats import languages
from precedent_cli.adr.formats.options import LABEL, TAG, Option, key, parse
from precedent_cli.adr.formats.prose import NEGATION
from precedent_cli.core import names

QUOTED = re.compile(r"[\"“„«](.+?)[\"”“»](?=$|[\s,.;:)])|'(.+?)'(?=$|[\s,.;:)])")
JOINED = r"\s*(?:,? and|,|\+|&|plus|(?:combined|together|along) with)\s*"
LABELS = re.compile(rf"(?:{LABEL})?\(?{TAG}\)?(?:{JOINED}(?:{LABEL})?{TAG})*(?![\w'’])", re.IGNORECASE)
_NAMED_LABEL = re.compile(rf"\b{LABEL}({TAG})(?![\w'’])", re.IGNORECASE)
_MIXTURE = re.compile(r"\b(?:combination|hybrid|mix|mixture|both|blend) of\b|\bboth\b", re.IGNORECASE)
REVERSAL = re.compile(
    r"\b(?:stop|replac|remov|drop|avoid|disabl|disallow|forbid|abandon|deprecat|retir)(?:e|es|s|p?ing)?\b"
    r"|\b(?:away from|migrate from|get rid of)\b",
    re.IGNORECASE,
)
_KEEPS_ITS_DISTANCE = re.compile(r"\b(?:later|until|for now|future|own|custom|fork|and|but)\b", re.IGNORECASE)
_CONTRAST = re.compile(r",? (?:over|instead of|rather than|(?:and )?not) ", re.IGNORECASE)
_UNSPACED = re.compile(f"[{languages.UNSPACED}]")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_FILLER = {"a", "an", "the", "use", "using", "to", "of", "for", "and", "in", "as", "option"}


def same_option(text: str, options: list[Option]) -> Option | None:
    """The one listed option that `text` names: exactly, in fewer or more words, or in nearly the same ones."""
    name = key(text)
    if not name:
        return None
    if exact := _by_name_or_whole_line(text, options):
        return exact
    respelled = [option for option in options if names.key(option.name) == names.key(text)]
    if len(respelled) == 1:
        return respelled[0]
    opened = [option for option in options if f"{name} ".startswith(f"{key(option.name)} ")]
    if nearest := _clearly_nearest(terms(text), options):
        means_another_thing = _opposes(text, nearest) or _swaps_a_name(terms(text), nearest)
        return None if means_another_thing and nearest not in opened else nearest
    if len(opened) == 1:
        return opened[0]
    holding = [option for option in options if f" {name} " in f" {key(option.full)} "]
    if len(holding) == 1 and not _opposes(text, holding[0]):
        return holding[0]
    return None


def is_named_in(option: Option, text: str) -> bool:
    """Whether the option's name stands in the text, as written or in another well-known spelling."""
    name = key(option.name)
    said = key(_UNSPACED.sub(" ", text)).split() + key(text).split()
    if f" {name} " in f" {' '.join(said)} ":
        return True
    return names.is_well_known(option.name) and names.key(option.name) in map(names.key, said)


def share_named_in(option: Option, text: str) -> float:
    """How much of the option's name the text holds, from 0 to 1. Word endings may differ."""
    own = {term[:5] for term in terms(option.name)}
    if is_named_in(option, text) or not own:
        return 1
    return len(own & {term[:5] for term in terms(text)}) / len(own)


def _by_name_or_whole_line(text: str, options: list[Option]) -> Option | None:
    for option in options:
        if key(text) in (key(option.name), key(option.full)):
            return option
    return None


def _clearly_nearest(wanted: set[str], options: list[Option]) -> Option | None:
    """The option that shares half its words with `wanted`, where no other comes close."""
    ranked = sorted(options, key=lambda option: _likeness(wanted, option), reverse=True)
    best, second = [*(_likeness(wanted, option) for option in ranked[:2]), 0.0, 0.0][:2]
    return ranked[0] if best >= 0.5 and best - second >= 0.1 else None


def _opposes(text: str, option: Option) -> bool:
    """Whether only one of the two is negated, as with `Stop using Redis` and `Use Redis`."""
    return any(bool(turn.search(text)) != bool(turn.search(option.name)) for turn in (NEGATION, REVERSAL))


def _swaps_a_name(wanted: set[str], option: Option) -> bool:
    """Whether just one word differs, and not by a typo, as with `Postgres for jobs` and `Redis for jobs`."""
    ours, theirs = wanted - terms(option.full), terms(option.name) - wanted
    return len(ours) == len(theirs) == 1 and not get_close_matches(min(ours), theirs)


def without_contrast(text: str, options: list[Option]) -> str:
    """`Postgres over Redis` as `Postgres`, where Redis is a listed option."""
    head, *tail = _CONTRAST.split(text, maxsplit=1)
    if not tail or exactly(text, options):
        return text
    first_rival = re.split(JOINED, tail[0])[0]
    return head if exactly(first_rival, options) else text


def terms(text: str) -> set[str]:
    """The words that carry a name's meaning."""
    return {word.removesuffix("s") for word in key(text).split() if word not in _FILLER}


def _likeness(wanted: set[str], option: Option) -> float:
    return max(len(wanted & has) / (len(wanted | has) or 1) for has in (terms(option.name), terms(option.full)))


def resolve(named: str, options: list[Option]) -> list[Option]:
    """The listed options that a declared choice names, by their words or their labels."""
    if exact := _by_name_or_whole_line(named, options):
        return [exact]
    named = without_contrast(named, options)
    if labelled := by_labels(named, options):
        by_name = exactly(parse(named).name, options)
        return labelled if by_name is None or by_name in labelled else []  # the label and the name disagree
    parts = [same_option(found[1] or found[2], options) for found in QUOTED.finditer(named)]
    if len(parts) < 2:
        parts = [exactly(part, options) for part in re.split(JOINED, named)[:10]]
    if len(parts) > 1 and all(parts):
        return [option for option in options if option in parts]
    if _MIXTURE.search(named):
        return []
    likely = [option for option in options if not option.listed_as_other]
    stated = parse(named)
    one = same_option(stated.full, likely) or exactly(stated.name, options) or same_option(stated.name, likely)
    one = one or _by_initials(stated.name, options) or _only_one_affirmed(stated.name, options)
    if one is None:
        return []
    for other in options:
        # "Redis with Postgres" may choose both; it does not reject Postgres.
        if f" {key(other.name)} " in f" {key(named)} " and other is not one and key(other.name) not in key(one.full):
            return []
    return [one]


def _by_initials(name: str, options: list[Option]) -> Option | None:
    """`React Hook Form`, for `RHF`."""
    if not name.isupper() or len(name) < 2:
        return None
    fitting = []
    for option in options:
        initials = "".join(word[0] for word in key(option.name).split())
        if initials == key(name):
            fitting.append(option)
    return fitting[0] if len(fitting) == 1 else None


def _only_one_affirmed(text: str, options: list[Option]) -> Option | None:
    """`Playwright`, for `Browser tests via Playwright`."""
    named = [option for option in options if is_named_in(option, text)]
    if len(named) != 1 or named[0].listed_as_other or named[0].verdict:
        return None
    if NEGATION.search(text) or REVERSAL.search(text) or _KEEPS_ITS_DISTANCE.search(text):
        return None
    is_the_means = re.search(rf"\b(?:via|with|using|use|on) (?:an? |the )?{re.escape(key(named[0].name))}\b", key(text))
    return named[0] if is_the_means else None


def exactly(text: str, options: list[Option]) -> Option | None:
    return next((option for option in options if key(text) == key(option.name)), None)


def by_labels(text: str, options: list[Option]) -> list[Option]:
    """The options that words such as `Option B` or `1 and 3` name."""
    text = text.lstrip('"“[ ')
    found = LABELS.match(text)
    # A bare letter is a label only where no words follow it: "A queue" names no option A.
    if found and not re.match(LABEL, text, re.IGNORECASE) and re.match(r" [^\W\d]|\.\d|[+#]", text[found.end() :]):
        found = None
    tags = re.findall(rf"\b{TAG}\b", re.sub(LABEL, " ", found[0], flags=re.I), re.IGNORECASE) if found else []
    if (tags or _MIXTURE.search(text)) and not NEGATION.search(text):
        tags += _NAMED_LABEL.findall(text)
    picked = [_labelled(tag.lower(), options) for tag in tags]
    if not all(picked):
        return []
    return [option for option in options if option in picked]


def _labelled(tag: str, options: list[Option]) -> Option | None:
    tag = _NUMBERS.get(tag, tag)
    if any(option.label for option in options):
        matching = [option for option in options if _NUMBERS.get(option.label or "", option.label) == tag]
        return matching[0] if len(matching) == 1 else None
    is_a_place_in_the_list = tag.isascii() and tag.isdigit() and 0 < int(tag) <= len(options)
    return options[int(tag) - 1] if is_a_place_in_the_list else None
