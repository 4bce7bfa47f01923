"""A stop that may not move must still lie on its day's way, when the days around it are made anew."""

from collections.abc import Iterator, Sequence

from domain.clock import minute_of
from domain.errors import ErrorCode, Refusal
from domain.itinerary.limits import DAWN_START, DAY_TRIP_KM
from domain.itinerary.plan import Day
from domain.itinerary.rules import LONG_LEG
from domain.itinerary.stops import BookedStop, CustomStop, Stop, Transfer
from domain.itinerary.times import is_journey

LEEWAY = 1.2  # on a way that was long already


def check_in_reach(was: Sequence[Day], days: Sequence[Day], *field: str) -> None:
    """Raises LOCKED for a locked stop that is now far from where its day is spent, and was not so before."""
    before = {stop.key: (minutes, km) for stop, minutes, km in _ways_to_locks(was)}
    for stop, minutes, km in _ways_to_locks(days):
        old_minutes, old_km = before.get(stop.key, (0, 0))
        if minutes > max(LONG_LEG, LEEWAY * old_minutes) or km > max(DAY_TRIP_KM, LEEWAY * old_km):
            reason = "booking_out_of_reach" if isinstance(stop, BookedStop) else "lock_out_of_reach"
            raise Refusal(ErrorCode.LOCKED, reason, *field, name=stop.name, at=stop.starts_at)


def _ways_to_locks(days: Sequence[Day]) -> Iterator[tuple[Stop, int, float]]:
    """Each with the longest way that it calls for, and its distance from the nearer end of its day."""
    for day in days:
        legs = [leg.minutes if leg else 0 for leg in (*(stop.leg for stop in day.stops), day.return_leg)]
        for position, stop in enumerate(day.stops):
            if (stop.locked or isinstance(stop, CustomStop)) and stop.location and not is_journey(stop):
                km = min((stop.location.km_to(end) for end in (day.start, day.end) if end), default=0)
                by_night = (way.minutes for way in day.stops[:position] if _is_before_dawn(way))
                yield stop, max(*legs[position : position + 2], *by_night), km


def _is_before_dawn(stop: Stop) -> bool:
    return isinstance(stop, Transfer) and minute_of(stop.starts_at) < DAWN_START
