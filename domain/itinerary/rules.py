"""What is possible but unwise in a day. The planner would not do it; the traveller may, and is told."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.clock import local, minute_of
from domain.itinerary.context import PlanContext
from domain.itinerary.hours import day_hours, good_hours, is_night_away, lies_in
from domain.itinerary.limits import EXCURSION_MINUTES, MEALTIMES, PACE, halves
from domain.itinerary.plan import Day
from domain.itinerary.stops import BookedStop, Meal, Stop, Transfer, Visit
from domain.itinerary.times import span
from domain.travel.legs import LegMode

LONG_LEG_MINUTES = 180
LONG_WALK_MINUTES = 90


@dataclass(frozen=True, slots=True)
class Caution:
    """Two are equal when they say the same of the same stop, at whatever time."""

    code: str
    stop_key: str = ""
    details: dict[str, object] = field(default_factory=dict, compare=False)


def cautions(context: PlanContext, day: Day) -> list[Caution]:
    return [*_on_the_day(context, day), *(caution for stop in day.stops for caution in _on_a_stop(context, day, stop))]


def busy_minutes(day: Day) -> int:
    return sum(visit.minutes for visit in day.visits) + travel_minutes(day)


def travel_minutes(day: Day) -> int:
    return sum(leg.minutes for leg in day.legs)


def _on_the_day(context: PlanContext, day: Day) -> Iterator[Caution]:
    if not day.stops or is_night_away(day.stops[-1]) or not context.request.destination_ids:
        return
    request, pace, busy = context.request, PACE[context.request.pace], busy_minutes(day)
    too_long = day.visits and busy > (EXCURSION_MINUTES if len(day.visits) == 1 else pace.minutes)
    if too_long or sum(halves(visit.minutes) for visit in day.visits) > 2 * pace.visits:
        yield Caution("OVER_PACE", details={"date": day.date, "visits": len(day.visits), "hours": round(busy / 60)})
    opens, closes = day_hours(context, day)
    back = span(day.stops[-1])[1] + (day.return_leg.minutes if day.return_leg else 0)
    if back > closes and not isinstance(day.stops[-1], Transfer | BookedStop):
        yield Caution("LATE_END", details={"date": day.date, "time": f"{local(back, day.time_zone):%H:%M}"})
    is_told = request.day_start or (request.arrival_time and day.date == request.start_date)
    if is_told and not any(isinstance(stop, BookedStop) for stop in day.stops[:1]) and span(day.stops[0])[0] < opens:
        yield Caution("EARLY_START", details={"date": day.date, "time": f"{local(opens, day.time_zone):%H:%M}"})


def _on_a_stop(context: PlanContext, day: Day, stop: Stop) -> Iterator[Caution]:
    details: dict[str, object] = {"name": stop.name, "date": day.date, "time": f"{stop.starts_at:%H:%M}"}
    if isinstance(stop, Meal):
        if not MEALTIMES[stop.kind].earliest <= minute_of(stop.starts_at) <= MEALTIMES[stop.kind].latest:
            yield Caution("ODD_MEALTIME", stop.key, details)
        if any(isinstance(other, Meal) and other.kind is stop.kind for other in day.stops[: day.stops.index(stop)]):
            yield Caution("MEAL_TWICE", stop.key, details)
    elif isinstance(stop, Visit):
        if not lies_in(good_hours(context, stop, day.date), stop):
            yield Caution("ODD_HOUR", stop.key, details)
        if stop.minutes < (usual := context.sites[stop.site_id].visit_minutes) / 2:
            yield Caution("SHORT_VISIT", stop.key, details | {"minutes": usual})
    if stop.leg and stop.leg.mode is LegMode.FLIGHT:
        yield Caution("FLIGHT_ASSUMED", stop.key, details)
    elif stop.leg and stop.leg.minutes > (LONG_WALK_MINUTES if stop.leg.mode is LegMode.WALK else LONG_LEG_MINUTES):
        yield Caution("LONG_LEG", stop.key, details | {"hours": round(stop.leg.minutes / 60, 1)})
