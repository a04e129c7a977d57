"""`report`: what precedent cost here, and what came of it."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import datetime
from typing import Any, NamedTuple

from dateutil import parser as date_parser
from dateutil import relativedelta

from precedent_cli.commands.support import parsing
from precedent_cli.core.text import line, quote
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.upkeep import report

HELP = "Show what was asked, read and warned of, and how many characters it cost"
EXAMPLE = 'precedent report --since "2 weeks ago"'

_UNITS = ("minutes", "hours", "days", "weeks", "months", "years")
_AGO = re.compile(r"(\d{1,4}|an?|one|last) ?([a-z]+)(?: ago)?")


class Flags(parsing.CommonFlags):
    since: datetime | None
    everywhere: bool


class Report(report.Activity, report.Observations):
    project: str | None
    since: str | None
    warnings: report.Warnings
    most_read: list[report.ReadDecision]
    most_asked: list[report.AskedTopic]


class Figure(NamedTuple):
    """One row of the report."""

    name: str
    value: str
    parts: str  # what the value is made of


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
    midnight = datetime.now().replace(hour=0, minute=0, second=0, microsecond=0)
    if words == "today":
        return midnight
    if words == "yesterday":
        return midnight - relativedelta.relativedelta(days=1)
    if ago := _AGO.fullmatch(words):
        units = [unit for unit in _UNITS if unit.startswith(ago[2])]
        if len(units) == 1:
            span: dict[str, Any] = {units[0]: int(ago[1]) if ago[1].isdigit() else 1}
            return datetime.now() - relativedelta.relativedelta(**span)
    start = midnight.replace(month=1, day=1)
    moment = date_parser.parse(words.upper(), default=start)
    if not re.match(r"\d{4}", words) and moment != date_parser.parse(words.upper(), default=start, dayfirst=True):
        raise ValueError("the day and the month could be either way round")
    if not re.search(r"\d{4}", words):
        raise ValueError("it has no year")
    return moment


def run(context: Context, args: Flags) -> Report:
    with context.reading() as view:
        rows = _log_rows(context, view, args)
        decisions = view.all_decisions() if args.everywhere else view.decisions()
        start = args.since
        if rows and not start:
            start = datetime.fromtimestamp(rows[0]["at"]).astimezone()
        return {
            "project": None if args.everywhere else view.project["name"],
            "since": start.isoformat(timespec="seconds") if start else None,
            **report.activity(rows),
            "warnings": report.warnings(view, rows, decisions),
            **report.observations(decisions),
            "most_read": report.most_read(view, rows),
            "most_asked": report.most_asked(view, rows),
        }


def _log_rows(context: Context, view: View, args: Flags) -> list[report.Row]:
    """The rows that the flags ask for, each under its project's present key."""
    since = args.since.timestamp() if args.since else 0
    rows = []
    for row in context.usage.rows():
        project = view.vocabulary.project(row.get("project") or "")
        is_here = project in view.lineage[0].keys
        is_wanted = is_here or (args.everywhere and not view.gate.hides(project))
        if is_here:
            project = view.project["key"]
        if row["at"] >= since and is_wanted:
            rows.append(row | {"project": project})
    return rows


def _figures(result: Report) -> list[Figure]:
    injected, warnings, promotion = result["injected"], result["warnings"], result["promotion"]
    reconciled, sweeps = result["reconciliations"], result["sweeps"]
    figures = [
        _counted("sessions", result["sessions"], {}),
        _tallied("look-ups", result["lookups"]),
        _tallied("writes", result["writes"]),
        _tallied("characters injected", injected),
        _counted("  per session", injected["per_session"], {"most": injected["most"]}),
        _tallied("warnings", warnings),
    ]
    if warnings["total"]:
        figures.append(Figure("  what followed", "", _parts(warnings["then"])))
    changes = {"added": reconciled["added"], "removed": reconciled["removed"]}
    figures += [
        _counted("reconciliations", reconciled["total"], changes),
        _counted("sweep calls", sweeps["calls"], {"characters": sweeps["chars"], "drafts": sweeps["drafts"]}),
        _tallied("observed entries now", result["observed"]),
    ]
    if promotion["ratio"] is None:
        figures.append(Figure("promotion ratio", "none", ""))
    else:
        share = f"{promotion['promoted']} of {promotion['of']}"
        figures.append(Figure("promotion ratio", f"{promotion['ratio']:.0%}", share))
    return figures + _rankings(result)


def _rankings(result: Report) -> list[Figure]:
    """The rows of the ranked lists. Only the first row of each list has a name."""
    figures = []
    name = "most read"
    for read in result["most_read"]:
        figures.append(Figure(name, f"{read['reads']:,}", f"{quote(read['title'], 80)}  [{line(read['id'], 60)}]"))
        name = ""
    name = "most asked"
    for asked in result["most_asked"]:
        note = "" if asked["on_record"] else " (nothing on record)"
        figures.append(Figure(name, f"{asked['asked']:,}", line(asked["topic"], 80) + note))
        name = ""
    return figures


def _tallied(name: str, tally: report.Tally) -> Figure:
    return _counted(name, tally["total"], tally["by"])


def _counted(name: str, total: int, parts: dict[str, int]) -> Figure:
    return Figure(name, f"{total:,}", _parts(parts))


def _parts(counts: dict[str, int]) -> str:
    parts = []
    for name, count in counts.items():
        if count:
            parts.append(f"{line(name, 40).replace('_', ' ')} {count:,}")
    return ", ".join(parts)


def _heading(result: Report) -> str:
    period = f", since {result['since'][:10]}" if result["since"] else ""
    return f"{result['project'] or 'all projects'}, on this machine{period}"


def print_table(result: Report) -> bool:
    from precedent_cli.commands.support import tables

    tables.print_figures(_heading(result), _figures(result))
    return True


def render(result: Report) -> str:
    rows = [f"  {name:<22}{value:>9}  {parts}".rstrip() for name, value, parts in _figures(result)]
    return "\n".join([_heading(result), *rows])
