import json
from datetime import datetime, timedelta
from types import SimpleNamespace

from tests.resolvers.assistant.calls import FLIGHT, FLIGHT_OUT, HOTEL, talk
from tests.resolvers.bookings.calls import decide, upload
from tests.resolvers.trips.calls import guest, mutate, read, refusal, share


async def visits(api, owner, trip):
    days = (await read(api, owner, trip, "itinerary { days { stops { __typename name } } }"))["itinerary"]["days"]
    return [[stop["name"] for stop in day["stops"] if "Visit" in stop["__typename"]] for day in days]


async def book(api, owner, trip, ticket):
    [flight] = (await upload(api, owner, trip, ticket, "flight.txt"))["bookings"]
    proposal = (await decide(api, owner, "confirm", flight))["proposal"]
    assert (await mutate(api, owner, "applyProposal", proposalId=proposal["id"]))["errors"] == []


async def km(chat, question):
    [route] = (await chat(question))["toolResults"]
    return route["result"]["meters"] / 1000


async def test_days_and_bookings_are_read_and_policies_quoted(api, owner, trip):
    chat, (tuesday, wednesday, _) = await talk(api, owner, tripId=trip), await visits(api, owner, trip)
    reply = await chat("What do I have on Tuesday?")
    assert all(name in reply["text"] for name in (*tuesday, "14:00 Check in at Lotus")) and reply["citations"] == []
    assert wednesday[0] in (await chat("and Wednesday?"))["text"]
    assert "lúc 11:00" in (await chat("Mấy giờ trả phòng?"))["text"]
    assert "LQ48213" in (await chat("What's my booking code?"))["text"]
    cited = (await chat("Can I get a refund?"))["citations"][0]
    assert "Free cancellation" in cited["excerpt"] and cited["excerpt"] in HOTEL
    assert cited["page"] == 1 and cited["document"]
    for question in ("What time is my flight?", "Does the hotel have a pool?", "What is the price of gold?"):
        reply = await chat(question)
        assert (reply["found"], reply["citations"]) == (False, [])
    assert wednesday[0] in (await chat("thứ tư đi đâu"))["text"]
    assert (await chat("how much is 50 dollars"))["toolResults"][0]["result"]["quote"] == "VND"
    more = (await chat("What else could we see?"))["text"]
    assert "not in your itinerary yet" in more and not any(name in more for name in (*tuesday, *wednesday))

    assert 20 < await km(chat, "How far is the airport?") < 45

    await book(api, owner, trip, FLIGHT_OUT)
    for question in (
        "What time is my flight home?",
        "Is my flight in a new plane?",
        "mấy giờ phải ra sân bay ngày cuối",
    ):
        reply = await chat(question)
        assert (reply["found"], reply["citations"]) == (False, []), question
    for question, line in (
        ("How much baggage can I take?", "Checked baggage: 1 piece, 23 kg"),
        ("Được mang bao nhiêu hành lý?", "Checked baggage: 1 piece, 23 kg"),
        ("What is my seat?", "Seat: 21A"),
    ):
        assert [each["excerpt"] for each in (await chat(question))["citations"]] == [line]

    await book(api, owner, trip, FLIGHT)
    [cited] = (await chat("Can I get a refund on the flight?"))["citations"]
    assert "fee of 500,000" in cited["excerpt"]
    for question in ("How far is the airport?", "How far is the airport on the last day?"):
        assert 20 < await km(chat, question) < 45
    for question in ("How far is Hoan Kiem Lake from the hotel?", "từ khách sạn đến lăng Bác bao xa"):
        assert await km(chat, question) < 4
    assert "not in your itinerary yet" in (await chat("What else could we see on Tuesday?"))["text"]
    for number, questions in (
        ("VN217", ("What time is my flight home?", "When do we fly back?", "When is my return flight?")),
        ("VN217", ("chuyến bay về mấy giờ", "chuyen bay ve may gio", "When do we go home?", "chuyến về mấy giờ")),
        ("VN206", ("When is our flight out?", "chuyến bay đi của tôi mấy giờ")),
    ):
        for question in questions:
            [line] = (await chat(question))["text"].splitlines()
            assert line.startswith(number), question
    fields = "itinerary { days { stops { name } } }"
    stops = (await read(api, owner, trip, fields))["itinerary"]["days"][-1]["stops"]
    *_, last, _ = (stop for stop in stops if "nearby" not in stop["name"])  # such a meal has no place of its own
    for question in ("When should I leave for the airport?", "mấy giờ phải ra sân bay"):
        out, back = (await chat(question))["text"].splitlines()
        assert "04:30" in out and "19:30" in back and last["name"] in back and " 18:" in back


async def test_a_change_is_only_ever_proposed(api, owner, trip, monkeypatch):
    chat, before = await talk(api, owner, tripId=trip), await visits(api, owner, trip)
    dropped = await chat("bỏ Văn Miếu")
    [removal] = [change for change in dropped["proposal"]["changes"] if change["kind"] == "REMOVED"]
    assert dropped["action"] == "PROPOSE_CHANGE" and "Literature" in removal["before"]["name"]
    assert (await chat("Make Saturday more relaxed"))["action"] == "REQUEST_INFORMATION"
    relaxed = await chat("Wednesday")
    assert (await chat("yes, apply it"))["proposal"] == relaxed["proposal"]
    for wish, words in (
        ("Can we start later on Thursday?", "Start Thursday"),
        ("move dinner on day 3 to 9pm", "21:00"),
    ):
        reply = await chat(wish)
        assert reply["proposal"] and words in reply["text"], reply["text"]
    assert "whole destination" in (await chat("add Ha Long"))["text"]
    assert await visits(api, owner, trip) == before
    await mutate(api, owner, "applyProposal", proposalId=relaxed["proposal"]["id"])
    after = await visits(api, owner, trip)
    assert len(after[1]) < len(before[1]) and after[0] == before[0]

    assert "under way" in (await chat("we're running an hour late"))["text"]
    fields = "itinerary { days { stops { name startsAt leg { minutes } } } }"
    first = (await read(api, owner, trip, fields))["itinerary"]["days"][2]["stops"][0]
    now = datetime.fromisoformat(first["startsAt"])  # the last day has just begun
    monkeypatch.setattr("domain.assistant.conversations.datetime", SimpleNamespace(now=lambda zone: now))
    for wish in (f"remove {after[0][0]}", "make Tuesday more relaxed", f"move {after[2][-1]} to Tuesday"):
        reply = await chat(wish)
        assert reply["proposal"] is None and "already over" in reply["text"], wish
    assert (await chat("we're running late"))["action"] == "REQUEST_INFORMATION"
    for text, minutes in (("45 minutes", 45), ("we're running an hour late", 60), ("bị trễ 30 phút", 30)):
        proposal = (await chat(text))["proposal"]
        moved = (each["after"] for each in proposal["changes"] if each["after"])
        starts = {stop["name"]: datetime.fromisoformat(stop["startsAt"]) for stop in moved}
        assert proposal["cause"] == "RUNNING_LATE" and starts[first["name"]] >= now + timedelta(minutes=minutes)
        # They set off that much later, so a nearer stop may come first.
        assert min(starts.values()) >= now + timedelta(minutes=minutes - first["leg"]["minutes"])
    now += timedelta(hours=3)
    assert "already over" in (await chat("start later on Thursday"))["text"]


async def test_secrets_stay_with_the_owner_and_editors(api, owner, trip):
    questions = (
        "When is check-in?",
        "What's my booking code?",
        "How much is the hotel?",
        "Can I get a refund?",
        "LQ48213",
    )
    viewer = await talk(api, (await share(api, owner, trip))["token"], tripId=trip)
    stranger = await talk(api, await guest(api))
    for chat in (viewer, stranger):
        replies = [await chat(text) for text in (*questions, "How much will the trip cost?", "bỏ Văn Miếu")]
        assert not any(secret in json.dumps(replies) for secret in ("LQ48213", "3,600", "cancellation", "hotel.txt"))
        assert ("14:00" in replies[0]["text"]) == (chat is viewer) and replies[-1]["proposal"] is None
    assert refusal(await mutate(api, stranger.token, "startConversation", "", tripId=trip)) == ("NOT_FOUND", "tripId")

    editor = await guest(api)
    shares = [await share(api, owner, trip, role) for role in ("EDITOR", "VIEWER")]
    for each in shares:
        await mutate(api, editor, "acceptShare", token=each["token"])
    chat = await talk(api, editor, tripId=trip)
    assert "LQ48213" in (await chat("What's my booking code?"))["text"]
    await mutate(api, owner, "revokeShare", shareId=shares[0]["shareId"])
    assert await chat.read("id") is None  # now a mere viewer, who must not read the old replies
    assert (await api("{ conversations { totalCount } }", editor))["conversations"]["totalCount"] == 0
