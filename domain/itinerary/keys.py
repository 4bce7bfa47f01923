"""A stop that an earlier plan had too keeps its key, whatever day that key was made for."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from domain.itinerary.edits.working_copy import free_key
from domain.itinerary.plan import Day
from domain.itinerary.stops import BookedStop, CustomStop, Meal, Rest, Stop, Transfer, Visit


def own_stops(days: Sequence[Day]) -> list[Stop]:
    """Those that the traveller locked or added, which no new plan may move."""
    stops = (stop for day in days for stop in day.stops if not isinstance(stop, BookedStop))
    return [stop for stop in stops if stop.locked or isinstance(stop, CustomStop)]


def restore_keys(days: Sequence[Day], earlier: Sequence[Day]) -> tuple[Day, ...]:
    own: Mapping[str, Stop] = {stop.key: stop for stop in own_stops(earlier)}
    known = {_identity(stop): stop.key for day in earlier for stop in day.stops if stop.key not in own}
    taken = {stop.key for day in earlier for stop in day.stops}

    def keyed(stop: Stop) -> Stop:
        if isinstance(stop, BookedStop):
            return stop
        if stop.locked or isinstance(stop, CustomStop):
            return replace(own[stop.key], leg=stop.leg)
        key = known.pop(_identity(stop), None) or free_key(stop.key, taken)
        taken.add(key)
        return replace(stop, key=key)

    return tuple(replace(day, stops=tuple(map(keyed, day.stops))) for day in days)


def _identity(stop: Stop) -> Hashable:
    match stop:
        case Visit():
            return stop.site_id
        case Meal():
            return stop.starts_at.date(), stop.kind
        case Transfer():
            return stop.starts_at.date(), stop.to
        case Rest():
            return stop.starts_at.date(), stop.starts_at.hour < 15
    return stop.key
