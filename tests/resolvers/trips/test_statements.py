"""The number of SQL statements does not grow with the number of nodes."""

from domain.itinerary.stops import SiteScore, Visit
from tests.plans_by_hand import day_of, plan_of, timing
from tests.resolvers.trips.calls import guest, mutate, saved_trip, share, sql, statements_on
from tests.resolvers.trips.test_creating import HUE

EVERYTHING = """{ viewer { devices { totalCount } trips { totalCount nodes {
    shares { nodes { role } }
    itinerary { summary }
    itineraries { nodes { author { role } changes { kind } days { stops { ... on Visit { site { name } } } } } }
} } } }"""


async def test_reading_many_trips_versions_and_stops_takes_no_more_than_reading_few(api, database):
    sites = [site["id"] for site in (await api("{ sites(first: 12) { nodes { id } } }"))["sites"]["nodes"]]
    visits = [
        Visit(**timing(id, hour), site_id=id, score=SiteScore(*[0.5] * 8), reason="") for hour, id in enumerate(sites)
    ]

    async def statements_for(size):
        token = await guest(api)
        for _ in range(size):
            plans = [plan_of(day_of(*visits[start : start + size])) for start in range(size)]
            await share(api, token, await saved_trip(api, token, *plans))
        with statements_on(database) as statements:
            assert len((await api(EVERYTHING, token))["viewer"]["trips"]["nodes"]) == size
        return statements

    few, many = await statements_for(2), await statements_for(6)
    assert len(many) <= len(few) <= 10


async def test_history_is_listed_without_reading_any_plan(api, database, owner, trip):
    with statements_on(database) as statements:
        await api("{ viewer { trips { nodes { itineraries { nodes { version cause author { role } } } } } } }", owner)
    assert statements and not any("itineraries.plan" in statement for statement in statements)


async def test_a_new_plan_is_saved_and_returned_in_a_handful_of_statements(api, database, owner):
    await mutate(api, owner, "recommendTrip", request=HUE)
    with statements_on(database) as statements:
        await mutate(api, owner, "recommendTrip", "trip { itinerary { days { stops { name } } } }", request=HUE)
    ours = [statement for statement in statements if any(table in statement for table in ("devices", "trip", "itiner"))]
    assert len(ours) == 7  # the token; two quotas; the trip, its version and its event; the version's line of history


async def test_a_version_is_read_once_but_access_is_checked_each_time(api, database, owner, trip):
    query = "query ($id: ID!) { trip(id: $id) { itinerary { author { id } days { stops { name } } } } }"
    viewer, stranger = (await share(api, owner, trip, "VIEWER"))["token"], await guest(api)
    assert (await api(query, owner, id=trip))["trip"]["itinerary"]["author"]["id"]

    with statements_on(database) as statements:
        assert (await api(query, viewer, id=trip))["trip"]["itinerary"]["author"]["id"] is None
        assert await api(query, stranger, id=trip) == {"trip": None}
    assert not any("itineraries" in statement for statement in statements)

    await sql(database, "UPDATE trips SET updated_at = now()")  # as in a backup, whose version 1 may be another
    with statements_on(database) as statements:
        await api(query, owner, id=trip)
    assert any("itineraries.plan" in statement for statement in statements)
