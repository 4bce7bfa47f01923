"""The weather tool: the forecast where there is one, and else the month's climate."""

from datetime import date, timedelta

from domain.assistant.context import TurnContext
from domain.assistant.recommender.explanations import climate_line
from domain.assistant.replies import Reply, ToolResult
from domain.assistant.state import Topic
from domain.assistant.wording import bullet_list
from domain.weather.forecast import DayForecast, WeatherSource

MOST_DAYS = 7
DAYTIME = range(7, 21)
_ALSO = ("PART", "WISH", "TOPIC:schedule", "TOPIC:nearby")


async def weather(context: TurnContext) -> Reply | None:
    if not (id := context.place or _sites_place(context)) or not context.asks_only(Topic.WEATHER, *_ALSO):
        return None
    say, name, dates = context.say, context.name(id), _dates(context)
    forecasts = await context.services.planner.weather.in_town(context.places.base(id), dates) if dates else []
    if days := [_summary(each) for each in forecasts if each.source is WeatherSource.FORECAST]:
        lines = (_line(context, day) for day in days)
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


def _summary(forecast: DayForecast) -> dict[str, str | int | None]:
    temperatures = [hour.temperature_c for hour in forecast.hours if hour.temperature_c is not None]
    rain = [
        (h.rain_probability, h.time)
        for h in forecast.hours
        if h.rain_probability is not None and h.time.hour in DAYTIME
    ]
    chance, at = max(rain, key=lambda each: each[0], default=(None, None))
    return {
        "date": str(forecast.date),
        "lowC": round(min(temperatures)),
        "highC": round(max(temperatures)),
        "rainProbability": chance,
        "wettestAt": f"{at:%H:%M}" if at and chance else None,
    }


def _line(context: TurnContext, day: dict[str, str | int | None]) -> str:
    chance = day["rainProbability"]
    line = f"{context.say.day(date.fromisoformat(str(day['date'])))}: {day['lowC']}–{day['highC']} °C"
    if not isinstance(chance, int):
        return line
    return (
        f"{line}, {context.say('rain_chance' if chance >= 30 else 'rain_unlikely', chance=chance, at=day['wettestAt'])}"
    )
