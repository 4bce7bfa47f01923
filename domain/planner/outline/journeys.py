"""What each fixed journey means for the trip: arriving, moving on, or leaving."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.limits import DAY_TRIP_KM
from domain.itinerary.stops import BookingKind, Stop, Transfer, TripEnd
from domain.itinerary.times import is_journey, meets, overlaps, span
from domain.planner.outline.model import RouteDay
from domain.planner.outline.region import SAME_TOWN_KM, Region
from domain.planner.outline.trip_ends import link_for
from domain.planner.task import Task

AT_A_TOWN_KM = 60
SERVES_A_TOWN_KM = 130  # as Hà Nội's airport serves Ninh Bình
GATEWAY_KM = 300
CONNECTION_MINUTES = 36 * 60


@dataclass(frozen=True, slots=True)
class FixedJourney:
    stop: Stop
    date: date  # of the trip's day that holds it
    from_trip: bool  # it leaves from the trip's towns. If not, the traveller has yet to arrive
    into_trip: bool  # it ends in them. If not, the traveller has left


def fixed_journeys(task: Task, region: Region) -> list[FixedJourney]:
    journeys = [stop for stop in task.fixed if is_journey(stop)]
    found = []
    for position, stop in enumerate(journeys):
        is_final = stop is journeys[-1]
        leaves, arrives = (True, True) if task.context.is_by_hand else _ends_in_trip(stop, region, is_final=is_final)
        start, end = stop.entrance, stop.location
        if not (leaves or arrives) and start and end:  # the rest of the way is ours to estimate, unless it is booked
            is_inbound = region.km_from(end) < region.km_from(start)
            arrives = is_inbound and not any(_connects(stop, later) for later in journeys[position + 1 :])
            leaves = not is_inbound and not any(_connects(earlier, stop) for earlier in journeys[:position])
        found.append(FixedJourney(stop, task.day_holding(stop), leaves, arrives))
    return found


def with_trip_ends(task: Task, route: Sequence[RouteDay], journeys: Sequence[FixedJourney]) -> list[FixedJourney]:
    """With the ways from the request's arrival and to its departure, unless a fixed journey has taken their place."""
    found = list(journeys)
    for end, day, night in ((TripEnd.ARRIVAL, route[0], route[0].start), (TripEnd.DEPARTURE, route[-1], route[-1].end)):
        sides = (False, True) if end is TripEnd.ARRIVAL else (True, False)
        is_taken = any((each.from_trip, each.into_trip) == sides for each in journeys)
        earlier = task.previous.stops if task.previous and task.keeps_route else ()
        held = next((stop for stop in earlier if meets(stop) is end and task.day_holding(stop) != day.date), None)
        if held and not is_taken:  # new dates could not move it
            found.append(FixedJourney(held, task.day_holding(held), *sides))
        elif not is_taken and night.lodging and (link := link_for(task.context, end, night.lodging)):
            stop = link.transfer(day.date, task.request.language)
            if not any(overlaps(stop, other) for other in task.fixed):
                found.append(FixedJourney(stop, day.date, *sides))
    found.sort(key=lambda journey: span(journey.stop))
    links = [each.stop for each in found if meets(each.stop)]
    if len(links) == 2 and (meets(links[0]) is TripEnd.DEPARTURE or overlaps(*links)):
        raise Refusal(ErrorCode.INFEASIBLE, "layover_too_short", "departure", "time")
    return found


def _ends_in_trip(stop: Stop, region: Region, *, is_final: bool) -> tuple[bool, bool]:
    if trip_end := meets(stop):
        return trip_end is TripEnd.DEPARTURE, trip_end is TripEnd.ARRIVAL
    start, end, dates = stop.entrance, stop.location, region.context.request.dates
    is_flight = stop.ticket is not None and stop.ticket.kind is BookingKind.FLIGHT
    is_first, is_last = stop.starts_at.date() <= dates[0], stop.starts_at.date() >= dates[-1]
    if start and end and isinstance(stop, Transfer):  # it runs from door to door
        is_outward = is_first and region.km_from(start) > SAME_TOWN_KM
        is_homeward = is_last and is_final and region.km_from(end) > SAME_TOWN_KM
        return not is_outward, not is_homeward
    if start and end:
        is_outing = not is_flight and not is_last and region.km_from(end) <= DAY_TRIP_KM
        return _serves(start, end, region), _serves(end, start, region) or is_outing
    if known := start or end:
        is_ours = region.km_from(known) <= SERVES_A_TOWN_KM
        the_other = not is_ours or not (is_flight or (is_last if start else is_first))
        return (is_ours, the_other) if start else (the_other, is_ours)
    if is_first and is_last:
        return (False, True) if stop.starts_at.hour < 12 else (True, False)
    return not is_first, not is_last


def _serves(hub: Coordinates, other: Coordinates, region: Region) -> bool:
    km, other_km = region.km_from(hub), region.km_from(other)
    if region.nearest(hub) != region.nearest(other) and km <= SERVES_A_TOWN_KM:
        return True
    return km <= AT_A_TOWN_KM or km < min(other_km, GATEWAY_KM)


def _connects(earlier: Stop, later: Stop) -> bool:
    start, end = later.entrance, earlier.location
    is_near = not (start and end) or start.km_to(end) <= SERVES_A_TOWN_KM
    return is_near and span(later)[0] - span(earlier)[1] <= CONNECTION_MINUTES
