"""Small values, and questions to ask of a plan."""

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

from domain.catalog.site import Category, Site
from domain.geo import Coordinates
from domain.i18n import Text
from domain.money import Money
from domain.requests.model import TripRequest
from domain.weather.forecast import DayForecast, HourForecast, WeatherSource

VIETNAM = ZoneInfo("Asia/Ho_Chi_Minh")


def a_site(*categories, **facts):
    usual = {"id": "site_x", "name": Text("X", "X"), "town_id": "town_x", "destination_id": "dest_x", "prominence": 3}
    usual |= {"location": Coordinates(21, 105), "visit_minutes": 120, "indoor_score": 0.0, "outdoor_score": 1.0}
    return Site(categories=tuple(map(Category, categories)), **usual | facts)


def a_request(**fields):
    return TripRequest(destination_ids=("dest_x",), start_date=date(2027, 3, 9), **fields)


def an_hour(hour=9, **values):
    return HourForecast(datetime(2027, 3, 9, hour, tzinfo=VIETNAM), **values)


def dong(amount):
    return Money(Decimal(amount), "VND")


@dataclass
class WeatherBy:
    """Weather from a function of the date and the hour, which gives an hour's values."""

    values: object

    async def in_town(self, town, dates):
        def hours(day):
            times = (datetime.combine(day, time(hour), ZoneInfo(town.time_zone)) for hour in range(24))
            return tuple(HourForecast(moment, **self.values(day, moment.hour)) for moment in times)

        return [DayForecast(day, WeatherSource.FORECAST, hours(day)) for day in dates]


def visits(plan):
    return [visit for day in plan.days for visit in day.visits]


def site_ids(plan):
    return {visit.site_id for visit in visits(plan)}


def stops(plan, kind):
    return [stop for day in plan.days for stop in day.stops if isinstance(stop, kind)]


def nights(plan):
    return [day.overnight.name for day in plan.days[:-1]]


def codes(plan):
    return {notice.code for notice in plan.notices}
