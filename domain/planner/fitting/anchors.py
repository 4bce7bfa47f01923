"""The fixed stops that cut a day in pieces, and what each journey means for the trip: arriving, moving on, leaving."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from domain.catalog.restaurant import MealKind
from domain.geo import Coordinates
from domain.itinerary.legs import entrance
from domain.itinerary.order import is_journey, margins
from domain.itinerary.stops import BookedStop, BookingKind, Meal, Stop, Visit
from domain.itinerary.times import span
from domain.planner.fitting.region import Region
from domain.planner.outline.route import DAY_TRIP_KM

IN_TOWN_KM = 60
SERVES_A_TOWN_KM = 130  # as Hà Nội's airport serves Ninh Bình
GATEWAY_KM = 300
LAST_CALL_MINUTES = 40
CONNECTION_MINUTES = 36 * 60


@dataclass(frozen=True, slots=True)
class Anchor:
    stop: Stop
    date: date  # of the trip's day that holds it
    from_trip: bool | None = None  # whether a journey leaves from the trip's towns; None for any other stop
    into_trip: bool | None = None

    @property
    def start(self) -> Coordinates | None:
        return entrance(self.stop)

    @property
    def due(self) -> int:
        return span(self.stop)[0] - margins(self.stop)[0]

    @property
    def free(self) -> int:
        return span(self.stop)[1] + margins(self.stop)[1]

    def can_be_made(self, arrival: int) -> bool:
        """If only in a hurry."""
        return arrival <= max(self.due, span(self.stop)[0] - LAST_CALL_MINUTES)


def meals_of(stop: Stop) -> tuple[MealKind, ...]:
    return (stop.kind,) if isinstance(stop, Meal) else stop.included_meals


def effort_of(stop: Stop) -> int:
    """The minutes that it takes of the day's pace."""
    is_sight = isinstance(stop, BookedStop) and stop.reservation.kind is BookingKind.ACTIVITY
    return stop.minutes if is_sight or isinstance(stop, Visit) else 0


def day_holding(stop: Stop, dates: Sequence[date]) -> date:
    """A night flight that leaves before the trip begins belongs to its first day."""
    return min(max(stop.starts_at.date(), dates[0]), dates[-1])


def journeys_among(stops: Sequence[Stop], region: Region) -> list[Anchor]:
    journeys, dates = sorted(filter(is_journey, stops), key=span), region.context.request.dates
    anchors = []
    for position, stop in enumerate(journeys):
        leaves, arrives = _ends_in_trip(stop, region)
        start, end = entrance(stop), stop.location
        if not (leaves or arrives) and start and end:  # the rest of the way is ours to estimate, unless it is booked
            is_inbound = region.km_from(end) < region.km_from(start)
            arrives = is_inbound and not any(_connects(stop, later) for later in journeys[position + 1 :])
            leaves = not is_inbound and not any(_connects(earlier, stop) for earlier in journeys[:position])
        anchors.append(Anchor(stop, day_holding(stop, dates), leaves, arrives))
    return anchors


def _ends_in_trip(stop: Stop, region: Region) -> tuple[bool, bool]:
    start, end, dates = entrance(stop), stop.location, region.context.request.dates
    is_flight = isinstance(stop, BookedStop) and stop.reservation.kind is BookingKind.FLIGHT
    is_first, is_last = stop.starts_at.date() <= dates[0], stop.starts_at.date() >= dates[-1]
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
    return km <= IN_TOWN_KM or km < min(other_km, GATEWAY_KM)


def _connects(earlier: Stop, later: Stop) -> bool:
    start, end = entrance(later), earlier.location
    is_near = not (start and end) or start.km_to(end) <= SERVES_A_TOWN_KM
    return is_near and span(later)[0] - span(earlier)[1] <= CONNECTION_MINUTES
