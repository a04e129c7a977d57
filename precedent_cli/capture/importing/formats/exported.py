"""Our own journal lines: in the JSON that `export` writes, or in a copy of a journal file."""

import json
from collections.abc import Iterable

from precedent_cli.adr.identifying import why_unfit
from precedent_cli.adr.records import Reading, Remark
from precedent_cli.core.errors import UserError
from precedent_cli.system.files import decode

FORMAT = "precedent-export"
VERSION = 1


def read(text: str, source: str) -> Reading:
    try:
        export = json.loads(text)
    except (ValueError, RecursionError):
        raise UserError("it is not JSON, or was cut short", fix="export it again") from None
    is_ours = isinstance(export, dict) and export.get("format") == FORMAT
    if not is_ours or not isinstance(export.get("operations"), list):
        raise UserError("it is JSON, but not an export of precedent", fix="make one with `precedent export`")
    if export.get("version") != VERSION:
        raise UserError(f"it is not an export of version {VERSION}", fix="upgrade precedent")
    return _usable(enumerate(export["operations"], 1), source, "operation")


def read_journal(lines: Iterable[bytes], source: str) -> Reading:
    numbered = ((number, json_value(line)) for number, line in enumerate(lines, 1) if line.strip())
    return _usable(numbered, source, "line")


def json_value(line: bytes) -> object:
    try:
        return json.loads(decode(line, "strict"))
    except ValueError:
        return None


def _usable(values: Iterable[tuple[int, object]], source: str, unit: str) -> Reading:
    reading = Reading()
    for number, value in values:
        if cause := why_unfit(value):
            reading.skipped.append(Remark(source, f"{unit} {number}: {cause}"))
        elif isinstance(value, dict):
            reading.operations.append(value)
    return reading
