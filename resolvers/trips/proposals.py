from collections.abc import Awaitable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

import strawberry

from domain.errors import Refusal
from domain.itinerary.edits.editor import apply_edits
from domain.trips.model import Trip
from domain.trips.proposals import decisions, model
from domain.trips.proposals.propose import propose
from domain.trips.proposals.replan import propose_replan
from resolvers.context import Info
from resolvers.guards.work import EDIT, PLAN, WRITE, costs
from resolvers.trips.payloads import errors_of, trip_payload
from schema.trips.proposal import Proposal, ProposalPayload
from schema.trips.proposal_mutations import (
    ApplyProposalInput,
    DismissProposalInput,
    ProposeEditsInput,
    ProposeReplanInput,
)
from schema.trips.trip import TripPayload


@strawberry.type
class ProposalMutation:
    @costs(PLAN)
    @strawberry.mutation(description="Plans again, and files the result as a proposal. The trip stays as it is.")
    async def propose_replan(
        self, info: Info, input: Annotated[ProposeReplanInput, strawberry.argument(description="The trip, and how.")]
    ) -> ProposalPayload:
        services, caller = info.context.trips.services, await info.context.trips.signed_in()
        filing = propose_replan(services.uow, services.planner, caller, input.trip_id, input.value(), datetime.now(UTC))
        return await _payload(info, filing)

    @costs(EDIT)
    @strawberry.mutation(description="Files edits as a proposal, for the others on the trip to see first.")
    async def propose_edits(
        self, info: Info, input: Annotated[ProposeEditsInput, strawberry.argument(description="The trip and edits.")]
    ) -> ProposalPayload:
        services, caller = info.context.trips.services, await info.context.trips.signed_in()
        revise = partial(apply_edits, services.planner, edits=[edit.value() for edit in input.edits])
        return await _payload(info, propose(services.uow, caller, input.trip_id, model.ProposalCause.EDITS, revise))

    @costs(EDIT)
    @strawberry.mutation(description="Makes a proposal the next version. Applying it again saves nothing more.")
    async def apply_proposal(
        self, info: Info, input: Annotated[ApplyProposalInput, strawberry.argument(description="Which proposal.")]
    ) -> TripPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        return await trip_payload(info, decisions.apply_proposal(uow, caller, input.proposal_id))

    @costs(WRITE)
    @strawberry.mutation(description="Turns a proposal down for good.")
    async def dismiss_proposal(
        self, info: Info, input: Annotated[DismissProposalInput, strawberry.argument(description="Which proposal.")]
    ) -> ProposalPayload:
        uow, caller = info.context.trips.services.uow, await info.context.trips.signed_in()
        return await _payload(info, decisions.dismiss_proposal(uow, caller, input.proposal_id))


async def _payload(info: Info, change: Awaitable[tuple[Trip, model.Proposal]]) -> ProposalPayload:
    try:
        trip, proposal = await change
    except Refusal as refusal:
        return ProposalPayload(errors=errors_of(refusal))
    info.context.refresh()
    return ProposalPayload(proposal=Proposal.of(trip, proposal))
