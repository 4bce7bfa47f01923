"""A beam search for the cheapest nights, among the places where each could be spent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product, starmap
from typing import NamedTuple

from domain.catalog.destination import Town
from domain.clock import minute_of
from domain.geo import km_between
from domain.itinerary.limits import DAWN_START, DAY_END, DAY_START
from domain.itinerary.stops import Stop
from domain.itinerary.times import margins
from domain.planner.outline.model import Night
from domain.planner.outline.region import SAME_STAY_KM
from domain.travel.terminals import flight_door_to_door

# In nights that are not spent where they were planned:
SEEING_A_TOWN, TURNING_THE_ROUTE = 12.0, 3.0
PER_KM_MOVED, PER_KM_TO_A_BOOKING, PER_HOUR_BEFORE_DAWN = 1 / 150, 1 / 25, 2.0
FOR_A_TICKET = 3  # times the cost of the way to an airport, since it is made there and back
NEARBY_KM = 40
MINUTES_PER_KM, AT_A_PINCH = 1.5, 60  # roughly, door to door
WIDTH = 60  # of the search


class FixedDay(NamedTuple):
    journeys: Sequence[Stop]
    others: Sequence[Stop]


class _Path(NamedTuple):
    cost: float
    nights: tuple[Night, ...]
    seen: frozenset[Town]


@dataclass(frozen=True)
class NightSearch:
    """Night 0 is the trip's start, and night k ends its day k."""

    options: Sequence[Sequence[Night]]  # for each night
    usual: Sequence[Town | None]  # the town of each night, as planned
    days: Sequence[FixedDay]
    goals: set[Town]  # that should have a night

    def cheapest(self) -> list[Night]:
        """For the route as it was planned, or else for that route turned round."""
        forwards, backwards = self._best(0), replace(self, usual=self.usual[::-1])._best(TURNING_THE_ROUTE)
        return list((backwards if backwards.cost < forwards.cost else forwards).nights)

    def _best(self, handicap: float) -> _Path:
        paths = [_Path(handicap, (), frozenset())]
        for k, nights in enumerate(self.options):
            longer: dict[object, _Path] = {}
            for path in starmap(self._extend, product(paths, nights)):
                if (key := (path.nights[-1].location, path.seen)) not in longer or path.cost < longer[key].cost:
                    longer[key] = path
            # Seeing a town ahead of its time is no gain yet, and must not crowd the patient paths out.
            due = set(self.usual[: k + 1])
            paths = sorted(longer.values(), key=lambda path: path.cost + SEEING_A_TOWN * len(path.seen - due))[:WIDTH]
        return min(paths, key=lambda path: path.cost)

    def _extend(self, path: _Path, night: Night) -> _Path:
        k, town = len(path.nights), _town(night)
        cost = path.cost + bool(self.usual[k] and town != self.usual[k])
        if k:
            as_planned = (_town(path.nights[-1]), town) == (self.usual[k - 1], self.usual[k])
            cost += _day_cost(path.nights[-1], night, self.days[k - 1], as_planned)
        is_slept_in = town and (0 < k < len(self.days) or town == self.usual[k])  # the two ends are no real nights
        new = {goal for goal in self.goals - path.seen if is_slept_in and _serves(night, goal)}
        return _Path(cost - SEEING_A_TOWN * len(new), (*path.nights, night), path.seen | new)


def _town(night: Night) -> Town | None:
    return night.lodging.town if night.lodging else None


def _serves(night: Night, goal: Town) -> bool:
    return km_between(goal.location, night.location) <= SAME_STAY_KM if night.stay else _town(night) == goal


def _day_cost(start: Night, end: Night, day: FixedDay, as_planned: bool) -> float:
    kms = (_km_to_reach(stop, start, end, is_carried=bool(day.journeys)) for stop in day.others)
    cost = sum(_detour(km) for km in kms) * FOR_A_TICKET
    terminals = (at for journey in day.journeys for at in (journey.entrance, journey.location))
    points = [start.location, *terminals, end.location]
    if not day.journeys or not all(points[1:-1]):
        km = km_between(start.location, end.location)
        return cost + (0 if as_planned or km < 1 else 1 + km * PER_KM_MOVED)
    ways = [km_between(*pair) for pair in [*pairwise(points)][::2]]
    due = minute_of(day.journeys[0].starts_at) - sum(margins(day.journeys[0]))
    before_dawn = max(0, DAWN_START - (due - ways[0] * MINUTES_PER_KM)) / 60
    return cost + sum(map(_detour, ways)) + ways[0] / 100 * min(before_dawn, 5) * PER_HOUR_BEFORE_DAWN


def _km_to_reach(stop: Stop, start: Night, end: Night, *, is_carried: bool) -> float:
    """From the nearer night; but an early stop needs the night before close by, and a late one the night after."""
    kms = [night.location.km_to(stop.location) if night.location and stop.location else None for night in (start, end)]
    spare = minute_of(stop.starts_at) - DAY_START, DAY_END - minute_of(stop.starts_at) - stop.minutes
    tight = [
        km
        for km, minutes in zip(kms, spare, strict=True)
        if km and min(km * MINUTES_PER_KM, flight_door_to_door(km)) > minutes + AT_A_PINCH
    ]
    return max(tight) if tight and not is_carried else min((km for km in kms if km is not None), default=0)


def _detour(km: float) -> float:
    return max(0, km - NEARBY_KM) * PER_KM_TO_A_BOOKING
