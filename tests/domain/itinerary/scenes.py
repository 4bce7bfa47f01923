"""Real plans of the bundled catalog, under a sky that a test can set."""

from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from itertools import pairwise

from domain.catalog.hours import known_windows
from domain.i18n import Language
from domain.itinerary.stops import Transfer, Visit
from domain.itinerary.times import span
from domain.planner.planner import Planner
from domain.requests.model import RequestFields
from domain.weather.forecast import WeatherSource
from domain.weather.forecasts import Forecasts
from tests.catalog_in_memory import bundled

TUESDAY = date(2031, 3, 4)
LONG_BEFORE = datetime(2031, 1, 1, tzinfo=UTC)


@dataclass
class Sky:
    """A mild forecast, with rain in the given hours of each date."""

    rain: dict[date, range] = field(default_factory=dict)

    async def in_town(self, town, dates):
        days = await Forecasts().in_town(town, dates)
        return [replace(day, source=WeatherSource.FORECAST, hours=tuple(map(self._hour, day.hours))) for day in days]

    def _hour(self, hour):
        is_wet = hour.time.hour in self.rain.get(hour.time.date(), ())
        return replace(hour, rain_probability=90 if is_wet else 5, temperature_c=24.0, uv_index=3.0)


def planner_under(rain=None):
    return Planner(bundled(), Sky(rain or {}))


async def plan_for(*destinations, **fields):
    planner, usual = planner_under(), {"start_date": TUESDAY, "days": 3, "language": Language.EN}
    return await planner.plan(await planner.understand(RequestFields(destinations=destinations, **usual | fields)))


def stops_of(plan):
    return [stop for day in plan.days for stop in day.stops]


def keys_of(day):
    return [stop.key for stop in day.stops]


def days_on_the_move(plan):
    return [day.date for day in plan.days if any(isinstance(stop, Transfer) for stop in day.stops)]


def codes_of(plan):
    return [notice.code for notice in plan.notices]


async def assert_possible(plan):
    """What no edit and no proposal may break."""
    stops = stops_of(plan)
    assert len({stop.key for stop in stops}) == len(stops)
    for earlier, later in pairwise(stops):
        assert span(earlier)[1] + (later.leg.minutes if later.leg else 0) <= span(later)[0], (earlier, later)
    for today, tomorrow in pairwise(plan.days):
        assert (today.end, (tomorrow.date - today.date).days) == (tomorrow.start, 1)
    for day in plan.days:
        assert all(stop.starts_at.date() == day.date and stop.minutes > 0 for stop in day.stops)
    for visit in (stop for stop in stops if isinstance(stop, Visit) and stop.ends_at.date() == stop.starts_at.date()):
        site, start = (await bundled().sites([visit.site_id]))[visit.site_id], visit.starts_at
        minute, windows = start.hour * 60 + start.minute, known_windows(site, start.date(), "VN")
        assert any(opens <= minute and minute + visit.minutes <= closes for opens, closes in windows), visit
    if plan.request:
        assert plan.request.dates == [day.date for day in plan.days]
