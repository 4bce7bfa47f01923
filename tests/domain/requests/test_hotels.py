"""A named hotel becomes the base, or a notice says why not."""

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from domain.geo import Coordinates
from domain.requests.model import RequestFields, Stay
from lotrinh.wiring import open_planner
from tests.domain.requests.test_understand import ask, codes
from tests.support.api import changed

UNLISTED = RequestFields(stays=(Stay("Huế", hotel="Nhà Mây"),))


@pytest.mark.parametrize(
    ("text", "destination", "name"),
    [
        ("Hanoi 3 days, staying at the Sofitel Metropole", "dest_ha-noi", "Metropole"),
        ("staying at the Metropole", "dest_ha-noi", "Metropole"),
        ("sai gon 2 ngay, o khach san rex", "dest_ho-chi-minh", "Rex"),
        ("Hội An - Đà Nẵng 4 ngày, ở khách sạn Furama", "dest_da-nang", "Furama"),
        ("Huế 3 ngày ở khách sạn Saigon Morin", "dest_hue", "Morin"),
    ],
)
async def test_a_listed_hotel_becomes_a_stay_that_outlasts_a_change(text, destination, name):
    request = await ask(text=text)
    [stay] = request.stays
    assert stay.destination == destination and name in stay.hotel and stay.location
    assert (await ask(request, days=5)).stays == request.stays


@pytest.mark.parametrize("text", ["Khách sạn Đà Nẵng 2 ngày", "Hue, nice hotel"])
async def test_a_hotel_with_no_name_is_no_stay(text):
    assert (await ask(text=text)).stays == ()


async def test_an_unknown_hotel_keeps_its_name_and_earns_a_notice():
    request = await ask(destinations=("Huế",), stays=UNLISTED.stays)
    assert (request.stays, codes(request)) == ((Stay("dest_hue", hotel="Nhà Mây"),), ["HOTEL_NOT_FOUND"])
    assert (await ask(text="Huế, ở khách sạn Nhà Mây")).stays == request.stays


@pytest.mark.parametrize(
    ("reply", "location", "words"),
    [
        (JSONResponse([{"lat": "16.47", "lon": "107.59", "type": "hotel"}]), Coordinates(16.47, 107.59), None),
        (JSONResponse([{"lat": "16.47", "lon": "107.59", "type": "cafe"}]), None, "không tìm thấy"),
        (JSONResponse([{"lat": "21.03", "lon": "105.85", "type": "hotel"}]), None, "không tìm thấy"),
        (Response(status_code=503), None, "không trả lời"),
    ],
)
async def test_a_geocoder_is_asked_near_the_destination(settings, database, stand_in, reply, location, words):
    asked = []

    async def nominatim(scope, receive, send):
        asked.append(Request(scope).query_params)
        await reply(scope, receive, send)

    async with open_planner(changed(settings, nominatim_base_url=stand_in(nominatim)), database) as planner:
        request = await planner.understand(UNLISTED)

    west, south, east, north = map(float, asked[0]["viewbox"].split(","))
    assert asked[0]["q"] == "Nhà Mây" and west < 107.59 < east and south < 16.47 < north
    assert request.stays[0].location == location
    assert [words in notice.message for notice in request.notices if notice.code == "HOTEL_NOT_FOUND"] == (
        [True] if words else []
    )
