from typing import Annotated

import strawberry

from domain.errors import Refusal
from resolvers.context import Info
from resolvers.guards.work import PLAN, SEARCH, costs
from resolvers.trips.payloads import errors_of
from schema.plans.request import TripRequest, TripRequestPayload
from schema.plans.request_input import TripRequestInput
from schema.plans.route import Route, RouteInput, RoutePayload


@strawberry.type
class PlanningQuery:
    @costs(SEARCH)
    @strawberry.field(description="What `recommendTrip` would understand from this input, without planning or saving.")
    async def trip_request(
        self, info: Info, input: Annotated[TripRequestInput, strawberry.argument(description="The request to read.")]
    ) -> TripRequestPayload:
        try:
            request = await info.context.services.planner.understand(input.value())
        except Refusal as refusal:
            return TripRequestPayload(request=None, errors=errors_of(refusal))
        return TripRequestPayload(request=TripRequest.of(request), errors=[])

    @costs(PLAN)
    @strawberry.field(description="The best order through given sites between a fixed start and end. Saves nothing.")
    async def route(
        self, info: Info, input: Annotated[RouteInput, strawberry.argument(description="The sites and the ends.")]
    ) -> RoutePayload:
        try:
            route = await info.context.services.planner.route(input.value())
        except Refusal as refusal:
            return RoutePayload(route=None, errors=errors_of(refusal))
        return RoutePayload(route=Route.of(route), errors=[])
