"""Every rule of a day, in one list. A hard violation refuses an edit, and a soft one is only a notice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from domain.clock import local, minute_of
from domain.itinerary.context import PlanContext
from domain.itinerary.hours import day_hours, good_hours, lies_in, open_hours, told_hours
from domain.itinerary.limits import EXCURSION_MINUTES, MEALTIMES, PACE, halves
from domain.itinerary.order import StartPoint, start_after
from domain.itinerary.plan import Day
from domain.itinerary.stops import BookedStop, Meal, Stop, Transfer, Visit
from domain.itinerary.times import due, is_night_away, release, span
from domain.travel.legs import Leg, LegMode

LONGEST_LEG, LONG_LEG, LONG_WALK = 10 * 60, 180, 90  # minutes
LAST_CALL = 40  # minutes before a booked journey, for one who comes from another booking
LAST_BOAT = 18 * 60
PACE_LEEWAY = 15  # minutes, so that a hotel in the next street does not make a full day too full

Details = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Violation:
    """Two are equal when they say the same of the same stop: a soft one at any time, a hard one at the same times."""

    code: str
    is_hard: bool
    identity: Hashable
    stop: Stop | None = field(compare=False)  # None: the day as a whole, or the way to its end
    earlier: Stop | None = field(compare=False)  # for a rule on the way between two stops
    details: Details = field(compare=False)

    @property
    def stops(self) -> list[Stop]:
        return [stop for stop in (self.earlier, self.stop) if stop]


class Step(NamedTuple):
    """The way to one stop, or with none, to the day's end."""

    context: PlanContext
    day: Day
    stop: Stop | None
    leg: Leg | None
    earlier: Stop | None
    free_from: int | None


class Rule(NamedTuple):
    code: str
    is_hard: bool
    check: Callable[[Step], Details | None]  # gives the details of a violation
    is_of_a_leg: bool = False


def check_day(day: Day, context: PlanContext, start: StartPoint | None = None) -> list[Violation]:
    found = []
    for step in _steps(day, context, start):
        for rule in RULES:
            if (details := rule.check(step)) is not None:
                earlier = step.earlier if rule.is_of_a_leg else None
                times = tuple((stop.name, span(stop)) for stop in (earlier, step.stop) if stop and rule.is_hard)
                details |= {"date": day.date, "zone": day.time_zone, "leg": step.leg}
                identity = step.stop and step.stop.key, times
                found.append(Violation(rule.code, rule.is_hard, identity, step.stop, earlier, details))
    return found


def violations_on(day: date, days: Sequence[Day], context: PlanContext) -> list[Violation]:
    """What a plan's day of that date breaks as it stands, after the days before it. Nothing if it has no such day."""
    index = next((k for k, each in enumerate(days) if each.date == day), None)
    return [] if index is None else check_day(days[index], context, start_after(days[:index]))


def _steps(day: Day, context: PlanContext, start: StartPoint | None) -> Iterator[Step]:
    earlier, free_from = (start.after, start.at) if start else (None, None)
    for stop in day.stops[len(start.past) if start else 0 :]:
        yield Step(context, day, stop, stop.leg, earlier, free_from)
        earlier, free_from = stop, release(stop)
    yield Step(context, day, None, day.return_leg, day.stops[-1] if day.stops else None, free_from)


def _impossible_leg(step: Step) -> Details | None:
    return {} if step.leg and step.leg.minutes > LONGEST_LEG and step.leg.mode is not LegMode.FLIGHT else None


def _hard_to_reach(step: Step) -> Details | None:
    stop, earlier = step.stop, step.earlier
    if not stop or step.free_from is None:
        return None
    if earlier and earlier not in step.day.stops and span(stop)[1] <= span(earlier)[0]:
        return None  # across the date line, a later date can come first
    arrival = step.free_from + (step.leg.minutes if step.leg else 0)
    if earlier and is_night_away(earlier) and not (step.leg or step.day.start):
        arrival += step.context.legs.minutes(earlier.location, stop.entrance, may_fly=True)
    latest = max(due(stop), span(stop)[0] - LAST_CALL) if isinstance(earlier, BookedStop) else due(stop)
    return {"arrival": arrival} if arrival > latest else None


def _past_midnight(step: Step) -> Details | None:
    return {} if step.stop and step.stop.starts_at.date() > step.day.date and not step.stop.locked else None


def _closed(step: Step) -> Details | None:
    hours = open_hours(step.context, step.stop, step.day.date) if step.stop else None
    return {"hours": hours} if step.stop and not lies_in(hours, step.stop) else None


def _is_paced(step: Step) -> bool:
    """The rules on a whole day hold at its end, in a trip that has a request."""
    return not (step.stop or not step.earlier or is_night_away(step.earlier) or step.context.is_by_hand)


def _over_pace(step: Step) -> Details | None:
    if not _is_paced(step):
        return None
    pace, visits, busy = PACE[step.context.request.pace], step.day.visits, step.day.busy_minutes
    is_long = visits and busy > (EXCURSION_MINUTES if len(visits) == 1 else pace.minutes) + PACE_LEEWAY
    is_crowded = sum(halves(visit.minutes) for visit in visits) > 2 * pace.visits
    return {"visits": len(visits), "hours": round(busy / 60)} if is_long or is_crowded else None


def _late_end(step: Step) -> Details | None:
    if not _is_paced(step) or not step.earlier or isinstance(step.earlier, Transfer | BookedStop):
        return None
    back, zone = span(step.earlier)[1] + (step.leg.minutes if step.leg else 0), step.day.time_zone
    is_late = back > day_hours(step.context.request, step.day.date, zone)[1]
    return {"time": f"{local(back, zone):%H:%M}"} if is_late else None


def _early_start(step: Step) -> Details | None:
    request, day = step.context.request, step.day
    if not _is_paced(step) or not told_hours(request, day.date)[0] or isinstance(day.stops[0], Transfer | BookedStop):
        return None
    opens = day_hours(request, day.date, day.time_zone)[0]
    return {"time": f"{local(opens, day.time_zone):%H:%M}"} if span(day.stops[0])[0] < opens else None


def _odd_mealtime(step: Step) -> Details | None:
    if not isinstance(meal := step.stop, Meal):
        return None
    return None if MEALTIMES[meal.kind].earliest <= minute_of(meal.starts_at) <= MEALTIMES[meal.kind].latest else {}


def _meal_twice(step: Step) -> Details | None:
    if not isinstance(meal := step.stop, Meal):
        return None
    first = next(stop for stop in step.day.stops if isinstance(stop, Meal) and stop.kind is meal.kind)
    return None if first is meal else {}


def _odd_hour(step: Step) -> Details | None:
    if isinstance(step.stop, Transfer) and step.stop.mode is LegMode.BOAT:
        return {} if minute_of(step.stop.starts_at) > LAST_BOAT else None
    if not isinstance(visit := step.stop, Visit):
        return None
    return None if lies_in(good_hours(step.context, visit, step.day.date), visit) else {}


def _short_visit(step: Step) -> Details | None:
    if not isinstance(visit := step.stop, Visit):
        return None
    usual = step.context.sites[visit.site_id].visit_minutes
    return {"minutes": usual} if visit.minutes < usual / 2 else None


def _flight_assumed(step: Step) -> Details | None:
    return {} if step.stop and step.leg and step.leg.mode is LegMode.FLIGHT else None


def _long_leg(step: Step) -> Details | None:
    if not (step.stop and step.leg) or step.leg.mode is LegMode.FLIGHT:
        return None
    is_long = step.leg.minutes > (LONG_WALK if step.leg.mode is LegMode.WALK else LONG_LEG)
    return {"hours": round(step.leg.minutes / 60, 1)} if is_long else None


HARD, SOFT = True, False
RULES = (
    Rule("IMPOSSIBLE_LEG", HARD, _impossible_leg, is_of_a_leg=True),
    Rule("HARD_TO_REACH", HARD, _hard_to_reach, is_of_a_leg=True),
    Rule("PAST_MIDNIGHT", HARD, _past_midnight),
    Rule("CLOSED_THEN", HARD, _closed),
    Rule("OVER_PACE", SOFT, _over_pace),
    Rule("LATE_END", SOFT, _late_end),
    Rule("EARLY_START", SOFT, _early_start),
    Rule("ODD_MEALTIME", SOFT, _odd_mealtime),
    Rule("MEAL_TWICE", SOFT, _meal_twice),
    Rule("ODD_HOUR", SOFT, _odd_hour),
    Rule("SHORT_VISIT", SOFT, _short_visit),
    Rule("FLIGHT_ASSUMED", SOFT, _flight_assumed),
    Rule("LONG_LEG", SOFT, _long_leg),
)
