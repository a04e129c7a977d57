"""A sentence-embedding model in a folder, run on this machine."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import numpy.typing as npt
import tokenizers

from precedent_cli.core.errors import UserError
from precedent_cli.core.text import line
from precedent_cli.search.models import TOKENIZER, weights_in

Vectors = npt.NDArray[np.float32]

MOST_TOKENS = 256


class Encoder:
    def __init__(self, folder: Path, identity: str) -> None:
        self.identity = identity
        # The runtime reports to its maker unless this is set before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1  # sharing one short text among cores wastes time; give each its own text
        weights = weights_in(folder)
        try:
            tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER))
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(max_length=MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            self._inputs = [needed.name for needed in self._session.get_inputs()]
            self.encode(["probe"])
        except Exception as error:  # the runtime's errors share no base class
            raise UserError(
                f"the model in {folder} cannot be run ({line(str(error), 160)})",
                fix="name a sentence-embedding model with `precedent semantic on --model`",
            ) from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text. One at a time: on a CPU a batch gains little, and its padding costs."""
        return unit(np.array([self._encode(text) for text in texts], dtype=np.float32))

    def _encode(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(line(text, 8000)).ids], dtype=np.int64)
        offered = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: offered[name] for name in self._inputs})[0][0]
        vector: Vectors = np.atleast_2d(tokens).mean(axis=0)
        return vector


_cached_encoder = lru_cache(maxsize=1)(Encoder)


def load(folder: Path) -> Encoder:
    """A server loads the model once, and again if its file changes."""
    weights = weights_in(folder)
    status = weights.stat()
    return _cached_encoder(folder, f"{weights} {status.st_size} {status.st_mtime_ns}")


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
