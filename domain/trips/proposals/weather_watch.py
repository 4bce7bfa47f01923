"""Rechecks the trips that lie inside the forecast's horizon, and proposes a way out of rain that is new."""

import logging
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from domain.clock import instant
from domain.errors import Refusal
from domain.itinerary.context import context_of
from domain.itinerary.diff import diff
from domain.itinerary.plan import Plan
from domain.itinerary.rain import spoilt_stops
from domain.itinerary.times import span
from domain.planner.planner import Planner
from domain.planner.wet_days import with_new_forecasts
from domain.trips.access import lock_trip
from domain.trips.callers import Caller
from domain.trips.history import active_plan
from domain.trips.model import Role
from domain.trips.ports import Repositories, UnitOfWork
from domain.trips.proposals.model import ProposalCause
from domain.trips.proposals.propose import NewProposal, file_proposal
from domain.trips.proposals.rainy_day import replan_for_rain

HORIZON = timedelta(days=16)

log = logging.getLogger(__name__)


async def watch_weather(uow: UnitOfWork, planner: Planner, now: datetime) -> None:
    first, last = now.date() - timedelta(1), now.date() + HORIZON  # it is still yesterday somewhere
    async with uow.reading() as repos:
        trips = await repos.trips.under_way(first, last)
    for owner, trip_id in trips:
        try:
            await _watch(uow, planner, owner, trip_id, now)
        except Refusal:
            pass  # deleted or handed over meanwhile
        except Exception:
            log.exception("The weather watch failed on a trip, and goes on to the next")


async def _watch(uow: UnitOfWork, planner: Planner, owner: Caller, trip_id: str, now: datetime) -> None:
    base, plan = await active_plan(uow, owner, trip_id)
    if not (spoilt := await _newly_spoilt(planner, plan, now)):
        return
    async with uow.reading() as repos:
        dates = await _not_yet_told(repos, trip_id, spoilt)
    if not dates or not diff(plan.days, (mended := await replan_for_rain(planner, plan, dates, now)).days):
        return
    async with uow.transaction(trip_id) as repos:
        trip = await lock_trip(repos, owner, trip_id, Role.EDITOR)
        # Under the trip's lock, so that of any number of replicas only one files it.
        if trip.version == base.version and await _not_yet_told(repos, trip_id, dates) == dates:
            suggestion = NewProposal(mended, ProposalCause.WEATHER_WATCH, base.version, dates)
            await file_proposal(repos, trip, suggestion, None)


async def _newly_spoilt(planner: Planner, plan: Plan, now: datetime) -> list[date]:
    """Rain that the plan was made for is no news."""
    days = [day for day in plan.days if day.visits and -timedelta(1) <= day.date - now.date() <= HORIZON]
    if not days:
        return []
    context = await context_of(planner, plan)
    return [
        day.date
        for was, day in zip(days, await with_new_forecasts(context, days), strict=True)
        if any(
            span(stop)[0] > instant(now) and stop not in spoilt_stops(context, was)
            for stop in spoilt_stops(context, day)
        )
    ]


async def _not_yet_told(repos: Repositories, trip_id: str, dates: Sequence[date]) -> tuple[date, ...]:
    """A date is raised once, whatever became of that proposal."""
    earlier = await repos.proposals.of_trips([trip_id])
    told = {on for proposal in earlier if proposal.cause is ProposalCause.WEATHER_WATCH for on in proposal.dates}
    return tuple(on for on in dates if on not in told)
