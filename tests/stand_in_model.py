"""An OpenAI-compatible chat server that follows a script, and so can misbehave in any one way.

    server = StandInModel(fails(429), says({"city": "Huế"}))
    model = server.client(stand_in(server))      # or LLM_BASE_URL = stand_in(server) + "/v1"

A step is a `Reply`, or a function from the request's JSON to one. The last step repeats.
"""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from starlette.requests import Request
from starlette.responses import StreamingResponse

from adapters.language_model import ChatEndpoint, ChatModel
from adapters.language_model.endpoint import POLICY

DONE = "data: [DONE]\n\n"


@dataclass
class Reply:
    parts: list[str | bytes]
    status: int = 200
    headers: dict[str, str] = field(default_factory=lambda: {"Content-Type": "text/event-stream"})
    hangs: bool = False  # after its parts


def event(payload: dict) -> str:
    return f"data: {json.dumps(payload, ensure_ascii=False)}\n\n"


def delta(finish_reason: str | None = None, **fields) -> str:
    return event({"choices": [{"index": 0, "delta": fields, "finish_reason": finish_reason}]})


def _slices(answer: str | dict) -> list[str]:
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
    return [text[start : start + 5] for start in range(0, len(text), 5)]


def says(answer: str | dict, finish_reason: str = "stop") -> Reply:
    """With all that real streams put around the words: a comment, null content, thinking, and usage."""
    opening = [": PROCESSING\n\n", delta(role="assistant", content=None), delta(content="", reasoning="Hmm {}")]
    closing = [delta(finish_reason), event({"choices": [], "usage": {"total_tokens": 9}}), DONE]
    return Reply([*opening, *(delta(content=piece) for piece in _slices(answer)), *closing])


def calls(*answers: str | dict, finish_reason: str = "tool_calls") -> Reply:
    """A tool call for each answer, their pieces interleaved."""
    heads = [{"index": i, "id": f"call_{i}", "function": {"name": "answer"}} for i in range(len(answers))]
    pieces = sorted((at, i, piece) for i, answer in enumerate(answers) for at, piece in enumerate(_slices(answer)))
    rest = [delta(tool_calls=[{"index": i, "function": {"arguments": piece}}]) for _, i, piece in pieces]
    return Reply([delta(reasoning_content="Hmm"), delta(tool_calls=heads), *rest, delta(finish_reason), DONE])


def breaks_off(text: str, ending: str = "") -> Reply:
    """A 200 stream that never finishes."""
    return Reply([*(delta(content=piece) for piece in _slices(text)), ending])


def fails(status: int, message: str = "No.", retry_after: str | None = None, **error) -> Reply:
    headers = {"Content-Type": "application/json"} | ({"Retry-After": retry_after} if retry_after else {})
    return Reply([json.dumps({"error": {"message": message, **error}})], status, headers)


def hangs() -> Reply:
    return Reply([": PROCESSING\n\n"], hangs=True)


class StandInModel:
    def __init__(self, *script: Reply | Callable[[dict], Reply]) -> None:
        self.script = list(script)
        self.requests: list[dict] = []
        self.headers: list[dict[str, str]] = []

    def client(self, url: str, **policy: float) -> ChatModel:
        return ChatModel(
            ChatEndpoint(f"{url}/v1", "secret-key", policy=replace(POLICY, backoff_seconds=0, **policy)), "stand-in"
        )

    async def __call__(self, scope, receive, send) -> None:
        request = Request(scope, receive)
        self.requests.append(await request.json())
        self.headers.append(dict(request.headers))
        step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        reply = step(self.requests[-1]) if callable(step) else step
        if request.url.path != "/v1/chat/completions":
            reply = fails(404)

        async def body():
            for part in reply.parts:
                yield part
            if reply.hangs:
                await asyncio.Event().wait()

        await StreamingResponse(body(), reply.status, reply.headers)(scope, receive, send)
