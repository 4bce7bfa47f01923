from pathlib import Path

import numpy as np
import onnxruntime

from adapters.embeddings.models import Model
from adapters.embeddings.tokenizer import Tokenizer
from domain.retrieval.embeddings import Vectors


class Network:
    """A converted model, which takes one thread for a text."""

    def __init__(self, model: Model, cache_dir: Path, tokenizer: Tokenizer) -> None:
        folder = model.folder(cache_dir)
        self._tokenizer = tokenizer
        self._max_tokens = model.max_tokens
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, ["CPUExecutionProvider"], disabled_optimizers={"SkipLayerNormFusion"}
        )  # that fusion is slower than its parts

    def tokens(self, text: str) -> Vectors:
        return self._run(self._tokenizer.encode(text, self._max_tokens))

    def logit(self, question: str, text: str) -> float:
        return float(self._run(self._tokenizer.encode_pair(question, text, self._max_tokens))[0])

    def _run(self, ids: list[int]) -> Vectors:
        tokens = np.array([ids], dtype=np.int64)
        positions = np.arange(tokens.size, dtype=np.int64)[None]
        result: Vectors = self._session.run(None, {"tokens": tokens, "positions": positions})[0][0]
        return result
