"""What asking a model needs of a host: a way to put one question to it, and the conversations that it keeps."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from precedent_cli.core import secrets, text
from precedent_cli.core.errors import UserError
from precedent_cli.hosts.transcripts import Format, Origin

SYSTEM_PROMPT = "You read the material in the message, and answer with the JSON that it asks for."
_MOST_TRIES = 1_000


class BadAnswer(UserError):
    """A model was asked, and so paid, but gave nothing in the shape that was wanted."""


class OtherProvider(UserError):
    """The call would go to another provider than the one that these words are meant for."""


@dataclass(frozen=True, slots=True)
class Finished:
    exit_code: int
    out: str
    err: str


@dataclass(frozen=True)
class Question:
    prompt: str
    schema: object  # of the answer
    model: str | None  # None for the client's own choice
    is_small_enough: bool  # whether a small model will do
    origin: Origin | None  # the session or project whose provider it must go to
    scratch: Path  # an empty folder, in which the client runs
    run: Callable[[list[str], str, Mapping[str, str]], Finished]  # the client, given flags, stdin and environment


class Client(Format, Protocol):
    program: str
    small_model: str

    def transcripts(self, folder: str | None) -> Iterable[Path]:
        """The files that may hold a session that began in or below `folder`, or anywhere."""

    def memory_notes(self, folder: str) -> Iterable[tuple[Path, str]]:
        """The file and text of each note that the host keeps on the project in `folder`."""

    def provider(self) -> str:
        """Where a call goes, in words for the user."""

    def route(self, origin: Origin) -> str:
        """Stands for the provider that a session used, as far as only this process's environment can tell."""

    def ask(self, question: Question) -> object:
        """The model's answer, parsed. It runs with no tools, hooks or history."""


def parse_answer(reply: str) -> object:
    """The last JSON object in a reply. A model may wrap it in a code fence, or think aloud before it."""
    decoder = json.JSONDecoder(strict=False)
    found = None
    end = 0
    for _ in range(_MOST_TRIES):
        if (at := reply.find("{", end)) < 0:
            break
        try:
            found, end = decoder.raw_decode(reply, at)
        except json.JSONDecodeError as error:
            end = max(error.pos, at + 1)
        except (ValueError, RecursionError):
            break
    if found is None:
        raise BadAnswer("the model's answer is not JSON")
    return found


def failure(program: str, finished: Finished, said: str = "") -> UserError:
    """The error for a program that failed. It explains itself on its last line, unless the caller knows better."""
    said = said or (finished.err.strip() or finished.out.strip()).rpartition("\n")[2]
    return UserError(f"`{program}` exited with {finished.exit_code}: {text.quote(secrets.mask(said[:1000]), 200)}")


def folders_up_from(folder: str | None) -> list[Path]:
    """The folders whose own settings a session in `folder` may have had, outermost first."""
    if not folder:
        return []
    home = Path(os.path.expanduser("~")).resolve()
    start = Path(folder).resolve()
    return [path for path in (*reversed(start.parents), start) if not home.is_relative_to(path)]
