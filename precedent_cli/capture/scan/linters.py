"""Reads the packages that a linter's settings ban, without running the linter.

A linter is a function here, and a row in `_LINTERS`. A ban of one version, or of one name inside a package, turns
down no package, and is left out.
"""

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from precedent_cli.manifests import tokens
from precedent_cli.manifests.formats.documents import at, table, toml, word, xml, yaml

_ESLINT_RULES = ("no-restricted-imports", "@typescript-eslint/no-restricted-imports", "no-restricted-modules")
_NPM_PACKAGE = re.compile(r"(?:@[a-z0-9][\w.-]*/)?[a-z0-9][\w.-]*")
_FIELDS_THAT_NARROW = ("importnames", "importnamepattern", "allowimportnames", "allowimportnamepattern")
_ESCAPES = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\["'\\/nrt]""")


@dataclass(frozen=True, slots=True)
class Ban:
    name: str
    ecosystem: str
    message: str  # empty where it has none
    instead: str = ""  # the replacement, where the linter has a field for it


def line_of(ban: Ban, text: str) -> tuple[int, str]:
    """The number and text of the first line that names the package, from where the linter's bans begin."""
    section = re.search(r"banned-api|no-restricted-(?:imp|mod)|\[bans|depguard:|banneddep", text, re.IGNORECASE)
    name = re.compile(rf"^[ \t]*+(?!#|//).*?(?<![\w./-]){re.escape(ban.name)}(?![\w-]).*", re.MULTILINE)
    section_start = text.rfind("\n", 0, section.start()) + 1 if section else 0
    found = name.search(text, section_start) or name.search(text)
    if not found:
        return 1, ban.name
    return text.count("\n", 0, found.start()) + 1, found[0].strip()


def _values_under(key: str, document: object) -> Iterator[object]:
    """The value of every key of this name, however deep. Linters move their settings from version to version."""
    if isinstance(document, dict):
        for name, value in document.items():
            if str(name).lower() == key:
                yield value
            else:
                yield from _values_under(key, value)
    for item in _items(document):
        yield from _values_under(key, item)


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _ruff(path: str, text: str) -> Iterator[Ban]:
    for banned in _values_under("banned-api", toml(text)):
        for name, entry in table(banned).items():
            is_whole_module = name.isidentifier() and word(entry, "msg")
            if is_whole_module:
                yield Ban(name, "pypi", word(entry, "msg"))


def _cargo_deny(path: str, text: str) -> Iterator[Ban]:
    for entry in _items(at(toml(text), "bans", "deny")):
        written = entry if isinstance(entry, str) else word(entry, "crate") or word(entry, "name")
        name, *versions = re.split("[@:]", written)
        bans_every_version = {*versions, word(entry, "version")} <= {"", "*"}
        if name and bans_every_version and not at(entry, "deny-multiple-versions"):
            yield Ban(name, "cargo", word(entry, "reason"), word(entry, "use-instead"))


def _depguard(path: str, text: str) -> Iterator[Ban]:
    document = toml(text) if path.endswith(".toml") else yaml(text)
    for settings in _values_under("depguard", document):
        for package, message in _denied(settings):
            # To ban one major version is to ask for another.
            if package and not re.search(r"^\$|\*|[/.]v\d+\$?$", package):
                yield Ban(package.rstrip("$/"), "go", message)


def _denied(settings: object) -> Iterator[tuple[str, str]]:
    for rule in table(settings, "rules").values():
        files = [str(pattern) for pattern in _items(at(rule, "files"))]
        covers_the_project = not files or any(pattern.startswith(("$all", "!", "**/*.go")) for pattern in files)
        has_a_place_of_its_own = any("/" in pattern and not pattern.startswith(("!", "**/*.go")) for pattern in files)
        if covers_the_project and not has_a_place_of_its_own:
            for entry in _items(at(rule, "deny")):
                yield word(entry, "pkg"), word(entry, "desc")


def _enforcer(path: str, text: str) -> Iterator[Ban]:
    for rule in xml(text).iter("banneddependencies"):
        message = " ".join(rule.findtext("message", "").split())
        allowed = {_coordinates(entry.text) for entry in rule.iterfind("includes/include")}
        for entry in rule.iterfind("excludes/exclude"):
            name = _coordinates(entry.text)
            narrowed_by = (entry.text or "").strip().split(":")[2:]  # version, type, scope and classifier
            is_whole = set(narrowed_by) <= {"*", "", "jar"} and name not in allowed
            if name and is_whole and "*" not in name and "$" not in name:
                yield Ban(name, "maven", message)


def _coordinates(pattern: str | None) -> str:
    """`group:artifact`, or the group where the pattern takes in all of it."""
    return ":".join((pattern or "").strip().split(":")[:2]).removesuffix(":*")


def _eslint(path: str, text: str) -> Iterator[Ban]:
    """A settings file in JavaScript is read as far as it is plain data."""
    is_yaml = path.endswith((".yaml", ".yml")) or (path.endswith(".eslintrc") and '"rules"' not in text)
    documents = [yaml(text)] if is_yaml else list(_rules_in_code(text))
    for rule in _ESLINT_RULES:
        for setting in _values_under(rule, documents):
            severity, *options = _items(setting) or ["off"]
            for option in [] if str(severity).lower() in ("off", "0") else options:
                yield from _restricted(option)


def _restricted(option: object) -> Iterator[Ban]:
    for entry in [option, *_items(at(option, "paths")), *_items(at(option, "patterns"))]:
        if any(at(entry, field) for field in _FIELDS_THAT_NARROW):
            continue
        for name in [entry, at(entry, "name"), *_items(at(entry, "group"))]:
            if isinstance(name, str) and _NPM_PACKAGE.fullmatch(name):
                yield Ban(name, "npm", word(entry, "message"))


def _rules_in_code(text: str) -> Iterator[object]:
    words = deque(token for token in tokens.tokens(text, "script") if token != tokens.END)
    while words:
        if (rule := tokens.string(words.popleft())) in _ESLINT_RULES and words and words.popleft() == ":":
            yield {rule: _value(words)}


def _value(words: deque[str]) -> object:
    """Takes one value off the front of `words`. One that is computed gives None."""
    if words and words[0] in ("[", "{"):
        return _list_or_object(words)
    taken = []
    depth = 0
    while words and (depth or words[0] not in (",", "]", "}")):
        taken.append(words.popleft())
        depth += (taken[-1] in ("(", "[", "{")) - (taken[-1] in (")", "]", "}"))
    if len(taken) == 1 and taken[0].isdigit():
        return taken[0]
    pieces = [tokens.string(token) for token in taken if token != "+"]
    return _ESCAPES.sub(_unescaped, "".join(pieces)) if all(pieces) else None


def _unescaped(escapes: re.Match[str]) -> str:
    """JSON knows each of these escapes except that of a single quote."""
    text: str = json.loads('"' + escapes[0].replace("\\'", "\\u0027") + '"')
    return text.encode(errors="replace").decode()


def _list_or_object(words: deque[str]) -> object:
    is_object = words.popleft() == "{"
    listed: list[object] = []
    named: dict[str, object] = {}
    while words and words[0] not in ("]", "}"):
        if words[0] == ",":
            words.popleft()
        elif is_object and len(words) > 1 and words[1] == ":":
            key, _colon = words.popleft(), words.popleft()
            named[tokens.string(key) or key] = _value(words)
        else:
            listed.append(_value(words))
    if words:
        words.popleft()
    return named if is_object else listed


# The names of a linter's files, a word that any ban of it stands under, and its reader.
_LINTERS: list[tuple[str, str, Callable[[str, str], Iterator[Ban]]]] = [
    (r"pyproject\.toml|\.?ruff\.toml", "banned-api", _ruff),
    (r"\.eslintrc(?:\.\w+)?|eslint\.config\.\w+|\.oxlintrc\.json|package\.json", "no-restricted-", _eslint),
    (r"\.?deny\.toml", "bans", _cargo_deny),
    (r"\.golangci\.(?:ya?ml|toml|json)", "depguard", _depguard),
    (r"pom\.xml", "banneddependencies", _enforcer),
]
_FILE_NAME = re.compile("|".join(file_name for file_name, _, _ in _LINTERS), re.IGNORECASE)


def may_hold_bans(path: str) -> bool:
    return bool(_FILE_NAME.fullmatch(path.rpartition("/")[2]))


def read(path: str, text: str) -> list[Ban]:
    """Raises BrokenManifest or RecursionError for a file that speaks of bans and cannot be parsed."""
    for file_name, telltale, reader in _LINTERS:
        if re.fullmatch(file_name, path.rpartition("/")[2], re.IGNORECASE) and telltale in text.lower():
            return list(reader(path.lower(), text))
    return []
