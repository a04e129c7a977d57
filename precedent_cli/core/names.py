"""When two spellings name one thing.

A name's key is `family[ >package][ #digits][ @version]`: `postgres >asyncpg`, `python @3.12`, `acme #2`. Matching is
not transitive (`python` is both `python 2` and `python 3`), so keys are filed by family and compared with `closeness`.
"""

from __future__ import annotations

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

EXACT, LOOSE, DIFFERENT = 2, 1, 0

_table = b""
_keys: dict[str, str] = {}


def key(name: str) -> str:
    """Empty for a name with nothing in it."""
    if name not in _keys:
        _keys[name] = _key(_plain(name))
    return _keys[name]


def family(name_key: str) -> str:
    return name_key.partition(" ")[0]


def is_well_known(name: str) -> bool:
    """Whether it is a technology in the table, or a client of one."""
    return bool(_row(family(key(name))))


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
    if package != other_package:  # a client's version is not its technology's
        version = other_version = ""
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
    """A dot between digits stays: `1.5s` is not `15s`."""
    pieces = ("dot" + plain if plain[:1] == "." and plain[1:2].isalpha() else plain).split(".")
    return "".join(
        "." * (before[-1:].isdigit() and piece[:1].isdigit()) + piece.translate(_IGNORED)
        for before, piece in zip(["", *pieces], pieces, strict=False)
    )


def _key(plain: str) -> str:
    if known := _look_up(_squash(plain)):
        return known
    stem, version = _split_version(_without_decoration(plain))
    squashed = _squash(stem)
    suffix = f" @{version}" if version else ""
    if known := (stem != plain and _look_up(squashed)) or _qualified(stem) or _with_affix(squashed):
        return known + suffix
    squashed = _without_maker(squashed)
    letters = squashed.rstrip(_DIGITS)
    if not letters or letters == squashed:
        return squashed + suffix
    digits = squashed[len(letters) :]
    # `vue3` is a version of something known. `r2` and `web3` are names.
    known = _look_up(letters) or _look_up(letters.removesuffix("v"))  # `gplv3`, `uuidv7`
    if known and not version and len(letters) > 2:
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
    if version and _squash(name).strip(_DIGITS + ".") and (name != stem or "." in version):
        return name, version
    return plain, ""


def _without_decoration(plain: str) -> str:
    """Without a package's extras (`celery[redis]`), or the variant in an image's tag (`redis:7-alpine`)."""
    name, bracket, rest = plain.partition("[")
    if bracket and name[-1:].isalnum() and "]" in rest:
        return name + rest.partition("]")[2]
    name, colon, tag = plain.replace("@latest", ":latest").rpartition(":")
    if colon and name and " " not in plain and tag.rstrip(_DIGITS + ".").endswith(_IMAGE_VARIANTS):
        version = tag.partition("-")[0]
        return f"{name}:{version}" if version[:1].isdigit() else name
    return plain


def _qualified(stem: str) -> str:
    """A package under its owner's name: a Go module, Maven coordinates, a scope, a vendor's or a registry's image."""
    path = stem.replace(":", "/").split("/")
    if len(path) < 2 or " " in stem:
        return ""
    whole, last = _squash(stem), _squash(path[-1])
    for count in range(min(len(path) - 1, 6), 0, -1):
        owner = _squash("/".join(path[:count]))
        if known := _look_up(f"{owner}/*") or _look_up(f"{owner}:*") or (count > 1 and _look_up(owner)):
            return f"{family(known)} >{whole}"
    if stem.startswith(_IMAGE_PREFIXES) or path[-2] == "library":
        return _look_up(_squash("/".join(path[-2:]))) or _look_up(last)
    if on_github := len(path) == 2 and _look_up(f"githubcom/{whole}"):  # `lib/pq`
        return on_github
    # People call `github.com/spf13/viper` viper. But `github.com/json-iterator/go` is not Go.
    is_address = "." in path[0] and (":" in stem or len(path) > 2 or path[0].endswith((".io", ".org", ".in")))
    if (is_address or path[0] == path[-1]) and len(last) > 2 and last not in _TOO_COMMON:
        short = _key(path[-1])
        # A client's plain word, such as `pika`, may be anything under another owner.
        if (">" in short and ("-" in path[-1] or family(short) in last)) or path[0] == path[-1]:
            return short
        if short == last and not _look_up(last):
            return f"{last} >{whole}"
    return ""


def _with_affix(squashed: str) -> str:
    """Something known, under its maker's name, with a word for its kind, or named as clients usually are."""
    plainer = _without_maker(squashed).removesuffix("framework").removesuffix("database").removesuffix("language")
    if plainer != squashed and (known := _look_up(plainer)):
        return known
    stems = [squashed.removesuffix(end) for end in ("client", "sdk", "driver", "connector")]
    stems += [squashed.removeprefix(start) for start in ("python", "node", "go", "ruby")]
    for stem in stems:
        if stem != squashed and len(stem) > 3 and (row := _row(stem)) and row[1] and row[2]:
            return f"{row[0]} >{squashed}"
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
    is_same = short != squashed and not squashed.startswith("@") and _row(short) == row
    return f"{technology} >{short if is_same else squashed}"


def _row(squashed: str) -> tuple[str, bool, bool] | None:
    """A word's technology, whether the word is a spelling of it, and whether it has client packages.

    Searching the table's text is far quicker than parsing it.
    """
    table = _searchable_table()
    word = squashed.replace(".", "")  # the table's text has lost its dots, even in `apache 2.0`
    at = table.find(f",{word},".encode()) if word and "," not in word and "|" not in word else -1
    if at < 0:
        return None
    start, end = table.rfind(b"\n", 0, at) + 1, table.find(b"\n", at)
    packages = table.rfind(b"|", start, end)
    return table[start:end].split(b",", 2)[1].decode(), at < packages, bool(table[packages:end].strip(b"|,"))


def _searchable_table() -> bytes:
    global _table
    if not _table:
        with open(TABLE, "rb") as file:
            rows = b",\n, ".join(row for row in file.read().splitlines() if not row.startswith(b"#"))
        _table = (b", " + rows + b",\n").replace(b" .", b" dot").replace(b"|", b",|,").translate(None, b" -_.")
    return _table
