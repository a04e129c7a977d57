"""`report`: what precedent cost here, and what came of it."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import datetime
from typing import Any

from precedent_cli.commands.support import parsing
from precedent_cli.core.model import Decision, Regret, Result
from precedent_cli.core.text import line, quote
from precedent_cli.features import report
from precedent_cli.project.context import Context

HELP = "Show look-ups, writes, characters injected, and warnings with what followed"
EXAMPLE = 'precedent report --since "2 weeks ago"'

_UNITS = ("minutes", "hours", "days", "weeks", "months", "years")
_AGO = re.compile(r"(\d{1,4}|an?|one|last) ?([a-z]+)(?: ago)?")


class Flags(parsing.CommonFlags):
    since: datetime | None
    everywhere: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--since", type=_moment, metavar="WHEN", help='a date, "yesterday" or "2 weeks ago"')
    parser.add_argument("--everywhere", action="store_true", help="all projects, not just this one")


def _moment(written: str) -> datetime:
    try:
        return _parse_moment(line(written, 60).lower()).astimezone()
    except (ValueError, OverflowError, OSError):
        ways = 'YYYY-MM-DD, "yesterday" or "2 weeks ago"'
        raise ArgumentTypeError(f"{quote(written, 60)} is not one clear time; write {ways}") from None


def _parse_moment(words: str) -> datetime:
    from dateutil import parser, relativedelta

    midnight = datetime.now().replace(hour=0, minute=0, second=0, microsecond=0)
    if words in ("today", "yesterday"):
        return midnight - relativedelta.relativedelta(days=int(words == "yesterday"))
    if ago := _AGO.fullmatch(words):
        units = [unit for unit in _UNITS if unit.startswith(ago[2])]
        if len(units) == 1:
            span: dict[str, Any] = {units[0]: int(ago[1]) if ago[1].isdigit() else 1}
            return datetime.now() - relativedelta.relativedelta(**span)
    start = midnight.replace(month=1, day=1)
    moment = parser.parse(words.upper(), default=start)
    if not re.match(r"\d{4}", words) and moment != parser.parse(words.upper(), default=start, dayfirst=True):
        raise ValueError("the day and the month could be either way round")
    if not re.search(r"\d{4}", words):
        raise ValueError("it has no year")
    return moment


def run(context: Context, args: Flags) -> Result:
    since = args.since.timestamp() if args.since else 0
    with context.reading() as view:
        rows: list[report.Row] = []
        for row in context.usage.rows():
            project = view.vocabulary.project(row.get("project") or "")
            here = project in view.lineage[0].keys
            if row["at"] >= since and (here or args.everywhere):
                rows.append(row | {"project": view.project["key"] if here else project})
        decisions = view.all_decisions() if args.everywhere else view.decisions()
        records: dict[str, Decision | Regret] = {regret["uid"]: regret for regret in view.regrets()}
        warned_of = {row.get("uid") or "" for row in rows if row["kind"] == "warning"}
        records |= {uid: decision for uid in warned_of if (decision := view.decision(uid))}
        first = args.since or (datetime.fromtimestamp(rows[0]["at"]).astimezone() if rows else None)
        result = {
            "project": None if args.everywhere else view.project["name"],
            "since": first and first.isoformat(timespec="seconds"),
            **report.activity(rows),
            "warnings": report.warnings(rows, records, decisions),
            **report.observations(decisions),
        }
    return result | {"_measures": _measures(result)}


def _measures(result: Result) -> list[tuple[str, str, str]]:
    """Each row of the report: its name, its figure, and what the figure is made of."""
    injected, warnings, promotion = result["injected"], result["warnings"], result["promotion"]
    reconciled, sweeps = result["reconciliations"], result["sweeps"]
    ratio = "none" if promotion["ratio"] is None else f"{promotion['ratio']:.0%}"
    rows = [
        ("sessions", f"{result['sessions']:,}", ""),
        ("look-ups", *_tallied(result["lookups"])),
        ("writes", *_tallied(result["writes"])),
        ("characters injected", *_tallied(injected)),
        ("  per session", f"{injected['per_session']:,}", _parts({"most": injected["most"]})),
        ("warnings", *_tallied(warnings)),
        ("  what followed", "", _parts(warnings["then"])),
        ("reconciliations", f"{reconciled['total']:,}", _parts({n: reconciled[n] for n in ("added", "removed")})),
        ("sweep calls", f"{sweeps['calls']:,}", _parts({"characters": sweeps["chars"], "drafts": sweeps["drafts"]})),
        ("observed entries now", *_tallied(result["observed"])),
        ("promotion ratio", ratio, f"{promotion['promoted']} of {promotion['of']}" if promotion["of"] else ""),
    ]
    return [(name, figure, parts) for name, figure, parts in rows if figure or parts]


def _tallied(tally: Result) -> tuple[str, str]:
    return f"{tally['total']:,}", _parts(tally["by"])


def _parts(counts: dict[str, int]) -> str:
    return ", ".join(f"{line(name, 40).replace('_', ' ')} {count:,}" for name, count in counts.items() if count)


def render(result: Result) -> str:
    period = f", since {result['since'][:10]}" if result["since"] else ""
    rows = [f"  {name:<22}{figure:>9}  {parts}".rstrip() for name, figure, parts in result["_measures"]]
    return "\n".join([f"{result['project'] or 'all projects'}, on this machine{period}", *rows])
