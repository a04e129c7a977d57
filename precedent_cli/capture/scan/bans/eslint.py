"""ESLint's `no-restricted-imports` rule. A settings file in JavaScript is read as far as it is plain data."""

import json
import re
from collections import deque
from collections.abc import Iterator

from precedent_cli.capture.scan.bans.ban import Ban, items, values_under
from precedent_cli.manifests import tokens
from precedent_cli.manifests.formats import documents
from precedent_cli.manifests.formats.documents import at, word

_RULES = ("no-restricted-imports", "@typescript-eslint/no-restricted-imports", "no-restricted-modules")
_PACKAGE = re.compile(r"(?:@[a-z0-9][\w.-]*/)?[a-z0-9][\w.-]*")
_FIELDS_THAT_NARROW = ("importnames", "importnamepattern", "allowimportnames", "allowimportnamepattern")
_ESCAPES = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\["'\\/nrt]""")
_DEEPEST = 10


def read(path: str, text: str) -> Iterator[Ban]:
    is_yaml = path.endswith((".yaml", ".yml")) or (path.endswith(".eslintrc") and '"rules"' not in text)
    settings = _settings_in_yaml(text) if is_yaml else _settings_in_code(text)
    for setting in settings:
        severity, *options = items(setting) or ["off"]
        if str(severity).lower() in ("off", "0"):
            continue
        for option in options:
            yield from _bans(option)


def _bans(option: object) -> Iterator[Ban]:
    for entry in [option, *items(at(option, "paths")), *items(at(option, "patterns"))]:
        if any(at(entry, field) for field in _FIELDS_THAT_NARROW):
            continue
        for name in [entry, at(entry, "name"), *items(at(entry, "group"))]:
            if isinstance(name, str) and _PACKAGE.fullmatch(name):
                yield Ban(name, "npm", "ESLint", word(entry, "message"))


def _settings_in_yaml(text: str) -> Iterator[object]:
    document = documents.yaml(text)
    for rule in _RULES:
        yield from values_under(rule, document)


def _settings_in_code(text: str) -> Iterator[object]:
    words = deque(token for token in tokens.tokens(text, "script") if token != tokens.END)
    while words:
        if tokens.string(words.popleft()) in _RULES and words and words.popleft() == ":":
            yield _value(words, _DEEPEST)


def _value(words: deque[str], depth_left: int) -> object:
    """Takes one value off the front of `words`. One that is computed gives None."""
    if words and words[0] in ("[", "{") and depth_left:
        return _list_or_object(words, depth_left - 1)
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


def _list_or_object(words: deque[str], depth_left: int) -> object:
    is_object = words.popleft() == "{"
    listed: list[object] = []
    named: dict[str, object] = {}
    while words and words[0] not in ("]", "}"):
        if words[0] == ",":
            words.popleft()
        elif is_object and len(words) > 1 and words[1] == ":":
            key, _colon = words.popleft(), words.popleft()
            named[tokens.string(key) or key] = _value(words, depth_left)
        else:
            listed.append(_value(words, depth_left))
    if words:
        words.popleft()
    return named if is_object else listed
