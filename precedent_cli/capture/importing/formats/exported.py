"""Our own journal lines: in the JSON that `export` writes, or in a copy of a journal file."""

import json
import marshal
from collections.abc import Iterable
from typing import Any

from precedent_cli.adr.records import Reading, Remark
from precedent_cli.core import operations
from precedent_cli.core.errors import UserError

FORMAT = "precedent-export"
VERSION = 1


def read(text: str, source: str) -> Reading:
    try:
        export = json.loads(text, object_hook=_kept_small)
    except (ValueError, RecursionError):
        raise UserError("it is not JSON, or was cut short", fix="export it again") from None
    is_ours = isinstance(export, dict) and export.get("format") == FORMAT
    if not is_ours or not isinstance(export.get("operations"), list):
        raise UserError("it is JSON, but not an export of precedent", fix="make one with `precedent export`")
    if export.get("version") != VERSION:
        raise UserError(f"it is not an export of version {VERSION}", fix="upgrade precedent")
    return _usable(enumerate(map(_unpacked, export["operations"]), 1), source, "operation")


def _unpacked(value: object) -> object:
    return marshal.loads(value) if isinstance(value, bytes) else value


def _kept_small(fields: dict[str, Any]) -> object:
    """An operation as bytes, and nothing for a decision: an export lists those only for other programs."""
    if isinstance(fields.get("clock"), int) and "op" in fields:
        return marshal.dumps(fields)
    if isinstance(fields.get("regretted"), bool) and "uid" in fields:
        return None
    return fields


def read_journal(lines: Iterable[bytes], source: str) -> Reading:
    numbered = ((number, json_value(line)) for number, line in enumerate(lines, 1) if line.strip())
    return _usable(numbered, source, "line")


def json_value(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"))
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


def why_unfit(operation: object) -> str | None:
    """Why an append would refuse this, and with it the whole import."""
    if (cause := operations.fault(operation)) or not isinstance(operation, dict):
        return cause
    try:
        operations.check_limits(operation)
    except UserError as error:
        return error.cause
    return None
