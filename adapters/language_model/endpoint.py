"""One chat request: its deadline, its retries, and a rest for a server that is down."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from importlib.metadata import version
from ssl import SSLContext

import httpx

from adapters.language_model.failures import ModelBusy, failure_of
from adapters.language_model.replies import Piece, pieces_of
from adapters.outside.watch import note
from domain.language_model import ModelFailure

NAME = "Language model"
ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 10  # for a retry; a server that asks for more is left alone instead
LONGEST_REST_SECONDS = 3600


@dataclass
class ChatEndpoint:
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    contact: str | None = None
    seconds: float = 120  # for a request with its retries: a local model may have to load first
    backoff_seconds: float = 0.5
    rest_seconds: float = 30
    _resting_until: float = field(default=0, init=False)

    def __post_init__(self) -> None:
        note(NAME, "untried")

    async def ask(self, request: dict[str, object]) -> AsyncGenerator[Piece, None]:
        """Tried again only while nothing has been passed on, so that no word comes twice."""
        if time.monotonic() < self._resting_until:
            raise ModelFailure("The language model failed a moment ago, and is left alone for a while.")
        deadline = time.monotonic() + self.seconds
        for attempt in range(1, ATTEMPTS + 1):
            began = False
            try:
                async with aclosing(self._exchange(request)) as pieces:
                    while piece := await _next_by(deadline, pieces):
                        began = began or bool(piece.text or piece.arguments)
                        yield piece
                note(NAME, "up")
                return
            except ModelBusy as busy:
                wait = max(busy.retry_after, self.backoff_seconds * attempt)
                if began:
                    raise
                if attempt == ATTEMPTS or wait > min(LONGEST_WAIT_SECONDS, deadline - time.monotonic()):
                    self._resting_until = time.monotonic() + max(self.rest_seconds, busy.retry_after)
                    note(NAME, "down")
                    raise
                await asyncio.sleep(wait)
            except ModelFailure as failure:  # such as a wrong key; its subclasses are about this one request
                note(NAME, "down" if type(failure) is ModelFailure else "up")
                raise

    async def _exchange(self, request: dict[str, object]) -> AsyncGenerator[Piece, None]:
        url = self.base_url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        try:
            async with (
                httpx.AsyncClient(timeout=httpx.Timeout(None, connect=5), verify=self._certificates) as client,
                client.stream("POST", url, json=request | {"stream": True}, headers=self._headers) as response,
            ):
                if not response.is_success:
                    raise failure_of(response.status_code, await _opening_of(response), _retry_after(response))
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


def _retry_after(response: httpx.Response) -> float:
    header, seconds = response.headers.get("Retry-After", ""), 0.0
    with suppress(ValueError, TypeError):
        seconds = (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
    with suppress(ValueError):
        seconds = float(header)
    return min(seconds, LONGEST_REST_SECONDS) if seconds > 0 else 0
