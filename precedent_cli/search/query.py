"""What is asked: the text, and where meaning is on, how like it each record is."""

from __future__ import annotations

from precedent_cli.core.errors import UserError
from precedent_cli.project.context import Context


class Query:
    """What the user searches for. Make it before opening a view: with meaning on, this runs the model."""

    def __init__(self, context: Context, text: str) -> None:
        self.text = text
        self.similarities: dict[str, float] | None = None
        self.notes: list[str] = []
        if setting := context.settings.get("semantic"):
            try:
                from precedent_cli.search import meaning

                self.similarities, unread = meaning.similarities(context, setting["folder"], text)
            except ImportError:
                self.notes.append("matched by words only: the semantic extra is missing; run `precedent semantic on`")
            except UserError as error:
                self.notes.append(f"matched by words only: {error}")
            else:
                if unread:
                    self.notes.append(f"the model has yet to read {unread} decision(s); `semantic on` finishes that")
