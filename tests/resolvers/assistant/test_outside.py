"""With a language model and the tools' services, each behind a stand-in."""

from types import SimpleNamespace

from starlette.requests import Request
from starlette.responses import JSONResponse

from benchmarks.assistant.judge import judge
from domain.assistant.replies import Citation, Reply
from tests.resolvers.assistant.calls import talk
from tests.stand_in_model import StandInModel, breaks_off, fails, says

QUESTION = "What should I eat in Vienna?"
INQUIRES = says({"intents": ["inquire"]})
TRUE = "Try the Sachertorte in a coffee house [1]. "


def codes(reply):
    return [notice["code"] for notice in reply["notices"]]


async def test_a_model_words_the_reply_until_it_strays_or_fails(start_api, stand_in, owner, capsys):
    model = StandInModel(INQUIRES)
    chat = await talk(await start_api(llm_base_url=stand_in(model) + "/v1", llm_model="stand-in"), owner)

    async def reply_when(*script):
        model.script = list(script)
        return await chat(QUESTION)

    reply = await reply_when(INQUIRES, says(TRUE))
    assert (reply["text"], codes(reply)) == (TRUE.strip(), [])
    excerpt = reply["citations"][0]["excerpt"]

    claims = [{"text": "Sachertorte", "supported": True}, {"text": "Sushi", "supported": False}]
    model.script = [says(TRUE), says({"claims": claims, "questions": [QUESTION]})]
    draft = Reply(text=excerpt, citations=(Citation(title="Vienna: Eat", excerpt=excerpt),))
    case = SimpleNamespace(question=QUESTION, language="EN")
    services = chat.api.services
    await judge(services.assistant.chat.assistant.model, services.retriever, [(case, draft)])
    assert "Faithfulness: 0.500 over 1 replies" in capsys.readouterr().out

    reply = await reply_when(INQUIRES, says(TRUE + "Then dine at Figlmüller."))
    assert "Figl" not in reply["text"] and excerpt in reply["text"] and codes(reply) == ["MODEL_UNGROUNDED"]
    reply = await reply_when(INQUIRES, breaks_off(TRUE + "Also the"))
    assert reply["text"].startswith(TRUE) and excerpt in reply["text"] and codes(reply) == ["MODEL_FAILED"]
    reply = await reply_when(fails(500))
    assert excerpt in reply["text"] and codes(reply) == ["INTENTS_READ_LOCALLY", "MODEL_FAILED"]


async def test_tools_are_cached_and_fall_back(start_api, stand_in, owner):
    asked = []

    async def service(scope, receive, send):
        request = Request(scope, receive)
        asked.append(request.url.path)
        if request.url.path == "/api/interpreter":
            body = {"elements": [{"lat": 21.0285, "lon": 105.8365, "tags": {"name": "Nhà thuốc An"}}]}
        elif dict(request.query_params) == {"base": "USD", "quotes": "VND"}:
            body = [{"date": "2031-03-03", "base": "USD", "quote": "VND", "rate": 30000}]
        else:
            body = []
        await JSONResponse(body)(scope, receive, send)

    url = stand_in(service)
    chat = await talk(await start_api(frankfurter_base_url=url, overpass_base_url=url), owner)
    assert "3.000.000 VND" in (await chat("100 đô là bao nhiêu tiền Việt?"))["text"]
    assert "50 USD" in (await chat("How much is 1,500,000 dong in dollars?"))["text"]
    assert asked == ["/v2/rates"]
    assert codes(await chat("Convert 2000 yen to euros")) == ["RATE_FROM_TABLE"]
    assert "Nhà thuốc An" in (await chat("Is there a pharmacy near the Temple of Literature?"))["text"]
    [weather] = (await chat("What's the weather like in Hue in October?"))["toolResults"]
    assert (weather["result"]["source"], weather["result"]["month"]) == ("CLIMATE", 10)
