"""Any OpenAI-compatible chat server."""

from adapters.language_model.client import ChatModel
from adapters.language_model.endpoint import ChatEndpoint

__all__ = ["ChatEndpoint", "ChatModel"]
