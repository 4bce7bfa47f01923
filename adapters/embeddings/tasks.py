"""What the model process does for a request. Each model loads when first needed."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from threading import Lock

import numpy as np

from adapters.embeddings.inference import Network
from adapters.embeddings.models import EMBEDDER, RERANKER, Model
from adapters.embeddings.process import Task
from adapters.embeddings.record_file import THREADS, RecordFile, pack
from adapters.embeddings.tokenizer import Tokenizer
from domain.retrieval.embeddings import Embedding, vector_of


class Tasks:
    """Questions, documents and bulk work have threads of their own, so that none queues behind another kind."""

    def __init__(self, cache_dir: Path) -> None:
        self._folder = EMBEDDER.folder(cache_dir)
        tokenizer = cache(partial(Tokenizer, self._folder / "tokenizer.json"))  # both models publish the same one
        self._load = cache(lambda model: Network(model, cache_dir, tokenizer()))
        self._loading = Lock()
        self._remembered = RecordFile(self._folder / "vectors.bin", self._record)
        self._questions = ThreadPoolExecutor(THREADS)
        self._documents = ThreadPoolExecutor(1)
        self._bulk = ThreadPoolExecutor(1, initializer=_lower_priority)

    async def answer(self, task: Task, texts: Sequence[str], question: str) -> list[bytes]:
        match task:
            case "question":
                return await _in_turn(self._questions, self._vector, texts)
            case "tokens":
                return await _in_turn(self._questions, self._tokens, texts)
            case "judge":
                return await _in_turn(self._questions, partial(self._logit, question), texts)
            case "document":
                return await _in_turn(self._documents, self._vector, texts)
            case "remember":
                return await asyncio.wrap_future(self._bulk.submit(self._records, texts))

    def _network(self, model: Model) -> Network:
        with self._loading:
            return self._load(model)

    def _tokens(self, text: str) -> bytes:
        return self._network(EMBEDDER).tokens(text).tobytes()

    def _vector(self, text: str) -> bytes:
        return vector_of(self._network(EMBEDDER).tokens(text)).tobytes()

    def _logit(self, question: str, text: str) -> bytes:
        return np.float32(self._network(RERANKER).logit(question, text)).tobytes()

    def _record(self, text: str) -> bytes:
        return pack(Embedding.of(self._network(EMBEDDER).tokens(text)))

    def _records(self, texts: Sequence[str]) -> list[bytes]:
        is_writable = os.access(self._folder, os.W_OK)
        return self._remembered.records(texts) if is_writable else list(map(self._record, texts))


async def _in_turn(threads: Executor, compute: Callable[[str], bytes], texts: Sequence[str]) -> list[bytes]:
    """A request queues one text at a time, so a long one takes turns with the others."""
    return [await asyncio.wrap_future(threads.submit(compute, text)) for text in texts]


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process, not one thread and those it starts
        os.nice(10)
