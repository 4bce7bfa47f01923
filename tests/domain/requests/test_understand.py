from dataclasses import replace
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from adapters.catalog_files import read_bundled
from domain.errors import Refusal
from domain.geo import Coordinates
from domain.i18n import Language
from domain.money import Money
from domain.requests.layers import fields_of
from domain.requests.model import Constraint, Interest, Pace, RequestFields, Stay, TripRequest
from domain.requests.parser import parse_request
from tests.catalog_in_memory import InMemoryCatalog, bundled

NOW = datetime(2026, 3, 10, 18, tzinfo=UTC)  # already Wednesday the 11th in Vietnam
HUE = Coordinates(16.46, 107.59)
TEMPLE, LAKE = "site_van-mieu", "site_ho-hoan-kiem"


async def ask(earlier=None, **fields):
    return await parse_request(RequestFields(**fields), bundled(), NOW, earlier)


def codes(request):
    return [notice.code for notice in request.notices]


def april(day):
    return date(2026, 4, day)


async def test_an_empty_request_takes_the_defaults_and_says_so():
    request = await ask(text="  ", destinations=(), interests=(), stays=())
    assert replace(request, notices=()) == TripRequest(
        destination_ids=("dest_ha-noi",), start_date=date(2026, 3, 12), has_default_interests=True
    )
    assert codes(request) == ["DEFAULT_DESTINATION"]


async def test_repeats_are_dropped_and_no_meals_means_none():
    request = await ask(destinations=("Huế", "hue"), must_visit_site_ids=(TEMPLE, TEMPLE), meals=())
    assert (request.destination_ids, request.must_visit_site_ids, request.meals) == (("dest_hue",), (TEMPLE,), ())


@pytest.mark.parametrize(
    ("fields", "code", "path", "words"),
    [
        ({"destinations": ("Huế", "Hoi Ann")}, "UNKNOWN_DESTINATION", "destinations.1", "mean Hoi An"),
        ({"origin": "Atlantis"}, "UNKNOWN_DESTINATION", "origin", "Atlantis"),
        ({"destinations": ("Huế",) * 13}, "TOO_LARGE", "destinations", "12"),
        ({"days": 0}, "INVALID", "days", "30"),
        ({"days": 31}, "TOO_LARGE", "days", "30"),
        ({"people": 501}, "TOO_LARGE", "people", "500"),
        ({"text": "a" * 2001}, "TOO_LARGE", "text", "2,000"),
        ({"text": "Huế\0"}, "INVALID", "text", "U+0000"),
        ({"destinations": ("Hu\ud800",)}, "INVALID", "destinations.0", "U+D800"),
        ({"start_date": april(5), "end_date": april(4)}, "INVALID", "endDate", "before"),
        ({"start_date": april(1), "end_date": april(3), "days": 2}, "INVALID", "days", "3 days"),
        ({"start_date": april(1), "end_date": date(2026, 5, 1)}, "TOO_LARGE", "endDate", "30"),
        ({"start_date": date.max, "days": 3}, "INVALID", "startDate", "2099"),
        ({"start": Coordinates(float("nan"), 0)}, "INVALID", "start.lat", "90"),
        ({"end": Coordinates(0, 181)}, "INVALID", "end.lng", "180"),
        ({"start": Coordinates(0, 0)}, "UNKNOWN_DESTINATION", "start", "km"),
        ({"start": HUE, "destinations": ("Hà Nội",)}, "INVALID", "start", "km"),
        ({"max_cost": Money(Decimal(-1), "VND")}, "INVALID", "maxCost.amount", "from 0"),
        ({"max_cost": Money(Decimal("NaN"), "VND")}, "INVALID", "maxCost.amount", "number"),
        ({"max_cost": Money(Decimal(1), "XXX")}, "INVALID", "maxCost.currency", "XXX"),
        ({"diversity": float("nan")}, "INVALID", "diversity", "0 to 1"),
        ({"day_start": time(9, tzinfo=UTC)}, "INVALID", "dayStart", "offset"),
        ({"day_start": time(12), "day_end": time(9)}, "INVALID", "dayEnd", "12:00"),
        ({"arrival_time": time(15), "departure_time": time(9)}, "INVALID", "departureTime", "15:00"),
        ({"must_visit_site_ids": (TEMPLE, TEMPLE, "site_x")}, "NOT_FOUND", "mustVisitSiteIds.2", "no such site"),
        ({"must_visit_site_ids": tuple(map(str, range(51)))}, "TOO_LARGE", "mustVisitSiteIds", "50"),
        ({"must_visit_site_ids": (TEMPLE,), "avoid_site_ids": (TEMPLE,)}, "INVALID", "avoidSiteIds.0", "both"),
        ({"constraints": (Constraint.PREFER_INDOOR, Constraint.PREFER_OUTDOOR)}, "INVALID", "constraints", "both"),
        ({"destinations": ("Huế",), "stays": (Stay("Hội An"),)}, "INVALID", "stays.0.destination", "Hoi An"),
        ({"days": 3, "stays": (Stay("Huế", 3),)}, "INVALID", "stays.0.nights", "has 2"),
        ({"stays": (Stay("Huế"), Stay("hue"))}, "INVALID", "stays.1.destination", "two stays"),
        ({"origin": "Hà Nội"}, "INVALID", "destinations", "where to go"),
        ({"text": "đi Wakanda 3 ngày"}, "UNKNOWN_DESTINATION", "text", "Wakanda"),
        ({"text": "Huế 45 ngày"}, "TOO_LARGE", "text", "30"),
        ({"text": "Huế 0 ngày"}, "INVALID", "text", "30"),
        ({"text": "Huế 31/2"}, "INVALID", "text", "31/2"),
        ({"text": "Huế 20/4 - 18/4"}, "INVALID", "text", "before"),
        ({"text": "Huế 600 người"}, "TOO_LARGE", "text", "500"),
    ],
)
async def test_bad_input_is_refused_at_its_field(fields, code, path, words):
    with pytest.raises(Refusal) as caught:
        await ask(**fields)
    assert (caught.value.code, ".".join(caught.value.field)) == (code, path)
    assert words in caught.value.message


async def test_a_removed_site_cannot_be_asked_for():
    contents = read_bundled()
    gone = replace(next(site for site in contents.sites if site.id == TEMPLE), removed=True)
    with pytest.raises(Refusal, match="no longer"):
        await parse_request(
            RequestFields(must_visit_site_ids=(TEMPLE,)), InMemoryCatalog(contents.destinations, [gone]), NOW
        )


@pytest.mark.parametrize(
    ("fields", "start", "days"),
    [
        ({"text": "Huế 10/4 - 13/4", "days": 2}, april(10), 2),
        ({"text": "Huế 10/4 - 13/4", "start_date": april(20)}, april(20), 4),
        ({"text": "Huế 10/4 - 13/4", "end_date": april(15)}, april(10), 6),
        ({"text": "Huế 3 ngày", "end_date": april(15)}, april(13), 3),
        ({"text": "Huế 45 ngày", "days": 5}, date(2026, 3, 12), 5),
        ({"text": "a weekend in Hue"}, date(2026, 3, 14), 2),
        ({"end_date": date(2026, 3, 14)}, date(2026, 3, 12), 3),
        ({"stays": (Stay("Huế", 2), Stay("Hội An", 1))}, date(2026, 3, 12), 4),
    ],
)
async def test_dates_from_fields_and_text_combine(fields, start, days):
    request = await ask(**fields)
    assert (request.start_date, request.days) == (start, days)


@pytest.mark.parametrize(
    ("fields", "destination", "notices"),
    [
        ({"start": HUE}, "dest_hue", ["IMPLIED_DESTINATION"]),
        ({"text": "Cu Chi tunnels"}, "dest_ho-chi-minh", ["IMPLIED_DESTINATION"]),
        ({"text": "xuất phát từ Huế"}, "dest_ha-noi", ["DEFAULT_DESTINATION"]),
        ({"text": "Huế và Wakanda"}, "dest_hue", ["UNKNOWN_PLACE"]),
        ({"text": "đi Wakanda", "destinations": ("Huế",)}, "dest_hue", ["UNKNOWN_PLACE"]),
        ({"text": "nha trag 3 ngay"}, "dest_nha-trang", ["SPELLING_GUESSED"]),
        ({"text": "nha trag 3 ngay", "destinations": ("Huế",)}, "dest_hue", []),
        ({"text": "hue, ko thich chua"}, "dest_hue", ["MEANING_GUESSED"]),
        ({"text": "Huế với bố mẹ"}, "dest_hue", ["PARTY_GUESSED"]),
        ({"text": "Huế", "start_date": date(2026, 3, 10)}, "dest_hue", ["PAST_DATE"]),
    ],
)
async def test_each_guess_earns_a_notice(fields, destination, notices):
    request = await ask(**fields)
    assert (request.destination_ids, codes(request)) == ((destination,), notices)


async def test_notices_are_in_the_travellers_language():
    assert (await ask(text="3 days in hanio")).notices[0].message == "We read “hanio” as Hà Nội."
    assert "Chúng tôi" in (await ask(text="3 days in hanio", language=Language.VI)).notices[0].message


async def test_a_field_beats_the_text_that_contradicts_it():
    request = await ask(
        text="Hà Nội, ghét bảo tàng, bỏ Văn Miếu", interests=(Interest.MUSEUM,), must_visit_site_ids=(TEMPLE,)
    )
    assert (request.dislikes, request.avoid_site_ids) == ((), ())


async def test_a_disliked_interest_leaves_the_defaults():
    assert (await ask(text="Hanoi, no history")).interests == (Interest.LOCAL_FOOD,)


async def test_a_sum_for_each_is_multiplied_by_the_party_and_days_of_the_fields():
    request = await ask(text="Huế 500k/người/ngày", people=3, days=2)
    assert request.max_cost == Money(Decimal(3_000_000), "VND")


async def test_a_length_for_each_place_fixes_its_nights_until_the_trip_is_shortened():
    text = "Huế 2 ngày, Hội An 3 ngày"
    assert (await ask(text=text)).stays == (Stay("dest_hue", 2),)
    assert (await ask(text=text, days=2)).stays == ()


async def test_an_earlier_request_takes_the_place_of_the_defaults():
    earlier = await ask(text="Hanoi 3 days from 10/4, relaxed, Temple of Literature")
    assert await parse_request(fields_of(earlier), bundled(), NOW) == earlier
    later = await ask(earlier, text="add Hoan Kiem Lake", days=2)
    assert (later.start_date, later.days, later.pace, later.language) == (april(10), 2, Pace.RELAXED, Language.EN)
    assert later.must_visit_site_ids == (TEMPLE, LAKE)
    assert (await ask(later, text="skip Temple of Literature")).must_visit_site_ids == (LAKE,)


async def test_moving_a_trip_leaves_its_sites_and_lodging_behind():
    earlier = await ask(must_visit_site_ids=(TEMPLE,), start=Coordinates(21.03, 105.85))
    later = await ask(earlier, destinations=("Huế",))
    assert (later.must_visit_site_ids, later.start) == ((), None)
