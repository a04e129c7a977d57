"""What each part of a decision record is called, across templates and languages."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias, cast

from precedent_cli.adr.formats import languages

Role: TypeAlias = Literal[
    "status",
    "details",
    "history",
    "context",
    "drivers",
    "outcome",
    "decision",
    "summary",
    "rationale",
    "options",
    "rejected",
    "comparison",
    "consequences",
    "links",
]
BODY_ROLES: tuple[Role, ...] = ("context", "outcome", "decision", "options", "rejected", "consequences", "rationale")

_OPTIONS = r"(?:options?|alternatives?|solutions|approaches|choices|candidates)"
_WEIGHED = r"(?:considered|evaluated|explored|examined)"
_DROPPED = r"(?:rejected|discarded|dismissed|not chosen|not taken)"
_ENGLISH: dict[Role, str] = {
    "status": r"(?:adr |decision |current )?status(?: and date| history)?|state",
    "details": r"meta ?(?:data)?|(?:adr |document |decision )(?:metadata|info|information|details)|header|prologue",
    "history": r"change ?log|(?:revision |document |change )?history|revisions|date log",
    "context": r"context(?: (?:and|problem) .{0,40})?"
    r"|problem(?: statement| description| and context)?|background(?: and .{0,30}| information| context)?"
    r"|issue|motivation|(?:kontext|contexto|contexte|контекст).{1,30}",
    "drivers": r"(?:decision |key )?(?:drivers|forces)(?: and \w+)?|decision (?:criteria|factors)",
    "outcome": r"(?:decision )?outcomes?|(?:chosen|selected) (?:option|solution|alternative|approach)|final decision"
    r"|chosen|choice",
    "decision": r"(?:the |our |proposed |architecture |architectural )?decisions?"
    r"(?: made| taken| statement| summary| and (?:rationale|justification|reasoning|consequences))?"
    r"|what (?:we|was) (?:decided|chose|chosen)",
    "summary": r"what|summary|abstract|proposal|(?:proposed )?(?:solution|design|architecture)|resolution|tl dr"
    r"|y statement|recommendation",
    "rationale": r"(?:decision )?(?:rationale|justification|reasoning)|reasons?|arguments?"
    r"|why(?: this(?: (?:option|choice|approach|decision))?)?",
    "rejected": rf"{_DROPPED} {_OPTIONS}|{_OPTIONS} (?:{_WEIGHED} )?(?:and |but )?{_DROPPED}"
    rf"|considered (?:and|but) {_DROPPED}(?: {_OPTIONS})?",
    "options": rf"(?:(?:{_WEIGHED}|other|possible|available|decision|design|solution|alternative|proposed) )?"
    rf"{_OPTIONS}(?: (?:we )?{_WEIGHED})?(?: and trade ?offs)?|positions"
    rf"|(?:\w+ ){{1,3}}(?:considered {_OPTIONS}|{_OPTIONS} considered)|considered {_OPTIONS} (?:for|and) .{{1,40}}",
    "comparison": rf"pros (?:and )?cons of (?:the |each )?(?:considered |other )?{_OPTIONS}"
    rf"|(?:analysis|evaluation|comparison) of (?:the )?{_OPTIONS}|{_OPTIONS} (?:analysis|evaluation|comparison)",
    "consequences": r"consequences(?: .{0,30})?|consequence|implications|impact",
    "links": r"links|references|related(?: (?:decisions|adrs|records))?|more information|see also",
}
_ROLE_OF_KEY: dict[str, Role] = {
    "status": "status",
    "context": "context",
    "drivers": "drivers",
    "decision": "decision",
    "chosen_option": "outcome",
    "rationale": "rationale",
    "options": "options",
    "alternatives": "options",
    "rejected_options": "rejected",
    "comparison": "comparison",
    "consequences": "consequences",
    "links": "links",
}
_ANY_ENGLISH = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _ENGLISH.items()))
_ASIDE = re.compile(r"\([^()]*\)|^\W*[IVX]{1,4}\.")
_WORD = re.compile(r"[^\W\d_]+")


def _translated_roles() -> dict[str, Role]:
    roles: dict[str, Role] = {}
    for key, role in _ROLE_OF_KEY.items():
        roles.update(dict.fromkeys(languages.phrases(key), role))
    return roles


_TRANSLATED = _translated_roles()


@lru_cache(maxsize=1024)
def words(text: str) -> str:
    """A heading or a field's name without its case, numbering, punctuation and asides."""
    return " ".join(_WORD.findall(_ASIDE.sub("", text[:200].replace("&", " and ")).casefold()))


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    """Which part of a record a heading opens, if it is a known one."""
    name = words(heading)
    if english := _ANY_ENGLISH.fullmatch(name):
        return cast(Role, english.lastgroup)
    return _TRANSLATED.get(name)
