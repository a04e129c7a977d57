"""`report`: what precedent brought up here, what came of it, and what it cost."""

import re
from argparse import ArgumentTypeError
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from dateutil import parser as date_parser
from dateutil import relativedelta

from precedent_cli.commands.support.command import Command, Output, option, switch
from precedent_cli.core.text import label, line, quote
from precedent_cli.project.context import Context
from precedent_cli.project.view import View
from precedent_cli.upkeep import report

Report: TypeAlias = dict[str, Any]
_MOST_LISTED = 10
_MENDING = "`precedent analyze` has your agent write their cards; or `precedent amend --id ID --cue WORDS --sign TEXT`"
_UNITS = ("minutes", "hours", "days", "weeks", "months", "years")
_AGO = re.compile(r"(\d{1,4}|an?|one|last) ?([a-z]+)(?: ago)?")


class Figure(NamedTuple):
    """One row of the report."""

    name: str
    value: str
    parts: str  # what the value is made of


def _moment(written: str) -> datetime:
    try:
        return _parse_moment(line(written, 60).lower()).astimezone()
    except (ValueError, OverflowError, OSError):
        ways = 'YYYY-MM-DD, "yesterday" or "2 weeks ago"'
        raise ArgumentTypeError(f"{quote(written, 60)} is not one clear time; write {ways}") from None


class ReportCommand(Command):
    HELP = "Show which decisions came up, what followed, which the hooks cannot watch, and the cost"
    EXAMPLE = 'precedent report --since "2 weeks ago"'

    since: datetime | None = option('a date, "yesterday" or "2 weeks ago"', kind=_moment, metavar="WHEN")
    everywhere: bool = switch("all projects, not just this one")

    def run(self, context: Context) -> Output:
        with context.reading() as view:
            rows = self._log_rows(context, view)
            decisions = view.all_decisions() if self.everywhere else view.decisions()
            start = self.since
            if rows and not start:
                start = datetime.fromtimestamp(rows[0]["at"]).astimezone()
            result: Report = {
                "project": None if self.everywhere else view.project["name"],
                "since": start.isoformat(timespec="seconds") if start else None,
                **report.report(view, rows, decisions),
            }
        return Output(result, render(result))

    def _log_rows(self, context: Context, view: View) -> list[report.Row]:
        """The rows that the flags ask for, each under its project's present key."""
        since = self.since.timestamp() if self.since else 0
        rows = []
        for row in context.usage.rows():
            project = view.vocabulary.project(row.get("project") or "")
            is_here = project in view.lineage[0].keys
            is_wanted = is_here or (self.everywhere and not view.gate.hides(project))
            if is_here:
                project = view.project["key"]
            if row["at"] >= since and is_wanted:
                rows.append(row | {"project": project})
        return rows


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


def _figures(result: Report) -> list[Figure]:
    injected, promotion, sweeps = result["injected"], result["promotion"], result["sweeps"]
    figures = [_counted("warnings", result["warnings"]), _counted("reminders", result["reminders"], by="via")]
    came_up = [(each["times"], f"{_named(each)}  then: {_parts(each['then'])}") for each in result["brought_up"]]
    figures += _listed("brought up", came_up)
    if unwatched := result["unwatched"]:
        figures.append(
            Figure("no card or guard", f"{len(unwatched):,}", "a hook brings these only where they are named")
        )
        figures += [*_listed("", [(None, _named(each)) for each in unwatched]), Figure("  to mend that", "", _MENDING)]
    figures += [
        Figure("sessions", f"{result['sessions']:,}", ""),
        _counted("characters injected", injected),
        Figure("  per session", f"{injected['per_session']:,}", _parts(injected, "most")),
        _counted("look-ups", result["lookups"]),
        _counted("writes", result["writes"]),
    ]
    if (reconciled := result["reconciliations"])["total"]:
        figures.append(Figure("reconciliations", f"{reconciled['total']:,}", _parts(reconciled, "added", "removed")))
    if sweeps["calls"]:
        figures.append(Figure("sweep calls", f"{sweeps['calls']:,}", _parts(sweeps, "chars", "drafts")))
    if promotion["of"]:
        figures.append(_counted("observed entries now", result["observed"]))
        share = f"{promotion['promoted']} of {promotion['of']}"
        figures.append(Figure("promotion ratio", f"{promotion['ratio']:.0%}", share))
    figures += _listed("most read", [(each["reads"], _named(each)) for each in result["most_read"]])
    asked = []
    for each in result["most_asked"]:
        remark = "" if each["on_record"] else " (no record to show here)"
        asked.append((each["asked"], line(each["topic"], 80) + remark))
    return figures + _listed("most asked", asked)


def _listed(name: str, entries: list[tuple[int | None, str]]) -> list[Figure]:
    """A row for each count and its text. Only the first has the name."""
    figures: list[Figure] = []
    for count, text in entries[:_MOST_LISTED]:
        figures.append(Figure("" if figures else name, f"{count:,}" if count else "", text))
    if more := entries[_MOST_LISTED:]:
        figures.append(Figure("", "", f"and {len(more):,} more; --json has them all"))
    return figures


def _named(record: report.Row) -> str:
    return f"{quote(record['title'], 80)}  [{label(record['id'], 60)}]"


def _counted(name: str, tally: dict[str, Any], by: str = "by") -> Figure:
    return Figure(name, f"{tally['total']:,}", _parts(tally[by]))


def _parts(counts: dict[str, int], *only: str) -> str:
    names = [name for name in only or counts if counts[name]]
    return ", ".join(f"{line(name, 40).replace('_', ' ')} {counts[name]:,}" for name in names)


def _heading(result: Report) -> str:
    period = f", since {result['since'][:10]}" if result["since"] else ""
    return f"{result['project'] or 'all projects'}, on this machine{period}"


def render(result: Report) -> str:
    rows = [f"  {name:<22}{value:>9}  {parts}".rstrip() for name, value, parts in _figures(result)]
    return "\n".join([_heading(result), *rows])
