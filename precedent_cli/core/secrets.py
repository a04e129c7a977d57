"""Masks credentials. What is masked is gone for good, so hashes, names and talk about secrets must stay as they are."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from precedent_cli.core import cards
from precedent_cli.core.model import Operation

MASK = "[secret]"
_WORTH_REMEMBERING = 200  # characters; shorter texts are cheaper to check together

# The fields by which things are found again: uids, projects' keys, files and digests.
_IDENTIFIERS = {
    *("op", "id", "at", "target", "supersedes", "diverges_from", "derived_from", "regret"),
    *("project", "made_in", "source", "paths", "manifest", "entry", "digest"),
}
_TOKEN_PREFIXES = (
    *("sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "shpat_", "shpss_", "shpca_", "hf_", "gsk_"),
    *("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "npm_", "pypi-", "dckr_pat_"),
    *("xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-", "xapp-", "AIza", "ya29.", "GOCSPX-", "SG.", "dop_v1_", "hvs."),
    *("lin_api_", "sntrys_", "sntryu_", "AGE-SECRET-KEY-", "eyJ"),
)
_SHORTEST_BARE_KEY = 32
_LONGEST_WORD = 100

_PASSWORD = r"(?=[p_])(?:pass(?:word|wd|phrase)|(?<![a-z])pwd|_pass)"
_KEY = r"(?:secret(?:_key_base)?|token|credentials?|(?:api|access|account|auth|private|secret|signing|master)[ _-]?key)"
_PASSWORD_CLUES = ("passw", "passphrase", "_pass", "pwd")
_KEY_CLUES = ("secret", "token", "credential", "key")
_NAME = f"(?=[p_stcam])(?:{_PASSWORD}|{_KEY})"
_NAME_CLUES = (*_PASSWORD_CLUES, *_KEY_CLUES)
# A value ends at white space, a quote or the next `name=` of a list. It leaves out the punctuation of its sentence.
_VALUE = r"""(?P<secret>(?:(?![&;,]\w{1,40}=|[.,;:)*]{1,5}(?:\s|\Z))[^\s"'`])++)"""
_QUOTED_VALUE = r"""(?P<quote>["'])(?P<secret>(?:(?!(?P=quote)).){1,500}+)(?P=quote)"""
_IS = r"""[*`"']{0,3}(?: (?:for|of) \S{1,40})?(?: ?[:=]| is:?| was| to)?\*{0,2} {0,3}(?<=[ :=])["'`]?"""

_STANDS_FOR_A_VALUE = (
    r"[$%]?[{<(\[]|\$[A-Za-z_]+\Z|\$[A-Z_]+\b|%\w+%|\*\*|\.\.\.|…|[A-Z]+(?:_[A-Z0-9]+)+\Z|~?\.{0,2}/[a-z.]+/|\w+://|arn:"
    r"|[A-Za-z_.:]+[(\[<]|[A-Za-z_]+(?:\.[A-Za-z_]\w*)+!?\Z|\d{1,5}[a-z]?\Z"
    r"|(?i:xxx|your|(?:my|the|db)?[_-]?(?:pass(?:word)?|pwd|secret|token|(?:api[_-]?)?key)\Z"
    r"|(?:true|false|yes|no|none|null|nil|str|string|text|required|optional|include|omit|same-origin|redacted)\Z)"
)
_WORD = "[A-Z]?[a-z]{3,}"
_MEASURE_OR_ALGORITHM = r"(?i)\d+\W|(?:argon|sha|md|pbkdf|base|aes|rsa|utf|oauth|uuidv?|[hre]s|ed|fido|x)[-.]?\d"


def _is_a_value(text: str) -> bool:
    """Whether it is neither a placeholder, nor a type, nor code that fetches the value from elsewhere."""
    return not re.match(_STANDS_FOR_A_VALUE, text)


def _is_no_word(text: str) -> bool:
    """In prose, a password is told from a word by mixing letters with digits."""
    is_mixed = len(text) >= 6 and re.search(r"\d", text) and re.search("[A-Za-z]", text)
    return bool(is_mixed) and _is_a_value(text) and not re.match(_MEASURE_OR_ALGORITHM, text)


def _is_generated(text: str) -> bool:
    """Whether it has a stretch that no name has: digits among its letters, a long jumble of cases, or a UUID."""
    for stretch in re.findall(r"[0-9a-f-]{36}|[A-Za-z0-9]{8,}", text):
        has_many_digits = len(stretch) >= 12 and len(re.findall(r"\d", stretch)) >= 3
        if has_many_digits or len(re.findall(r"\d[A-Za-z]", stretch)) >= 2:
            return _is_a_value(text)
    is_jumbled = len(text) >= 20 and _share("[A-Z]", text) >= 0.3 and _share("[a-z]", text) >= 0.2
    return is_jumbled and _share(_WORD, text) < 0.5 and _is_a_value(text)


def _is_no_name(token: str) -> bool:
    """`npm_config_registry` and `sk-learn-pipelines` only start like tokens."""
    return any(len(part) >= 16 or _is_generated(part) for part in re.split(r"[_.-]", token)) or _is_random(token)


def _is_random(run: str) -> bool:
    """Whether capitals, small letters and digits are mixed as in no name, path or hexadecimal hash."""
    has_every_kind = _share("[A-Z]", run) >= 0.2 and _share("[a-z]", run) >= 0.2 and _share("[0-9]", run) > 0
    changes_of_kind = _share("[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])", run)
    return has_every_kind and changes_of_kind >= 0.25 and _share(_WORD, run) < 0.5 and _share("[/_-]", run) < 0.15


def _share(pattern: str, text: str) -> float:
    """How much of the text the pattern's matches cover."""
    return len("".join(re.findall(pattern, text))) / len(text)


class _Rule(NamedTuple):
    clues: tuple[str, ...]  # in lower case. The pattern is not even compiled for a text that holds none.
    pattern: str  # its group `secret` is masked
    confirms: Callable[[str], bool] = _is_a_value


_RULES = (
    _Rule(
        ("private key",),
        r"(?P<secret>-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=\s{0,9}(?:\n|\\[rn]|[\w+/]{20}))"
        r"(?:[\w\s+/=:,\\]|-(?!----))*+(?:-----END [A-Z ]{0,50}-----)?)",
    ),
    _Rule(
        tuple(prefix.lower() for prefix in _TOKEN_PREFIXES),
        rf"(?<![\w-])(?P<secret>(?:{'|'.join(map(re.escape, _TOKEN_PREFIXES))})[\w.-]{{15,}}[\w=])",
        _is_no_name,
    ),
    _Rule(("akia", "asia"), r"\b(?P<secret>(?:AKIA|ASIA)[A-Z0-9]{16})\b"),
    _Rule((":aa",), r"(?<!\d)(?P<secret>\d{8,10}:AA[\w-]{32,})"),  # a Telegram bot's
    _Rule(("@",), r"://[^\s:/\[]{0,100}:(?P<secret>[^\s/]{1,200}|(?!\d+/)[^\s@]{1,200})@(?!sha\d+:)"),
    _Rule(("@",), r"://(?P<secret>[\w-]{20,200})@", _is_generated),
    _Rule(("hooks",), rf"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/{_VALUE}"),
    _Rule(("sig=", "signature=", "key="), rf"(?i)[?&](?:sig|[\w-]{{0,10}}signature|key)={_VALUE}", _is_generated),
    _Rule(("cookie:",), rf"(?i)\bcookie: {{0,3}}[\w.-]{{1,100}}={_VALUE}"),
    _Rule(("authorization",), rf"""(?i:authorization["']?: {{0,3}}["']?(?:bearer|basic|token)) (?![a-z]+\b){_VALUE}"""),
    _Rule(("bearer ",), rf"(?i)\bbearer {_VALUE}", _is_generated),
    _Rule(("mysql", "mariadb"), rf"\b(?:mysql|mariadb)\w{{0,5}} -[^\n]{{0,200}}? -p{_VALUE}"),
    _Rule(("curl ",), rf"""\bcurl (?:[^\n]{{0,200}}? )?(?:-u|--user) ["']?[^\s:]{{1,100}}:{_VALUE}"""),
    _Rule(_NAME_CLUES, rf"""(?i){_NAME}["']? {{0,3}}(?:=>?|:=?) {{0,3}}{_QUOTED_VALUE}"""),
    _Rule(_NAME_CLUES, rf"(?i){_NAME}=(?!=){_VALUE}"),
    _Rule(_KEY_CLUES, rf"(?:(?i:{_KEY})|_KEY){_IS}{_VALUE}", _is_generated),
    _Rule(_PASSWORD_CLUES, rf"(?i){_PASSWORD}{_IS}{_VALUE}", _is_no_word),
    _Rule(_PASSWORD_CLUES, rf"(?i){_PASSWORD} (?:is|was) {_QUOTED_VALUE}"),
    _Rule(("--password ",), rf"--password (?!(?:flag|option|argument|is|and|or|to|on|in)\b|-){_VALUE}"),
    # A line of a settings file
    _Rule(_NAME_CLUES, rf"(?m)^[ \t]{{0,40}}(?:\w{{1,40}}_(?i:{_PASSWORD}|secret)|password) ?[:=] {_VALUE}\r?$"),
)
# A key with no name or known prefix. After these marks, it is part of an address, a path or a named hash.
_BARE_KEY = _Rule(
    (),
    r"(?<![\w+/\\.:,#@%-])(?<![?&]id=)(?<!(?i:sha)\d{3}: )(?!sha\d+[-=]|AAAA|[\w-]{0,60}[_-][0-9a-f]{32})"
    rf"(?P<secret>[\w+/-]{{{_SHORTEST_BARE_KEY},}}+=*+)(?!\.\w)",
    _is_random,
)
_CLUES = {clue for rule in _RULES for clue in rule.clues}


def mask(text: str) -> str:
    """The text with `MASK` in place of each credential. Masking it again changes nothing."""
    while True:
        before = text
        for rule in _rules_for(text):
            text = _apply(rule, text)
        if text == before:  # a mask can lay bare what stood next to it
            return text


def masked_operation(operation: Operation) -> Operation:
    """The operation with all its words masked. Where it holds no secret, this is the very same object."""
    if operation.get("op") in ("setting", "owner") or operation.get("kind") == "project":
        return operation
    texts = list(_texts(operation))
    short = "\n".join(text for text in texts if len(text) < _WORTH_REMEMBERING)
    if not any(map(_holds_a_secret, [short, *(text for text in texts if len(text) >= _WORTH_REMEMBERING)])):
        return operation
    masked: Operation = _masked(operation)
    card = operation.get("card")
    if card and card.get("digest") == cards.text_digest(operation):  # or the card would lapse
        masked["card"]["digest"] = cards.text_digest(masked)
    return operation if masked == operation else masked


@lru_cache(maxsize=4096)  # one import has the same texts checked to report on them, to store them and to fold them
def _holds_a_secret(text: str) -> bool:
    return any(_apply(rule, text) != text for rule in _rules_for(text))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name not in _IDENTIFIERS:
                yield from _texts(item)


def _masked(value: Any) -> Any:
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, list):
        return [_masked(item) for item in value]
    if isinstance(value, dict):
        return {name: item if name in _IDENTIFIERS else _masked(item) for name, item in value.items()}
    return value


def _rules_for(text: str) -> list[_Rule]:
    """The rules that may find something here. For most texts there is none."""
    lowered = text.lower()
    present = {clue for clue in _CLUES if clue in lowered}
    rules = [rule for rule in _RULES if not present.isdisjoint(rule.clues)] if present else []
    if max(map(len, text.split()), default=0) >= _SHORTEST_BARE_KEY:
        rules.append(_BARE_KEY)
    return rules


def _apply(rule: _Rule, text: str) -> str:
    pattern = re.compile(rule.pattern)
    pieces = []
    copied = position = 0
    while found := pattern.search(text, position):
        start, position = found.span("secret")
        if not found["secret"].endswith(MASK) and rule.confirms(found["secret"][: 5 * _LONGEST_WORD]):
            pieces += [text[copied:start], MASK]
            copied = position
        elif found.start() < start and position - start < _LONGEST_WORD:  # it may be the name of the next value
            position = start
    return "".join([*pieces, text[copied:]])
