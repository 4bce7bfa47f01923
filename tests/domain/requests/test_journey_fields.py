"""The fields of a whole journey: its two ends, its budget, its modes, its diet, and where it goes by default."""

from dataclasses import replace
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from domain.catalog.destination import SeasonKind
from domain.catalog.restaurant import Diet
from domain.catalog.transport import LegMode
from domain.errors import Refusal
from domain.i18n import Language
from domain.money import Money
from domain.requests.model import Interest, RequestFields, Stay, Terminal
from domain.requests.parser import parse_request
from tests.catalog_in_memory import bundled
from tests.domain.requests.test_understand import ask, codes

SGN, CHAN_MAY = "hub_tan-son-nhat-airport", "hub_chan-may-port"
FLIGHT, TRAIN, BOAT = LegMode.FLIGHT, LegMode.TRAIN, LegMode.BOAT
TODAY = date(2026, 3, 11)


def vnd(millions):
    return Money(Decimal(millions * 1_000_000), "VND")


@pytest.mark.parametrize(
    ("fields", "code", "path"),
    [
        ({"arrival": Terminal("Heathrow")}, "UNKNOWN_DESTINATION", "arrival.place"),
        ({"arrival": Terminal("S\0N")}, "INVALID", "arrival.place"),
        ({"departure": Terminal("SGN", TRAIN)}, "INVALID", "departure.mode"),
        ({"departure": Terminal(mode=LegMode.WALK)}, "INVALID", "departure.mode"),
        ({"arrival": Terminal(at=time(9, tzinfo=UTC))}, "INVALID", "arrival.time"),
        ({"arrival": Terminal(at=time(15)), "departure": Terminal(at=time(9))}, "INVALID", "departure.time"),
        ({"total_budget": vnd(-1)}, "INVALID", "totalBudget.amount"),
        ({"transfer_modes": (TRAIN, LegMode.BICYCLE)}, "INVALID", "transferModes.1"),
        ({"diet": Diet.VEGAN, "vegetarian": False}, "INVALID", "vegetarian"),
        ({"free_days": 3, "days": 3}, "INVALID", "freeDays"),
        ({"free_days": -1}, "INVALID", "freeDays"),
        ({"variant": -1}, "INVALID", "variant"),
        ({"avoid_destinations": ("Huế", "Atlantis")}, "UNKNOWN_DESTINATION", "avoidDestinations.1"),
        ({"avoid_destinations": ("Huế",) * 13}, "TOO_LARGE", "avoidDestinations"),
        ({"avoid_destinations": ("Quảng Nam",), "destinations": ("Hội An",)}, "INVALID", "avoidDestinations.0"),
        ({"stays": (Stay("Huế", hotel="a" * 201),)}, "TOO_LARGE", "stays.0.hotel"),
    ],
)
async def test_bad_input_is_refused_at_its_field(fields, code, path):
    with pytest.raises(Refusal) as caught:
        await ask(**fields)
    assert (caught.value.code, ".".join(caught.value.field)) == (code, path)


@pytest.mark.parametrize(
    ("given", "resolved", "destination"),
    [
        *((Terminal(name), Terminal(SGN, FLIGHT), "dest_ho-chi-minh") for name in (SGN, "sgn", "tan son nhat")),
        (Terminal("Chân Mây"), Terminal(CHAN_MAY, BOAT), "dest_hue"),
        (Terminal("Cam Ranh", TRAIN), Terminal("dest_nha-trang", TRAIN), "dest_nha-trang"),
        (Terminal("Huế"), Terminal("dest_hue"), "dest_hue"),
        (Terminal(" ", at=time(9)), Terminal(None, FLIGHT, time(9)), "dest_ha-noi"),
        (Terminal(""), None, "dest_ha-noi"),
    ],
)
async def test_a_terminal_is_resolved_and_implies_the_destination(given, resolved, destination):
    request = await ask(arrival=given, days=3)
    assert (request.arrival, request.departure, request.destination_ids) == (resolved, None, (destination,))


async def test_the_ends_of_one_day_share_their_place_and_mode():
    request = await ask(arrival=Terminal("Chan May", at=time(7)), departure=Terminal(at=time(18)))
    assert request.departure == Terminal(CHAN_MAY, BOAT, time(18))


async def test_a_change_keeps_the_new_fields():
    earlier = await ask(
        destinations=("Miền Nam",),
        days=6,
        arrival=Terminal("SGN", at=time(9)),
        total_budget=vnd(9),
        transfer_modes=(LegMode.BUS,),
        diet=Diet.HALAL,
        free_days=4,
        variant=2,
        avoid_destinations=("Phú Quốc",),
    )
    assert await ask(earlier, people=3) == replace(earlier, people=3)
    assert (await ask(earlier, days=3)).free_days == 2
    assert (await ask(earlier, arrival=Terminal(at=time(11)))).arrival == Terminal(SGN, FLIGHT, time(11))
    assert (await ask(earlier, arrival=Terminal(mode=TRAIN))).arrival == Terminal(mode=TRAIN)
    moved = await ask(earlier, destinations=("Huế",))
    assert moved.arrival == Terminal(None, FLIGHT, time(9))
    assert (await ask(earlier, destinations=("Phú Quốc",))).avoid_destinations == ()


async def test_a_sum_in_text_is_an_aim_and_a_field_is_firm():
    aim = await ask(text="Huế 3 ngày 2 người, 1 triệu/người/ngày")
    assert (aim.total_budget, aim.max_cost, aim.is_budget_firm) == (vnd(6), vnd(6), False)
    assert not (await ask(aim, days=4)).is_budget_firm
    firm = await ask(aim, total_budget=vnd(8))
    raised = await ask(firm, text="thêm 1 triệu")
    assert (raised.total_budget, raised.max_cost, raised.is_budget_firm) == (vnd(9), None, True)


async def test_vegetarian_and_diet_imply_each_other():
    vegetarian, vegan = await ask(vegetarian=True), await ask(diet=Diet.VEGAN)
    assert vegetarian.diet is Diet.VEGETARIAN and vegan.vegetarian
    assert (await ask(vegan, vegetarian=False)).diet is None
    assert not (await ask(vegan, diet=Diet.HALAL)).vegetarian


@pytest.mark.parametrize(
    ("hour", "fields", "start", "notices"),
    [
        (6, {}, None, []),
        (10, {}, time(10, 15), ["STARTS_NOW"]),
        (10, {"arrival_time": time(9)}, time(10, 15), ["STARTS_NOW"]),
        (10, {"arrival_time": time(14)}, time(14), []),
        (10, {"arrival": Terminal(at=time(14))}, None, []),
        (19, {"departure_time": time(18)}, None, ["PAST_DATE"]),
    ],
)
async def test_a_trip_that_starts_today_starts_from_now(hour, fields, start, notices):
    now = datetime.fromisoformat(f"{TODAY}T{hour:02}:12+07:00")
    request = await parse_request(RequestFields(destinations=("Huế",), start_date=TODAY, **fields), bundled(), now)
    assert (request.arrival_time, codes(request)) == (start, notices)


async def test_it_has_its_morning_back_when_it_moves_to_another_day():
    now = datetime.fromisoformat(f"{TODAY}T10:12+07:00")
    today = await parse_request(RequestFields(text="Huế hôm nay"), bundled(), now)
    assert (await ask(await ask(today, people=2), start_date=date(2026, 4, 1))).arrival_time is None


@pytest.mark.parametrize("month", [1, 6])
async def test_a_beach_holiday_goes_to_a_coast_in_season(month):
    request = await ask(interests=(Interest.BEACH,), start_date=date(2027, month, 5), days=5, language=Language.EN)
    town = (await bundled().atlas()).destinations[request.destination_ids[0]].base
    assert "beach" in town.known_for and town.is_in(SeasonKind.BEACH, month) and not town.is_in(SeasonKind.STORM, month)
    assert "known for its beaches" in request.notices[0].message


async def test_a_short_trip_stays_near_its_origin_and_a_long_one_takes_the_country():
    atlas = await bundled().atlas()
    near = await ask(interests=(Interest.BEACH,), start_date=date(2027, 5, 5), days=2, origin="Hà Nội")
    assert atlas.destinations[near.destination_ids[0]].base.location.km_to(atlas.towns["town_ha-noi"].location) < 200
    assert (await ask(days=7)).destination_ids == ("dest_viet-nam",)
    assert (await ask(avoid_destinations=("Hà Nội",))).destination_ids != ("dest_ha-noi",)


@pytest.mark.parametrize(
    "text", ["2 million dong for tickets and meals", "2 million dong excluding hotels", "2 triệu tiền ăn và vé"]
)
async def test_a_sum_that_leaves_out_the_beds_is_not_the_whole_budget(text):
    request = await ask(text=f"Huế 3 days, {text}")
    assert (request.max_cost, request.total_budget, request.budget_level) == (vnd(2), None, "medium")


async def test_a_rooms_price_is_no_ceiling():
    request = await ask(text="3 days in Hue, hotel under $80 a night")
    assert (request.days, request.max_cost, request.total_budget) == (3, None, None)


@pytest.mark.parametrize("field", ["max_cost", "total_budget"])
async def test_either_ceiling_as_a_field_overrules_the_sum_of_a_text(field):
    text, expected = "7 days in Hanoi, budget 500k", {"max_cost": None, "total_budget": None, field: vnd(50)}
    for request in (await ask(text=text, **{field: vnd(50)}), await ask(await ask(text=text), **{field: vnd(50)})):
        assert {name: getattr(request, name) for name in expected} == expected


async def test_a_guessed_length_keeps_its_notice_when_the_place_is_chosen_too():
    request = await ask(text="Somewhere in Vietnam with a beach")
    assert {"LENGTH_GUESSED", "DEFAULT_DESTINATION"} <= {notice.code for notice in request.notices}
