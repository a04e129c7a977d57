"""What `doctor` has to say about one thing."""

from dataclasses import dataclass
from typing import Literal

REPAIR = "run `precedent doctor --repair`"


@dataclass(frozen=True)
class Finding:
    subject: str
    level: Literal["ok", "note", "problem"]
    detail: str
    fix: str = ""
    repairable: bool = False
