from collections.abc import Collection, Sequence
from typing import Protocol

from domain.exports.model import ExportFormat
from domain.i18n import Language
from domain.itinerary.diff import Change
from domain.itinerary.plan import Plan
from domain.pagination import Page, PageRequest
from domain.trips.callers import Caller, Device, Share
from domain.trips.model import Itinerary, Trip
from domain.trips.ports import Feed
from domain.trips.proposals.model import Proposal, ProposalStatus


class TripLookups(Protocol):
    """What lies under a viewer or a trip. Each answer holds only what the trip's role may see."""

    async def trips_of(self, caller: Caller, request: PageRequest) -> Page[Trip]: ...

    async def devices_of(self, caller: Caller, request: PageRequest) -> Page[Device]: ...

    async def itinerary(self, trip: Trip, version: int) -> Itinerary | None: ...

    async def history(self, trip: Trip, request: PageRequest) -> Page[Itinerary]: ...

    async def plan(self, trip: Trip, version: int, *, with_days: bool = True) -> Plan: ...

    async def changes(self, trip: Trip, since_version: int | None, version: int) -> Sequence[Change]: ...

    async def shares(self, trip: Trip, request: PageRequest) -> Page[Share] | None: ...

    async def proposal(self, trip: Trip, id: str) -> Proposal | None: ...

    async def proposals(
        self, trip: Trip, statuses: Collection[ProposalStatus] | None, request: PageRequest
    ) -> Page[Proposal]: ...

    async def proposed_plan(self, trip: Trip, proposal_id: str) -> Plan: ...

    async def proposed_changes(self, trip: Trip, proposal_id: str, base_version: int) -> Sequence[Change]: ...

    async def export_url(self, trip: Trip, format: ExportFormat, version: int, language: Language | None) -> str: ...

    async def feeds(self, trip: Trip, request: PageRequest) -> Page[Feed]: ...
