"""The one way to a plan. `Planner.plan` reads top to bottom, and its stages share nothing mutable but a cache."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import Services, load_context
from domain.itinerary.plan import Plan, StepTiming
from domain.itinerary.stops import Reservation, Stop
from domain.itinerary.totals import assemble
from domain.planner.baseline import baseline_of
from domain.planner.candidates import choose_candidates
from domain.planner.checks import check_request, check_result
from domain.planner.economies import plan_within_budget
from domain.planner.fetch import fetch_forecasts, fetch_legs, fetch_roads, waypoints_of
from domain.planner.left_out import left_out_of
from domain.planner.news import news_of
from domain.planner.options.model import Inputs
from domain.planner.outline.trip import outline_trip
from domain.planner.prizes import diversity_factors, score_sites
from domain.planner.route_query import DayRoute, RouteRequest, plan_route
from domain.planner.selection import Solver, select_stops, with_unused_days_restored
from domain.planner.solver import search_and_compose, warm_up
from domain.planner.stopwatch import Stopwatch
from domain.planner.task import Resume, Task, define_task
from domain.planner.timetable import build_days
from domain.planner.wet_days import find_wet_days
from domain.requests.model import Pace, RequestFields, TripRequest
from domain.requests.parser import parse_request


@dataclass(frozen=True)
class Planner(Services):
    solver: Solver = search_and_compose

    async def understand(self, fields: RequestFields, earlier: TripRequest | None = None) -> TripRequest:
        return await parse_request(fields, self.catalog, datetime.now(UTC), earlier, self.geocoder)

    async def plan(
        self,
        request: TripRequest,
        *,
        fixed: Sequence[Stop | Reservation] = (),
        previous: Plan | None = None,
        resume_at: Resume | None = None,
        dates: Collection[date] | None = None,
        avoid_rain: bool = False,
    ) -> Plan:
        """The best plan for a request around what is `fixed`, or a `Refusal`.

        The search starts from `previous`, and pays a price for each change to it. With `dates`, its route stays and
        only those days are solved anew, besides any that no longer work. Nothing before `resume_at` changes.
        With `avoid_rain`, those are the wet ones among the `dates`, or among all days if none is given.
        """
        run = partial(
            self._plan, fixed=fixed, previous=previous, resume_at=resume_at, dates=dates, avoid_rain=avoid_rain
        )
        return await plan_within_budget(run, self, request, previous, is_partial=dates is not None or avoid_rain)

    async def _plan(
        self,
        request: TripRequest,
        *,
        fixed: Sequence[Stop | Reservation],
        previous: Plan | None = None,
        resume_at: Resume | None = None,
        dates: Collection[date] | None = None,
        avoid_rain: bool = False,
    ) -> Plan:
        watch = Stopwatch()
        with watch("normalise"):
            stops = [each for each in fixed if not isinstance(each, Reservation)]
            reservations = [each for each in fixed if isinstance(each, Reservation)]
            context = await load_context(self, request, previous.days if previous else (), stops, reservations)
            if avoid_rain and previous:
                previous, dates = await find_wet_days(context, previous, dates)
            task = define_task(context, stops, previous, resume_at, dates, avoids_rain=avoid_rain)
            check_request(task)
        try:
            return await self._run(task, watch, roomy=False)
        except Refusal as refusal:
            if refusal.code is not ErrorCode.INFEASIBLE or task.keeps_route:
                raise
            # Days are shared out on rough figures, so must-visits may yet fit a roomier route, or the one that the
            # trip would take without them.
            with suppress(Refusal):
                return await self._run(task, watch, roomy=True)
            if request.must_visit_site_ids and not previous:
                with suppress(Refusal):
                    unforced = await self._plan(replace(request, must_visit_site_ids=()), fixed=fixed)
                    return await self._plan(request, fixed=fixed, previous=unforced, dates=request.dates)
                if guessed := [notice for notice in request.notices if notice.code == "PACE_GUESSED"]:
                    notices = tuple(notice for notice in request.notices if notice not in guessed)
                    with suppress(Refusal):  # what they asked to see counts for more than our guess
                        return await self._plan(replace(request, pace=Pace.MODERATE, notices=notices), fixed=fixed)
            raise

    async def _run(self, task: Task, watch: Stopwatch, *, roomy: bool) -> Plan:
        context, in_thread = task.context, asyncio.to_thread
        with watch("journey"):
            run = context.run_on_real_roads if task.previous else in_thread  # a day that is carried over has new legs
            outline = await run(lambda: outline_trip(task, roomy=roomy))
        with watch("candidates"):
            baseline = baseline_of(task, outline)
            candidates = await in_thread(choose_candidates, task, outline, baseline)
        with watch("weather"):
            forecasts = await fetch_forecasts(self.weather, candidates.pools)
        with watch("score"):
            scores = await in_thread(score_sites, task.request, candidates.pools)
        with watch("mmr"):
            factors = await in_thread(diversity_factors, task.request, candidates.sites, scores)
        with watch("roads"):
            waypoints = await in_thread(waypoints_of, task, baseline, candidates)
            roads = await fetch_roads(self.router, context.legs.mobility, waypoints)
        with watch("solve"):
            inputs = Inputs(task, baseline, candidates, forecasts, scores, factors, roads)
            selection = await in_thread(select_stops, inputs, self.solver)
            outline = with_unused_days_restored(task, outline, selection)
        with watch("road geometry"):
            legs = await fetch_legs(self.router, roads, selection)
        with watch("day plans"):
            timetable = await in_thread(build_days, task, outline, selection, legs, forecasts)
        with watch("audit"):
            await in_thread(check_result, task, outline, timetable)
        with watch("assemble"):
            left_out = await in_thread(left_out_of, inputs, timetable.days)
            news = news_of(task, timetable, selection, roads)
            plan = await assemble(context, timetable.days, task.previous, left_out, news)
        self.observe(watch.timings)
        return replace(plan, timings=watch.timings)

    async def route(self, request: RouteRequest) -> DayRoute:
        route = await plan_route(request, self, self.solver, watch := Stopwatch())
        self.observe(watch.timings)
        return route

    def observe(self, timings: Sequence[StepTiming]) -> None:
        """A server counts these for its metrics."""

    async def warm(self) -> None:
        """Compiles or loads the search and reads the catalog's names, so that the first request is quick too."""
        await asyncio.to_thread(warm_up)
        await self.understand(RequestFields(text="1 ngày"))
