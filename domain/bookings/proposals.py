"""The proposal that brings a trip's itinerary in line with its confirmed bookings."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.bookings.locations import reservation_of
from domain.bookings.model import Booking, BookingStatus
from domain.bookings.ports import BookingRepositories, BookingUnitOfWork
from domain.errors import ErrorCode, Refusal
from domain.i18n import Notice
from domain.itinerary.context import context_of, request_of
from domain.itinerary.plan import Plan
from domain.itinerary.stops import Reservation, Stop
from domain.itinerary.times import is_own
from domain.planner.checks import BrokenPlan
from domain.planner.planner import Planner
from domain.trips.access import find_trip, lock_trip, permitted
from domain.trips.callers import Caller
from domain.trips.history import plan_of
from domain.trips.model import EventKind, Role, Trip
from domain.trips.proposals.model import Proposal, ProposalCause, ProposalStatus
from domain.trips.proposals.propose import NewProposal, file_proposal
from domain.trips.versions import record

MOST_TRIES = 5

log = logging.getLogger(__name__)


async def plan_around(planner: Planner, plan: Plan, reservations: Sequence[Reservation]) -> Plan:
    """The plan with a stop for each of these, and with none for any other."""
    fixed: list[Stop | Reservation] = [*filter(is_own, plan.stops), *reservations]
    return await planner.plan(request_of(plan), fixed=fixed, previous=plan, dates=())


@dataclass(frozen=True)
class Proposer:
    uow: BookingUnitOfWork
    planner: Planner

    async def after(self, caller: Caller, changed: Booking) -> tuple[Trip, Proposal] | Notice | None:
        """A booking is a fact whether or not the plan can take it, so a refusal here is only a notice."""
        if changed.status not in (BookingStatus.CONFIRMED, BookingStatus.CANCELLED):
            return None
        try:
            return await self.propose(caller, changed.trip_id)
        except Refusal as refusal:
            return Notice("NO_PROPOSAL", refusal.message)
        except BrokenPlan:
            log.exception("No sound plan was found around a booking")
            return Notice("NO_PROPOSAL", "The booking is saved, but we found no sound plan around it.")

    async def propose(self, caller: Caller, trip_id: str) -> tuple[Trip, Proposal] | None:
        """It holds every confirmed booking, so the latest is the only one to apply. None if the trip agrees already."""
        for _ in range(MOST_TRIES):
            async with self.uow.reading() as repos:
                base = permitted(await find_trip(repos, caller, trip_id), Role.EDITOR)
                plan, bookings = await plan_of(repos, base, base.version), await _confirmed(repos, base)
            reservations = await self._reservations(plan, bookings)
            async with self.uow.transaction(trip_id) as repos:
                await _withdraw_outdated(repos, await lock_trip(repos, caller, trip_id, Role.EDITOR), reservations)
            if reservations == plan.reservations:
                return None
            new = await plan_around(self.planner, plan, reservations)
            async with self.uow.transaction(trip_id) as repos:
                trip = await lock_trip(repos, caller, trip_id, Role.EDITOR)
                if trip.version == base.version and await _confirmed(repos, trip) == bookings:
                    suggestion = NewProposal(new, ProposalCause.BOOKINGS, base.version)
                    return await file_proposal(repos, trip, suggestion, caller)
        raise Refusal(ErrorCode.VERSION_CONFLICT, "trip_kept_changing")

    async def _reservations(self, plan: Plan, bookings: list[Booking]) -> tuple[Reservation, ...]:
        context, first, last = await context_of(self.planner, plan), plan.days[0], plan.days[-1]
        located = await asyncio.to_thread(lambda: [reservation_of(each, context, first.time_zone) for each in bookings])
        return tuple(each for each in located if each.touches(first.date, last.date))


async def _confirmed(repos: BookingRepositories, trip: Trip) -> list[Booking]:
    """The traveller's own before a companion's."""
    bookings = await repos.bookings.of_trips([trip.id])
    confirmed = (booking for booking in bookings if booking.status is BookingStatus.CONFIRMED)
    return sorted(confirmed, key=lambda booking: booking.allow_overlap)


async def _withdraw_outdated(repos: BookingRepositories, trip: Trip, reservations: tuple[Reservation, ...]) -> None:
    """Pending proposals that would bring in a booking that has since been cancelled or corrected."""
    proposals = (proposal.as_of(trip) for proposal in await repos.proposals.of_trips([trip.id]))
    pending = [p for p in proposals if p.status is ProposalStatus.PENDING and p.cause is ProposalCause.BOOKINGS]
    plans = await repos.proposals.plans([proposal.id for proposal in pending]) if pending else {}
    for proposal in pending:
        if not set(plans[proposal.id].reservations) <= set(reservations):
            await repos.proposals.update(replace(proposal, status=ProposalStatus.DISMISSED))
            trip = await record(repos, trip, EventKind.PROPOSAL_CHANGED, proposal_id=proposal.id)
