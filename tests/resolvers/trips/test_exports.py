from datetime import UTC, datetime, timedelta

import jwt
import pytest

from domain.exports import links
from domain.exports.feeds import MOST_FEEDS
from domain.exports.model import ExportFormat
from tests.adapters.exports.editions import AWKWARD
from tests.adapters.exports.readers import calendar_of, events_of, geojson_of, gpx_of, html_of, pages_of
from tests.plans_by_hand import day_of, plan_of, stop
from tests.resolvers.trips.calls import error_code, guest, mutate, read, refusal, rename, restore, saved_trip, share

READERS = {"HTML": html_of, "PDF": pages_of, "ICS": calendar_of, "GPX": gpx_of, "GEOJSON": geojson_of}


@pytest.fixture
async def trip(api, owner):
    return await saved_trip(api, owner, *(plan_of(day_of(stop("citadel", hour))) for hour in (8, 9)))


async def export_url(api, token, trip, arguments="format: ICS"):
    return (await read(api, token, trip, f"exportUrl({arguments})"))["exportUrl"]


async def new_feed(api, token, trip):
    return await mutate(api, token, "createCalendarFeed", "feedId url", tripId=trip)


async def status_of(api, url):
    return (await api.http.get(url)).status_code


async def citadel_at(api, url):
    return events_of((await api.http.get(url)).content)["Citadel"]


async def test_each_format_downloads_from_any_replica_under_a_harmless_name(api, start_api, owner, trip):
    await rename(api, owner, trip, AWKWARD)
    replica = await start_api()
    for format, parse in READERS.items():
        reply = await replica.http.get(await export_url(api, owner, trip, f"format: {format}"))
        assert parse(reply.content) is not None
        plain = f"script-b-import-x-5-a-b-c-notes-hue-7.{format.lower()}"
        assert reply.headers["content-disposition"].startswith(f"attachment; filename=\"{plain}\"; filename*=UTF-8''")
        assert "no-store" in reply.headers["cache-control"]


async def test_a_link_keeps_to_its_version_and_language(api, owner, trip):
    old = await export_url(api, owner, trip, "format: ICS, version: 1, language: EN")
    active = await export_url(api, owner, trip)
    await restore(api, owner, trip, base_version=2)
    events = [await citadel_at(api, url) for url in (old, active)]
    assert [(event.dtstart.value.hour, event.description.value) for event in events] == [(8, "1 h"), (9, "1 giờ")]
    assert [await export_url(api, owner, trip, f"format: PDF, version: {n}") for n in (0, 4)] == [None, None]


async def test_a_link_dies_with_its_share_its_device_and_its_trip(api, owner, trip):
    shared = await share(api, owner, trip)
    phone = await mutate(api, owner, "createDeviceToken", "accessToken device { id }")
    urls = [await export_url(api, token, trip) for token in (shared["token"], phone["accessToken"], owner)]
    endings = [
        ("revokeShare", {"shareId": shared["shareId"]}),
        ("revokeDeviceToken", {"deviceId": phone["device"]["id"]}),
        ("deleteTrip", {"tripId": trip}),
    ]
    for url, (mutation, input) in zip(urls, endings, strict=True):
        assert await status_of(api, url) == 200
        await mutate(api, owner, mutation, "", **input)
        assert await status_of(api, url) == 404


async def test_a_link_that_is_late_cut_short_or_signed_by_another_opens_nothing(api, owner, trip):
    url, key = await export_url(api, owner, trip), api.services.trips.signing_key
    ticket = url.rpartition("/")[2]
    link = links.verify_ticket(ticket, key)
    assert link.format is ExportFormat.ICS
    assert jwt.decode(ticket, key, ["HS256"])["exp"] <= (datetime.now(UTC) + links.LIFETIME).timestamp()
    late = links.signed_url("", link, key, datetime.now(UTC) - timedelta(seconds=1))
    for bad in (late, links.signed_url("", link, bytes(32)), url[:-9], "/exports/Huế", "/calendars/%00.ics"):
        assert await status_of(api, bad) == 404
    assert error_code(await api.raw("{ viewer { id } }", ticket)) == "UNAUTHENTICATED"


async def test_a_feed_follows_the_active_version_and_reads_nothing_else(api, owner, trip):
    feed = await new_feed(api, owner, trip)
    before = await citadel_at(api, feed["url"])
    await restore(api, owner, trip, base_version=2)
    after = await citadel_at(api, feed["url"])
    assert [(e.dtstart.value.hour, e.sequence.value) for e in (before, after)] == [(9, "2"), (8, "3")]
    assert before.uid.value == after.uid.value
    token = feed["url"].rpartition("/")[2].removesuffix(".ics")
    assert error_code(await api.raw("{ viewer { id } }", token)) == "UNAUTHENTICATED"
    assert await status_of(api, f"/calendars/{owner}.ics") == 404
    await mutate(api, owner, "revokeCalendarFeed", feedId=feed["feedId"])
    assert await status_of(api, feed["url"]) == 404


async def test_a_feed_is_its_makers_and_the_owners_and_ends_with_its_makers_access(api, owner, trip):
    shared = await share(api, owner, trip, "EDITOR")
    theirs, mine = await new_feed(api, shared["token"], trip), await new_feed(api, owner, trip)
    for token, count in ((shared["token"], 1), (owner, 2)):
        assert (await read(api, token, trip, "calendarFeeds { totalCount }"))["calendarFeeds"]["totalCount"] == count
    refused = await mutate(api, shared["token"], "revokeCalendarFeed", feedId=mine["feedId"])
    assert refusal(refused) == ("NOT_FOUND", "feedId")
    await mutate(api, owner, "revokeShare", shareId=shared["shareId"])
    await mutate(api, await guest(api), "claimGuestTrips", "", guestToken=owner)
    assert [await status_of(api, feed["url"]) for feed in (theirs, mine)] == [404, 200]


async def test_feeds_are_limited(api, owner, trip):
    for _ in range(MOST_FEEDS):
        assert (await new_feed(api, owner, trip))["url"]
    assert refusal(await new_feed(api, owner, trip)) == ("TOO_LARGE", "tripId")
