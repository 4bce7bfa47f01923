"""When a stop's place is open, and when the traveller's day runs, as instants."""

from collections.abc import Iterable
from datetime import date, time, timedelta
from functools import lru_cache

from domain.catalog.destination import Town
from domain.catalog.hours import WHOLE_DAY, Window, known_windows, visiting_windows
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.clock import instant_at, local, minute_of, round_up
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import DAY_END, DAY_START
from domain.itinerary.stops import Stop
from domain.itinerary.times import is_night_away, span
from domain.requests.model import TripRequest


def open_hours(context: PlanContext, stop: Stop, day: date) -> list[Window] | None:
    """When it is not known to be closed. None for a stop that has no hours."""
    if not (place := context.place_of(stop)):
        return None
    return _open_hours(place, day, context.town_of(place))


@lru_cache(maxsize=20_000)
def _open_hours(place: Site | Restaurant, day: date, town: Town) -> list[Window]:
    windows = list(known_windows(place, day, town.country))
    if windows and windows[-1][1] == WHOLE_DAY[1]:
        after_midnight = known_windows(place, day + timedelta(1), town.country)[:1]
        windows[-1] = windows[-1][0], WHOLE_DAY[1] + sum(closes for opens, closes in after_midnight if not opens)
    return _instants(windows, day, town.time_zone)


def good_hours(context: PlanContext, stop: Stop, day: date) -> list[Window] | None:
    """When the planner would send someone there."""
    if isinstance(site := context.place_of(stop), Site):
        return _good_hours(site, day, context.town_of(site))
    return open_hours(context, stop, day)


@lru_cache(maxsize=20_000)
def _good_hours(site: Site, day: date, town: Town) -> list[Window]:
    return _instants(visiting_windows(site, day, town), day, town.time_zone)


def first_start(windows: list[Window] | None, earliest: int, minutes: int) -> int | None:
    if windows is None:
        return earliest
    starts = ((max(earliest, round_up(opens)), closes) for opens, closes in windows)
    return next((start for start, closes in starts if start + minutes <= closes), None)


def lies_in(windows: list[Window] | None, stop: Stop) -> bool:
    start, end = span(stop)
    end = start + 1 if is_night_away(stop) else end
    return windows is None or any(opens <= start and end <= closes for opens, closes in windows)


def told_hours(request: TripRequest, day: date) -> tuple[time | None, time | None]:
    """When the traveller said that a day starts and ends."""
    number = (day - request.start_date).days + 1
    start = (request.arrival_time if number == 1 else None) or request.day_start
    return start, (request.departure_time if number == request.days else None) or request.day_end


def day_hours(request: TripRequest, day: date, zone: str) -> Window:
    start, end = told_hours(request, day)
    opens, closes = minute_of(start) if start else DAY_START, minute_of(end) if end else DAY_END
    return round_up(instant_at(day, opens, zone)), instant_at(day, closes, zone)


def in_words(windows: list[Window], zone: str) -> str:
    return ", ".join(f"{local(opens, zone):%H:%M}–{local(closes, zone):%H:%M}" for opens, closes in windows)


def _instants(windows: Iterable[Window], day: date, zone: str) -> list[Window]:
    return [(instant_at(day, opens, zone), instant_at(day, closes, zone)) for opens, closes in windows]
