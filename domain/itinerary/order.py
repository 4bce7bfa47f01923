"""A day's stops in the order that is wanted, before they have their times."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from domain.geo import Coordinates
from domain.itinerary.legs import Legs
from domain.itinerary.plan import Day
from domain.itinerary.stops import Rest, Stop, Transfer
from domain.itinerary.times import is_night_away, keeps_its_time, release, span
from domain.travel.legs import Leg


@dataclass(frozen=True, slots=True)
class StopOrder:
    """A stop that is neither loose nor fixed starts at the time that it has, or as soon after as it can."""

    stops: tuple[Stop, ...]
    loose: frozenset[str] = frozenset()  # the keys of stops that have no time yet, and take the first that works
    pinned: frozenset[str] = frozenset()  # and of those that must keep the time that they have
    closes_gaps: bool = True  # False: a stop may be pushed, but is never drawn earlier
    legs: Mapping[tuple[Coordinates | None, Coordinates | None], Leg] = field(default_factory=dict)  # the solver's

    def is_fixed(self, stop: Stop) -> bool:
        return stop.key in self.pinned or (stop.key not in self.loose and keeps_its_time(stop))

    def without(self, key: str) -> "StopOrder":
        stops = tuple(stop for stop in self.stops if stop.key != key)
        return replace(self, stops=stops, loose=self.loose - {key}, pinned=self.pinned - {key})

    def replacing(self, stop: Stop) -> "StopOrder":
        return replace(self, stops=tuple(stop if other.key == stop.key else other for other in self.stops))

    def with_loose(self, stop: Stop, position: int) -> "StopOrder":
        stops = (*self.stops[:position], stop, *self.stops[position:])
        return replace(self, stops=stops, loose=self.loose | {stop.key})

    def with_pinned(self, stop: Stop, position: int) -> "StopOrder":
        stops = (*self.stops[:position], stop, *self.stops[position:])
        return replace(self, stops=stops, pinned=self.pinned | {stop.key})

    def with_timed(self, stop: Stop, legs: Legs) -> "StopOrder":
        """With one more stop, placed by the time that it has. A visit or a meal that it interrupts follows it."""

        def is_ahead(other: Stop) -> bool:
            if self.is_fixed(other) or isinstance(other, Transfer | Rest):
                return span(other)[0] < span(stop)[0]
            return span(other)[1] + legs.minutes(other.location, stop.entrance) <= span(stop)[0]

        return self.with_pinned(stop, max((k + 1 for k, other in enumerate(self.stops) if is_ahead(other)), default=0))


@dataclass(frozen=True, slots=True)
class StartPoint:
    """When and where the traveller takes a day up: after the night's train, say, or when running late."""

    at: int
    after: Stop | None = None  # the last stop of an earlier day
    location: Coordinates | None = None  # None: the day's start
    past: tuple[Stop, ...] = ()  # the day's own stops that are over

    @property
    def night_location(self) -> Coordinates | None:
        """Where a day without a lodging starts, if a stop lasted through the night before it."""
        return self.after.location if self.after and is_night_away(self.after) else None


def start_after(days: Sequence[Day]) -> StartPoint | None:
    """When these days let go of the traveller."""
    if day := next((day for day in reversed(days) if day.stops), None):
        return StartPoint(release(day.stops[-1]) + (day.return_leg.minutes if day.return_leg else 0), day.stops[-1])
    return None
