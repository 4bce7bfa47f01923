"""Where a stop fits best: with nothing unwise, little more travel, good weather, and the others moved least."""

from collections.abc import Iterable
from dataclasses import dataclass

from domain.itinerary.costs import total_cost
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.hours import day_hours
from domain.itinerary.order import StopOrder
from domain.itinerary.plan import Day
from domain.itinerary.refusals import Clash
from domain.itinerary.rules import Caution, busy_minutes, cautions, travel_minutes
from domain.itinerary.scoring import weather
from domain.itinerary.stops import Rest, Stop
from domain.itinerary.times import span

MOST_DAYS_TRIED = 7
# In minutes of travel:
PER_CAUTION, PER_MINUTE_MOVED, PER_BUSY_MINUTE, PER_IDLE_MINUTE, FOUL_WEATHER = 1000, 0.05, 0.1, 0.05, 200


@dataclass(frozen=True, slots=True)
class Insertion:
    index: int
    order: StopOrder
    day: Day
    is_wise: bool
    cost: float


def insertions(draft: WorkingCopy, stop: Stop, index: int, order: StopOrder | None = None) -> list[Insertion]:
    """Each position in a day that works, the best first. If none does, raises the clash of the nearest."""
    order = order or draft.order(index)
    found, clashes, known = [], [], set(cautions(draft.context, draft.days[index]))
    departure = draft.departure(index)
    for position in range(len(departure.past) if departure else 0, len(order.stops) + 1):
        wanted = order.with_loose(stop, position)
        try:
            found.append(_judged(draft, index, wanted, stop, known))
        except Clash as clash:
            clashes.append(clash)
    if not found:
        raise next((clash for clash in clashes if stop.key in [other.key for other in clash.stops]), clashes[0])
    return sorted(found, key=lambda fit: fit.cost)


def sound_insertions(draft: WorkingCopy, stop: Stop, index: int, order: StopOrder | None = None) -> list[Insertion]:
    try:
        return [fit for fit in insertions(draft, stop, index, order) if fit.is_wise]
    except Clash:
        return []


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
        return km // 30, busy_minutes(day)

    return sorted(indexes, key=remoteness)[:MOST_DAYS_TRIED]


def _judged(draft: WorkingCopy, index: int, order: StopOrder, stop: Stop, known: set[Caution]) -> Insertion:
    context, was, day = draft.context, draft.days[index], draft.tried(index, order)
    opens = day_hours(context, day)[0]
    unwise = len(set(cautions(context, day)) - known)
    starts = {other.key: span(other)[0] for other in was.stops if not isinstance(other, Rest) and other.key != stop.key}
    moved = sum(abs(span(other)[0] - starts[other.key]) for other in day.stops if other.key in starts)
    cost = travel_minutes(day) - travel_minutes(was) + PER_CAUTION * unwise + PER_MINUTE_MOVED * moved
    cost += PER_BUSY_MINUTE * busy_minutes(was) + PER_IDLE_MINUTE * (_idle(day, opens) - _idle(was, opens))
    for visit in day.visits:
        if visit.key == stop.key:
            hour = day.forecast.nearest(visit.starts_at)
            cost += FOUL_WEATHER * (1 - weather(context.sites[visit.site_id].is_outdoor, hour))
    return Insertion(index, order, day, not unwise, cost)


def _idle(day: Day, opens: int) -> int:
    if not day.stops:
        return 0
    taken = sum(stop.minutes + (stop.leg.minutes if stop.leg else 0) for stop in day.stops)
    return span(day.stops[-1])[1] - min(opens, span(day.stops[0])[0]) - taken
