"""A reply's bytes, as the pieces of its first choice."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from adapters.language_model.failures import ModelBusy, failure_of
from domain.language_model import ModelFailure

MAX_REPLY_BYTES = 16 << 20


@dataclass(frozen=True, slots=True)
class Piece:
    """Thinking, which servers send as `reasoning` or `reasoning_content`, is left out."""

    text: str
    arguments: tuple[tuple[int, str], ...]  # of tool calls, each under its call's index
    finish_reason: str | None


class _Function(BaseModel):
    arguments: str | dict[str, object] | None = None


class _Call(BaseModel):
    index: int | None = None
    function: _Function = _Function()


class _Delta(BaseModel):
    content: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None  # from a server that ignores `stream`
    finish_reason: str | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    error: dict[str, object] | str | None = None


async def pieces_of(body: AsyncIterator[bytes]) -> AsyncIterator[Piece]:
    finished = False
    async for payload in _payloads(body):
        try:
            chunk = _Chunk.model_validate_json(payload)
        except ValidationError:
            raise ModelBusy("The language model's server sent something that is not a chat reply.") from None
        if chunk.error:
            raise failure_of(_status_in(chunk.error), str(chunk.error))
        for choice in (chunk.choices or [])[:1]:
            if choice.finish_reason == "error":
                raise ModelBusy("The language model failed in the middle of its reply.")
            finished = finished or bool(choice.finish_reason)
            yield _piece(choice)
    if not finished:
        raise ModelBusy("The language model's reply was cut off.")


async def _payloads(body: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Each event's data, or the whole body if it is no stream. Split as bytes: text would split at U+2028 too."""
    rest, size, streamed = b"", 0, False
    other_lines: list[bytes] = []
    async for received in body:
        if (size := size + len(received)) > MAX_REPLY_BYTES:
            raise ModelFailure(f"The language model sent more than {MAX_REPLY_BYTES >> 20} MB.")
        *lines, rest = (rest + received).split(b"\n")
        for line in lines:
            if not line.startswith(b"data:"):
                other_lines.append(line)
            elif (data := line[5:].strip()) == b"[DONE]":
                return
            elif data:
                streamed = True
                yield data
    last = rest.removeprefix(b"data:").strip() if streamed else b"".join([*other_lines, rest])
    if last not in (b"", b"[DONE]"):
        yield last


def _piece(choice: _Choice) -> Piece:
    delta = choice.delta or choice.message or _Delta()
    arguments = tuple(
        (order if call.index is None else call.index, given if isinstance(given, str) else json.dumps(given))
        for order, call in enumerate(delta.tool_calls or [])
        if (given := call.function.arguments) is not None
    )
    return Piece(delta.content or "", arguments, choice.finish_reason)


def _status_in(error: dict[str, object] | str) -> int:
    codes = [error.get("status_code"), error.get("code")] if isinstance(error, dict) else []
    return next((code for code in codes if isinstance(code, int)), 500)
