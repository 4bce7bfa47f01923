import json
import socket

import pytest
from pydantic import BaseModel

from domain.language_model import Message, ModelFailure, PromptTooLong
from tests.stand_in_model import DONE, Reply, StandInModel, breaks_off, calls, delta, event, fails, hangs, says

QUESTION = [Message("system", "Be brief."), Message("user", "Which city?")]
HUE = {"name": "Huế", "days": 3}
NO_SCHEMA = fails(400, "This response_format type is unavailable now")


class City(BaseModel):
    name: str
    days: int


@pytest.fixture
def scripted(stand_in):
    def start(*script, **policy):
        server = StandInModel(*script)
        return server, server.client(stand_in(server), **policy)

    return start


def way_of(request):
    return "schema" if "response_format" in request else "tool" if "tools" in request else "text"


@pytest.mark.parametrize(
    "reply",
    [
        says(HUE),
        says(f"Sure {{friend}}!\n```json\n{json.dumps(HUE)}\n```"),
        says('<think>{"name": "Vinh", "days": 1}</think>' + json.dumps(HUE)),
        calls({"name": "Vinh"}, HUE),
        Reply([delta(tool_calls=[{"function": {"arguments": HUE}}]), delta("tool_calls").strip()]),
        Reply(
            [json.dumps({"choices": [{"message": {"content": json.dumps(HUE)}, "finish_reason": "stop"}]}, indent=1)]
        ),
        Reply(
            [bytes([byte]) for byte in delta("stop", content='{"name":"Huế","days":3}').replace("\n", "\r\n").encode()]
        ),
    ],
)
async def test_an_answer_is_found_in_any_wrapping(scripted, reply):
    server, model = scripted(reply)
    assert await model.fill(City, QUESTION) == City(**HUE)
    assert len(server.requests) == 1
    assert server.headers[0]["authorization"] == "Bearer secret-key"


async def test_it_steps_down_to_what_the_server_takes_and_remembers(scripted):
    server, model = scripted(NO_SCHEMA, fails(500, "tools param requires --jinja flag"), says(HUE))
    assert await model.fill(City, QUESTION) == await model.fill(City, QUESTION) == City(**HUE)
    assert [way_of(request) for request in server.requests] == ["schema", "tool", "text", "text"]


async def test_a_request_that_fails_every_way_teaches_nothing(scripted):
    server, model = scripted(fails(400), fails(400), fails(400), says(HUE))
    with pytest.raises(ModelFailure):
        await model.fill(City, QUESTION)
    await model.fill(City, QUESTION)
    assert way_of(server.requests[-1]) == "schema"


async def test_a_refused_temperature_is_dropped(scripted):
    server, model = scripted(fails(400, "Unsupported value: 'temperature'"), says(HUE))
    await model.fill(City, QUESTION)
    assert [("temperature" in each, way_of(each)) for each in server.requests] == [(True, "schema"), (False, "schema")]


@pytest.mark.parametrize(
    "wrong",
    [
        calls('{"name": "Hu', finish_reason="length"),
        says('{"trip": {"name": "Vinh", "days": 1}, "na', "length"),
        says(""),
        breaks_off("", "event: error\n" + event({"error": {"code": "tool_use_failed", "status_code": 400}})),
    ],
)
async def test_two_wrong_answers_are_repaired(scripted, wrong):
    server, model = scripted(NO_SCHEMA, wrong, calls({"name": "Huế", "days": "some"}), calls(HUE))
    assert await model.fill(City, QUESTION) == City(**HUE)
    repair = server.requests[-1]
    assert "tool_choice" not in repair
    assert [message["role"] for message in repair["messages"]] == ["system", "user"]
    assert all(words in repair["messages"][-1]["content"] for words in ("Which city?", "days: Input should be"))


async def test_there_is_no_third_repair(scripted):
    server, model = scripted(says("private words"))
    with pytest.raises(ModelFailure, match="2 repairs"):
        await model.fill(City, QUESTION)
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "passing", [fails(429, retry_after="0"), Reply(["<html>Bad gateway"], 502), Reply(["<html>Hello"]), breaks_off("")]
)
async def test_a_passing_failure_is_retried(scripted, passing):
    _, model = scripted(passing, passing, says(HUE))
    assert await model.fill(City, QUESTION) == City(**HUE)


@pytest.mark.parametrize(
    ("reply", "failure", "words"),
    [
        (fails(401, "Your api key: secret-key is invalid"), ModelFailure, "LLM_API_KEY"),
        (fails(402), ModelFailure, "no credit"),
        (fails(429, code="insufficient_quota"), ModelFailure, "no credit"),
        (fails(404), ModelFailure, "LLM_MODEL"),
        (fails(400, code=400, type="exceed_context_size_error"), PromptTooLong, "too long"),
        (fails(400, "This model's maximum context length is 8 tokens"), PromptTooLong, "too long"),
    ],
)
async def test_a_final_failure_is_named_and_not_retried(scripted, reply, failure, words):
    server, model = scripted(reply)
    with pytest.raises(failure, match=words) as raised:
        await model.fill(City, QUESTION)
    assert len(server.requests) == 1
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(("reply", "requests"), [(fails(503), 3), (fails(429, retry_after="600"), 1)])
async def test_a_server_that_is_down_is_left_alone(scripted, reply, requests):
    server, model = scripted(reply)
    for _ in range(2):
        with pytest.raises(ModelFailure):
            await model.fill(City, QUESTION)
    assert len(server.requests) == requests


async def test_a_silent_server_meets_the_deadline(scripted):
    _, model = scripted(hangs(), seconds=0.2)
    with pytest.raises(ModelFailure, match="in time"):
        await model.fill(City, QUESTION)


async def test_a_closed_port_is_a_model_failure():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(ModelFailure, match="ConnectError"):
            await StandInModel().client(f"http://127.0.0.1:{ours.getsockname()[1]}").fill(City, QUESTION)


@pytest.mark.parametrize("thinking", ["", "<think>Let me see.</think>\n\n"])
async def test_text_streams_in_pieces_without_the_thinking(scripted, thinking):
    _, model = scripted(says(thinking + "Huế đẹp\u2028nhất vào tháng ba."))
    pieces = [piece async for piece in model.stream(QUESTION)]
    assert len(pieces) > 1
    assert "".join(pieces) == "Huế đẹp\u2028nhất vào tháng ba."


@pytest.mark.parametrize(
    "reply",
    [
        breaks_off("Half a"),
        breaks_off("Half a", DONE),
        breaks_off("Half a", 'data: {"choi'),
        breaks_off("Half a", event({"error": {"code": 400, "message": "Token limit"}, "choices": []}) + DONE),
        breaks_off("Half a", "event: error\n" + event({"error": {"message": "Oops"}})),
        says("Half a", "length"),
    ],
)
async def test_a_stream_that_fails_midway_raises_and_repeats_nothing(scripted, reply):
    _, model = scripted(reply)
    heard = ""
    with pytest.raises(ModelFailure):
        async for piece in model.stream(QUESTION):
            heard += piece
    assert heard == "Half a"
