"""Opt-in: docs/language-models.md says how to run it. It proves the protocol, not the model's quality."""

import os
from contextlib import aclosing
from typing import Literal

import pytest
from pydantic import BaseModel

from adapters.language_model import ChatEndpoint, ChatModel
from domain.language_model import Message, PromptTooLong

URL = os.environ.get("TEST_LLAMA_CPP_URL", "")
pytestmark = pytest.mark.skipif(not URL, reason="set TEST_LLAMA_CPP_URL to test against a real llama.cpp server")


class Ticket(BaseModel):
    kind: Literal["flight", "train"]
    paid: bool


async def test_llama_cpp_fills_a_schema_streams_and_reports_overflow():
    model = ChatModel(ChatEndpoint(URL), None)
    assert isinstance(await model.fill(Ticket, [Message("user", "I paid for flight VN213.")]), Ticket)
    async with aclosing(model.stream([Message("user", "Name three fruits.")])) as pieces:
        assert all([await anext(pieces), await anext(pieces)])
    with pytest.raises(PromptTooLong):
        await model.fill(Ticket, [Message("user", "one two three " * 5000)])
