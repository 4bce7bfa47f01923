"""Small plans that need no planner."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain.geo import Coordinates
from domain.i18n import Text
from domain.itinerary.facts import Fact, FactStatus, FactTopic, Ground, GroundTopic, Verdict, VerdictRating
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import CustomStop, Stop
from domain.money import Money
from domain.weather.forecast import DayForecast, WeatherSource

SAIGON = ZoneInfo("Asia/Ho_Chi_Minh")
FIRST_DAY = date(2031, 3, 4)
HUE = Coordinates(16.4637, 107.5909)
VERDICT = Verdict(
    rating=VerdictRating.NOT_WORTH_IT,
    text="Not worth it: too long on the road.",
    grounds=(Ground(GroundTopic.TIME, VerdictRating.NOT_WORTH_IT, "12 h on the road for 9 h there."),),
    road_minutes=720,
    minutes_there=540,
    total_cost=Money(1, "VND"),
    walking_intensity=0.5,
)
FACTS = tuple(  # one of each status
    Fact(
        topic=topic,
        status=status,
        text=f"<b>#{topic}</b>.",
        source="rail.example",
        url="https://rail.example/se3" if status is FactStatus.VERIFIED else None,
        checked_at=datetime(2031, 3, 1, 9, 30, tzinfo=UTC),
    )
    for topic, status in zip(FactTopic, FactStatus, strict=False)
)


def timing(key: str, hour: int, day: int = 0) -> dict:
    """The fields that all kinds of stop share, for a stop of one hour."""
    start = datetime.combine(FIRST_DAY + timedelta(day), time(hour), SAIGON)
    return {"key": key, "name": key.title(), "location": HUE, "starts_at": start, "ends_at": start + timedelta(hours=1)}


def stop(key: str, hour: int, day: int = 0, **fields) -> CustomStop:
    return CustomStop(**timing(key, hour, day) | fields)


def day_of(*stops: Stop, day: int = 0, **fields) -> Day:
    on = FIRST_DAY + timedelta(day)
    return Day(
        **{"date": on, "time_zone": SAIGON.key, "forecast": DayForecast(on, WeatherSource.UNKNOWN)} | fields,
        stops=stops,
    )


def plan_of(*days: Day, **fields) -> Plan:
    return Plan(title="Huế", summary=Text("Vài ngày ở Huế.", "A few days in Huế."), days=days, **fields)
