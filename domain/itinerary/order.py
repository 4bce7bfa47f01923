"""A day's stops in the order that is wanted, before they have their times."""

from dataclasses import dataclass, replace

from domain.geo import Coordinates
from domain.itinerary.hours import is_night_away
from domain.itinerary.stops import BookedStop, CustomStop, Rest, Stop, Transfer
from domain.itinerary.times import span
from domain.travel.legs import LegMode


@dataclass(frozen=True, slots=True)
class StopOrder:
    stops: tuple[Stop, ...]
    loose: frozenset[str] = frozenset()  # the keys of stops that have no time yet, and take the first that works
    pinned: frozenset[str] = frozenset()  # and of those that were just given one
    closes_gaps: bool = True  # False: a stop may be pushed, but is never drawn earlier

    def is_fixed(self, stop: Stop) -> bool:
        return stop.key in self.pinned or (stop.key not in self.loose and keeps_its_time(stop))

    def without(self, key: str) -> "StopOrder":
        stops = tuple(stop for stop in self.stops if stop.key != key)
        return replace(self, stops=stops, loose=self.loose - {key}, pinned=self.pinned - {key})

    def replacing(self, stop: Stop) -> "StopOrder":
        return replace(self, stops=tuple(stop if other.key == stop.key else other for other in self.stops))

    def with_loose(self, stop: Stop, position: int) -> "StopOrder":
        return replace(
            self, stops=(*self.stops[:position], stop, *self.stops[position:]), loose=self.loose | {stop.key}
        )

    def with_pinned(self, stop: Stop, position: int) -> "StopOrder":
        return replace(
            self, stops=(*self.stops[:position], stop, *self.stops[position:]), pinned=self.pinned | {stop.key}
        )


@dataclass(frozen=True, slots=True)
class Departure:
    """The traveller is free from this instant on: after the night's train, say, or when running late."""

    at: int
    after: Stop | None = None
    location: Coordinates | None = None  # None: the day's start
    past: tuple[Stop, ...] = ()  # the day's own stops that are over


def keeps_its_time(stop: Stop) -> bool:
    """No other edit pushes it: it is locked, or the traveller's own, or it leaves whether or not they are there."""
    return stop.locked or isinstance(stop, CustomStop) or is_night_away(stop) or is_scheduled(stop)


def is_scheduled(stop: Stop) -> bool:
    return isinstance(stop, Transfer) and stop.mode in (LegMode.BUS, LegMode.TRAIN, LegMode.BOAT, LegMode.FLIGHT)


def is_journey(stop: Stop) -> bool:
    return isinstance(stop, Transfer) or (isinstance(stop, BookedStop) and stop.reservation.kind.is_journey)


def margins(stop: Stop) -> tuple[int, int]:
    """The minutes to be there before it, as to check in, and to get out after it."""
    return (stop.minutes_before, stop.minutes_after) if isinstance(stop, BookedStop) else (0, 0)


def is_begun_by(order: StopOrder, stop: Stop, start: int, way: int) -> bool:
    """Whether a stop stays ahead of one that is set for `start`, `way` minutes off. One that it interrupts follows."""
    if order.is_fixed(stop) or isinstance(stop, Transfer | Rest):
        return span(stop)[0] < start
    return span(stop)[1] + way <= start
