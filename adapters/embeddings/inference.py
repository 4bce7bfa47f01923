from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from adapters.embeddings.models import Model
from domain.retrieval.embeddings import Vectors


class Network:
    """A converted model, which takes one thread for a text."""

    def __init__(self, model: Model, cache_dir: Path) -> None:
        folder = model.folder(cache_dir)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._truncation = Truncation(max_length=model.max_tokens)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, ["CPUExecutionProvider"], disabled_optimizers={"SkipLayerNormFusion"}
        )  # that fusion is slower than its parts

    def tokens(self, text: str) -> Vectors:
        return self._run(text)

    def logit(self, question: str, text: str) -> float:
        return float(self._run((question, text))[0])

    def _run(self, text: str | tuple[str, str]) -> Vectors:
        tokens = np.array([self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids], dtype=np.int64)
        positions = np.arange(tokens.size, dtype=np.int64)[None]
        result: Vectors = self._session.run(None, {"tokens": tokens, "positions": positions})[0][0]
        return result
