"""When two spellings name one thing.

A name's key is `family[ >package][ #digits][ @version]`: `postgres >asyncpg`, `python @3.12`, `acme #2`. Matching is
not transitive (`python` is both `python 2` and `python 3`), so keys are filed by family and compared with `closeness`.
"""

from __future__ import annotations

import os

TABLE = os.path.join(os.path.dirname(__file__), "data", "technologies.txt")
_IGNORED = dict.fromkeys(map(ord, " -_.‐‑‒–—−"))
_DIGITS = "0123456789"
_BEFORE_VERSION = " -_@=:<>^~/"

EXACT, LOOSE, DIFFERENT = 2, 1, 0

_table = ""
_keys: dict[str, str] = {}


def key(name: str) -> str:
    """Empty for a name with nothing in it."""
    if name not in _keys:
        _keys[name] = _key(_plain(name))
    return _keys[name]


def family(name_key: str) -> str:
    return name_key.partition(" ")[0]


def parts(name_key: str) -> tuple[str, str, str, str]:
    """Family, package, digits and version, each empty where the name has none."""
    first, *rest = name_key.split(" ")
    marked = {part[0]: part[1:] for part in rest}
    return first, marked.get(">", ""), marked.get("#", ""), marked.get("@", "")


def closeness(one: str, other: str) -> int:
    """How well two keys agree. LOOSE means that one says more: a version, or a client package."""
    if one == other:
        return EXACT if one else DIFFERENT
    if family(one) != family(other):
        return DIFFERENT
    _, package, digits, version = parts(one)
    _, other_package, other_digits, other_version = parts(other)
    if package and other_package and package != other_package:
        return DIFFERENT
    if digits != other_digits:  # `acme2` is `acme 2`, and never `acme`
        return EXACT if (digits, version) == (other_version, other_digits) else DIFFERENT
    shorter, longer = sorted((version, other_version), key=len)
    return LOOSE if not shorter or f"{longer}.".startswith(f"{shorter}.") else DIFFERENT


def _plain(name: str) -> str:
    if not name.isascii():
        import unicodedata

        name = unicodedata.normalize("NFKC", name)
    words = " ".join(name.casefold().split())
    return words if words.isprintable() else "".join(filter(str.isprintable, words))


def _squash(plain: str) -> str:
    return ("dot" + plain if plain[:1] == "." and plain[1:2].isalpha() else plain).translate(_IGNORED)


def _key(plain: str) -> str:
    if known := _look_up(_squash(plain)):
        return known
    stem, version = _split_version(plain)
    squashed = _squash(stem)
    suffix = f" @{version}" if version else ""
    if version and (known := _look_up(squashed)):
        return known + suffix
    letters = squashed.rstrip(_DIGITS)
    if not letters or letters == squashed:
        return squashed + suffix
    digits = squashed[len(letters) :]
    # `vue3` is a version of something known. `r2` and `web3` are names.
    if not version and len(letters) > 2 and (known := _look_up(letters)):
        return f"{known} @{digits}"
    return f"{letters} #{digits}{suffix}"


def _split_version(plain: str) -> tuple[str, str]:
    """`("node", "20")` for `node v20.x`. Digits joined to a word are a version only if they hold a dot."""
    trimmed = plain.removesuffix("+").removesuffix(" lts").removesuffix(".x").removesuffix(".*")
    stem = trimmed.rstrip(_DIGITS + ".")
    version = trimmed[len(stem) :].strip(".")
    if stem[-1:] == "v" and stem[-2:-1] in _BEFORE_VERSION:
        stem = stem[:-1]
    name = stem.rstrip(_BEFORE_VERSION)
    if version and _squash(name).strip(_DIGITS) and (name != stem or "." in version):
        return name, version
    return plain, ""


def _look_up(squashed: str) -> str:
    """The key of a spelling or client package in the table. Searching its text is far quicker than parsing it."""
    if not squashed or "," in squashed or "|" in squashed:
        return ""
    table, package_of = _searchable_table(), ""
    at = table.find(f",{squashed},")
    while at >= 0:
        before = table[table.rfind("\n", 0, at + 1) + 1 : at + 1] + squashed
        technology = before.split(",", 2)[1]
        if before.count("|") < 2:
            return technology
        package_of = package_of or f"{technology} >{squashed}"
        at = table.find(f",{squashed},", at + 1)
    return package_of


def _searchable_table() -> str:
    global _table
    if not _table:
        with open(TABLE, encoding="utf-8") as file:
            rows = ",\n, ".join(row for row in file.read().casefold().splitlines() if not row.startswith("#"))
        _table = f"\n, {rows},".replace(" .", " dot").replace("|", ",|,").translate(_IGNORED)
    return _table
