"""A stop that an earlier plan had too keeps its key, whatever day that key was made for."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from domain.clock import round_up
from domain.itinerary.plan import Day
from domain.itinerary.stops import Meal, Rest, Stop, Transfer, Visit
from domain.itinerary.times import is_at_a_trip_end, span, starting
from domain.requests.model import Arrangement


def free_key(stem: str, taken: Collection[str]) -> str:
    return next(key for key in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if key not in taken)


def event_key(kind: Arrangement) -> str:
    return f"event-{kind}"


class Keys:
    """Names the new stops of a replan. `kept` are the keys of the stops that it took over as they were."""

    def __init__(self, earlier: Sequence[Day], kept: Collection[str]) -> None:
        stops = [stop for day in earlier for stop in day.stops]
        free = (stop for stop in stops if stop.key not in kept and not is_at_a_trip_end(stop))  # theirs are reserved
        self._twins = {_identity(stop): stop for stop in sorted(free, key=lambda stop: stop.chosen)}
        self._taken = {*kept, *(stop.key for stop in stops)}

    def assign(self, stop: Stop) -> Stop:
        twin = self._twins.pop(_identity(stop), None)
        if isinstance(stop, Visit) and isinstance(twin, Visit):
            stop = starting(stop, span(stop)[0], twin.minutes) if round_up(twin.minutes) == stop.minutes else stop
            return replace(stop, key=twin.key, chosen=twin.chosen, asked_for=twin.asked_for)
        self._taken.add(key := twin.key if twin else free_key(stop.key, self._taken))
        if isinstance(stop, Meal) and isinstance(twin, Meal) and twin.restaurant_id == stop.restaurant_id:
            stop = replace(stop, chosen=twin.chosen)
        return stop if key == stop.key else replace(stop, key=key)


def _identity(stop: Stop) -> Hashable:
    match stop:
        case Visit():
            return stop.site_id
        case Meal():
            return stop.starts_at.date(), stop.kind
        case Transfer():
            return stop.starts_at.date(), stop.to.name
        case Rest():
            return stop.starts_at.date(), stop.starts_at.hour < 15
    return stop.key
