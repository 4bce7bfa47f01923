"""When a place can be visited, as minutes after local midnight."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from opening_hours import OpeningHours, State, validate

from domain.catalog.destination import Town
from domain.catalog.festivals import festival_on, is_a_fair
from domain.catalog.public_holidays import is_public_holiday, is_tet
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import BestTime, Category, Site
from domain.clock import minute_of, round_up

Window = tuple[int, int]

WHOLE_DAY = (0, 24 * 60)
_ONLY_THEN = {BestTime.DAWN: (5 * 60, 10 * 60), BestTime.EVENING: (17 * 60, 24 * 60)}
_ASSUMED = {BestTime.DAWN: (5 * 60, 9 * 60), BestTime.SUNSET: (8 * 60, 19 * 60), BestTime.EVENING: (18 * 60, 22 * 60)}
_A_DAWN_VISIT, _A_CLIMB_STARTS = 4 * 60, (6 * 60, 7 * 60)
_DAYTIME = (8 * 60, 17 * 60)
_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_TRADES = ("museum", "workshop", "market", "night_market", "floating_market")


def is_valid(expression: str) -> bool:
    return validate(expression)


def is_open_at(place: Site | Restaurant, moment: datetime, country: str) -> bool | None:
    """Whether it is open at that local time; None when we do not know."""
    if is_shut(place, moment.date(), country):
        return False
    if place.opening_hours is None:
        return None
    minute = moment.hour * 60 + moment.minute
    return any(start <= minute < end for start, end in published_windows(place.opening_hours, moment.date(), country))


def is_shut(place: Site | Restaurant, day: date, country: str) -> bool:
    """Closed for the season or for Tết, whatever its weekly hours say."""
    if isinstance(place, Site) and (
        day.month in place.closed_months or (is_a_fair(place) and not festival_on(place, day))
    ):
        return True
    return is_tet(day, country) and keeps_tet(place)


def keeps_tet(place: Site | Restaurant) -> bool:
    if place.open_at_tet:
        return False
    if isinstance(place, Restaurant):
        return True
    is_trade = bool(place.tags) and place.tags[0] in _TRADES
    return is_trade or Category.MUSEUM in place.categories or Category.CRAFT_VILLAGE in place.categories


def known_windows(place: Site | Restaurant, day: date, country: str) -> tuple[Window, ...]:
    """When it is not known to be closed."""
    if is_shut(place, day, country):
        return ()
    return published_windows(place.opening_hours, day, country) if place.opening_hours else (WHOLE_DAY,)


@lru_cache(maxsize=20_000)
def visiting_windows(site: Site, day: date, town: Town) -> tuple[Window, ...]:
    """When a planner may send someone: open or assumed open, at its time of day, and by daylight if it needs it."""
    windows = list(known_windows(site, day, town.country))
    if site.best_time is BestTime.DAWN and site.visit_minutes > _A_DAWN_VISIT:  # a day's climb only starts then
        return tuple(within(windows, (_A_CLIMB_STARTS[0], _A_CLIMB_STARTS[1] + site.visit_minutes)))
    if site.opening_hours is None:
        windows = within(windows, _ASSUMED.get(site.best_time, _DAYTIME) if site.best_time else _DAYTIME)
    if site.best_time in _ONLY_THEN:
        windows = within(windows, _ONLY_THEN[site.best_time])
    if site.is_outdoor and site.best_time is not BestTime.EVENING:
        windows = within(windows, daylight(town, day, twilight=site.best_time in (BestTime.DAWN, BestTime.SUNSET)))
    if site.showtimes:
        shows = ((minute_of(start), minute_of(start) + round_up(site.visit_minutes)) for start in site.showtimes)
        hours = known_windows(site, day, town.country)
        return tuple(show for show in shows if within(hours, show) == [show])
    return tuple(windows)


def within(windows: Iterable[Window], bounds: Window) -> list[Window]:
    cut = ((max(start, bounds[0]), min(end, bounds[1])) for start, end in windows)
    return [(start, end) for start, end in cut if start < end]


@lru_cache(maxsize=50_000)
def published_windows(expression: str, day: date, country: str) -> tuple[Window, ...]:
    if "PH" in expression and is_public_holiday(day, country):
        # The parser's own calendar lacks the lunar holidays, so a holiday's rule is made that weekday's.
        expression = re.sub(r"\bPH\b", _WEEKDAYS[day.weekday()], expression)
    return _open_minutes(OpeningHours(expression), datetime.combine(day, time()))


@lru_cache(maxsize=20_000)
def daylight(town: Town, day: date, *, twilight: bool = False) -> Window:
    zone = ZoneInfo(town.time_zone)
    at = (town.location.lat, town.location.lng)
    sun = OpeningHours("dawn-dusk" if twilight else "sunrise-sunset", timezone=zone, coords=at, auto_country=False)
    windows = _open_minutes(sun, datetime.combine(day, time(), zone))
    return max(windows, key=lambda window: window[1] - window[0], default=(0, 0))


def _open_minutes(hours: OpeningHours, midnight: datetime) -> tuple[Window, ...]:
    def minute(moment: datetime | None) -> int:
        return moment.hour * 60 + moment.minute if moment and moment.date() == midnight.date() else WHOLE_DAY[1]

    windows: list[Window] = []
    for start, end, state, _ in hours.intervals(midnight, midnight + timedelta(days=1)):
        if state != State.CLOSED:
            joined = windows.pop()[0] if windows and windows[-1][1] == minute(start) else minute(start)
            windows.append((joined, minute(end)))
    return tuple(windows)
