"""A new plan that holds any locked stops, even those that the planner's own rules would not allow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.clock import round_up
from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import load_context
from domain.itinerary.edits.meals import mend_meals
from domain.itinerary.edits.removal import take_out
from domain.itinerary.edits.repair import make_room
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.hours import is_night_away
from domain.itinerary.plan import Plan
from domain.itinerary.rules import cautions
from domain.itinerary.stops import Meal, Stop, Transfer, Visit
from domain.itinerary.times import span
from domain.itinerary.totals import assemble
from domain.planner.planner import Planner
from domain.planner.steps import BrokenPlan
from domain.requests.model import TripRequest

SAME_AREA_KM = 50


async def planned_around(planner: Planner, request: TripRequest, locked: Sequence[Stop]) -> Plan:
    """The planner works around most. The others are put in afterwards, as an edit would put them."""
    afterwards = list(_beyond_the_planner(locked))
    try:
        plan = await planner.plan(request, [stop for stop in locked if stop not in afterwards])
    except BrokenPlan:  # a lock lies across one of its journeys, which are timed before the locks are looked at
        afterwards, plan = list(locked), await planner.plan(request)
    if not afterwards:
        return plan
    sites = [stop.site_id for stop in afterwards if isinstance(stop, Visit)]
    tables = [stop.restaurant_id for stop in afterwards if isinstance(stop, Meal) and stop.restaurant_id]
    context = await load_context(planner, plan, sites, tables)

    def work() -> WorkingCopy:
        draft = WorkingCopy(context, list(plan.days))
        for stop in afterwards:
            _put_in(draft, stop)
        return draft

    return replace(await assemble(plan, await context.work_out(work)), timings=plan.timings)


def _beyond_the_planner(locked: Sequence[Stop]) -> Iterator[Stop]:
    """Journeys and nights away, a site's second visit, and a stop that follows another too closely for round times."""
    seen: set[str] = set()
    for earlier, stop in zip([None, *locked], locked, strict=False):
        ids = {stop.site_id, *stop.part_ids} if isinstance(stop, Visit) else set()
        is_tight = earlier and stop.leg and span(stop)[0] - span(earlier)[1] < round_up(stop.leg.minutes)
        if isinstance(stop, Transfer) or is_night_away(stop) or ids & seen or is_tight:
            yield stop
        seen |= ids


def _put_in(draft: WorkingCopy, stop: Stop) -> None:
    index = (stop.starts_at.date() - draft.days[0].date).days
    for other_day, other in list(draft.stops()) if isinstance(stop, Visit) else ():
        if other_day != index and not other.locked and _is_twin(other, stop) and not is_night_away(other):
            take_out(draft, other_day, other)
    order = draft.order(index)
    twin = next((other for other in order.stops if not other.locked and _is_twin(other, stop)), None)
    if not twin and (isinstance(stop, Transfer) or (isinstance(stop, Visit) and is_night_away(stop))):
        message = f"The locked stop '{stop.name}' on {stop.starts_at:%Y-%m-%d} is not on the new plan's way. Unlock it."
        raise Refusal(ErrorCode.LOCKED, message)
    order = order.without(twin.key) if twin else order
    if twin and isinstance(twin, Transfer):  # what lay on either side of the journey stays there
        order = order.with_pinned(stop, draft.order(index).stops.index(twin))
    else:
        order = draft.at_its_time(order, stop)
    was, accepted = draft.days[index], [cautions(draft.context, day) for day in draft.days]
    lost = make_room(draft, index, order, accepted[index])
    while draft.unsettled:
        later = min(draft.unsettled)
        lost += make_room(draft, later, draft.order(later), accepted[later])
    mend_meals(draft, index, was)
    draft.dropped += [(other, "BESIDE_LOCKS") for other in lost]


def _is_twin(planned: Stop, locked: Stop) -> bool:
    if isinstance(planned, Transfer) and isinstance(locked, Transfer):
        return bool(planned.location and locked.location and planned.location.km_to(locked.location) <= SAME_AREA_KM)
    if isinstance(planned, Meal) and isinstance(locked, Meal):
        return planned.kind is locked.kind
    return isinstance(planned, Visit) and isinstance(locked, Visit) and planned.site_id == locked.site_id
