"""The phrases that all formats share."""

import datetime as dt
import re
from dataclasses import dataclass

from domain.catalog.transport import LegMode
from domain.i18n import (
    Language,
    Messages,
    Text,
    format_date,
    format_duration,
    format_money,
    format_number,
    weekday_name,
)
from domain.itinerary.stops import BookedStop, CustomStop, Meal, Rest, Stop, Transfer, Visit
from domain.itinerary.times import has_berths, is_cruise, is_journey
from domain.money import Money
from domain.travel.legs import Leg, LegSource
from domain.weather.forecast import DayForecast

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_MESSAGES = Messages("exports", "plans", "getaways")
_FULL_DATE = Text(vi="d/M/y", en="d MMMM y")
WAKING_HOURS = range(6, 22)


def printable(text: str) -> str:
    """Without the code points that XML and iCalendar cannot hold."""
    return _NOT_TEXT.sub("\ufffd", text)


def _where_meals_are_had(stop: Stop) -> str:
    if isinstance(stop, Visit):
        return "includes_on_board" if is_cruise(stop) else "includes_in_the_visit"
    return "includes_on_the_way" if is_journey(stop) else "includes"


@dataclass(frozen=True, slots=True)
class Wording:
    language: Language

    def __call__(self, key: str, **values: object) -> str:
        return _MESSAGES.say(key, self.language, **values)

    def date(self, day: dt.date) -> str:
        return format_date(day, self.language, _FULL_DATE)

    def dates(self, first: dt.date, last: dt.date) -> str:
        return self.date(first) if first == last else f"{self.date(first)} – {self.date(last)}"

    def weekday(self, day: dt.date) -> str:
        return f"{weekday_name(day.weekday(), self.language).title()}, {self.date(day)}"

    def clock(self, moment: dt.datetime, day: dt.date, mark: str = " {:+}") -> str:
        """A time on another date says how many days off it is: "05:30 +1"."""
        days = (moment.date() - day).days
        return f"{moment:%H:%M}" + (mark.format(days) if days else "")

    def money(self, money: Money) -> str:
        return format_money(money, self.language, "{amount}\xa0{code}")

    def distance(self, meters: float) -> str:
        if meters < 995:
            return f"{round(meters, -1):.0f}\xa0m"
        return f"{format_number(meters / 1000, self.language, 1 if meters < 10_000 else 0)}\xa0km"

    def duration(self, minutes: int) -> str:
        return format_duration(minutes, self.language) if minutes else ""

    def leg(self, leg: Leg | None) -> str:
        if not leg or not leg.minutes:
            return ""
        time = self.duration(leg.minutes)
        time = self("about", what=time) if leg.source is LegSource.ESTIMATED else time
        way = f"{time} {self(f'by_{leg.mode}')}"
        return " · ".join([way, self.distance(leg.meters), *(pier.name for pier in leg.piers)])

    def detail(self, stop: Stop) -> str:
        """What there is to say of a stop, under its name."""
        parts = []
        match stop:
            case Visit():
                parts = [stop.reason]
            case Meal():
                lead = self(stop.kind).capitalize() if stop.restaurant_id else stop.dishes and self("look_for")
                parts = [": ".join(filter(None, [lead or "", ", ".join(stop.dishes[:4])]))]
            case Transfer():
                is_told = all(place.name in stop.name for place in stop.via)
                parts = [] if is_told else [" → ".join(place.name for place in stop.via)]
                if has_berths(stop) and stop.mode in (LegMode.TRAIN, LegMode.BUS):
                    parts.append(self(f"berth_on_{stop.mode}"))
            case BookedStop(minutes_before=minutes) if minutes:
                parts = [self("be_there", time=f"{stop.starts_at - dt.timedelta(minutes=minutes):%H:%M}")]
            case Rest() if stop.nearby:
                parts = [self("nearby", places=stop.nearby)]
            case CustomStop():
                parts = [stop.note or ""]
        if stop.included_meals:
            parts.append(self(_where_meals_are_had(stop), meals=[self(kind) for kind in stop.included_meals]))
        return "\n".join(filter(None, parts))

    def facts(self, stop: Stop) -> str:
        """Its length, and its price or distance."""
        more = ""
        match stop:
            case Visit(cost=None):
                more = self("price_unknown")
            case Visit(cost=Money() as cost):
                more = self.money(cost) if cost.amount else self("free")
            case Meal(cost=Money() as cost):
                more = self("about", what=self.money(cost))
            case Transfer():
                more = self.distance(stop.meters)
            case BookedStop():
                more = self("booked")
        return " · ".join(filter(None, [self.duration(stop.minutes), more]))

    def weather(self, forecast: DayForecast) -> str:
        hours = [hour for hour in forecast.hours if hour.time.hour in WAKING_HOURS]
        degrees = [round(hour.temperature_c) for hour in hours if hour.temperature_c is not None]
        rain = [hour.rain_probability for hour in hours if hour.rain_probability is not None]
        if not degrees:
            return ""
        parts = [f"{min(degrees)}…{max(degrees)} °C", *([self("rain", percent=max(rain))] if rain else [])]
        return self(f"weather_{forecast.source}", weather=", ".join(parts))
