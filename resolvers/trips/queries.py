from typing import Annotated

import strawberry

from domain.trips.model import version_key
from resolvers.context import Info
from resolvers.guards.work import READ, costs
from resolvers.trips.edits import EditingQuery
from schema.basics import Node
from schema.trips.itinerary import Itinerary
from schema.trips.proposal import Proposal
from schema.trips.trip import Trip
from schema.trips.viewer import Viewer


@strawberry.type
class TripQuery(EditingQuery):
    @costs(READ)
    @strawberry.field(description="Whoever your token stands for. Null without one.")
    async def viewer(self, info: Info) -> Viewer | None:
        caller = await info.context.trips.caller()
        return Viewer.of(caller) if caller else None

    @costs(READ)
    @strawberry.field(description="A saved trip. Null when it does not exist, or is not yours to see.")
    async def trip(
        self, info: Info, id: Annotated[strawberry.ID, strawberry.argument(description="The trip's ID.")]
    ) -> Trip | None:
        trip = await info.context.trips.trip(id)
        return Trip.of(trip) if trip else None


async def find_trip_node(info: Info, id: str) -> Node | None:
    if trip := await info.context.trips.trip_of_proposal(id):
        proposal = await info.context.trips.proposal(trip, id)
        return Proposal.of(trip, proposal) if proposal else None
    trip_id, version = version_key(id) or (id, None)
    trip = await info.context.trips.trip(trip_id)
    if trip and version is not None:
        itinerary = await info.context.trips.itinerary(trip, version)
        return Itinerary.of(trip, itinerary) if itinerary else None
    return Trip.of(trip) if trip else None
