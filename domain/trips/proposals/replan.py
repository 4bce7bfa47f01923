"""The three ways to ask for a trip to be planned again."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.plan import Plan
from domain.planner.planner import Planner
from domain.requests.model import RequestFields
from domain.trips.callers import Caller
from domain.trips.model import Trip
from domain.trips.ports import UnitOfWork
from domain.trips.proposals.model import Proposal, ProposalCause
from domain.trips.proposals.optimize import optimize
from domain.trips.proposals.propose import propose
from domain.trips.proposals.rainy_day import replan_for_rain
from domain.trips.proposals.running_late import Delay, replan_for_delay


class ReplanMode(StrEnum):
    OPTIMIZE = "optimize"
    RAINY_DAY = "rainy_day"
    RUNNING_LATE = "running_late"


@dataclass(frozen=True, slots=True)
class Replan:
    mode: ReplanMode
    on: date | None = None
    request: RequestFields | None = None
    at: datetime | None = None
    location: Coordinates | None = None
    next_stop_key: str | None = None


async def propose_replan(
    uow: UnitOfWork, planner: Planner, caller: Caller, trip_id: str, replan: Replan, now: datetime
) -> tuple[Trip, Proposal]:
    async def revise(plan: Plan) -> Plan:
        _check(replan, plan)
        match replan.mode:
            case ReplanMode.OPTIMIZE:
                return await optimize(planner, plan, replan.request, now, replan.on)
            case ReplanMode.RAINY_DAY:
                return await replan_for_rain(planner, plan, dates, now)
            case ReplanMode.RUNNING_LATE:
                delay = Delay(replan.at or now, replan.on, replan.location, replan.next_stop_key)
                return await replan_for_delay(planner, plan, delay)

    dates = (replan.on,) if replan.on else ()
    return await propose(uow, caller, trip_id, ProposalCause(replan.mode), revise, dates)


def _check(replan: Replan, plan: Plan) -> None:
    """Input that its mode would ignore is a mistake."""
    for field, value, mode in (
        ("request", replan.request, ReplanMode.OPTIMIZE),
        ("at", replan.at, ReplanMode.RUNNING_LATE),
        ("location", replan.location, ReplanMode.RUNNING_LATE),
        ("nextStopKey", replan.next_stop_key, ReplanMode.RUNNING_LATE),
    ):
        if value is not None and replan.mode is not mode:
            raise Refusal(ErrorCode.INVALID, f"`{field}` goes only with the mode {mode.name}.", field)
    first, last = plan.days[0].date, plan.days[-1].date
    if replan.on and not first <= replan.on <= last:
        raise Refusal(ErrorCode.INVALID, f"The trip runs from {first} to {last}, not on {replan.on}.", "date")
