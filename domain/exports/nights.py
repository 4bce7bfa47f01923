"""Where the traveller sleeps, as stays of one or more nights."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from domain.geo import Place
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import Rest
from domain.itinerary.times import is_night_away

DEAD_OF_NIGHT = time(3)


@dataclass(frozen=True, slots=True)
class ExportedStay:
    place: Place
    arrives: date
    leaves: date


def stays_in(plan: Plan) -> Iterator[ExportedStay]:
    """Those that are booked, each whole and by its own dates, and then the nights that are only planned."""
    booked = [each for each in plan.reservations if each.nights]
    for stay in booked:
        yield ExportedStay(
            Place(stay.title, stay.start.location if stay.start else None),
            stay.nights[0],
            stay.nights[-1] + timedelta(1),
        )
    taken = {night for stay in booked for night in stay.nights}
    for place, nights in groupby(plan.days, key=lambda day: None if day.date in taken else _lodging(day, plan)):
        if place:
            dates = [day.date for day in nights]
            yield ExportedStay(place, dates[0], dates[-1] + timedelta(1))


def _lodging(day: Day, plan: Plan) -> Place | None:
    """A night on a train, a boat or a plane is a stop already, and no stay."""
    night = datetime.combine(day.date + timedelta(1), DEAD_OF_NIGHT, ZoneInfo(day.time_zone))
    for stop in plan.stops:
        spans_the_night = is_night_away(stop) and stop.starts_at.date() <= day.date < stop.ends_at.date()
        if not isinstance(stop, Rest) and (spans_the_night or stop.starts_at <= night < stop.ends_at):
            return None
    return day.overnight
