"""Applying and dismissing. Doing either a second time changes nothing, so both are safe to retry."""

from dataclasses import replace

from domain.errors import ErrorCode, Refusal
from domain.ids import is_id
from domain.trips.access import permitted
from domain.trips.callers import Caller
from domain.trips.history import plan_of
from domain.trips.model import Cause, EventKind, Role, Trip
from domain.trips.ports import Repositories, UnitOfWork
from domain.trips.proposals.model import Proposal, ProposalStatus
from domain.trips.versions import NewVersion, add_version, record

_FIELD = "proposalId"


async def apply_proposal(uow: UnitOfWork, caller: Caller, proposal_id: str) -> Trip:
    async with uow.transaction(proposal_id) as repos:
        trip, proposal = await _locked(repos, caller, proposal_id)
        if proposal.status is ProposalStatus.APPLIED:
            return trip
        if proposal.status is ProposalStatus.DISMISSED:
            raise Refusal(ErrorCode.INVALID, "proposal_dismissed", _FIELD)
        if proposal.status is ProposalStatus.STALE:
            raise Refusal(
                ErrorCode.VERSION_CONFLICT, "proposal_stale", _FIELD, version=proposal.base_version, latest=trip.version
            )
        plan = (await repos.proposals.plans([proposal.id]))[proposal.id]
        draft = NewVersion(
            plan, Cause.PROPOSED, proposal_id=proposal.id, replaces=await plan_of(repos, trip, trip.version)
        )
        trip = await add_version(repos, caller, trip, proposal.base_version, draft)
        await repos.proposals.update(replace(proposal, status=ProposalStatus.APPLIED, applied_version=trip.version))
        return trip


async def dismiss_proposal(uow: UnitOfWork, caller: Caller, proposal_id: str) -> tuple[Trip, Proposal]:
    async with uow.transaction(proposal_id) as repos:
        trip, proposal = await _locked(repos, caller, proposal_id)
        if proposal.status is ProposalStatus.DISMISSED:
            return trip, proposal
        if proposal.status is ProposalStatus.APPLIED:
            raise Refusal(ErrorCode.INVALID, "proposal_applied", _FIELD, version=proposal.applied_version)
        proposal = replace(proposal, status=ProposalStatus.DISMISSED)
        await repos.proposals.update(proposal)
        return await record(repos, trip, EventKind.PROPOSAL_CHANGED, proposal_id=proposal.id), proposal


async def _locked(repos: Repositories, caller: Caller, id: str) -> tuple[Trip, Proposal]:
    found = (await repos.proposals.get([id])).get(id) if is_id("proposal", id) else None
    if not found or not (trip := await repos.trips.lock(caller, found.trip_id)):
        raise Refusal(ErrorCode.NOT_FOUND, "proposal_not_found", _FIELD)
    permitted(trip, Role.EDITOR, _FIELD)
    return trip, (await repos.proposals.get([id]))[id].as_of(trip)  # again, now that nobody else can decide it
