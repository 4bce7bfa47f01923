"""A trip that is under way is planned again only from now on."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from domain.itinerary.context import load_context
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import Meal, Visit
from domain.itinerary.totals import assemble
from domain.planner.planner import Planner
from domain.requests.model import RequestFields
from domain.trips.proposals.optimizing import optimized


async def optimize(planner: Planner, plan: Plan, fields: RequestFields | None, now: datetime) -> Plan:
    """What has begun is locked while the planner works, and the days that are over come back as they were."""
    stops = [stop for day in plan.days for stop in day.stops]
    past = {s.key for s in stops if isinstance(s, Visit | Meal) and s.starts_at <= now and not s.locked}
    if not past or stops[-1].ends_at <= now:
        return await optimized(planner, plan, fields)
    held = replace(plan, days=tuple(_locked(day, past, locked=True) for day in plan.days))
    new = await optimized(planner, held, fields, not_before=now)
    over = {(day.date, day.end): day for day in plan.days if day.stops and day.stops[-1].ends_at <= now}
    days = [over.get((day.date, day.end)) or _locked(day, past, locked=False) for day in new.days]
    context = await load_context(planner, replace(new, days=tuple(days)))
    return await assemble(new, WorkingCopy(context, days))


def _locked(day: Day, keys: Collection[str], *, locked: bool) -> Day:
    return replace(day, stops=tuple(replace(stop, locked=locked) if stop.key in keys else stop for stop in day.stops))
