"""The intent classifier's weights: trained once, in a process of their own, and kept in the cache folder."""

import asyncio
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from adapters.one_off import run_module
from domain.assistant.nlu.classifier import Classifier, edition, examples, train


class CachedClassifier:
    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        self._loading = asyncio.Lock()
        self._classifier: Classifier | None = None

    async def __call__(self) -> Classifier:
        async with self._loading:
            self._classifier = self._classifier or await load_classifier(self._cache_dir)
            return self._classifier


async def load_classifier(cache_dir: Path) -> Classifier:
    """A cache that is missing, damaged or read-only costs only the training."""
    path = cache_dir / "intents" / f"{edition()}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):
        return _unpack(path.read_bytes())
    packed = await run_module(__name__)  # a thread would compete with the event loop for the GIL
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        (partial := path.with_suffix(f".{os.getpid()}.npz")).write_bytes(packed)
        partial.replace(path)
    return _unpack(packed)


def _unpack(packed: bytes) -> Classifier:
    with np.load(io.BytesIO(packed)) as saved:
        return Classifier(saved["weights"])


if __name__ == "__main__":
    np.savez_compressed(sys.stdout.buffer, weights=train(examples()))
