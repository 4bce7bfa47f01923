from typing import Annotated

import strawberry

from resolvers.assistant.roots import AssistantMutation, AssistantQuery, AssistantSubscription, find_assistant_node
from resolvers.bookings.roots import BookingMutation, find_booking_node
from resolvers.catalog.queries import CatalogQuery, find_catalog_node
from resolvers.catalog.reviews import CatalogMutation
from resolvers.context import Info
from resolvers.getaways.roots import GetawayMutation, GetawaySubscription, find_getaway_node
from resolvers.guards.work import READ, costs
from resolvers.planner import PlanningQuery
from resolvers.retrieval import KnowledgeQuery
from resolvers.trips.mutations import TripMutation
from resolvers.trips.queries import TripQuery, find_trip_node
from resolvers.trips.subscriptions import TripSubscription
from resolvers.weather import WeatherQuery
from schema.basics import Node


@strawberry.type(description="Read the catalog, the weather and your trips.")
class Query(AssistantQuery, KnowledgeQuery, TripQuery, PlanningQuery, WeatherQuery, CatalogQuery):
    @costs(READ)
    @strawberry.field(description="Anything by its ID. Null when it does not exist, or is not yours to see.")
    async def node(
        self, info: Info, id: Annotated[strawberry.ID, strawberry.argument(description="Its ID.")]
    ) -> Node | None:
        for find in (find_catalog_node, find_trip_node, find_booking_node, find_assistant_node, find_getaway_node):
            if node := await find(info, id):
                return node
        return None


@strawberry.type(description="Plan and change trips. A mistake that you can mend comes back in `errors`.")
class Mutation(GetawayMutation, AssistantMutation, BookingMutation, CatalogMutation, TripMutation):
    pass


@strawberry.type(description="Live changes, over graphql-transport-ws or server-sent events.")
class Subscription(GetawaySubscription, AssistantSubscription, TripSubscription):
    pass
