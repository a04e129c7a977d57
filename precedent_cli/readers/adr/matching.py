"""Which of the listed options some words name: by label, exactly, or nearly so."""

import re

from precedent_cli.readers.adr.options import LABEL, TAG, Option, key, parse

QUOTED = re.compile(r"[\"“„«](.+?)[\"”“»](?=$|[\s,.;:)])|'(.+?)'(?=$|[\s,.;:)])")
JOINED = r"\s*(?:,? and|,|\+|&|plus|(?:combined|together|along) with)\s*"
LABELS = re.compile(rf"(?:{LABEL})?\(?{TAG}\)?(?:{JOINED}(?:{LABEL})?{TAG})*(?![\w'’])", re.IGNORECASE)
_NAMED_LABEL = re.compile(rf"\b{LABEL}({TAG})(?![\w'’])", re.IGNORECASE)
_MIXTURE = re.compile(r"\b(?:combination|hybrid|mix|mixture|both|blend) of\b|\bboth\b", re.IGNORECASE)
NEGATION = re.compile(
    r"\b(?:not|no|never|neither|none|without|instead|rather|over|against|reject\w*|except)\b|n't\b", re.I
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_FILLER = {"a", "an", "the", "use", "using", "to", "of", "for", "and", "in", "as", "option"}


def same_option(text: str, options: list[Option]) -> Option | None:
    """The one listed option that `text` names: exactly, in fewer or more words, or in nearly the same ones."""
    name = key(text)
    exact = [option for option in options if name in (key(option.name), key(option.full))]
    if exact or not name:
        return exact[0] if exact else None
    opened = [option for option in options if f"{name} ".startswith(f"{key(option.name)} ")]
    wanted = terms(text)
    scored = sorted(((_likeness(wanted, option), at) for at, option in enumerate(options)), reverse=True)
    if scored and scored[0][0] >= 0.5 and (len(scored) == 1 or scored[0][0] - scored[1][0] >= 0.1):
        best = options[scored[0][1]]
        return best if bool(NEGATION.search(text)) == bool(NEGATION.search(best.name)) or best in opened else None
    holding = [option for option in options if f" {name} " in f" {key(option.full)} "]
    return opened[0] if len(opened) == 1 else holding[0] if len(holding) == 1 else None


def terms(text: str) -> set[str]:
    return {word.removesuffix("s") for word in key(text).split() if word not in _FILLER}


def _likeness(wanted: set[str], option: Option) -> float:
    return max(len(wanted & has) / (len(wanted | has) or 1) for has in (terms(option.name), terms(option.full)))


def resolve(named: str, options: list[Option]) -> list[Option]:
    """The listed options that a declared choice names, by their words or their labels."""
    if exact := [option for option in options if key(named) in (key(option.name), key(option.full))]:
        return exact[:1]
    if labelled := by_labels(named, options):
        return labelled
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
