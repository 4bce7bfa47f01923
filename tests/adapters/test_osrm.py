"""Against a real osrm-routed, on a map of two grids of streets that no road joins."""

import random
from contextlib import AsyncExitStack
from itertools import pairwise

import numpy as np
import pytest
from starlette.responses import HTMLResponse, JSONResponse

from adapters.osrm import Osrm
from adapters.outside import connect
from adapters.outside.retries import RetryPolicy
from benchmarks.local_osrm import local_osrm
from db.cache.replies import StoredReplies
from domain.geo import Coordinates
from tests.stand_ins.service import StandIn

STEP = 0.004  # degrees between streets: 443 m northward, 416 m eastward
CITY, ISLAND = (20.99, 105.79), (20.70, 107.00)  # the first covers the middle of Hà Nội
SIZE = 21
AT_SEA = Coordinates(19.5, 107.0)


def corner(north, east, origin=CITY):
    return Coordinates(round(origin[0] + north * STEP, 6), round(origin[1] + east * STEP, 6))


def two_grids() -> str:
    """In each, the southernmost street runs one way, eastward."""
    nodes, streets = [], []
    for origin in (CITY, ISLAND):
        ids = np.arange(SIZE * SIZE).reshape(SIZE, SIZE) + len(nodes) + 1
        nodes += [corner(north, east, origin) for north in range(SIZE) for east in range(SIZE)]
        streets += [(street, "no" if index else "yes") for index, street in enumerate([*ids, *ids.T])]
    lines = [f'<node id="{n}" version="1" lat="{at.lat}" lon="{at.lng}"/>' for n, at in enumerate(nodes, start=1)]
    for n, (street, oneway) in enumerate(streets, start=1):
        refs = "".join(f'<nd ref="{ref}"/>' for ref in street)
        lines.append(
            f'<way id="{n}" version="1">{refs}<tag k="highway" v="tertiary"/><tag k="oneway" v="{oneway}"/></way>'
        )
    return f'<osm version="0.6">{"".join(lines)}</osm>'


def meters_along(line):
    return 1000 * sum(Coordinates(a[1], a[0]).km_to(Coordinates(b[1], b[0])) for a, b in pairwise(line))


@pytest.fixture(scope="module")
def osrm_url(osrm_bin, tmp_path_factory):
    map_file = tmp_path_factory.mktemp("osrm") / "grids.osm"
    map_file.write_text(two_grids())
    with local_osrm(osrm_bin, map_file) as url:
        yield url


@pytest.fixture
async def router_at(database):
    async with AsyncExitStack() as stack:

        async def start(url):
            outside = await stack.enter_async_context(connect(StoredReplies(database), None))
            return Osrm(outside.service("OSRM", url, RetryPolicy(seconds=60)))

        yield start


@pytest.fixture
async def router(router_at, osrm_url):
    return await router_at(osrm_url)


async def test_the_table_follows_the_streets_in_the_order_given(router):
    table = await router.table([corner(0, 3.5), corner(0, 1.5), corner(5, 3.5), corner(0, 3.5)])
    assert table.meters[1, 0] == pytest.approx(2 * 416, rel=0.01)
    assert table.meters[0, 1] == pytest.approx(4 * 416 + 2 * 443, rel=0.01)  # round the block
    assert table.meters[1, 2] == pytest.approx(2 * 416 + 5 * 443, rel=0.01)
    assert table.meters[0, 3] == table.seconds[3, 0] == 0
    assert 20 < 3.6 * table.meters[1, 2] / table.seconds[1, 2] < 60


async def test_there_is_no_road_to_an_island_or_to_a_point_far_from_any(router):
    table = await router.table([corner(1, 1), corner(2, 2), corner(1, 1, ISLAND), corner(2, 2, ISLAND), AT_SEA])
    land = np.array([0, 0, 1, 1, 2])
    assert (np.isnan(table.meters) == (land[:, None] != land)).all()
    assert (np.isnan(table.seconds) == np.isnan(table.meters)).all()


async def test_a_table_past_the_servers_limit_is_put_together_from_blocks(router):
    chance = random.Random(1)
    points = [corner(chance.uniform(1, 20), chance.uniform(1, 20)) for _ in range(201)]
    whole = await router.table(points)
    some = [*chance.sample(range(201), 30), max(range(201), key=lambda index: points[index].lat)]
    part = await router.table([points[index] for index in some])
    assert whole.seconds[np.ix_(some, some)] == pytest.approx(part.seconds, abs=0.2)
    assert not np.isnan(whole.meters).any()


async def test_each_leg_has_its_own_line_even_where_the_day_passes_a_stop_twice(router):
    points = [corner(3, 1.5), corner(3, 6.5), corner(3, 4), corner(3, 4), corner(7.1, 2.5), corner(3, 1.5)]
    lines, table = await router.paths(points), await router.table(points)
    for index, (line, (start, end)) in enumerate(zip(lines, pairwise(points), strict=True)):
        assert (line[0], line[-1]) == ((start.lng, start.lat), (end.lng, end.lat))
        assert meters_along(line) == pytest.approx(table.meters[index, index + 1], abs=70)


@pytest.mark.parametrize("beyond", [corner(1, 1, ISLAND), AT_SEA, corner(-3, 1)])
async def test_a_leg_without_a_road_is_straight_and_spares_the_others(router, beyond):
    lines = await router.paths([corner(1, 1), corner(4, 4), beyond, corner(4, 4), corner(1, 1)])
    assert [len(line) > 2 for line in lines] == [True, False, False, True]


async def test_a_long_route_is_asked_for_in_stretches(router):
    lines = await router.paths([corner(2, 1.5), corner(2, 3.5)] * 260)
    assert [meters_along(line) for line in lines] == pytest.approx([2 * 416] * 519, rel=0.01)


async def test_too_few_points_need_no_call(router_at, stand_in):
    router = await router_at(stand_in(server := StandIn()))
    assert (await router.table([])).meters.shape == (0, 0)
    assert (await router.table([AT_SEA, AT_SEA])).meters.tolist() == [[0, 0], [0, 0]]
    assert await router.paths([AT_SEA]) == await router.paths([]) == []
    assert not server.calls


ONE_POINT = [{"location": [105.8, 21.0], "distance": 1}]


@pytest.mark.parametrize(
    "fault",
    [
        HTMLResponse("<h1>Bad gateway</h1>", 502),
        HTMLResponse("<h1>Welcome to nginx</h1>"),
        JSONResponse({"code": "TooBig", "message": "Too many table coordinates"}, 400),
        JSONResponse({"code": "Ok", "durations": [[0, 1], [1, 0]]}),
        JSONResponse(
            {"code": "Ok", "durations": [[0]], "distances": [[0]], "routes": [{"geometry": {"coordinates": [[1, 1]]}}]}
            | dict.fromkeys(("sources", "destinations", "waypoints"), ONE_POINT)
        ),
    ],
)
async def test_a_faulty_server_gives_nothing(router_at, stand_in, fault):
    server = StandIn()
    server.fault = fault
    url, points = stand_in(server), [corner(1, 1), corner(2, 2)]
    assert await (await router_at(url)).table(points) is None
    assert await (await router_at(url)).paths(points) is None


PLAN = """
mutation {
  recommendTrip(input: {request: {destinations: ["Hà Nội"], startDate: "2040-03-06", days: 1, travelMode: CAR}}) {
    errors { message }
    trip { itinerary { notices { code } days { stops { leg { source meters geometry } } } } }
  }
}"""


async def planned(api):
    payload = (await api(PLAN))["recommendTrip"]
    assert payload["errors"] == []
    itinerary = payload["trip"]["itinerary"]
    legs = [stop["leg"] for stop in itinerary["days"][0]["stops"] if stop["leg"]]
    return legs, {notice["code"] for notice in itinerary["notices"]}


async def test_a_plan_follows_real_roads_and_says_when_it_cannot(start_api, osrm_url, stand_in):
    legs, usual_notices = await planned(await start_api(osrm_base_url=osrm_url))
    routed = [leg for leg in legs if leg["source"] == "ROUTED" and leg["meters"] > 1000]
    assert routed
    assert all(len(leg["geometry"]["coordinates"]) > 2 for leg in routed)

    down = StandIn()
    down.fault = HTMLResponse("<h1>Service unavailable</h1>", 503)
    legs, notices = await planned(await start_api(osrm_base_url=stand_in(down)))
    assert {leg["source"] for leg in legs} == {"ESTIMATED"}
    assert any("ROAD" in code or "ROUT" in code for code in notices - usual_notices)
