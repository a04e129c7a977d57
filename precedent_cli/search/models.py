"""Where a model's files and vectors are. Only `fetch` may use the network, and only `semantic on` calls it."""

import os
from pathlib import Path

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.project.context import Context

DEFAULT = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
# Best first. Weights rounded to 8 bits are a quarter of the size, run twice as fast, and rank about as well.
SMALL_WEIGHTS = "onnx/model_quantized.onnx"
FULL_WEIGHTS = "onnx/model.onnx"
WEIGHTS = (SMALL_WEIGHTS, FULL_WEIGHTS, "model.onnx")


def vectors_folder(context: Context) -> Path:
    return Path(context.derived, "vectors")


def weights_in(folder: Path) -> Path:
    found = [folder / name for name in WEIGHTS if (folder / name).is_file()]
    if not (found and (folder / TOKENIZER).is_file()):
        raise UserError(
            f"{folder} does not hold {TOKENIZER} and {' or '.join(WEIGHTS)}",
            fix="run `precedent semantic on`, with --model for a folder that does",
        )
    return found[0]


def fetch(model: str) -> Path:
    """The folder of a model, given as a folder or as its name on Hugging Face."""
    folder = Path(os.path.expanduser(model))
    if os.path.isdir(folder):
        return folder.resolve()
    if folder.is_absolute() or model.startswith(".") or model.count("/") != 1:
        raise UserError(f"{line(model)} is not a folder", fix=f"name one, or a Hugging Face model such as {DEFAULT}")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    try:
        downloaded = Path(hf_hub_download(model, TOKENIZER)).parent
        try:
            hf_hub_download(model, SMALL_WEIGHTS)
        except EntryNotFoundError:
            hf_hub_download(model, FULL_WEIGHTS)
    except Exception as error:  # those of the hub, its HTTP client and the disk
        raise UserError(
            f"{line(model)} could not be downloaded from Hugging Face ({line(str(error), 160)})",
            fix=f"check the network and that it has {FULL_WEIGHTS}, or name a folder with --model",
        ) from error
    return downloaded
