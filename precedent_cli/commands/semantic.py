"""`semantic`: turns search by meaning on or off, for this store on this machine."""

import shutil
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import TypedDict

from precedent_cli.commands.support import parsing
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context
from precedent_cli.search import models
from precedent_cli.setup.extras import require

HELP = "Let plan and search match by meaning, with a small local model"
EXAMPLE = "precedent semantic on"

# An agent's shell kills a long command. Each later search reads on from where this stopped.
UNATTENDED_SECONDS = 20


class Flags(parsing.CommonFlags):
    state: str | None
    model: str | None


class Setting(TypedDict):
    semantic: bool
    model: str | None
    folder: str | None
    unread: int | None  # decisions that the model has yet to read


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("state", nargs="?", type=str.lower, choices=("on", "off"), help="leave out to see which it is")
    about = f"a folder, or a name on Hugging Face (default: the one in use, else {models.DEFAULT})"
    parser.add_argument("--model", type=parsing.text, help=about)


def run(context: Context, args: Flags) -> Setting:
    if args.model and args.state != "on":
        raise UsageError("--model goes with `on`", fix="run `precedent semantic on --model MODEL`")
    unread = None
    if args.state == "on":
        deadline = time.monotonic() + UNATTENDED_SECONDS
        unread = _read_decisions(context, _turn_on(context, args.model), deadline)
    elif args.state == "off" and context.settings.get("semantic"):
        context.settings.set("semantic", None)
        shutil.rmtree(models.vectors_folder(context), ignore_errors=True)
    setting = context.settings.get("semantic") or {}
    return {"semantic": bool(setting), "model": setting.get("model"), "folder": setting.get("folder"), "unread": unread}


def _turn_on(context: Context, named: str | None) -> Path:
    require("semantic", "huggingface_hub", "numpy", "onnxruntime", "tokenizers")
    from precedent_cli.search import encoder

    earlier = context.settings.get("semantic") or {}
    model = named or earlier.get("model") or models.DEFAULT
    is_here = not named and earlier and Path(earlier["folder"], models.TOKENIZER).is_file()
    folder = Path(earlier["folder"]) if is_here else models.fetch(model)
    encoder.load(folder)  # a model that does not run is never switched on
    is_local = Path(model).expanduser().is_dir()
    context.settings.set("semantic", {"model": str(folder) if is_local else model, "folder": str(folder)})
    return folder


def _read_decisions(context: Context, folder: Path, deadline: float) -> int:
    """Returns how many are left, which on a terminal is none."""
    from rich.console import Console
    from rich.progress import Progress

    from precedent_cli.search import meaning

    rounds = meaning.read_all(context, folder)
    total = left = next(rounds)
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("Reading decisions", total=total)
        for left in rounds:
            progress.update(task, completed=total - left)
            if progress.disable and time.monotonic() > deadline:
                break
    return left


def render(result: Setting) -> str:
    if result["semantic"]:
        text = f"Search by meaning is on, with {line(result['model'], 300)}. It runs on this machine."
        if result["unread"]:
            text += f" It has {result['unread']} decision(s) left to read: run this again."
        return text
    return "Search by meaning is off; `plan` and `search` match words. `precedent semantic on` turns it on."
