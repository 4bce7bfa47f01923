"""What a server's error means. Its words may quote the prompt or the key, so none is passed on."""

import re

from adapters.outside.errors import Transient
from domain.language_model import ModelFailure, PromptTooLong

_TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long|too many tokens")
_FINAL = {
    401: "The language model's server did not accept LLM_API_KEY.",
    402: "The language model's account has no credit left.",
    403: "The language model's server denied access. Check LLM_API_KEY and LLM_MODEL.",
    404: "The language model was not found. Check LLM_MODEL, and that LLM_BASE_URL ends as it should, often in /v1.",
}


class ModelBusy(Transient, ModelFailure):
    """A lost connection, a timeout, a 429 or a 5xx."""


class Unsupported(ModelFailure):
    """The server is up, and does not take a request of this form."""


class FixedTemperature(Unsupported):
    """Reasoning models take only their own temperature."""


class BadToolCall(ModelFailure):
    """The server checked the model's tool call itself, and found it wrong."""


def failure_of(status: int, body: str, retry_after: float = 0) -> ModelFailure:
    said = body.lower()
    if status in _FINAL and not (status == 404 and "support" in said):  # OpenRouter: no endpoint supports tools
        return ModelFailure(_FINAL[status])
    if "insufficient_quota" in said:
        return ModelFailure(_FINAL[402])
    if status == 413 or _TOO_LONG.search(said):
        return PromptTooLong("The text is too long for the language model.")
    if "tool_use_failed" in said:
        return BadToolCall("The language model's answer did not fit the schema.")
    if status == 400 and "temperature" in said:
        return FixedTemperature("The language model's server refused the temperature.")
    if status in (400, 404, 422, 501) or "jinja" in said:  # llama.cpp answers 500 to tools without --jinja
        return Unsupported(f"The language model's server refused the request (HTTP {status}).")
    message = f"The language model's server failed (HTTP {status})."
    return ModelBusy(message, retry_after) if status in (408, 429) or status >= 500 else ModelFailure(message)
