"""Where a stop fits best: with nothing unwise, little more travel, good weather, and the others moved least."""

from collections.abc import Iterable
from dataclasses import dataclass

from domain.itinerary.costs import total_cost
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.hours import day_hours
from domain.itinerary.order import StopOrder
from domain.itinerary.plan import Day
from domain.itinerary.rules import Violation, check_day
from domain.itinerary.scoring import weather
from domain.itinerary.stops import Rest, Stop, Visit
from domain.itinerary.times import is_journey, span

MOST_DAYS_TRIED = 7
AT_HOME_KM = 15  # a day that starts or ends farther than this from the trip's towns does so at home
# In minutes of travel:
IMPOSSIBLE = 1e9
PER_VIOLATION, PER_MINUTE_MOVED, PER_BUSY_MINUTE, PER_IDLE_MINUTE, FOUL_WEATHER = 1000, 0.05, 0.1, 0.05, 200


@dataclass(frozen=True, slots=True)
class Insertion:
    index: int
    order: StopOrder
    day: Day
    violations: list[Violation]  # that the day did not have before
    cost: float

    @property
    def obstacle(self) -> Violation | None:
        return next((violation for violation in self.violations if violation.is_hard), None)


def insertions(draft: WorkingCopy, stop: Stop, index: int, order: StopOrder | None = None) -> list[Insertion]:
    """The stop at each position of a day, the best first. Of those that do not work, the nearest miss comes first."""
    order, known = order or draft.order(index), set(check_day(draft.days[index], draft.context))
    tried = (order.with_loose(stop, position) for position in range(len(order.stops) + 1))
    return sorted((_judge(draft, index, wanted, stop, known) for wanted in tried), key=lambda each: each.cost)


def sound_insertions(draft: WorkingCopy, stop: Stop, index: int) -> list[Insertion]:
    """Those that break no rule, and come neither before the journey from home nor after the one back."""
    day, context = draft.days[index], draft.context

    def is_at_home(insertion: Insertion) -> bool:
        ends = ((0, day.start), (-1, day.end)) if day.stops and not context.is_by_hand else ()
        outside = (at for k, at in ends if is_journey(day.stops[k]) and insertion.order.stops[k].key == stop.key)
        return any(not at or context.km_from_trip(at) > AT_HOME_KM for at in outside)

    return [each for each in insertions(draft, stop, index) if not (each.violations or is_at_home(each))]


def is_affordable(draft: WorkingCopy, index: int, day: Day) -> bool:
    ceiling, currency = draft.context.request.max_cost, draft.context.currency
    if not ceiling or not currency:
        return True
    cost = total_cost([*draft.days[:index], day, *draft.days[index + 1 :]], currency).amount
    return cost <= max(ceiling.to(currency).amount, total_cost(draft.days, currency).amount)


def days_near(draft: WorkingCopy, stop: Stop, indexes: Iterable[int]) -> list[int]:
    """The days that pass nearest to a stop, and among those, the lightest."""

    def remoteness(index: int) -> tuple[float, int]:
        day = draft.days[index]
        points = [point for point in (day.start, day.end, *(other.location for other in day.stops)) if point]
        km = min((point.km_to(stop.location) for point in points if stop.location), default=50)
        return km // 30, day.busy_minutes

    return sorted(indexes, key=remoteness)[:MOST_DAYS_TRIED]


def _judge(draft: WorkingCopy, index: int, order: StopOrder, stop: Stop, known: set[Violation]) -> Insertion:
    context, was, result = draft.context, draft.days[index], draft.schedule(index, order)
    day, opens = result.day, day_hours(context.request, was.date, result.day.time_zone)[0]
    if result.hard:
        is_at_fault = stop.key in [other.key for other in result.hard[0].stops]
        return Insertion(index, order, day, result.hard, IMPOSSIBLE * (1 if is_at_fault else 2))
    is_a_visit = isinstance(stop, Visit)  # which makes a day that is too full worse
    new = [each for each in result.violations if each not in known or (is_a_visit and each.code == "OVER_PACE")]
    starts = {other.key: span(other)[0] for other in was.stops if not isinstance(other, Rest) and other.key != stop.key}
    moved = sum(abs(span(other)[0] - starts[other.key]) for other in day.stops if other.key in starts)
    cost = day.travel_minutes - was.travel_minutes + PER_VIOLATION * len(new) + PER_MINUTE_MOVED * moved
    cost += PER_BUSY_MINUTE * was.busy_minutes + PER_IDLE_MINUTE * (_idle(day, opens) - _idle(was, opens))
    for visit in day.visits:
        if visit.key == stop.key:
            hour = day.forecast.nearest(visit.starts_at)
            cost += FOUL_WEATHER * (1 - weather(context.sites[visit.site_id].is_outdoor, hour))
    return Insertion(index, order, day, new, cost)


def _idle(day: Day, opens: int) -> int:
    if not day.stops:
        return 0
    taken = sum(stop.minutes + (stop.leg.minutes if stop.leg else 0) for stop in day.stops)
    return span(day.stops[-1])[1] - min(opens, span(day.stops[0])[0]) - taken
