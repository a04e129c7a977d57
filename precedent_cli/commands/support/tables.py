"""Coloured tables for a person at a terminal. Stored words enter them only as `Text`, which is never read as markup."""

import os
from collections.abc import Callable, Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from precedent_cli.core.model import Result
from precedent_cli.core.text import line, printable, some

MOST_ROWS = 500  # past this a table is slow to lay out, and the plain lines are easier to page and search
MOST_OF_A_KIND = 15
WIDE = 100

_STATUS_STYLES = {"accepted": "green", "regretted": "red", "exception": "yellow", "proposed": "magenta"}


def show(command: str, result: Result) -> bool:
    """Prints the command's table. False means that it has none, and the plain text should be printed."""
    if command not in _TABLES:
        return False
    # With no colour system rich sends no escape codes at all; its own NO_COLOR keeps bold and dim.
    console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
    parts = list(_TABLES[command](result, console.width))
    for part in parts:
        console.print(part)
    return bool(parts)


def _table(*columns: Column, headed: bool = True) -> Table:
    for column in columns:
        column.overflow = "fold"  # a cut id or command would be of no use
    return Table(*columns, box=box.SIMPLE_HEAD, show_header=headed, show_edge=False, pad_edge=False, border_style="dim")


def _status(decision: Result) -> Text:
    status = decision["status"]
    if status == "accepted":
        status = "regretted" if decision["regretted"] else "exception" if decision["despite"] else status
    return Text(line(status), _STATUS_STYLES.get(status, "dim"))


def _options(decision: Result) -> Text:
    chose = Text(some(decision["chose"], 3), "green" if _status(decision).plain == "accepted" else "")
    rejected = Text(f"not {some(decision['rejected'], 3)}" if decision["rejected"] else "", "dim")
    return Text("\n").join(part for part in (chose, rejected) if part)


def _list(result: Result, width: int) -> Iterator[RenderableType]:
    decisions, wide = result["decisions"], width >= WIDE
    if not 0 < len(decisions) <= MOST_ROWS:
        return
    table = _table(
        Column("id", min_width=10, max_width=24), Column("decision"), Column("choice"), Column("status", min_width=9)
    )
    if wide:
        table.add_column("date", no_wrap=True)
    for decision in decisions:
        about = [decision["project"] if result["_everywhere"] else "", some(decision["topics"], 3)]
        title = Text(line(decision["title"], 140))
        if any(about):
            title.append("\n" + " · ".join(filter(None, about)), "cyan")
        date = [Text(line(decision["created"])[:10], "dim")] if wide else []
        table.add_row(Text(line(decision["id"]), "dim"), title, _options(decision), _status(decision), *date)
    yield table


def _show(decision: Result, _width: int) -> Iterator[RenderableType]:
    table = _table(Column(style="dim", justify="right", no_wrap=True), Column(), headed=False)
    table.add_row("status", _status(decision))
    for label, field, style in _FIELDS:
        if value := decision[field]:
            words = ", ".join(map(line, value)) if isinstance(value, list) else printable(value)
            table.add_row(label, Text(words, style))
        if field == "rationale":
            for alternative in decision["alternatives"]:
                table.add_row(*_alternative(alternative, viable=alternative["name"] in decision["considered"]))
    yield Text(line(decision["title"], 1000), "bold")
    yield table
    if decision["body"]:
        yield Text("\n" + printable(decision["body"]))


def _alternative(alternative: Result, *, viable: bool) -> tuple[str, Text]:
    notes = [f"{name}: {alternative[name]}" for name in ("constraint", "reversible") if alternative[name]]
    said = line("; ".join(filter(None, [alternative["reason"], *notes])), 4000)
    words = Text.assemble((line(alternative["name"]), "" if viable else "red"), f"  {said}")
    return "also viable" if viable else "rejected", words


def _maintain(result: Result, _width: int) -> Iterator[RenderableType]:
    if not result["findings"]:
        return
    for found in result["applied"]:
        yield Text.assemble(("repaired ", "green"), line(found["message"], 1000))
    for kind in dict.fromkeys(found["kind"] for found in result["findings"]):
        alike = [found for found in result["findings"] if found["kind"] == kind]
        table = _table(Column(style="cyan", max_width=24), Column(), headed=False)
        for found in alike[:MOST_OF_A_KIND]:
            words = Text.assemble(line(found["message"], 1000), (f"\nfix: {line(found['fix'], 1000)}", "dim"))
            table.add_row(Text(found["project"] or "everywhere"), words)
        if len(alike) > MOST_OF_A_KIND:
            table.add_row("", Text(f"and {len(alike) - MOST_OF_A_KIND} more; --json lists all", "dim"))
        yield Text(f"\n{kind.replace('-', ' ')} ({len(alike)})", "bold red" if kind == "clash" else "bold yellow")
        yield table


def _report(result: Result, _width: int) -> Iterator[RenderableType]:
    table = _table(Column(no_wrap=True), Column(style="bold cyan", justify="right"), Column(style="dim"), headed=False)
    for name, figure, parts in result["_measures"]:
        table.add_row(Text(name), Text(figure), Text(parts))
    period = f", since {result['since'][:10]}" if result["since"] else ""
    yield Text.assemble((result["project"] or "all projects", "bold"), f", on this machine{period}")
    yield table


_FIELDS = (
    ("project", "project", "cyan"),
    ("topic", "topics", "cyan"),
    ("chose", "chose", "green"),
    ("statement", "statement", ""),
    ("reason", "rationale", ""),
    ("exception", "despite", "yellow"),
    ("ended", "because", ""),
    *(
        (field.replace("_", " "), field, "")
        for field in (
            *("constraints", "paths", "supersedes", "superseded_by", "diverges_from", "scope", "confidence"),
            *("reversible", "decided_by", "created", "observed_via", "source", "id"),
        )
    ),
)
_TABLES: dict[str, Callable[[Result, int], Iterator[RenderableType]]] = {
    "list": _list,
    "show": _show,
    "maintain": _maintain,
    "report": _report,
}
