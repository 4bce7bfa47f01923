"""Trains the intent classifier at its first use, and keeps the weights in the cache folder."""

import asyncio
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from domain.assistant.nlu.classifier import Classifier, edition, examples, train


class CachedClassifier:
    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        self._loading = asyncio.Lock()
        self._classifier: Classifier | None = None

    async def __call__(self) -> Classifier:
        async with self._loading:
            self._classifier = self._classifier or await asyncio.to_thread(load_classifier, self._cache_dir)
            return self._classifier


@cache
def load_classifier(cache_dir: Path) -> Classifier:
    """A cache that is missing, damaged or read-only costs only the training."""
    path = cache_dir / "intents" / f"{edition()}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(path) as saved:
        return Classifier(saved["weights"])
    weights = train(examples())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(partial := path.with_suffix(f".{os.getpid()}.npz"), weights=weights)
        partial.replace(path)
    return Classifier(weights)
