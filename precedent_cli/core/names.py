"""When two spellings name one thing.

A name's key is `family[ >package][ #digits][ @version]`: `postgres >asyncpg`, `python @3.12`, `acme #2`. Matching is
not transitive (`python` is both `python 2` and `python 3`), so keys are filed by family and compared with `closeness`.
"""

from __future__ import annotations

import functools
import os

TABLE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "technologies.txt")
_IGNORED = dict.fromkeys(map(ord, " -_.‐‑‒–—−"))
_DIGITS = "0123456789"
_BEFORE_VERSION = " -_@=:<>^~/!"
_IMAGE_PREFIXES = (
    "docker.",
    "ghcr.",
    "quay.",
    "gcr.",
    "mcr.",
    "public.ecr.",
    "library/",
    "bitnami",
)  # how each name starts
_IMAGE_VARIANTS = ("alpine", "slim", "latest", "management", "bookworm", "bullseye", "buster", "trixie", "jammy")
_TOO_COMMON = ("api", "client", "sdk", "core", "common", "lib", "base", "runtime", "server", "util", "utils", "ui")
_KEYS_BEFORE_INDEXING = 100

EXACT, LOOSE, DIFFERENT = 2, 1, 0

_table = b""
_keys: dict[str, str] = {}
_listed: set[str] = set()


def key(name: str) -> str:
    """The key by which a name is compared with others. Empty for a name with nothing in it."""
    if name not in _keys:
        _keys[name] = _key(_plain(name))
    return _keys[name]


def family(name_key: str) -> str:
    return name_key.partition(" ")[0]


def is_well_known(name: str) -> bool:
    """Whether it is a technology in the table, or a client of one."""
    return bool(_row(family(key(name))))


@functools.cache
def parts(name_key: str) -> tuple[str, str, str, str]:
    """Family, package, digits and version, each empty where the name has none."""
    first, *rest = name_key.split(" ")
    marked = {part[0]: part[1:] for part in rest}
    return first, marked.get(">", ""), marked.get("#", ""), marked.get("@", "")


@functools.lru_cache(maxsize=50_000)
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
    if package != other_package:  # a client's version is not its technology's
        version = other_version = ""
    if digits != other_digits:  # `acme2` is `acme 2`, and never `acme`
        is_the_same_number = (digits, version) == (other_version, other_digits)
        return EXACT if is_the_same_number else DIFFERENT
    shorter, longer = sorted((version, other_version), key=len)
    if not shorter or f"{longer}.".startswith(f"{shorter}."):
        return LOOSE
    return DIFFERENT


def _plain(name: str) -> str:
    """The name in lower case, with single spaces and one Unicode form."""
    if not name.isascii():
        import unicodedata

        name = unicodedata.normalize("NFKC", name)
    words = " ".join(name.casefold().split())
    return words if words.isprintable() else "".join(filter(str.isprintable, words))


def _squash(plain: str) -> str:
    """The name without spaces, hyphens and dots. A dot between digits stays: `1.5s` is not `15s`."""
    if plain.startswith(".") and plain[1:2].isalpha():
        plain = "dot" + plain
    squashed = []
    before = ""
    for piece in plain.split("."):
        if before[-1:].isdigit() and piece[:1].isdigit():
            squashed.append(".")
        squashed.append(piece.translate(_IGNORED))
        before = piece
    return "".join(squashed)


def _key(plain: str) -> str:
    if known := _look_up(_squash(plain)):
        return known
    stem, version = _split_version(_without_decoration(plain))
    squashed = _squash(stem)
    suffix = f" @{version}" if version else ""
    if stem != plain:
        known = _look_up(squashed)
    if known := known or _qualified(stem) or _with_affix(squashed):
        return known + suffix
    squashed = _without_maker(squashed)
    letters = squashed.rstrip(_DIGITS)
    if not letters or letters == squashed:
        return squashed + suffix
    digits = squashed[len(letters) :]
    # `vue3` is a version of something known. `r2` and `web3` are names.
    known = _look_up(letters) or _look_up(letters.removesuffix("v"))  # `gplv3`, `uuidv7`
    digits_are_a_version = not version and len(letters) > 2
    if known and digits_are_a_version:
        return f"{known} @{digits}"
    return f"{letters} #{digits}{suffix}"


def _split_version(plain: str) -> tuple[str, str]:
    """The name and its version.

    `("node", "20")` for `node v20.x`. Digits joined to a word are a version only if they hold a dot.
    """
    trimmed = plain.removesuffix("+").removesuffix(" lts").removesuffix(".x").removesuffix(".*")
    stem = trimmed.rstrip(_DIGITS + ".")
    version = trimmed[len(stem) :].strip(".")
    if stem[-1:] == "v" and stem[-2:-1] in _BEFORE_VERSION:
        stem = stem[:-1]
    name = stem.rstrip(_BEFORE_VERSION)
    stands_apart = name != stem or "." in version
    if version and stands_apart and _squash(name).strip(_DIGITS + "."):
        return name, version
    return plain, ""


def _without_decoration(plain: str) -> str:
    """The name without a package's extras (`celery[redis]`) or an image tag's variant (`redis:7-alpine`)."""
    name, bracket, rest = plain.partition("[")
    if bracket and name[-1:].isalnum() and "]" in rest:
        return name + rest.partition("]")[2]
    name, colon, tag = plain.replace("@latest", ":latest").rpartition(":")
    is_image = colon and name and " " not in plain
    if is_image and tag.rstrip(_DIGITS + ".").endswith(_IMAGE_VARIANTS):
        version = tag.partition("-")[0]
        return f"{name}:{version}" if version[:1].isdigit() else name
    return plain


def _qualified(stem: str) -> str:
    """A package under its owner's name: a Go module, Maven coordinates, a scope, a vendor's or a registry's image."""
    path = stem.replace(":", "/").split("/")
    if len(path) < 2 or " " in stem:
        return ""
    whole = _squash(stem)
    if known := _known_by_its_owner(path):
        return f"{family(known)} >{whole}"
    if stem.startswith(_IMAGE_PREFIXES) or path[-2] == "library":
        return _look_up(_squash("/".join(path[-2:]))) or _look_up(_squash(path[-1]))
    if len(path) == 2 and (on_github := _look_up(f"githubcom/{whole}")):  # `lib/pq`
        return on_github
    return _by_its_last_part(stem, path)


def _known_by_its_owner(path: list[str]) -> str:
    """The key of the longest start of the path that the table lists."""
    for count in range(min(len(path) - 1, 6), 0, -1):
        owner = _squash("/".join(path[:count]))
        known = _look_up(f"{owner}/*") or _look_up(f"{owner}:*")
        if not known and count > 1:
            known = _look_up(owner)
        if known:
            return known
    return ""


def _by_its_last_part(stem: str, path: list[str]) -> str:
    """Looks a package up by the end of its path.

    People call `github.com/spf13/viper` viper. But `github.com/json-iterator/go` is not Go.
    """
    owner, last = path[0], _squash(path[-1])
    if len(last) <= 2 or last in _TOO_COMMON:
        return ""
    if owner == path[-1]:
        return _key(path[-1])
    has_several_parts = ":" in stem or len(path) > 2
    is_address = "." in owner and (has_several_parts or owner.endswith((".io", ".org", ".in")))
    if not is_address:
        return ""
    short = _key(path[-1])
    # A client's plain word, such as `pika`, may be anything under another owner.
    is_distinctive = "-" in path[-1] or family(short) in last
    if ">" in short and is_distinctive:
        return short
    if short == last and not _look_up(last):
        return f"{last} >{_squash(stem)}"
    return ""


def _with_affix(squashed: str) -> str:
    """The key of a known name that has its maker's name, a word for its kind, or a client's affix added."""
    plainer = _without_maker(squashed).removesuffix("framework").removesuffix("database").removesuffix("language")
    if plainer != squashed and (known := _look_up(plainer)):
        return known
    stems = [squashed.removesuffix(end) for end in ("client", "sdk", "driver", "connector")]
    stems += [squashed.removeprefix(start) for start in ("python", "node", "go", "ruby")]
    for stem in stems:
        if stem == squashed or len(stem) <= 3:
            continue
        if row := _row(stem):
            technology, is_spelling, has_clients = row
            if is_spelling and has_clients:
                return f"{technology} >{squashed}"
    return ""


def _without_maker(squashed: str) -> str:
    if squashed.startswith("amazon") and squashed != "amazon":
        return "aws" + squashed.removeprefix("amazon")
    rest = squashed.removeprefix("apache")
    return rest if rest[:1].isalpha() else squashed


def _look_up(squashed: str) -> str:
    """The key of a spelling or client package in the table."""
    if not (row := _row(squashed)):
        return ""
    technology, is_spelling, _ = row
    if is_spelling:
        return technology
    # One package under two names: `psycopg2-binary` is psycopg2, and `redis.clients:jedis` is jedis.
    short = squashed.replace(":", "/").rpartition("/")[2].removesuffix("binary")
    if short != squashed and not squashed.startswith("@") and _row(short) == row:
        return f"{technology} >{short}"
    return f"{technology} >{squashed}"


def _row(squashed: str) -> tuple[str, bool, bool] | None:
    """A word's technology, whether the word is a spelling of it, and whether it has client packages.

    Searching the table's text is far quicker than parsing it.
    """
    table = _searchable_table()
    word = squashed.replace(".", "")  # the table's text has lost its dots, even in `apache 2.0`
    if not word or "," in word or "|" in word or not _may_be_listed(word):
        return None
    at = table.find(f",{word},".encode())
    if at < 0:
        return None
    start, end = table.rfind(b"\n", 0, at) + 1, table.find(b"\n", at)
    packages = table.rfind(b"|", start, end)
    technology = table[start:end].split(b",", 2)[1].decode()
    has_clients = bool(table[packages:end].strip(b"|,"))
    return technology, at < packages, has_clients


def _may_be_listed(word: str) -> bool:
    """A quick test of whether the table may hold a word.

    Reading whole texts asks about so many words that a set of the table's own pays for itself.
    """
    if len(_keys) < _KEYS_BEFORE_INDEXING:
        return True
    return word in listed_words()


def listed_words() -> set[str]:
    """Every spelling and package in the table, without its spaces and punctuation."""
    if not _listed:
        _listed.update(_searchable_table().decode().split(","))
    return _listed


def _searchable_table() -> bytes:
    """The table with each name squashed and between commas, so that `,name,` finds it."""
    global _table
    if not _table:
        with open(TABLE, "rb") as file:
            rows = b",\n, ".join(row for row in file.read().splitlines() if not row.startswith(b"#"))
        _table = (b", " + rows + b",\n").replace(b" .", b" dot").replace(b"|", b",|,").translate(None, b" -_.")
    return _table
