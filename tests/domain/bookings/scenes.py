"""Bookings as a traveller would type them, and what no plan around them may break."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import pairwise

from adapters.documents.gazetteer import BundledGazetteer
from domain.bookings.corrections import Correction, apply_correction
from domain.bookings.facts import BookingFacts
from domain.bookings.locations import reservation_of
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.proposals import plan_around
from domain.geo import Place
from domain.ids import new_id
from domain.itinerary.context import context_of
from domain.itinerary.stops import BookedStop, BookingKind
from domain.itinerary.times import margins, span
from tests.domain.itinerary.scenes import TUESDAY, planner_under, stops_of


def on(number):
    return TUESDAY + timedelta(number - 1)


def at(number, clock):
    return datetime.combine(on(number), time.fromisoformat(clock))


def booking(kind, title, **given):
    facts = BookingFacts(kind=BookingKind(kind), title=title)
    facts = apply_correction(facts, Correction(**given), BundledGazetteer(), "Asia/Ho_Chi_Minh")
    confirmed = BookingStatus.CONFIRMED
    return Booking(id=new_id("booking"), trip_id="", status=confirmed, facts=facts, created_at=datetime.now(UTC))


def journey(kind, start, end, leaves, arrives=None):
    places = {"start_place": start and Place(start), "end_place": end and Place(end)}
    return booking(kind, f"{kind} {start} → {end}", starts_at=leaves, ends_at=arrives, **places)


def hotel(name, first, last, location=None, address=None):
    made = booking("LODGING", name, start_date=on(first), end_date=on(last), start_place=Place(name, location))
    return replace(made, facts=replace(made.facts, address=address))


async def with_bookings(plan, *bookings):
    planner = planner_under()
    context = await context_of(planner, plan)
    return await plan_around(
        planner, plan, [reservation_of(each, context, plan.days[0].time_zone) for each in bookings]
    )


def booked_in(plan):
    return [stop for stop in stops_of(plan) if isinstance(stop, BookedStop)]


def assert_sound(plan):
    stops = stops_of(plan)
    assert len({stop.key for stop in stops}) == len(stops)
    is_warned = any(notice.code == "BOOKING_HARD_TO_REACH" for notice in plan.notices)
    for earlier, later in pairwise(stops):
        assert span(earlier)[1] <= span(later)[0], (earlier, later)
        if not (is_warned and any(isinstance(stop, BookedStop) for stop in (earlier, later))):
            spare = 0 if earlier.locked and later.locked else margins(earlier)[1] + margins(later)[0]
            assert span(earlier)[1] + (later.leg.minutes if later.leg else 0) + spare <= span(later)[0], (
                earlier,
                later,
            )
    visited = [visit.site_id for day in plan.days for visit in day.visits if not visit.locked]
    assert len(set(visited)) == len(visited)
    assert not set(visited) & {each.site_id for each in plan.reservations}
    if plan.request:
        assert all(today.end == tomorrow.start for today, tomorrow in pairwise(plan.days))
    for stop in booked_in(plan):
        assert stop.locked
        assert stop.reservation in plan.reservations
        assert not stop.reservation.kind.is_journey or stop.starts_at == stop.reservation.starts_at
