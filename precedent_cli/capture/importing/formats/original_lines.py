"""One line of the original precedent's journal, with its fields checked."""

import json
from datetime import UTC, datetime
from typing import Any

from precedent_cli.adr.formats.dates import read_date
from precedent_cli.core.errors import UserError
from precedent_cli.system.files import decode

_TEXTS = (
    *("op", "ts", "id", "title", "statement", "rationale", "scope", "created", "despite", "because", "instead"),
    *("topic", "option", "project_id", "project_path", "project_type", "portable", "type", "from", "to", "into"),
)
_LISTS = (
    *("tags", "add", "remove", "topics", "chose", "rejected"),
    *("supersedes", "diverges_from", "derived_from", "decisions"),
)


class BadLine(ValueError):
    """Why one line is left out. The rest of the journal still counts."""


class Line:
    def __init__(self, raw: bytes) -> None:
        try:
            fields = json.loads(decode(raw, "strict"))
        except UnicodeError:
            raise BadLine("it is not UTF-8 text") from None
        except ValueError:
            raise BadLine("it is not JSON, or was cut short") from None
        if not isinstance(fields, dict):
            raise BadLine("it is not a JSON object")
        self._fields: dict[str, Any] = {name: value for name, value in fields.items() if value is not None}
        self.warnings: list[str] = []
        self._check()

    def _check(self) -> None:
        version = self._fields.get("v", 1)
        if not isinstance(version, int | float):
            raise BadLine("v is not a number")
        if version > 1:
            raise UserError(f"it has a line of format {version}, and only format 1 is known", fix="upgrade precedent")
        for name, value in self._fields.items():
            if name in _TEXTS and not isinstance(value, str):
                raise BadLine(f"{name} is not text")
            if name in _LISTS and not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
                raise BadLine(f"{name} is not a list of text")

    def has(self, name: str) -> bool:
        return name in self._fields

    def text(self, name: str) -> str:
        return str(self._fields.get(name, "")).strip()

    def needed(self, name: str) -> str:
        if not self.text(name):
            raise BadLine(f"{name} is missing")
        return self.text(name)

    def texts(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self._fields.get(name, [])))))

    def moment(self) -> datetime | None:
        """The journal's times have no zone. Taking them as UTC gives every machine the same answer."""
        try:
            return datetime.fromisoformat(self.text("ts")).replace(tzinfo=UTC)
        except ValueError:
            return None

    def day(self) -> str | None:
        try:
            return read_date(self.text("created") or self.text("ts"))
        except UserError as error:
            self.warnings.append(f"it is left undated: {error.cause}")
            return None
