from itertools import pairwise, permutations

import pytest

from domain.clock import round_up
from domain.geo import Coordinates
from domain.travel.roads import Mobility, Roads, Waypoint

LAKE, WEST_LAKE = {"lat": 21.0288, "lng": 105.8525}, {"lat": 21.06, "lng": 105.83}
ROUTE = """query($input: RouteInput!) { route(input: $input) { errors { code field message } route {
  stops { startsAt leg { minutes meters } ... on Visit { site { id } } } returnLeg { minutes meters }
  totalDistanceKm geometry leftOut { site { id } reason { code } } } } }"""
RECOMMEND = """mutation($request: TripRequestInput!) { recommendTrip(input: {request: $request}) {
  accessToken trip { id } errors { code field message } } }"""


async def route(api, ids, starts_at="2027-03-09T08:00:00+07:00", **more):
    given = {"start": LAKE, "siteIds": [f"site_{id}" for id in ids], "startsAt": starts_at, **more}
    return (await api(ROUTE, input=given))["route"]


async def test_a_route_has_the_least_travel_of_all_orders(api, bundled_catalog):
    ids = ["ho-tay", "nha-hat-lon-ha-noi", "van-mieu", "cau-long-bien", "ho-hoan-kiem"]
    found = (await route(api, ids, end=WEST_LAKE, travelMode="WALKING"))["route"]
    sites = await bundled_catalog.sites([f"site_{id}" for id in ids])
    start, end, *spots = map(
        Waypoint, (Coordinates(**LAKE), Coordinates(**WEST_LAKE), *(s.location for s in sites.values()))
    )
    roads = Roads([start, end, *spots], Mobility(None))
    least = min(
        sum(round_up(roads.time(*leg)) for leg in pairwise((start, *order, end))) for order in permutations(spots)
    )
    legs = [*(stop["leg"] for stop in found["stops"]), found["returnLeg"]]
    assert len(found["stops"]) == 5 and sum(round_up(leg["minutes"]) for leg in legs) == least
    assert found["totalDistanceKm"] == pytest.approx(sum(leg["meters"] for leg in legs) / 1000)
    assert found["geometry"]["coordinates"][-1] == [WEST_LAKE["lng"], WEST_LAKE["lat"]]


async def test_a_route_says_what_does_not_fit_and_why(api):
    ids = ["lang-bac", "van-mieu", "hoang-thanh-thang-long", "dia-dao-cu-chi", "cho-dem-pho-co-ha-noi"]
    found = (await route(api, ids, starts_at="2027-03-09T07:15:00Z"))["route"]
    causes = {out["site"]["id"]: out["reason"]["code"] for out in found["leftOut"]}
    assert causes.pop("site_lang-bac") == "OUT_OF_HOURS" and causes.pop("site_dia-dao-cu-chi") == "NO_WAY"
    assert causes.pop("site_cho-dem-pho-co-ha-noi") == "CLOSED" and list(causes.values()) == ["NO_ROOM"]
    assert found["stops"][0]["startsAt"].startswith("2027-03-09T14:")


@pytest.mark.parametrize(
    ("ids", "more", "code", "field"),
    [
        ([], {}, "INVALID", ["siteIds"]),
        (["van-mieu"] * 51, {}, "TOO_LARGE", ["siteIds"]),
        (["van-mieu", "nowhere"], {}, "NOT_FOUND", ["siteIds", "1"]),
        (["van-mieu"], {"end": {"lat": 91, "lng": 0}}, "INVALID", ["end", "lat"]),
        (["van-mieu"], {"end": {"lat": 10.22, "lng": 103.96}}, "INFEASIBLE", ["end"]),
        (["van-mieu"], {"starts_at": "9999-12-31T23:00:00Z"}, "INVALID", ["startsAt"]),
    ],
)
async def test_a_bad_route_is_a_user_error(api, ids, more, code, field):
    [error] = (await route(api, ids, **more))["errors"]
    assert (error["code"], error["field"]) == (code, ["input", *field])


async def test_a_request_is_given_back_as_it_was_understood(api):
    query = """{ tripRequest(input: {text: "3N2Đ Huế với ông bà, phải đi Đại Nội",
                                      origin: "SG", startDate: "2027-03-09"}) {
      request { destinations { id } origin { id } days endDate constraints mustVisit { name } language } } }"""
    assert (await api(query))["tripRequest"]["request"] == {
        "destinations": [{"id": "dest_hue"}],
        "origin": {"id": "dest_ho-chi-minh"},
        "days": 3,
        "endDate": "2027-03-11",
        "constraints": ["ELDERLY_FRIENDLY"],
        "mustVisit": [{"name": "Đại Nội Huế"}],
        "language": "VI",
    }


async def test_a_bad_request_names_its_field_and_saves_nothing(api):
    token = (await api("mutation { createGuest { accessToken } }"))["createGuest"]["accessToken"]
    for request, code, field, words in [
        ({"destinations": ["Huế", "Hoi Ann"]}, "UNKNOWN_DESTINATION", ["destinations", "1"], "Did you mean Hoi An"),
        ({"text": "3 days in Atlantis"}, "UNKNOWN_DESTINATION", ["text"], "Atlantis"),
        ({"mustVisitSiteIds": ["site_nowhere"]}, "NOT_FOUND", ["mustVisitSiteIds", "0"], "no such site"),
        ({"days": 0}, "INVALID", ["days"], "30"),
        ({"days": 31}, "TOO_LARGE", ["days"], "30"),
        ({"startDate": "2027-03-09", "endDate": "2027-03-08"}, "INVALID", ["endDate"], "before"),
        ({"startDate": "2027-03-09", "endDate": "2027-03-10", "days": 5}, "INVALID", ["days"], "5"),
        ({"start": {"lat": 21, "lng": 205}}, "INVALID", ["start", "lng"], "180"),
        ({"text": "Huế\0"}, "INVALID", ["text"], "U+0000"),
        (
            {"startDate": "2027-03-08", "mustVisitSiteIds": ["site_lang-bac"]},
            "INFEASIBLE",
            ["mustVisitSiteIds", "0"],
            "closed",
        ),
    ]:
        payload = (await api(RECOMMEND, token, request=request))["recommendTrip"]
        [error] = payload["errors"]
        assert (payload["trip"], error["code"], error["field"]) == (None, code, ["input", "request", *field])
        assert words in error["message"]
    assert (await api("{ viewer { trips { totalCount } } }", token))["viewer"]["trips"]["totalCount"] == 0
