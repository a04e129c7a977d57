"""Coloured tables for a person at a terminal. Stored words enter them only as `Text`, which is never read as markup.

rich is slow to load, so commands import this module only once they know that they print to a terminal.
"""

import os
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from precedent_cli.core.model import Alternative
from precedent_cli.core.present import MINOR_FIELDS, field_values
from precedent_cli.core.results import DecisionJson
from precedent_cli.core.text import line, printable, some
from precedent_cli.upkeep.finding import Problem, by_kind

MOST_OF_A_KIND = 15
WIDE = 100

# The label, field and style of each row that `show` prints above the options that were not chosen, and below them.
_ROWS_ABOVE = (
    ("project", "project", "cyan"),
    ("topic", "topics", "cyan"),
    ("chose", "chose", "green"),
    ("statement", "statement", ""),
    ("reason", "rationale", ""),
)
_ROWS_BELOW = (
    ("exception", "despite", "yellow"),
    ("ended", "because", ""),
    *((field.replace("_", " "), field, "") for field in (*MINOR_FIELDS, "id")),
)
_STATUS_STYLES = {"accepted": "green", "regretted": "red", "exception": "yellow", "proposed": "magenta"}


def _console() -> Console:
    # With no colour system rich sends no escape codes at all; its own NO_COLOR keeps bold and dim.
    return Console(color_system=None if os.environ.get("NO_COLOR") else "auto")


def _table(*columns: Column, headed: bool = True) -> Table:
    for column in columns:
        column.overflow = "fold"  # a cut id or command would be of no use
    return Table(*columns, box=box.SIMPLE_HEAD, show_header=headed, show_edge=False, pad_edge=False, border_style="dim")


def _status(decision: DecisionJson) -> Text:
    status: str = decision["status"]
    if status == "accepted" and decision["regretted"]:
        status = "regretted"
    elif status == "accepted" and decision["despite"]:
        status = "exception"
    return Text(line(status), _STATUS_STYLES.get(status, "dim"))


def _options(decision: DecisionJson) -> Text:
    rows = []
    if decision["chose"]:
        style = "green" if _status(decision).plain == "accepted" else ""
        rows.append(Text(some(decision["chose"], 3), style))
    if decision["rejected"]:
        rows.append(Text(f"not {some(decision['rejected'], 3)}", "dim"))
    return Text("\n").join(rows)


def _title(decision: DecisionJson, *, with_project: bool) -> Text:
    about = []
    if with_project:
        about.append(decision["project"])
    if decision["topics"]:
        about.append(some(decision["topics"], 3))
    title = Text(line(decision["title"], 140))
    if about:
        title.append("\n" + " · ".join(about), "cyan")
    return title


def print_decisions(decisions: list[DecisionJson], *, with_project: bool) -> None:
    console = _console()
    with_date = console.width >= WIDE
    table = _table(
        Column("id", min_width=10, max_width=24), Column("decision"), Column("choice"), Column("status", min_width=9)
    )
    if with_date:
        table.add_column("date", no_wrap=True)
    for decision in decisions:
        title = _title(decision, with_project=with_project)
        cells = [Text(line(decision["id"]), "dim"), title, _options(decision), _status(decision)]
        if with_date:
            cells.append(Text(line(decision["created"])[:10], "dim"))
        table.add_row(*cells)
    console.print(table)


def print_decision(decision: DecisionJson) -> None:
    table = _table(Column(style="dim", justify="right", no_wrap=True), Column(), headed=False)
    table.add_row("status", _status(decision))
    _add_fields(table, decision, _ROWS_ABOVE)
    for alternative in decision["alternatives"]:
        _add_alternative(table, alternative, viable=alternative["name"] in decision["considered"])
    _add_fields(table, decision, _ROWS_BELOW)
    console = _console()
    console.print(Text(line(decision["title"], 1000), "bold"))
    console.print(table)
    if decision["body"]:
        console.print(Text("\n" + printable(decision["body"])))


def _add_fields(table: Table, decision: DecisionJson, rows: Iterable[tuple[str, str, str]]) -> None:
    for label, field, style in rows:
        if values := field_values(decision, field):
            table.add_row(label, Text(printable(", ".join(values)), style))


def _add_alternative(table: Table, alternative: Alternative, *, viable: bool) -> None:
    said = [alternative["reason"]] if alternative["reason"] else []
    for name in ("constraint", "reversible"):
        if alternative[name]:
            said.append(f"{name}: {alternative[name]}")
    label, style = ("also viable", "") if viable else ("rejected", "red")
    table.add_row(label, Text.assemble((line(alternative["name"]), style), f"  {line('; '.join(said), 4000)}"))


def print_problems(problems: list[Problem], repaired: list[Problem]) -> None:
    console = _console()
    for problem in repaired:
        console.print(Text.assemble(("repaired ", "green"), line(problem["message"], 1000)))
    for kind, alike in by_kind(problems).items():
        table = _table(Column(style="cyan", max_width=24), Column(), headed=False)
        for problem in alike[:MOST_OF_A_KIND]:
            words = Text.assemble(line(problem["message"], 1000), (f"\nfix: {line(problem['fix'], 1000)}", "dim"))
            table.add_row(Text(problem["project"] or "everywhere"), words)
        if len(alike) > MOST_OF_A_KIND:
            table.add_row("", Text(f"and {len(alike) - MOST_OF_A_KIND} more; --json lists all", "dim"))
        style = "bold red" if kind == "clash" else "bold yellow"
        console.print(Text(f"\n{kind.replace('-', ' ')} ({len(alike)})", style))
        console.print(table)


def print_figures(heading: str, rows: Iterable[tuple[str, str, str]]) -> None:
    """Each row is a name, a figure, and what the figure is made of."""
    table = _table(Column(no_wrap=True), Column(style="bold cyan", justify="right"), Column(style="dim"), headed=False)
    for name, figure, parts in rows:
        table.add_row(Text(name), Text(figure), Text(parts))
    console = _console()
    console.print(Text(heading, "bold"))
    console.print(table)
