"""Texts to vectors of unit length."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from organizer.engine.encoder.model import REVISION, ModelFiles, ModelUnavailable, find_model
from organizer.engine.numeric.arrays import Floats, unit
from organizer.engine.numeric.parallel import in_blocks
from organizer.support.cache import Cache, mention_if_unusable
from organizer.support.progress import Progress

WIDTH = 384
MOST_TOKENS = 128
CACHE_BYTES = 250_000_000
CHUNK = 32  # texts between checks for a cancel

_ONES, _ZEROS = np.ones((1, MOST_TOKENS), np.int64), np.zeros((1, MOST_TOKENS), np.int64)


class Encoder:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._cache = Cache(f"vectors-{REVISION[:8]}-{MOST_TOKENS}", CACHE_BYTES)

    def encode(self, texts: Sequence[str], progress: Progress) -> Floats:
        """(len(texts), WIDTH). Rounded as the cache stores them, so a warm cache changes nothing."""
        known = self._cache.get(texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        fresh: dict[str, bytes] = {}

        def run(block: slice) -> None:
            fresh.update(zip(missing[block], map(bytes, self._run(missing[block])), strict=True))

        if missing:
            _load(self._files)
            try:
                in_blocks(run, len(missing), progress, CHUNK)
            finally:
                self._cache.put(fresh)  # also after a cancel, so that the next run goes on from here
        known |= fresh
        return (
            np.frombuffer(b"".join(map(known.__getitem__, texts)), np.float16)
            .reshape(-1, WIDTH)
            .astype(np.float32)
        )

    def _run(self, texts: Sequence[str]) -> Floats:
        """One text per run: the model quantizes per batch, so batch-mates would change a vector."""
        session, tokenizer = _load(self._files)
        outputs = []
        for text in texts:
            tokens = tokenizer.encode(
                text.encode(errors="ignore").decode(), padding=None, truncation=None
            ).ids
            ids = np.array([[*tokens[:-1][: MOST_TOKENS - 1], tokens[-1]]], np.int64)
            length = ids.shape[1]
            inputs = {
                "input_ids": ids,
                "attention_mask": _ONES[:, :length],
                "token_type_ids": _ZEROS[:, :length],
            }
            outputs.append(session.run(None, inputs)[0][0])
        # Pooled together: every call that lets go of the GIL has to wait to get it back.
        starts = np.cumsum([0, *map(len, outputs[:-1])])
        return unit(np.add.reduceat(np.concatenate(outputs), starts)).astype(np.float16)


def open_encoder(folder: Path | None, progress: Progress) -> Encoder | None:
    mention_if_unusable(progress)
    try:
        return Encoder(find_model(folder, progress))
    except ModelUnavailable as reason:
        progress.note(
            f"Organizing without the language model, because {reason}. "
            "The folders will be rougher: go online once, or choose a folder that holds the model."
        )
        return None


@functools.lru_cache(1)
def _load(files: ModelFiles) -> tuple[Any, Any]:
    # onnxruntime's official builds report usage to Microsoft unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()  # Windows builds that do not read the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a text per core is faster than all cores on one short text
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(files.network, options, providers=["CPUExecutionProvider"])
    return session, Tokenizer.from_file(str(files.tokenizer)).compile()
