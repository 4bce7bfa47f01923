"""One chat request: its deadline, its retries, and a circuit breaker for a server that is down."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import version
from ssl import SSLContext

import httpx

from adapters.language_model.failures import ModelBusy, failure_of
from adapters.language_model.replies import Piece, pieces_of
from adapters.outside.breaker import CircuitBreaker
from adapters.outside.retries import RetryPolicy, retry_after
from adapters.outside.watch import note
from domain.language_model import ModelFailure

NAME = "Language model"
POLICY = RetryPolicy(seconds=120, backoff_seconds=0.5, longest_wait_seconds=10)  # a local model may have to load first
LONGEST_COOLDOWN_SECONDS = 3600


@dataclass
class ChatEndpoint:
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    contact: str | None = None
    policy: RetryPolicy = POLICY

    def __post_init__(self) -> None:
        self._breaker = CircuitBreaker(self.policy.cooldown_seconds)
        note(NAME, "untried")

    async def ask(self, request: dict[str, object]) -> AsyncGenerator[Piece, None]:
        """Tried again only while nothing has been passed on, so that no word comes twice."""
        if self._breaker.is_open:
            raise ModelFailure("The language model failed a moment ago, and is left alone for a while.")
        deadline, began = time.monotonic() + self.policy.seconds, False
        try:
            first, pieces = await self.policy.run(lambda: self._begin(request, deadline))
            began = True
            async with aclosing(pieces):
                for each in first:
                    yield each
                while piece := await _next_by(deadline, pieces):
                    yield piece
        except ModelBusy as busy:
            if not began:
                self._breaker.record_failure(busy.retry_after)
                note(NAME, "down")
            raise
        except ModelFailure as failure:  # such as a wrong key; its subclasses are about this one request
            note(NAME, "down" if type(failure) is ModelFailure else "up")
            raise
        self._breaker.record_success()
        note(NAME, "up")

    async def _begin(
        self, request: dict[str, object], deadline: float
    ) -> tuple[list[Piece], AsyncGenerator[Piece, None]]:
        """The pieces up to the first that says something, and the stream of the others."""
        first, pieces = [], self._exchange(request)
        while piece := await _next_by(deadline, pieces):
            first.append(piece)
            if piece.text or piece.arguments:
                break
        return first, pieces

    async def _exchange(self, request: dict[str, object]) -> AsyncGenerator[Piece, None]:
        url = self.base_url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        try:
            async with (
                httpx.AsyncClient(timeout=httpx.Timeout(None, connect=5), verify=self._certificates) as client,
                client.stream("POST", url, json=request | {"stream": True}, headers=self._headers) as response,
            ):
                if not response.is_success:
                    raise failure_of(
                        response.status_code,
                        await _opening_of(response),
                        retry_after(response, LONGEST_COOLDOWN_SECONDS),
                    )
                async for piece in pieces_of(response.aiter_bytes()):
                    yield piece
        except httpx.HTTPError as error:
            raise ModelBusy(f"The connection to the language model failed ({type(error).__name__}).") from None

    @cached_property
    def _certificates(self) -> SSLContext:
        return httpx.create_ssl_context()

    @cached_property
    def _headers(self) -> dict[bytes, bytes]:
        agent = f"lotrinh/{version('lotrinh')}" + (f" ({self.contact})" if self.contact else "")
        key = {b"Authorization": f"Bearer {self.api_key}".encode()} if self.api_key else {}
        return {b"User-Agent": agent.encode()} | key


async def _next_by(deadline: float, pieces: AsyncGenerator[Piece, None]) -> Piece | None:
    try:
        async with asyncio.timeout(deadline - time.monotonic()):
            return await anext(pieces, None)
    except TimeoutError:
        raise ModelBusy("The language model did not answer in time.") from None


async def _opening_of(response: httpx.Response) -> str:
    body = b""
    async for received in response.aiter_bytes():
        if len(body := body + received) > 8192:
            break
    return body.decode(errors="replace")
