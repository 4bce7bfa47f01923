"""A stop on the clock: when it holds the traveller, and whether it can move."""

from dataclasses import replace
from datetime import date, datetime
from typing import TypeGuard, TypeVar

from domain.clock import instant
from domain.itinerary.stops import BaseStop, BookedStop, BookingKind, CustomStop, Stop, Transfer, Visit
from domain.travel.legs import LegMode
from domain.travel.terminals import Margins

TIMETABLED = (LegMode.BUS, LegMode.TRAIN, LegMode.BOAT, LegMode.FLIGHT)
LONG_STOP_MINUTES = 180

AnyStop = TypeVar("AnyStop", bound=BaseStop)


def span(stop: BaseStop) -> tuple[int, int]:
    return instant(stop.starts_at), instant(stop.ends_at)


def starting(stop: AnyStop, at: int, minutes: int | None = None) -> AnyStop:
    """The stop at another time. Each end keeps its zone."""
    ends = at + (stop.minutes if minutes is None else minutes)
    return replace(
        stop,
        starts_at=datetime.fromtimestamp(at * 60, stop.starts_at.tzinfo),
        ends_at=datetime.fromtimestamp(ends * 60, stop.ends_at.tzinfo),
    )


def on_date(stop: AnyStop, day: date) -> AnyStop:
    """The stop on another date, at the same time by the local clock."""
    return starting(stop, instant(datetime.combine(day, stop.starts_at.timetz())))


def margins(stop: Stop) -> Margins:
    return (
        Margins(stop.minutes_before, stop.minutes_after) if isinstance(stop, BookedStop | CustomStop) else Margins(0, 0)
    )


def due(stop: Stop) -> int:
    """When the traveller must be there."""
    return instant(stop.starts_at) - margins(stop).before


def release(stop: Stop) -> int:
    """When the traveller can go on."""
    return instant(stop.ends_at) + margins(stop).after


def overlaps(one: Stop, other: Stop) -> bool:
    return span(one)[0] < span(other)[1] and span(other)[0] < span(one)[1]


def is_journey(stop: Stop) -> bool:
    """A booked cruise is none, if it lasts the night: it is a bed, and leads nowhere."""
    if ticket := stop.ticket:
        return ticket.kind.is_journey and not (ticket.site_id and is_night_away(stop))
    return isinstance(stop, Transfer)


def is_night_away(stop: Stop) -> bool:
    """A night on a boat or a train, rather than an evening that runs late."""
    return stop.ends_at.date() > stop.starts_at.date() and stop.ends_at.hour >= 4


def is_cruise(stop: Stop) -> TypeGuard[Visit]:
    """A visit that holds the night."""
    return isinstance(stop, Visit) and is_night_away(stop)


def is_own(stop: Stop) -> bool:
    """The traveller locked it or made it up, and no replan may move it."""
    return isinstance(stop, CustomStop) or (stop.locked and not isinstance(stop, BookedStop))


def keeps_its_time(stop: Stop) -> bool:
    """No other stop pushes it: it is locked, or the traveller's own, or it leaves whether or not they are there."""
    has_a_timetable = isinstance(stop, Transfer) and stop.mode in TIMETABLED
    return stop.locked or isinstance(stop, CustomStop) or is_night_away(stop) or has_a_timetable


def is_sight(stop: Stop) -> bool:
    """It counts towards the day's pace, as does a stop of the traveller's own that takes hours of the day."""
    if stop.ticket:
        return stop.ticket.kind is BookingKind.ACTIVITY
    if isinstance(stop, CustomStop):
        return stop.minutes >= LONG_STOP_MINUTES and not is_night_away(stop)
    return isinstance(stop, Visit)
