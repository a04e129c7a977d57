"""`semantic`: turns search by meaning on or off, for this store on this machine."""

import shutil
import sys
from pathlib import Path

from precedent_cli.commands.support import terminal
from precedent_cli.commands.support.command import Command, Output, argument, option
from precedent_cli.core.errors import UsageError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context
from precedent_cli.search import models
from precedent_cli.setup.extras import require

# An agent's shell kills a long command. Each later search reads on from where this stopped.
UNATTENDED_SECONDS = 20


class SemanticCommand(Command):
    HELP = "Let plan and search match by meaning, with a small local model"
    EXAMPLE = "precedent semantic on"

    state: str | None = argument("leave out to see which it is", nargs="?", choices=("on", "off"))
    model: str | None = option(f"a folder, or a name on Hugging Face (default: the one in use, else {models.DEFAULT})")

    def run(self, context: Context) -> Output:
        if self.model and self.state != "on":
            raise UsageError("--model goes with `on`", fix="run `precedent semantic on --model MODEL`")
        unread = None
        if self.state == "on":
            unread = _read_decisions(context, _turn_on(context, self.model))
        elif self.state == "off" and context.settings.get("semantic"):
            context.settings.set("semantic", None)
            shutil.rmtree(models.vectors_folder(context), ignore_errors=True)
        setting = context.settings.get("semantic") or {}
        text = "Search by meaning is off; `plan` and `search` match words. `precedent semantic on` turns it on."
        if setting:
            text = f"Search by meaning is on, with {line(setting['model'], 300)}. It runs on this machine."
        if unread:
            text += f" It has {unread} decision(s) left to read: run this again."
        data = {"semantic": bool(setting), "model": setting.get("model"), "folder": setting.get("folder")}
        return Output({**data, "unread": unread}, text)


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


def _read_decisions(context: Context, folder: Path) -> int:
    """Returns how many are left, which on a terminal is none."""
    from precedent_cli.search.meaning import Index

    index = Index(context, folder)
    total = len(index.unread)
    while index.unread:
        terminal.show_progress(total - len(index.unread), total, "decisions")
        index.read_for(UNATTENDED_SECONDS)
        if not sys.stderr.isatty():
            break
    terminal.show_progress(total, total, "decisions")
    return len(index.unread)
