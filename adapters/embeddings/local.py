from collections.abc import Sequence
from pathlib import Path

import numpy as np
import structlog

from adapters.embeddings.models import EMBEDDER, RERANKER, Model
from adapters.embeddings.process import ModelProcess
from adapters.embeddings.record_file import unpack
from adapters.outside.breaker import CircuitBreaker
from domain.errors import LotrinhError
from domain.retrieval.embeddings import DIMENSIONS, Embedding, Vectors

log = structlog.get_logger()

TURN = 8  # texts, after which another caller has its turn
COOLDOWN_SECONDS = 30


class LocalModels:
    """Meets `Models`. Travellers' questions have one process, and bulk work another, which yields the CPU to all."""

    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        self._interactive = ModelProcess(cache_dir, niceness=0)
        self._bulk = ModelProcess(cache_dir, niceness=10)
        self._breakers = {model: CircuitBreaker(COOLDOWN_SECONDS) for model in (EMBEDDER, RERANKER)}

    @property
    def fetched(self) -> bool:
        return EMBEDDER.is_in(self._cache_dir) and RERANKER.is_in(self._cache_dir)

    async def fetch(self) -> None:
        await self._bulk.ask("fetch")

    async def embed(self, texts: Sequence[str]) -> Vectors | None:
        vectors = []
        for start in range(0, len(texts), TURN):
            if (some := await self._ask(self._interactive, EMBEDDER, "embed", texts[start : start + TURN])) is None:
                return None
            vectors += some
        return _numbers(vectors).reshape(-1, DIMENSIONS)

    async def embed_tokens(self, text: str) -> Vectors | None:
        tokens = await self._ask(self._interactive, EMBEDDER, "tokens", [text])
        return None if tokens is None else _numbers(tokens).reshape(-1, DIMENSIONS)

    async def embed_public(self, texts: Sequence[str]) -> list[Embedding] | None:
        records = await self._ask(self._bulk, EMBEDDER, "remember", texts)
        return None if records is None else list(map(unpack, records))

    async def judge(self, question: str, texts: Sequence[str]) -> Vectors | None:
        logits = await self._ask(self._interactive, RERANKER, "judge", texts, question)
        return None if logits is None else _numbers(logits)

    async def end_bulk_work(self) -> None:
        """Frees its memory."""
        await self._bulk.stop()

    async def close(self) -> None:
        await self._interactive.stop()
        await self._bulk.stop()

    async def _ask(
        self, process: ModelProcess, model: Model, task: str, texts: Sequence[str], question: str = ""
    ) -> list[bytes] | None:
        if self._breakers[model].is_open or not model.is_in(self._cache_dir):
            return None
        try:
            return await process.ask(task, texts, question)
        except LotrinhError as error:
            self._breakers[model].record_failure()
            log.warning("search model failed", folder=str(model.folder(self._cache_dir)), cause=str(error))
            return None


def _numbers(parts: Sequence[bytes]) -> Vectors:
    return np.frombuffer(b"".join(parts), np.float32)
