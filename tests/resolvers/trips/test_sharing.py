import asyncio
from dataclasses import replace

from domain.requests.model import TripRequest
from tests.plans_by_hand import FIRST_DAY, day_of, plan_of
from tests.resolvers.trips.calls import error_code, guest, mutate, my_trips, read, refusal, saved_trip, share, sql


async def accept(api, token, shared):
    return await mutate(api, token, "acceptShare", token=shared)


async def revoke(api, token, shared):
    return await mutate(api, token, "revokeShare", shareId=shared["shareId"])


async def test_a_link_holds_a_token_that_finds_its_one_trip(api, database, owner, trip):
    other = await saved_trip(api, owner)
    shared = await share(api, owner, trip)
    assert shared["url"] == f"http://lotrinh.test/trip#{shared['token']}"
    assert await my_trips(api, shared["token"]) == [{"id": trip, "role": "VIEWER"}]
    assert await read(api, shared["token"], other, "id") is None
    stored = await sql(
        database, "SELECT concat((SELECT json_agg(s) FROM shares s), (SELECT json_agg(d) FROM devices d))"
    )
    assert all(token not in stored and token.encode().hex() not in stored for token in (owner, shared["token"]))


async def test_accepted_shares_give_the_strongest_role_until_revoked(api, owner, trip):
    friend = await guest(api)
    viewing, editing = await share(api, owner, trip), await share(api, owner, trip, "EDITOR")
    assert (await accept(api, friend, f" {editing['url']}\n"))["trip"]["role"] == "EDITOR"
    for _ in range(2):
        assert (await accept(api, friend, viewing["token"]))["trip"]["role"] == "EDITOR"
    assert (await accept(api, owner, viewing["token"]))["trip"]["role"] == "OWNER"

    await revoke(api, owner, editing)
    assert await my_trips(api, friend) == [{"id": trip, "role": "VIEWER"}]
    await revoke(api, owner, viewing)
    assert await my_trips(api, friend) == []
    assert refusal(await accept(api, friend, viewing["token"])) == ("NOT_FOUND", "token")
    assert refusal(await revoke(api, owner, viewing)) == ("NOT_FOUND", "shareId")
    assert error_code(await api.raw("{ viewer { id } }", viewing["token"])) == "UNAUTHENTICATED"


async def test_accepting_while_the_share_is_revoked_leaves_no_way_in(api, owner, trip):
    shared, friends = await share(api, owner, trip), [await guest(api) for _ in range(6)]
    accepts = [accept(api, friend, shared["token"]) for friend in friends]
    await asyncio.gather(*accepts[:3], revoke(api, owner, shared), *accepts[3:])
    assert [await my_trips(api, friend) for friend in friends] == [[]] * 6


async def test_an_expired_share_opens_nothing_and_is_still_listed(api, database, owner, trip):
    friend, shared = await guest(api), await share(api, owner, trip, name="Lan", expiresAt="2990-01-01T07:00:00+07:00")
    await accept(api, friend, shared["token"])
    listed = await read(api, owner, trip, "shares { nodes { id name expiresAt } }")
    assert listed["shares"]["nodes"] == [
        {"id": shared["shareId"], "name": "Lan", "expiresAt": "2990-01-01T00:00:00+00:00"}
    ]

    await sql(database, "UPDATE shares SET expires_at = now()")
    assert await my_trips(api, friend) == []
    assert error_code(await api.raw("{ viewer { id } }", shared["token"])) == "UNAUTHENTICATED"
    assert (await read(api, owner, trip, "shares { totalCount }"))["shares"]["totalCount"] == 1


async def test_bad_input_for_a_share_names_its_field(api, owner, trip):
    assert refusal(await share(api, owner, trip, "OWNER")) == ("INVALID", "role")
    for expiry in (
        "2001-01-01T00:00:00Z",
        "2990-01-01T00:00:00",
        "9999-12-31T23:59:59-12:00",
        "0001-01-01T00:00:00+07:00",
    ):
        assert refusal(await share(api, owner, trip, expiresAt=expiry)) == ("INVALID", "expiresAt")
    assert refusal(await accept(api, owner, "https://example.org/trip#ế")) == ("NOT_FOUND", "token")
    assert refusal(await revoke(api, owner, {"shareId": trip})) == ("NOT_FOUND", "shareId")


async def test_a_viewers_copy_holds_only_what_a_viewer_sees(api, owner):
    request = TripRequest(
        text="Huế, with mother after her operation", destination_ids=("dest_hue",), start_date=FIRST_DAY
    )
    trip, friend = await saved_trip(api, owner, replace(plan_of(day_of()), request=request)), await guest(api)
    await accept(api, friend, (await share(api, owner, trip))["token"])
    fields = "trip { itinerary { request { text } } }"
    copies = [await mutate(api, token, "copyTrip", fields, tripId=trip) for token in (owner, friend)]
    assert [copy["trip"]["itinerary"]["request"]["text"] for copy in copies] == [request.text, None]
