"""The three ways to ask for a trip to be planned again."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from domain.errors import ErrorCode, Refusal, Refusals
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
    first, last = plan.days[0].date, plan.days[-1].date
    with Refusals() as found:
        if replan.request is not None and replan.mode is not ReplanMode.OPTIMIZE:
            found.add(Refusal(ErrorCode.INVALID, "only_for_optimizing", "request"))
        for field, value in (("at", replan.at), ("location", replan.location), ("nextStopKey", replan.next_stop_key)):
            if value is not None and replan.mode is not ReplanMode.RUNNING_LATE:
                found.add(Refusal(ErrorCode.INVALID, "only_for_running_late", field))
        if replan.on and not first <= replan.on <= last:
            found.add(Refusal(ErrorCode.INVALID, "outside_trip", "date", date=replan.on, first=first, last=last))
