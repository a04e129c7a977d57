"""What a sweep needs of a host: its transcripts, and a way to ask its small model one question."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from precedent_cli.core.errors import UserError
from precedent_cli.hosts.transcripts import Format


@dataclass(frozen=True)
class Question:
    schema: object  # of the answer
    model: str | None  # None for the host's small one
    scratch: Path  # an empty folder, in which the client runs
    run: Callable[[list[str]], str]  # runs the client with these flags and the prompt, and returns what it printed


class Client(Protocol):
    program: str
    small_model: str
    transcript_format: Format

    def transcripts(self, folder: str) -> Iterable[Path]:
        """The files that may hold a session that began in or below `folder`."""

    def ask(self, question: Question) -> object:
        """The model's answer, parsed. It runs with no tools, hooks or history."""


def parse_answer(reply: str) -> object:
    """The JSON object in a reply, which a model may wrap in a code fence or a sentence."""
    try:
        return json.loads(reply[reply.find("{") : reply.rfind("}") + 1])
    except (ValueError, RecursionError):
        raise UserError("the model's answer is not JSON") from None
