"""The best order through given sites on one day, between a fixed start and end."""

import asyncio
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from domain.catalog.ports import Catalog
from domain.catalog.site import Site
from domain.clock import check_year, minute_of, moment_at
from domain.errors import ErrorCode, Refusal, Refusals
from domain.geo import Coordinates
from domain.i18n import Language
from domain.itinerary.context import PlanContext, Services, load_context
from domain.itinerary.limits import DAY_START
from domain.itinerary.plan import Day, LeftOut
from domain.itinerary.reasons import with_reasons
from domain.itinerary.sights import Sights, start_windows
from domain.itinerary.wording import notice
from domain.planner.fetch import fetch_forecasts, fetch_legs, fetch_roads
from domain.planner.options.model import Slot, StopOption
from domain.planner.options.reach import Reach, on_the_tick
from domain.planner.options.statement import MUST_PRIORITY, encode_problem
from domain.planner.outline.model import Base, DayOutline, TimeBlock
from domain.planner.selection import Selection, Solver, slots_along
from domain.planner.solver.problem import Tour, Weights
from domain.planner.stopwatch import Stopwatch
from domain.planner.task import Task
from domain.planner.timetable import build_days
from domain.requests.model import TravelMode, TripRequest
from domain.travel.roads import Roads, Waypoint

MOST_SITES = 50
YEARS = range(2000, 2100)
MIDNIGHT = 24 * 60
WEIGHTS = Weights(travel=0.05, wait=0.02, slot=60)


@dataclass(frozen=True, kw_only=True)
class RouteRequest:
    start: Coordinates
    end: Coordinates | None = None  # None: back at the start
    site_ids: Sequence[str]
    travel_mode: TravelMode = TravelMode.MIXED
    starts_at: datetime | None = None  # None: tomorrow morning
    language: Language = Language.VI


@dataclass(frozen=True)
class DayRoute:
    day: Day
    left_out: list[LeftOut]


async def plan_route(request: RouteRequest, services: Services, solver: Solver, watch: Stopwatch) -> DayRoute:
    with Refusals() as found:
        found.check(request.start.checked, "start")
        if request.end:
            found.check(request.end.checked, "end")
        if request.starts_at:
            found.check(check_year, request.starts_at, YEARS, "startsAt")
        sites = await _sites(request.site_ids, services.catalog)
    start, end, atlas = request.start, request.end or request.start, await services.catalog.atlas()
    town = atlas.nearest_town(start)
    starts_at = _local_start(request.starts_at, town.time_zone, datetime.now(UTC))
    day, hours = starts_at.date(), (minute_of(starts_at), MIDNIGHT)
    home, finish = Waypoint.in_town(town, start), Waypoint.in_town(atlas.nearest_town(end), end)
    block = TimeBlock(
        date=day, base=Base(town, home), start=home, end=finish, opens=hours[0], closes=hours[1], bounds=hours
    )
    destination = next(iter(sites.values())).destination_id
    trip = TripRequest(
        destination_ids=(destination,), start_date=day, travel_mode=request.travel_mode, language=request.language
    )
    context = await load_context(services, trip, site_ids=list(sites))
    context = replace(context, sights=Sights(must=dict.fromkeys(sites, 0)))  # each site is a visit of its own
    with watch("weather"):
        forecasts = await fetch_forecasts(services.weather, [block])
    with watch("roads"):
        waypoints = dict.fromkeys([home, finish, *map(context.waypoint_of, sites.values())])
        roads = await fetch_roads(services.router, context.legs.mobility, list(waypoints))
        reach = Reach(block, roads)
    with watch("order"):
        selection = await asyncio.to_thread(_order, context, reach, list(sites.values()), roads, solver)
    with watch("road geometry"):
        legs = await fetch_legs(services.router, roads, selection)
    with watch("day plans"):
        empty = Day(date=day, time_zone=town.time_zone, start=start, end=end, forecast=forecasts[town.id, day])
        task, outline = Task(context=context), [DayOutline(day=empty, parts=(block,))]
        [timed] = (await asyncio.to_thread(build_days, task, outline, selection, legs, forecasts)).days
    missing = (site for id, site in sites.items() if id not in [visit.site_id for visit in timed.visits])
    left_out = [LeftOut(site.id, notice(_cause(context, reach, site), trip.language)) for site in missing]
    return DayRoute(with_reasons(timed, context), left_out)


def _order(context: PlanContext, reach: Reach, sites: Sequence[Site], roads: Roads, solver: Solver) -> Selection:
    """As many sites as fit, the more prominent where not all do, with the least travel and waiting."""
    block = reach.block
    if block.opens + reach.direct > MIDNIGHT:
        raise Refusal(ErrorCode.INFEASIBLE, "end_out_of_reach", "end")
    options = [StopOption(slot, site.id, 1.0) for site in sites for slot in _slots(context, reach, site)]
    required: dict[Hashable, float] = {site.id: MUST_PRIORITY * (50 + site.prominence) for site in sites}
    tour = Tour(roads.index[block.start], roads.index[block.end], block.opens, MIDNIGHT)
    statement = encode_problem(context, roads, on_the_tick(roads.minutes), [tour], [options], required, WEIGHTS, {})
    return Selection({block: slots_along(statement, solver(statement.problem).routes[0])})


def _slots(context: PlanContext, reach: Reach, site: Site) -> list[Slot]:
    at, windows = context.waypoint_of(site), start_windows(site, reach.block.date, context.town_of(site))
    slots = (Slot(site, at, *reach.narrow(at, first, last, minutes), minutes) for first, last, minutes in windows)
    return [slot for slot in slots if slot.earliest <= slot.latest]


def _cause(context: PlanContext, reach: Reach, site: Site) -> str:
    if not start_windows(site, reach.block.date, context.town_of(site)):
        return "CLOSED"
    if reach.block.opens + sum(reach.of(context.waypoint_of(site))) > MIDNIGHT:
        return "NO_WAY"
    return "NO_ROOM" if _slots(context, reach, site) else "OUT_OF_HOURS"


async def _sites(ids: Sequence[str], catalog: Catalog) -> dict[str, Site]:
    if not ids:
        raise Refusal(ErrorCode.INVALID, "none_chosen", "siteIds")
    if len(ids) > MOST_SITES:
        raise Refusal(ErrorCode.TOO_LARGE, "too_many", "siteIds", most=MOST_SITES, count=len(ids))
    sites = await catalog.sites(ids)
    with Refusals() as found:
        for position, id in enumerate(ids):
            if id not in sites or sites[id].removed:
                found.add(Refusal(ErrorCode.NOT_FOUND, "site_not_found", "siteIds", position))
    return {id: sites[id] for id in ids}


def _local_start(given: datetime | None, time_zone: str, now: datetime) -> datetime:
    zone = ZoneInfo(time_zone)
    if given is None:
        return moment_at(now.astimezone(zone).date() + timedelta(1), DAY_START, time_zone)
    local = given.astimezone(zone) if given.tzinfo else given.replace(tzinfo=zone)
    return local + timedelta(seconds=-local.second % 60)
