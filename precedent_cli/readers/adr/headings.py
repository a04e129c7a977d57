"""What each part of a decision record is called, across templates and a few languages."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

Role: TypeAlias = Literal[
    "status",
    "details",
    "history",
    "context",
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
_NAMES: dict[Role, str] = {
    "status": r"(?:adr |decision |current )?status(?: and date| history)?|state|estado|statut|ステータス|状态|статус",
    "details": r"meta ?(?:data)?|(?:adr |document |decision )(?:metadata|info|information|details)|header|prologue",
    "history": r"change ?log|(?:revision |document |change )?history|revisions|date log",
    "context": r"context(?: (?:and|problem) .{0,40})?"
    r"|problem(?: statement| description| and context)?|background(?: and .{0,30}| information| context)?"
    r"|issue|motivation|kontext.{0,30}|contexto.{0,30}|contexte.{0,30}|背景|コンテキスト|контекст",
    "outcome": r"(?:decision )?outcomes?|(?:chosen|selected) (?:option|solution|alternative|approach)|final decision",
    "decision": r"(?:the |our |proposed |architecture |architectural )?decisions?"
    r"(?: made| taken| statement| summary| and (?:rationale|justification|reasoning|consequences))?"
    r"|entscheidung|ergebnis der entscheidung|decisi[oó]n|decis[aã]o|décision|決定|决策|决定|решение",
    "summary": r"what|summary|abstract|proposal|(?:proposed )?(?:solution|design|architecture)|resolution",
    "rationale": r"(?:decision )?(?:rationale|justification|reasoning)|reasons?|why|arguments?|begründung",
    "rejected": rf"{_DROPPED} {_OPTIONS}|{_OPTIONS} (?:{_WEIGHED} )?(?:and |but )?{_DROPPED}"
    rf"|considered (?:and|but) {_DROPPED}(?: {_OPTIONS})?",
    "options": rf"(?:(?:{_WEIGHED}|other|possible|available|decision|design|solution|alternative|proposed) )?"
    rf"{_OPTIONS}(?: (?:we )?{_WEIGHED})?(?: and trade ?offs)?|positions|betrachtete (?:optionen|varianten)"
    rf"|(?:\w+ ){{1,3}}(?:considered {_OPTIONS}|{_OPTIONS} considered)|considered {_OPTIONS} (?:for|and) .{{1,40}}"
    r"|(?:opciones|opções|alternativas) consideradas|options (?:envisagées|considérées)",
    "comparison": rf"pros (?:and )?cons of (?:the |each )?(?:considered |other )?{_OPTIONS}"
    rf"|(?:analysis|evaluation|comparison) of (?:the )?{_OPTIONS}|{_OPTIONS} (?:analysis|evaluation|comparison)",
    "consequences": r"consequences(?: .{0,30})?|implications|konsequenzen|consecuencias|consequências|conséquences",
    "links": r"links|references|related(?: (?:decisions|adrs|records))?|more information|see also",
}
_ROLES = {role: re.compile(names) for role, names in _NAMES.items()}
_ASIDE = re.compile(r"\([^()]*\)|^\W*[IVX]{1,4}\.")
_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=1024)
def words(text: str) -> str:
    """A heading or a field's name without its case, numbering, punctuation and asides."""
    return " ".join(_WORD.findall(_ASIDE.sub("", text[:200].replace("&", " and ")).casefold()))


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    name = words(heading)
    return next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)
