from collections import defaultdict
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from adapters.language_model.endpoint import ChatEndpoint
from adapters.language_model.failures import BadToolCall, FixedTemperature, Unsupported
from adapters.language_model.structured import InvalidAnswer, JsonMode, parse_answer
from domain.language_model import Message, ModelFailure, Shape

REPAIRS = 2
QUOTED_CHARACTERS = 4000  # of a wrong answer, when asking for a repair


class ChatModel:
    """Meets `LanguageModel`. It remembers what its server refused, and does not ask that way again."""

    def __init__(self, endpoint: ChatEndpoint, name: str | None) -> None:
        self._endpoint = endpoint
        self._name = name or "default"  # a server with one model takes any name
        self._modes = list(JsonMode)
        self._sampling: dict[str, object] = {"temperature": 0}

    async def fill(self, shape: type[Shape], messages: Sequence[Message]) -> Shape:
        modes = self._modes
        while True:
            try:
                answer = await self._fill_by(modes[0], shape, messages)
            except Unsupported as refusal:
                if isinstance(refusal, FixedTemperature) and self._sampling:
                    self._sampling = {}
                elif not (modes := modes[1:]):
                    raise
            else:
                self._modes = modes
                return answer

    async def stream(self, messages: Sequence[Message]) -> AsyncGenerator[str, None]:
        opening: str | None = ""  # held back until it is known not to be thinking
        async with aclosing(self._endpoint.ask(self._request(messages))) as pieces:
            async for piece in pieces:
                text = piece.text
                if opening is not None:
                    text = _past_thinking(opening := opening + text)
                    opening = None if text else opening
                if text:
                    yield text
                if piece.finish_reason in ("length", "content_filter"):
                    raise ModelFailure("The language model stopped before the end of its reply.")
        if opening is not None:
            raise ModelFailure("The language model's reply was empty.")

    async def _fill_by(self, mode: JsonMode, shape: type[Shape], messages: Sequence[Message]) -> Shape:
        """A repair is one message that holds the whole question. So no server wants its tool call or its thinking
        back, and one that silently drops older messages cannot lose the question."""
        *earlier, last = messages
        question = asked = f"{last.text}\n\n{mode.instruction(shape)}"
        for _ in range(1 + REPAIRS):
            request = self._request([*earlier, Message("user", asked)]) | self._sampling | mode.options(shape)
            answer = await self._whole_answer(request)
            try:
                return parse_answer(shape, answer)
            except InvalidAnswer as invalid:
                quoted = answer[-QUOTED_CHARACTERS:]
                asked = f"{question}\n\nYour last answer was:\n{quoted}\n\nIt was not valid: {invalid}. Answer again."
        raise ModelFailure(f"The language model's answer did not fit the schema, even after {REPAIRS} repairs.")

    async def _whole_answer(self, request: dict[str, object]) -> str:
        text, calls = "", defaultdict[int, str](str)
        try:
            async for piece in self._endpoint.ask(request):
                text += piece.text
                for index, arguments in piece.arguments:
                    calls[index] += arguments
        except BadToolCall:
            return ""
        return "\n".join(calls.values()) or text

    def _request(self, messages: Sequence[Message]) -> dict[str, object]:
        # A lone surrogate, which JSON input can carry, has no UTF-8.
        sent = [{"role": each.role, "content": each.text.encode(errors="replace").decode()} for each in messages]
        return {"model": self._name, "messages": sent}


def _past_thinking(opening: str) -> str:
    """Some servers leave a model's <think> block at the start of the text."""
    opening = opening.lstrip()
    if "<think>".startswith(opening[:7]):
        return opening.partition("</think>")[2].lstrip()
    return opening
