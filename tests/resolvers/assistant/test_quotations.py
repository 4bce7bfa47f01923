"""Nothing of a deleted document stays in a conversation."""

import asyncio
import json
import threading

import pytest
from alembic import command

from db.migrate import alembic_config, migrate
from tests.faults.scenes import until
from tests.resolvers.assistant.calls import FLIGHT_OUT, REPLY, talk
from tests.resolvers.assistant.test_turns import following, one_reply
from tests.resolvers.bookings.calls import upload
from tests.resolvers.trips.calls import mutate, read, refusal, share, sql
from tests.stand_in_model import StandInModel, says

QUESTION = "Can I get a refund?"
INQUIRES = says({"intents": ["inquire"]})
PARAPHRASE = says("It is a free cancellation until 1 March 2031 [1].")
STORED = "SELECT string_agg(concat(turn, conversations), '') FROM conversation_turns turn, conversations"


def quotes(shown):
    return any(words in json.dumps(shown).lower() for words in ("free cancellation", "hotel.txt"))


@pytest.fixture
async def document(api, owner, trip):
    return (await read(api, owner, trip, "documents { nodes { id } }"))["documents"]["nodes"][0]["id"]


async def history(chat):
    return [
        turn["reply"] for turn in (await chat.read(f"turns {{ nodes {{ reply {{ {REPLY} }} }} }}"))["turns"]["nodes"]
    ]


async def test_deleting_a_document_withdraws_the_replies_that_cite_it(api, url, database, owner, trip, document):
    await upload(api, owner, trip, FLIGHT_OUT, "flight.txt")
    editor = await share(api, owner, trip, "EDITOR")
    chat, former = await talk(api, owner, tripId=trip), await talk(api, editor["token"], tripId=trip)
    question = "Is there a cancellation policy?"
    assert quotes(await chat(question, idempotencyKey="k")) and quotes(await former(question))
    other = await chat("What is my seat?")
    assert "21A" in other["text"] and not quotes(other)
    await mutate(api, owner, "revokeShare", "", shareId=editor["shareId"])

    await mutate(api, owner, "deleteDocument", "", documentId=document)

    kept, withdrawn = await history(chat)
    assert kept == other and "deleted" in withdrawn["text"] and withdrawn["notices"] == [{"code": "DOCUMENT_DELETED"}]
    assert await chat(question, idempotencyKey="k") == withdrawn
    async with following(url, chat, after=0) as stream:
        assert "".join(event.get("text", "") for event in await one_reply(stream)) == withdrawn["text"]
    assert not quotes(await sql(database, STORED))
    await mutate(api, owner, "deleteTrip", "", tripId=trip)
    assert await sql(database, STORED) is None


class HeldModel(StandInModel):
    """It holds back one of its answers until it is told to go on."""

    def __init__(self, held):
        self.is_asked, self.goes_on = threading.Event(), threading.Event()
        super().__init__(*(self._holding(step) if step is held else step for step in (INQUIRES, PARAPHRASE)))

    def _holding(self, answer):
        def step(_request):
            self.is_asked.set()
            self.goes_on.wait(120)
            return answer

        return step

    async def is_waiting(self):
        return self.is_asked.is_set()


@pytest.mark.parametrize(
    ("held", "question"),
    [(INQUIRES, "What's my booking code?"), (PARAPHRASE, QUESTION)],
    ids=["before its sources are saved", "after"],
)
async def test_a_reply_under_way_is_withdrawn_too(start_api, stand_in, database, owner, trip, document, held, question):
    model = HeldModel(held)
    api = await start_api(llm_base_url=stand_in(model) + "/v1", llm_model="stand-in")
    chat = await talk(api, owner, tripId=trip)
    asking = asyncio.create_task(chat(question))
    await until(model.is_waiting)
    await mutate(api, owner, "deleteDocument", "", documentId=document)
    model.goes_on.set()

    reply = await asking
    assert (reply["citations"], reply["notices"]) == ([], [{"code": "DOCUMENT_DELETED"}])
    stored = await sql(database, STORED)
    assert not quotes(stored) and document not in stored
    assert await sql(database, "SELECT finished_turns FROM conversations") == 1


@pytest.mark.parametrize("loss", ["revokeShare", "deleteTrip"])
async def test_someone_who_loses_the_trip_midway_gets_no_reply(start_api, stand_in, owner, trip, loss):
    model = HeldModel(PARAPHRASE)
    api = await start_api(llm_base_url=stand_in(model) + "/v1", llm_model="stand-in")
    editor = await share(api, owner, trip, "EDITOR")
    asking = asyncio.create_task((await talk(api, editor["token"], tripId=trip)).send(QUESTION))
    await until(model.is_waiting)
    await mutate(api, owner, loss, "", **({"tripId": trip} if loss == "deleteTrip" else {"shareId": editor["shareId"]}))
    model.goes_on.set()
    assert refusal(await asking) == ("NOT_FOUND", "conversationId")


async def test_an_upgrade_withdraws_what_an_earlier_release_left(api, database, owner, trip, document):
    await upload(api, owner, trip, FLIGHT_OUT, "flight.txt")
    chat = await talk(api, owner, tripId=trip)
    assert quotes(await chat("Is there a cancellation policy?"))
    other = await chat("What is my seat?")
    async with database.engine.begin() as connection:
        await connection.run_sync(lambda sync: command.downgrade(alembic_config(sync), "0012"))
    await sql(database, f"DELETE FROM documents WHERE id = '{document}'")
    await migrate(database)

    kept, withdrawn = await history(chat)
    assert kept == other and other["citations"] and withdrawn["notices"] == [{"code": "DOCUMENT_DELETED"}]
    assert not quotes(await sql(database, STORED))
