"""Names a new record's file the way that its folder's other files are named."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from precedent_cli.core.operations import today

_DATED = re.compile(r"(?:19|20)\d\d(-?)[01]\d\1[0-3]\d[-_]")
_NUMBERED = re.compile(r"([A-Za-z]{1,10}[-_]?|)(\d{1,5})([-_])")


def own_name(uid: str, decision: Mapping[str, Any]) -> str:
    """The name in a folder with no custom of its own. The end of the uid keeps two branches apart."""
    day = re.sub(r"\D", "", (decision.get("created") or "")[:10])
    return "-".join(filter(None, ["adr", day, _slug(decision), _mark(uid)])) + ".md"


def mark_in(name: str) -> str:
    """The part of an `own_name` that stays when the title changes."""
    return name.rpartition("-")[2]


class Namer:
    """Gives names in one folder, whose files have `file_names`."""

    def __init__(self, file_names: Iterable[str]) -> None:
        self._taken: set[str] = set()
        self._numbered: list[re.Match[str]] = []
        self._dated: list[re.Match[str]] = []
        for name in sorted(file_names):
            self._add(name)

    def name(self, uid: str, decision: Mapping[str, Any]) -> str:
        """Such as `0008-nats-for-jobs.md` after `0007-cron.md`. No name is given twice."""
        if len(self._dated) > len(self._numbered):
            start = self._date(decision)
        elif self._numbered:
            start = self._next_number()
        else:
            return own_name(uid, decision)
        name = f"{start}{_slug(decision) or _mark(uid)}.md"
        if name.casefold() in self._taken:
            name = f"{start}{_slug(decision)}-{_mark(uid)}.md"
        self._add(name)
        return name

    def _add(self, name: str) -> None:
        self._taken.add(name.casefold())
        if dated := _DATED.match(name):
            self._dated.append(dated)
        elif numbered := _NUMBERED.match(name):
            self._numbered.append(numbered)

    def _date(self, decision: Mapping[str, Any]) -> str:
        latest = self._dated[-1]
        day = re.sub(r"[^\d-]", "", (decision.get("created") or today())[:10])
        return day.replace("-", latest[1]) + latest[0][-1]

    def _next_number(self) -> str:
        prefix = Counter(found[1] for found in self._numbered).most_common(1)[0][0]
        series = [found for found in self._numbered if found[1] == prefix]
        last = max(series, key=lambda found: int(found[2]))
        return f"{prefix}{int(last[2]) + 1:0{len(last[2])}}{last[3]}"


def _slug(decision: Mapping[str, Any]) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", decision["title"].lower()))[:50].strip("-")


def _mark(uid: str) -> str:
    return re.sub(r"\W", "", uid)[-10:].lower()
