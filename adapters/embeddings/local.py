import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import structlog

from adapters.embeddings.models import EMBEDDER, RERANKER, Model
from adapters.embeddings.process import ModelProcess, Task
from adapters.embeddings.record_file import unpack
from adapters.one_off import run_module
from adapters.outside.breaker import CircuitBreaker
from domain.errors import LotrinhError
from domain.retrieval.embeddings import DIMENSIONS, Embedding, Vectors

log = structlog.get_logger()

COOLDOWN_SECONDS = 30
QUESTION_SECONDS = 60  # with the models' loading, on a busy host. After that the process counts as hung


class LocalModels:
    """Meets `Models`, through the host's model process."""

    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        self._process = ModelProcess(cache_dir)
        self._has_callers = False
        self._breakers = {model: CircuitBreaker(COOLDOWN_SECONDS) for model in (EMBEDDER, RERANKER)}

    @property
    def fetched(self) -> bool:
        return EMBEDDER.is_in(self._cache_dir) and RERANKER.is_in(self._cache_dir)

    async def fetch(self) -> None:
        await run_module("adapters.embeddings.download", str(self._cache_dir))

    async def embed(self, texts: Sequence[str]) -> Vectors | None:
        vectors = await self._ask(EMBEDDER, "question" if len(texts) == 1 else "document", texts)
        return None if vectors is None else _numbers(vectors).reshape(-1, DIMENSIONS)

    async def embed_tokens(self, text: str) -> Vectors | None:
        tokens = await self._ask(EMBEDDER, "tokens", [text])
        return None if tokens is None else _numbers(tokens).reshape(-1, DIMENSIONS)

    async def embed_public(self, texts: Sequence[str]) -> list[Embedding] | None:
        records = await self._ask(EMBEDDER, "remember", texts)
        return None if records is None else list(map(unpack, records))

    async def judge(self, question: str, texts: Sequence[str]) -> Vectors | None:
        logits = await self._ask(RERANKER, "judge", texts, question)
        return None if logits is None else _numbers(logits)

    def end_bulk_work(self) -> None:
        """Lets the process end, unless someone has searched or uploaded, and so is likely to again."""
        if not self._has_callers:
            self._process.release()

    async def close(self) -> None:
        self._process.release()

    async def _ask(self, model: Model, task: Task, texts: Sequence[str], question: str = "") -> list[bytes] | None:
        if self._breakers[model].is_open or not model.is_in(self._cache_dir):
            return None
        self._has_callers |= task != "remember"
        try:
            # Documents have no deadline, or a pile of them would open the breaker on everyone's questions.
            async with asyncio.timeout(None if task in ("document", "remember") else QUESTION_SECONDS):
                return await self._process.ask(task, texts, question)
        except (LotrinhError, TimeoutError) as error:
            self._breakers[model].record_failure()
            cause = str(error) or f"No answer within {QUESTION_SECONDS} seconds."
            log.warning("search model failed", folder=str(model.folder(self._cache_dir)), cause=cause)
            return None


def _numbers(parts: Sequence[bytes]) -> Vectors:
    return np.frombuffer(b"".join(parts), np.float32)
