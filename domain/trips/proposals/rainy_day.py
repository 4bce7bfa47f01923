"""RAINY_DAY: gets outdoor visits out of the rain, changing as little as it can."""

from collections.abc import Sequence
from datetime import date, datetime

from domain.itinerary.context import request_of
from domain.itinerary.plan import Plan
from domain.planner.planner import Planner
from domain.planner.task import fixed_in
from domain.trips.proposals.resume import resume_now


async def replan_for_rain(planner: Planner, plan: Plan, dates: Sequence[date], now: datetime) -> Plan:
    resume = resume_now(plan, now)
    if resume and dates and max(dates) < resume.date:  # for a date that is over, this is a what-if
        resume = None
    request, fixed = request_of(plan), fixed_in(plan)
    return await planner.plan(request, fixed=fixed, previous=plan, resume_at=resume, dates=dates, avoid_rain=True)
