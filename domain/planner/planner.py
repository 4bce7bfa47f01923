import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from inspect import iscoroutinefunction
from time import perf_counter

from domain.catalog.ports import Catalog
from domain.errors import ErrorCode, Refusal
from domain.itinerary.plan import Plan, StepTiming
from domain.itinerary.stops import Stop
from domain.planner.draft import Draft
from domain.planner.route import ROUTE_STEPS, DayRoute, RouteRequest, draft_route, route_of
from domain.planner.selection import Solver
from domain.planner.solver import search_and_compose, warm_up
from domain.planner.steps import STEPS, Means, Step
from domain.requests.model import RequestFields, TripRequest
from domain.requests.parser import parse_request
from domain.travel.ports import Router
from domain.weather.ports import Weather


@dataclass(frozen=True)
class Planner:
    catalog: Catalog
    weather: Weather
    router: Router | None = None
    solver: Solver = search_and_compose

    async def understand(self, fields: RequestFields, earlier: TripRequest | None = None) -> TripRequest:
        return await parse_request(fields, self.catalog, datetime.now(UTC), earlier)

    async def plan(self, request: TripRequest, locked: Sequence[Stop] = ()) -> Plan:
        """The best plan for a request, around any stops that must stay as they are."""
        atlas = await self.catalog.atlas()
        try:
            return await self.finish(Draft(request, atlas, locked))
        except Refusal as refusal:
            # Days are shared out on rough figures, so another sharing may fit where the best-looking one did not.
            if refusal.code is ErrorCode.INFEASIBLE:
                with suppress(Refusal):
                    return await self.finish(Draft(request, atlas, locked, roomy=True))
            raise

    async def finish(self, draft: Draft) -> Plan:
        """Plans from a draft, which may bring an outline of its own."""
        timings = await self.run(STEPS, draft)
        return replace(draft.plan, timings=timings)

    async def route(self, request: RouteRequest) -> DayRoute:
        draft = await draft_route(request, self.catalog, datetime.now(UTC))
        await self.run(ROUTE_STEPS, draft)
        return route_of(draft)

    async def warm(self) -> None:
        """Compiles or loads the search and reads the catalog's names, so that the first request is quick too."""
        await asyncio.to_thread(warm_up)
        await self.understand(RequestFields(text="1 ngày"))

    async def run(self, steps: Sequence[Step], draft: Draft) -> tuple[StepTiming, ...]:
        means, timings = Means(self.catalog, self.weather, self.router, self.solver), []
        for step in steps:
            started = perf_counter()
            await (step(draft, means) if iscoroutinefunction(step) else asyncio.to_thread(step, draft, means))
            timings.append(StepTiming(step.__name__.replace("_", " "), round((perf_counter() - started) * 1000, 3)))
        return tuple(timings)
