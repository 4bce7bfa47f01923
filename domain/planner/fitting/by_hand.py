"""Fits bookings into a trip that was put together by hand, anywhere in the world. Nothing else is planned for it."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from domain.clock import local, round_up
from domain.geo import Coordinates, Place
from domain.itinerary.context import PlanContext
from domain.itinerary.edits.removal import force_order
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.hours import is_night_away
from domain.itinerary.legs import FLYING_KM, entrance
from domain.itinerary.order import StopOrder, is_journey, margins
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import BookedStop, BookingKind, CustomStop, Reservation, Stop, Visit
from domain.itinerary.times import span
from domain.planner.fitting.anchors import Anchor, day_holding
from domain.planner.fitting.fit import Fit
from domain.planner.fitting.placing import earlier_times
from domain.planner.fitting.stops import Booked, cut_short, stop_at, ways_to_time


def fitted_by_hand(plan: Plan, context: PlanContext, booked: Booked) -> Fit:
    dates = [day.date for day in plan.days]
    stays = [each for each in booked.untimed if each.kind is BookingKind.LODGING]
    tickets = {each.site_id for each in (*booked.untimed, *(stop.reservation for stop in booked.timed))}
    stops: list[Stop] = [*booked.timed]
    own = [stop for day in plan.days for stop in day.stops if _is_own(stop)]
    for each in (each for each in booked.untimed if each.start_date >= dates[0]):
        day = plan.days[dates.index(each.start_date)]
        stops.append(cut_short(_timed(each, day, [*stops, *own], context), [*stops, *own]))
    draft = WorkingCopy(context, list(plan.days))
    for index, day in enumerate(plan.days):
        new = sorted((stop for stop in stops if day_holding(stop, dates) == day.date), key=span)
        rest = (
            s
            for s in day.stops
            if not isinstance(s, BookedStop) and not (isinstance(s, Visit) and s.site_id in tickets)
        )
        order = StopOrder(tuple(rest))
        for stop in new:
            order = draft.at_its_time(order, stop)
        draft.days[index] = ends = _with_its_ends(day, order, stays, stops)
        if ends != day or new or len(order.stops) != len(day.stops):
            draft.days[index] = replace(ends, stops=(), return_leg=None)
            force_order(draft, index, replace(order, closes_gaps=False))
    booked_stops = (stop for day in draft.days for stop in day.stops if isinstance(stop, BookedStop))
    pairs = ((earlier, Anchor(later, day_holding(later, dates))) for earlier, later in pairwise(booked_stops))
    return Fit(draft.days, [to.stop for stop, to in pairs if not to.can_be_made(_arrival(stop, to.stop, context))])


def _is_own(stop: Stop) -> bool:
    return not isinstance(stop, BookedStop) and (stop.locked or isinstance(stop, CustomStop))


def _timed(booked: Reservation, day: Day, fixed: list[Stop], context: PlanContext) -> BookedStop:
    """Its first time that is clear of the others. A check-in follows the journey that leads to it."""
    times = [*earlier_times(booked, day.stops, context), *ways_to_time(booked, day.date, day.time_zone, context)]
    near = [stop for stop in fixed if stop.starts_at.date() <= day.date <= stop.ends_at.date()]
    ahead = [stop for stop in near if booked.kind is BookingKind.LODGING and _leads_to(stop, times[0].location)]

    def is_clear(stop: Stop) -> bool:
        return all(_follows(o, stop, context) or (o not in ahead and _follows(stop, o, context)) for o in near)

    if stop := next(filter(is_clear, times), None):
        return stop
    last = max(near, key=lambda other: span(other)[1])
    start = _arrival(last, times[0], context)
    return stop_at(booked, local(round_up(start), str(times[0].starts_at.tzinfo)), context)


def _leads_to(stop: Stop, hotel: Coordinates | None) -> bool:
    start, end = entrance(stop), stop.location
    return is_journey(stop) and not (hotel and start and end and start.km_to(hotel) < end.km_to(hotel))


def _follows(earlier: Stop, later: Stop, context: PlanContext) -> bool:
    return _arrival(earlier, later, context) <= span(later)[0] - margins(later)[0]


def _arrival(earlier: Stop, later: Stop, context: PlanContext) -> int:
    leg = context.ways.leg(earlier.location, entrance(later), may_fly=True)
    return span(earlier)[1] + margins(earlier)[1] + (leg.minutes if leg else 0)


def _with_its_ends(day: Day, order: StopOrder, stays: list[Reservation], stops: list[Stop]) -> Day:
    """A hotel is one end of a day only if the day's stops are within reach of it."""
    last_night, tonight = (_hotel_on(day.date + timedelta(days), stays) for days in (-1, 0))
    riding = next((s for s in stops if is_journey(s) and s.starts_at.date() <= day.date < s.ends_at.date()), None)
    if riding and is_night_away(riding):
        tonight = Place(riding.name)
    points = [point for stop in order.stops for point in (entrance(stop), stop.location) if point]
    start, end = (place.location if place else None for place in (last_night, tonight))
    start = start if start and start.km_to(next(iter(points), end or start)) <= FLYING_KM else None
    end = end if end and end.km_to(next(reversed(points), end)) <= FLYING_KM else None
    zone = next((place.time_zone for place in (tonight, last_night) if place and place.time_zone), day.time_zone)
    return replace(day, start=start, end=end, overnight=tonight, time_zone=zone)


def _hotel_on(evening: date, stays: list[Reservation]) -> Place | None:
    stay = next((stay for stay in stays if evening in stay.nights), None)
    return replace(stay.start, name=stay.title) if stay and stay.start else None
