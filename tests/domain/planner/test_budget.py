"""The whole cost of real plans, and the ceiling on it."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

import data
from adapters.exports.plain import as_text
from domain.catalog.transport import LegMode
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.itinerary.budget import with_prices
from domain.itinerary.budget_model import BudgetKind, PriceBasis
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.edits.model import AddVisit
from domain.itinerary.stops import BookingKind, Reservation, Transfer
from domain.itinerary.times import is_cruise, is_night_away
from domain.money import Money
from domain.planner.planner import Planner
from domain.requests.model import BudgetLevel, Economies, RequestFields, Stay, TravelMode
from domain.trips.proposals.optimize import optimize
from domain.trips.proposals.rainy_day import replan_for_rain
from domain.weather.forecasts import Forecasts
from tests.domain.planner.conftest import TUESDAY

BEFORE = datetime(2027, 1, 1, tzinfo=UTC)
HUE = {"destinations": ("Huế",), "days": 3, "people": 2}
HA_LONG = {"destinations": ("Hạ Long",), "days": 3, "people": 2}


@dataclass(frozen=True)
class CountingPlanner(Planner):
    runs: list = field(default_factory=list)

    def observe(self, timings):
        self.runs.append(timings)

    async def trip(self, *, from_text=None, **fields):
        """`from_text` is a sum as a text gives it: an aim for the whole trip, and a ceiling on tickets and meals."""
        self.runs.clear()
        request = await self.understand(RequestFields(**{"start_date": TUESDAY, **fields}))
        soft = {"total_budget": from_text, "max_cost": from_text, "is_budget_firm": False} if from_text else {}
        return await self.plan(replace(request, **soft))


@pytest.fixture
def planner(bundled_catalog):
    return CountingPlanner(bundled_catalog, Forecasts())


def dong(amount):
    return Money(Decimal(round(amount)), "VND")


def total(plan):
    return int(plan.budget.total.amount)


def lines(plan, kind):
    return [line for line in plan.budget.lines if line.kind is kind]


def codes(plan):
    return {notice.code for notice in plan.notices}


def sites(plan):
    return [visit.site_id for day in plan.days for visit in day.visits]


async def test_every_night_ticket_and_meal_has_a_line_and_the_lines_add_up_in_any_currency(planner):
    plan = await planner.trip(**HUE)
    assert [line.day for line in lines(plan, BudgetKind.LODGING)] == [1, 2]
    tickets = [
        (line.name, line.amount if line.basis is PriceBasis.LISTED else None)
        for line in lines(plan, BudgetKind.TICKETS)
    ]
    assert tickets == [(visit.name, visit.cost) for day in plan.days for visit in day.visits]
    assert len(lines(plan, BudgetKind.MEALS)) == 6 and lines(plan, BudgetKind.LOCAL_TRANSPORT)
    for budget in map(plan.budget.to, ("VND", "USD", "JPY")):
        assert all((line.amount is None) == (line.basis is PriceBasis.UNKNOWN) for line in budget.lines)
        assert sum(line.amount.amount for line in budget.lines if line.amount) == budget.total.amount
        assert budget.total == plan.budget.total.to(budget.total.currency)


async def test_two_share_a_room_and_four_a_car(planner):
    trips = [await planner.trip(destinations=("Ninh Bình",), origin="Hà Nội", days=2, people=n) for n in (2, 4)]
    (room, car), (rooms, same_car) = (
        [lines(plan, kind)[0].amount.amount for kind in (BudgetKind.LODGING, BudgetKind.TRANSPORT)] for plan in trips
    )
    assert (rooms, same_car) == (2 * room, car)
    assert [line.day for line in lines(trips[0], BudgetKind.LODGING)] == [1]  # the second night is at home


async def test_a_cabin_includes_its_ticket_and_its_meals(planner):
    plan = await planner.trip(**HA_LONG)
    [(number, cruise)] = [(n, stop) for n, day in enumerate(plan.days, 1) for stop in day.stops if is_cruise(stop)]
    [cabin] = [line for line in plan.budget.lines if cruise.name in line.name]
    assert [line for line in lines(plan, BudgetKind.LODGING) if line.day == number] == [cabin]
    assert cabin.amount.amount > 4_000_000


async def test_a_night_on_a_sleeper_has_a_fare_and_a_breakfast_but_no_bed(planner):
    plan = await planner.trip(destinations=("Hà Nội", "Huế"), days=5, transfer_modes=(LegMode.TRAIN,))
    [night] = [n for n, day in enumerate(plan.days, 1) if any(map(is_night_away, day.stops))]
    assert [line.day for line in lines(plan, BudgetKind.LODGING)] == [n for n in range(1, 5) if n != night]
    [fare] = [line for line in lines(plan, BudgetKind.TRANSPORT) if line.day == night]
    assert 800_000 < fare.amount.amount < 1_500_000
    assert [line.day for line in plan.budget.lines if line.name == "Bữa sáng"] == [night + 1]


@pytest.mark.parametrize(
    ("fields", "millions"),
    [
        ({"travel_mode": TravelMode.MOTORBIKE}, (2.7, 4)),
        ({}, (3, 5)),
        ({"destinations": ("Việt Nam",), "origin": None, "days": 14, "budget_level": None}, (25, 40)),
    ],
)
async def test_one_traveller_pays_about_what_such_a_trip_costs(planner, fields, millions):
    loop = {"destinations": ("Hà Giang",), "origin": "Hà Nội", "days": 4, "budget_level": BudgetLevel.LOW}
    assert millions[0] <= total(await planner.trip(**loop | fields)) / 1e6 <= millions[1]


async def test_a_generous_sum_changes_nothing_and_costs_no_second_run(planner):
    free = await planner.trip(**HA_LONG)
    for generous in ({"total_budget": free.budget.total}, {"from_text": dong(50e6)}):
        plan = await planner.trip(**HA_LONG, **generous)
        assert (plan.days, plan.budget, len(planner.runs)) == (free.days, free.budget, 1)
        assert plan.request.economies == Economies() and any(map(is_cruise, plan.stops))


async def test_cheaper_beds_come_first_and_need_no_second_run(planner):
    free = await planner.trip(**HUE)
    plan = await planner.trip(**HUE, total_budget=dong(total(free) - 300_000))
    assert (plan.days, len(planner.runs)) == (free.days, 1) and total(plan) <= total(free) - 300_000
    assert plan.request.economies == Economies(beds=BudgetLevel.LOW) and "ECONOMIES_MADE" in codes(plan)


async def test_a_coach_comes_before_fewer_sights(planner):
    trip = {"destinations": ("Sa Pa",), "origin": "Hà Nội", "days": 4, "people": 2}
    free = await planner.trip(**trip)
    beds = sum(line.amount.amount for line in lines(free, BudgetKind.LODGING))
    plan = await planner.trip(**trip, total_budget=dong(total(free) - beds - 500_000))
    assert plan.request.economies.on_transfers and plan.request.economies.spending is None
    assert {stop.mode for stop in plan.stops if isinstance(stop, Transfer)} <= {LegMode.BUS, LegMode.TRAIN}


@pytest.mark.parametrize("currency", ["VND", "USD"])
async def test_too_low_a_sum_is_refused_with_the_least_that_then_plans(planner, currency):
    trip = HUE | {"origin": "Đà Nẵng", "must_visit_site_ids": ("site_dai-noi-hue",)}
    with pytest.raises(Refusal) as refused:
        await planner.trip(**trip, total_budget=Money(Decimal(1), currency))
    assert (refused.value.code, refused.value.field) == (ErrorCode.INFEASIBLE, ("totalBudget",))
    least = Decimal(re.search(rf"([\d,]+) {currency}", refused.value.message)[1].replace(",", ""))
    with pytest.raises(Refusal):
        await planner.trip(**trip, total_budget=Money(least - 1, currency))
    for amount in (least, round(least * Decimal("1.2"))):
        plan = await planner.trip(**trip, total_budget=Money(Decimal(amount), currency))
        assert plan.budget.to(currency).total.amount <= amount and len(planner.runs) <= 5
        assert "site_dai-noi-hue" in sites(plan) and all({"lunch"} <= day.meals for day in plan.days)


async def test_a_sum_from_text_that_covers_only_tickets_and_meals_gives_the_cheapest_plan_and_a_notice(planner):
    plan = await planner.trip(**HUE, from_text=dong(1_000_000))
    [told] = [notice.message for notice in plan.notices if notice.code == "OVER_TOTAL_BUDGET"]
    assert f"{total(plan):,}".replace(",", ".") in told and plan.cost.amount <= 1_000_000
    assert "site_dai-noi-hue" in sites(plan)  # the headline, since the sum is passed either way
    with pytest.raises(Refusal, match="budget is too low"):
        await planner.trip(**HUE, total_budget=dong(1_000_000))
    tighter = await planner.trip(**HUE, from_text=dong(700_000))
    assert "site_dai-noi-hue" not in sites(tighter) and tighter.cost.amount <= 700_000
    with pytest.raises(Refusal, match=f"{total(tighter):,} VND"):
        await planner.trip(**HUE, total_budget=dong(700_000))
    with pytest.raises(Refusal, match="spending limit"):
        await planner.trip(**HUE, from_text=dong(100_000))


async def test_replans_keep_the_economies_until_the_sum_is_raised(planner):
    plan = await planner.trip(**HUE, total_budget=dong(3_400_000))
    assert plan.request.economies.spending
    again, wet = await optimize(planner, plan, None, BEFORE), await replan_for_rain(planner, plan, [TUESDAY], BEFORE)
    assert again.request.economies == wet.request.economies == plan.request.economies
    assert total(again) <= 3_400_000
    raised = await optimize(planner, plan, RequestFields(total_budget=dong(20e6)), BEFORE)
    assert raised.request.economies == Economies() and total(raised) > 3_400_000


async def test_optimizing_the_cheapest_plan_does_not_pass_its_ceiling(planner):
    day = {"destinations": ("Hà Nội",), "days": 1}
    least = (await planner.trip(**day, from_text=dong(100_000))).budget.total
    plan = await planner.trip(**day, total_budget=least)
    assert total(await optimize(planner, plan, None, BEFORE)) <= least.amount


async def test_an_edit_that_passes_the_ceiling_is_saved_with_a_notice(planner):
    trip = HUE | {"avoid_site_ids": ("site_dai-noi-hue",)}
    plan = await planner.trip(**trip, total_budget=(await planner.trip(**trip)).budget.total)
    edited = await apply_edits(planner, plan, [AddVisit(site_id="site_dai-noi-hue")])
    assert "OVER_TOTAL_BUDGET" in codes(edited) - codes(plan) and total(edited) > total(plan)


async def test_a_named_hotel_is_priced_by_its_class_and_is_never_made_cheaper(planner):
    trip = {"destinations": ("Hà Nội",), "days": 2, "people": 2, "stays": (Stay("Hà Nội", hotel="Metropole"),)}
    for plan in (await planner.trip(**trip), await planner.trip(**trip, from_text=dong(5e6))):
        [bed] = lines(plan, BudgetKind.LODGING)
        assert (bed.amount, bed.basis) == (dong(9_500_000), PriceBasis.ESTIMATED)
        assert not any("chỗ ở bình dân" in notice.message for notice in plan.notices)


def test_every_hotel_has_a_class_with_a_price():
    classes = {hotel["class"] for hotel in data.table("hotels")["hotels"]}
    assert classes == set(data.table("prices")["rates"]["VND"]["hotels"])


@pytest.mark.parametrize(
    ("day", "on_fares", "on_beds"), [(date(2027, 2, 5), "1.7", "1.4"), (date(2027, 4, 30), "1.3", "1.3")]
)
async def test_fares_and_beds_are_dearer_over_a_holiday_and_say_so(planner, day, on_fares, on_beds):
    trip = {"destinations": ("Ninh Bình",), "origin": "Hà Nội", "days": 2, "people": 2, "language": Language.EN}
    usual, peak = await planner.trip(**trip), await planner.trip(**trip, start_date=day)
    for kind, factor in ((BudgetKind.TRANSPORT, on_fares), (BudgetKind.LODGING, on_beds)):
        before, line = lines(usual, kind)[0], lines(peak, kind)[0]
        assert line.amount.amount == pytest.approx(before.amount.amount * Decimal(factor), abs=2000)
        assert f"{factor} times the usual price" in line.name and "usual price" not in before.name


async def test_a_sleeper_from_the_origin_is_a_berth_with_breakfast_on_the_first_day(planner):
    plan = await planner.trip(destinations=("Huế",), origin="Hà Nội", days=3, transfer_modes=(LegMode.TRAIN,))
    assert [(line.day, 800_000 < line.amount.amount < 1_500_000) for line in lines(plan, BudgetKind.TRANSPORT)] == [
        (1, True),
        (3, True),
    ]
    assert [line.day for line in plan.budget.lines if line.name == "Bữa sáng"] == [1]


async def test_the_printed_total_is_shared_out_and_compared_with_the_sum(planner):
    plan = await planner.trip(**HUE, total_budget=dong(20e6), language=Language.EN)
    assert f"about {round(total(plan) / 2, -3):,.0f} VND a head for 2 people." in as_text(plan)
    assert f"It leaves about {20_000_000 - total(plan):,} VND of your budget of 20,000,000 VND." in as_text(plan)
    over = await planner.trip(**HUE, from_text=dong(1e6), language=Language.EN)
    assert f"about {total(over) - 1_000_000:,} VND over your budget" in as_text(over)


async def booked_budget(planner, booked, kind, **fields):
    """The lines of that kind, without and with a booking that cost a million."""
    plan = await planner.trip(language=Language.EN, **fields)
    booked = replace(booked, start_date=booked.start_date or next(filter(is_cruise, plan.stops)).starts_at.date())
    priced = with_prices(await planner.plan(plan.request, fixed=[booked], previous=plan), {"b": dong(1_000_000)})
    return [[line.name for line in each.budget.lines if line.kind is kind] for each in (plan, priced)]


def booking(kind, title, start=TUESDAY, end=None):
    return Reservation(booking_id="b", kind=kind, title=title, start_date=start, end_date=end)


async def test_a_rental_replaces_only_the_rides_of_its_own_vehicle(planner):
    for title, keeps_the_taxis in (("Bicycle hire", True), ("Self-drive car", False)):
        rental = booking(BookingKind.RENTAL, title, end=date(2027, 3, 11))
        _, lines = await booked_budget(planner, rental, BudgetKind.LOCAL_TRANSPORT, **HUE)
        assert title in lines and (len(lines) > 1) is keeps_the_taxis


async def test_a_flight_with_no_time_replaces_its_estimate(planner):
    flight = booking(BookingKind.FLIGHT, "VN161")
    before, after = await booked_budget(planner, flight, BudgetKind.TRANSPORT, **HUE, origin="Hà Nội")
    assert after == ["VN161", *before[1:]]


async def test_a_cruise_that_is_booked_as_a_stay_replaces_the_cabin(planner):
    stay = booking(BookingKind.LODGING, "Paradise", start=None)
    before, after = await booked_budget(planner, stay, BudgetKind.LODGING, **HA_LONG)
    assert len(after) == len(before) and "Paradise" in after and not any("cabin" in name for name in after)
