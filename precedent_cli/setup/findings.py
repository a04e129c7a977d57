"""What `doctor` has to say about one thing."""

from typing import Literal, NamedTuple

REPAIR = "run `precedent doctor --repair`"


class Finding(NamedTuple):
    subject: str
    level: Literal["ok", "note", "problem"]
    detail: str
    fix: str = ""
    repairable: bool = False
