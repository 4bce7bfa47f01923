"""The weather tool: the forecast where there is one, and else the month's climate."""

from datetime import date, timedelta

from domain.assistant.context import TurnContext
from domain.assistant.recommender.explanations import climate_line
from domain.assistant.replies import Reply, ToolResult
from domain.assistant.state import Topic
from domain.assistant.wording import Translator, bullet_list
from domain.weather.forecast import DayForecast, WeatherSource

MOST_DAYS = 7
DAYTIME = range(7, 21)
_ALSO = ("PART", "WISH", "TOPIC:schedule", "TOPIC:nearby")


async def weather(context: TurnContext) -> Reply | None:
    if not (id := context.place or _sites_place(context)) or not context.asks_only(Topic.WEATHER, *_ALSO):
        return None
    say, name, dates = context.say, context.name(id), _dates(context)
    forecasts = await context.services.planner.weather.in_town(context.places.base(id), dates) if dates else []
    if told := [_told(say, each) for each in forecasts if each.source is WeatherSource.FORECAST]:
        lines, days = [line for line, _ in told], [figures for _, figures in told]
        result = {"destination": id, "source": "FORECAST", "credit": "Open-Meteo", "days": days}
        return Reply(text=bullet_list(say("forecast", name=name), lines), tools=(ToolResult("weather", result),))

    place, month = context.places.endpoint(id), dates[0].month if dates else context.said.month or context.state.month
    if not place.climate or not month:
        return None
    usual = place.climate_in(month)
    figures = {"month": month, "lowC": round(usual.low_c), "highC": round(usual.high_c), "rainMm": usual.rain_mm}
    lead = say("no_forecast", name=name, date=say.day(dates[0])) if dates else f"{name}:"
    return Reply(
        text=f"{lead} {climate_line(say, place, month)} {say('rainfall', mm=usual.rain_mm)}",
        tools=(ToolResult("weather", {"destination": id, "source": "CLIMATE", **figures}),),
        notices=(say.notice("CLIMATE_NOT_FORECAST"),) if dates else (),
    )


def _sites_place(context: TurnContext) -> str | None:
    ids = context.said.values("SITE")
    return next((site.destination_id for site in context.places.atlas.site_names if site.id in ids), None)


def _dates(context: TurnContext) -> list[date]:
    """None when the question is about a month."""
    today = context.now.date()
    if context.day:
        return [context.day + timedelta(step) for step in range(min(context.said.days or 1, MOST_DAYS))]
    if context.said.month:
        return []
    if ahead := [day for day in (context.trip.dates if context.trip else ()) if day >= today]:
        return [context.state.day] if context.state.day in ahead and context.state.day else ahead[:MOST_DAYS]
    return [] if context.state.month else [today + timedelta(step) for step in range(3)]


def _told(say: Translator, forecast: DayForecast) -> tuple[str, dict[str, object]]:
    """In words, and in figures for the tool's result."""
    temperatures = [hour.temperature_c for hour in forecast.hours if hour.temperature_c is not None]
    low, high = round(min(temperatures)), round(max(temperatures))
    daytime = (hour for hour in forecast.hours if hour.time.hour in DAYTIME and hour.rain_probability is not None)
    wettest = max(daytime, key=lambda hour: hour.rain_probability or 0, default=None)
    chance = wettest.rain_probability if wettest else None
    at = f"{wettest.time:%H:%M}" if wettest and chance else None
    line = f"{say.day(forecast.date)}: {low}–{high} °C"
    if chance is not None:
        line += ", " + say("rain_chance" if chance >= 30 else "rain_unlikely", chance=chance, at=at)
    return line, {"date": str(forecast.date), "lowC": low, "highC": high, "rainProbability": chance, "wettestAt": at}
