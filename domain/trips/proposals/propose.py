"""How any subject suggests a change: `propose`, or inside a transaction of its own, `file_proposal`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from domain.ids import new_id
from domain.itinerary.diff import is_unchanged
from domain.itinerary.plan import Plan
from domain.itinerary.wording import notice
from domain.trips.access import lock_trip
from domain.trips.callers import Caller
from domain.trips.history import active_plan
from domain.trips.model import Author, EventKind, Role, Trip
from domain.trips.ports import Repositories, UnitOfWork
from domain.trips.proposals.model import Proposal, ProposalCause, ProposalStatus
from domain.trips.quotas import MOST_PROPOSALS, check_quota, store_plan
from domain.trips.versions import record


@dataclass(frozen=True, slots=True)
class NewProposal:
    plan: Plan
    cause: ProposalCause
    base_version: int
    dates: tuple[date, ...] = ()


async def propose(
    uow: UnitOfWork,
    caller: Caller,
    trip_id: str,
    cause: ProposalCause,
    revise: Callable[[Plan], Awaitable[Plan]],
    dates: tuple[date, ...] = (),
) -> tuple[Trip, Proposal]:
    """Files what `revise` makes of the active plan, such as `lambda plan: apply_edits(planner, plan, edits)`.

    No lock is held while it works. If a version is saved meanwhile, the proposal is born stale.
    """
    base, plan = await active_plan(uow, caller, trip_id)
    new = await revise(plan)
    if is_unchanged(plan.days, new.days):
        new = replace(new, notices=(notice("NOTHING_TO_CHANGE", new.language), *new.notices))
    suggestion = NewProposal(new, cause, base.version, dates)
    async with uow.transaction(trip_id) as repos:
        return await file_proposal(repos, await lock_trip(repos, caller, trip_id, Role.EDITOR), suggestion, caller)


async def file_proposal(
    repos: Repositories, trip: Trip, suggestion: NewProposal, by: Caller | None
) -> tuple[Trip, Proposal]:
    """Saves a proposal for the locked trip. Subscribers hear of it when the transaction commits."""
    proposal = Proposal(
        id=new_id("proposal"),
        trip_id=trip.id,
        status=ProposalStatus.PENDING,
        cause=suggestion.cause,
        base_version=suggestion.base_version,
        dates=suggestion.dates,
        author=Author(trip.role, by.id, by.name) if by else None,
        created_at=datetime.now(UTC),
    )
    count = await repos.proposals.count(trip.id) + 1
    check_quota(count, MOST_PROPOSALS, "proposal_quota")
    await store_plan(repos, trip.id, await repos.proposals.add(proposal, suggestion.plan))
    return await record(repos, trip, EventKind.PROPOSAL_CHANGED, proposal_id=proposal.id), proposal.as_of(trip)
