"""Dates as people write them. One that cannot be read is an error, never today."""

import re
from datetime import date
from typing import Literal, TypeAlias

from precedent_cli.adr.formats import languages
from precedent_cli.core.errors import UserError
from precedent_cli.core.text import quote

Order: TypeAlias = Literal["dmy", "mdy"]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_OTHER_MONTHS = languages.month_numbers()
_ENGLISH_MONTHS = "january february march april may june july august september october november december"
_GAP = r"[-/, ]{1,3}"
DATE = re.compile(
    r"(?<![\da-z])(?:"
    r"(?P<year_first>\d{4}(?:[-/.–‑ ]\d{1,2}[-/.–‑ ]\d{1,2}|[年년] ?\d{1,2}[月월] ?\d{1,2})|(?:19|20)\d{6})"
    r"|(?P<year_last>\d{1,2}[-/.] ?\d{1,2}[-/.] ?\d{4}|\d{1,2}[-/]\d{1,2}[-/]\d\d)"
    rf"|\d{{1,2}}(?:\.|er|º)? (?:de )?(?:{'|'.join(_OTHER_MONTHS)}) (?:del? )?\d{{4}}"
    rf"|{_DAY}(?: of)?{_GAP}{_MONTH}{_GAP}\d{{4}}|{_MONTH}{_GAP}{_DAY}{_GAP}\d{{4}}|\d{{4}}{_GAP}{_MONTH}{_GAP}{_DAY}"
    rf"|\d{{1,2}}-{_MONTH}-\d\d"
    r")(?!\d)",
    re.IGNORECASE,
)


def read_date(text: str, order: Order | None = None) -> str | None:
    """The first date in `text` as `YYYY-MM-DD`, or None. Raises `UserError` where it is ambiguous or impossible."""
    found = DATE.search(text)
    if not found:
        return None
    try:
        if found["year_first"]:
            digits = found[0] if not found[0].isdigit() else f"{found[0][:4]}-{found[0][4:6]}-{found[0][6:]}"
            return date(*map(int, re.findall(r"\d+", digits))).isoformat()
        if found["year_last"]:
            return _year_last(found[0], order).isoformat()
        return _with_month_name(found[0]).isoformat()
    except ValueError:
        raise UserError(f"the date {quote(found[0])} does not exist") from None


def order_in(text: str) -> Order | None:
    """The order of day and month that a text's unmistakable dates, such as `06/15/2023`, all show."""
    orders: set[Order] = set()
    for first, second in re.findall(r"(?<![\d/-])(\d\d?)[-/](\d\d?)[-/](?:19|20)\d\d(?!\d)", text):
        if min(int(first), int(second)) <= 12 < max(int(first), int(second)) <= 31:
            orders.add("dmy" if int(first) > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


def _year_last(text: str, order: Order | None) -> date:
    first, second, year = map(int, re.findall(r"\d+", text))
    if year < 100:
        raise UserError(f"the date {quote(text)} is ambiguous", fix="write it as YYYY-MM-DD")
    if order is None and "." not in text and first != second and max(first, second) <= 12:
        fix = "write it as YYYY-MM-DD, or import with --date-order dmy or mdy"
        raise UserError(f"the date {quote(text)} is ambiguous", fix=fix)
    month_first = second > 12 or (order == "mdy" and first <= 12)  # nobody puts the month first between full stops
    return date(year, first, second) if month_first else date(year, second, first)


def _with_month_name(text: str) -> date:
    name = max(re.findall(r"[^\W\d]+", text.lower()), key=len)
    english = [number for number, full in enumerate(_ENGLISH_MONTHS.split(), 1) if full.startswith(name)]
    day, year = sorted(re.findall(r"\d+", text), key=len)
    month = english[0] if english else _OTHER_MONTHS.get(name, 0)
    return date(int(year if len(year) == 4 else f"20{year}"), month, int(day))
