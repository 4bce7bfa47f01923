from datetime import datetime
from typing import Annotated, Self

import strawberry

from domain.trips import model
from domain.trips.access import visible_to
from schema.basics import Language, Node, UserError
from schema.bookings.booking import Booking, BookingStatus, Document, booking_with
from schema.context import Info
from schema.pagination import After, Connection, First, connection, page_request
from schema.trips.calendar_feed import CalendarFeed
from schema.trips.enums import ExportFormat, ProposalStatus, Role, TripEventKind
from schema.trips.itinerary import Itinerary
from schema.trips.proposal import Proposal
from schema.trips.share import Share


@strawberry.type(description="A saved trip: its numbered versions, and the people on it.")
class Trip(Node):
    title: str = strawberry.field(description="What the trip is called.")
    role: Role = strawberry.field(description="What you may do with it.")
    revision: int = strawberry.field(description="Counts every change to the trip. Pass it as `afterRevision`.")
    created_at: datetime = strawberry.field(description="When it was first saved, in UTC.")
    updated_at: datetime = strawberry.field(description="When it last changed, in UTC.")
    held: strawberry.Private[model.Trip]

    @classmethod
    def of(cls, trip: model.Trip) -> Self:
        return cls(
            id=strawberry.ID(trip.id),
            title=visible_to(trip, trip.title),
            role=trip.role,
            revision=trip.revision,
            created_at=trip.created_at,
            updated_at=trip.updated_at,
            held=trip,
        )

    @strawberry.field(description="The active version, which is the latest, or the numbered one if it exists.")
    async def itinerary(
        self, info: Info, version: Annotated[int | None, strawberry.argument(description="Counts from 1.")] = None
    ) -> Itinerary | None:
        found = await info.context.trips.itinerary(self.held, self.held.version if version is None else version)
        return Itinerary.of(self.held, found) if found else None

    @strawberry.field(description="The trip's history: every version, newest first.")
    async def itineraries(self, info: Info, first: First = None, after: After = None) -> Connection[Itinerary]:
        page = await info.context.trips.history(self.held, page_request(first, after))
        return connection(page, lambda itinerary: Itinerary.of(self.held, itinerary))

    @strawberry.field(description="Suggested changes, newest first.")
    async def proposals(
        self,
        info: Info,
        status: Annotated[list[ProposalStatus] | None, strawberry.argument(description="By default, any.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Proposal]:
        page = await info.context.trips.proposals(self.held, status, page_request(first, after))
        return connection(page, lambda proposal: Proposal.of(self.held, proposal))

    @strawberry.field(description="What was booked, in order of time. A VIEWER sees no code, price or excerpt.")
    async def bookings(
        self,
        info: Info,
        status: Annotated[list[BookingStatus] | None, strawberry.argument(description="By default, any.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Booking]:
        page = await info.context.bookings.bookings_of(self.held, status, page_request(first, after))
        return connection(page, Booking.of)

    @strawberry.field(description="The files that were uploaded, newest first. Null for a VIEWER.")
    async def documents(self, info: Info, first: First = None, after: After = None) -> Connection[Document] | None:
        page = await info.context.bookings.documents_of(self.held, page_request(first, after))
        return connection(page, Document.of) if page else None

    @strawberry.field(description="The shares that were not revoked, newest first. Null unless you are the OWNER.")
    async def shares(self, info: Info, first: First = None, after: After = None) -> Connection[Share] | None:
        page = await info.context.trips.shares(self.held, page_request(first, after))
        return connection(page, Share.of) if page else None

    @strawberry.field(
        description="A URL that downloads one version with no token, for 15 minutes and while you can see the trip. "
        "Null if there is no such version."
    )
    async def export_url(
        self,
        info: Info,
        format: Annotated[ExportFormat, strawberry.argument(description="The kind of file.")],
        version: Annotated[int | None, strawberry.argument(description="By default, the active one.")] = None,
        language: Annotated[
            Language | None, strawberry.argument(description="Of headings and units. By default, the request's.")
        ] = None,
    ) -> str | None:
        version = self.held.version if version is None else version
        exists = 1 <= version <= self.held.version
        return await info.context.trips.export_url(self.held, format, version, language) if exists else None

    @strawberry.field(description="The calendar feeds that you made, newest first. The OWNER sees everyone's.")
    async def calendar_feeds(self, info: Info, first: First = None, after: After = None) -> Connection[CalendarFeed]:
        return connection(await info.context.trips.feeds(self.held, page_request(first, after)), CalendarFeed.of)


@strawberry.type(description="A trip after a change, or why nothing changed.")
class TripPayload:
    trip: Trip | None = strawberry.field(default=None, description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(default_factory=list, description="Empty on success.")


@strawberry.type(description="One change to a trip.")
class TripEvent:
    trip_id: strawberry.ID = strawberry.field(description="The trip that changed.")
    revision: int = strawberry.field(description="One more than the event before. Resume from the last that you got.")
    kind: TripEventKind = strawberry.field(description="What happened.")
    occurred_at: datetime = strawberry.field(description="When it happened, in UTC.")
    trip: Trip | None = strawberry.field(description="The trip as it is now, which may be later. Null once deleted.")
    version: strawberry.Private[int]
    proposal_id: strawberry.Private[str | None]
    booking_id: strawberry.Private[str | None]

    @classmethod
    def of(cls, event: model.Event, trip: model.Trip | None) -> Self:
        return cls(
            trip_id=strawberry.ID(event.trip_id),
            revision=event.revision,
            kind=event.kind,
            occurred_at=event.occurred_at,
            trip=Trip.of(trip) if trip else None,
            version=event.version,
            proposal_id=event.proposal_id,
            booking_id=event.booking_id,
        )

    @strawberry.field(description="The version that was active after this change. Null once the trip is deleted.")
    async def itinerary(self, info: Info) -> Itinerary | None:
        found = await info.context.trips.itinerary(self.trip.held, self.version) if self.trip else None
        return Itinerary.of(self.trip.held, found) if self.trip and found else None

    @strawberry.field(description="The proposal that was filed, dismissed or applied, as it is now.")
    async def proposal(self, info: Info) -> Proposal | None:
        if not self.trip or not self.proposal_id:
            return None
        found = await info.context.trips.proposal(self.trip.held, self.proposal_id)
        return Proposal.of(self.trip.held, found) if found else None

    @strawberry.field(description="The booking that changed, as it is now. Null once it is deleted with its document.")
    async def booking(self, info: Info) -> Booking | None:
        return await booking_with(info, self.booking_id)
