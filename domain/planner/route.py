"""The best order through given sites on one day, between a fixed start and end."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from domain.catalog.ports import Catalog
from domain.catalog.site import Site
from domain.clock import minute_of, moment_at
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.i18n import Language
from domain.itinerary.limits import DAY_START
from domain.itinerary.plan import Day, LeftOut
from domain.itinerary.sights import Sights, start_windows
from domain.itinerary.wording import notice
from domain.planner.draft import Draft, Slot
from domain.planner.options import MUST_PRIORITY, numbered
from domain.planner.options.model import StopOption
from domain.planner.options.reach import Reach
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.solver.problem import Tour, Weights
from domain.planner.steps import Means, Step, day_plans, road_geometry, roads, weather
from domain.requests.model import TravelMode, TripRequest
from domain.travel.roads import Waypoint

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


async def draft_route(request: RouteRequest, catalog: Catalog, now: datetime) -> Draft:
    start, end = request.start.checked("start"), (request.end or request.start).checked("end")
    sites, atlas = await _sites(request.site_ids, catalog), await catalog.atlas()
    town = atlas.nearest_town(start)
    starts_at = _local_start(request.starts_at, town.time_zone, now)
    ends = Waypoint.in_town(town, start), Waypoint.in_town(atlas.nearest_town(end), end)
    day = starts_at.date()
    block = TimeBlock(date=day, town=town, start=ends[0], end=ends[1], opens=minute_of(starts_at), closes=MIDNIGHT)
    trip = TripRequest(
        destination_ids=(next(iter(sites.values())).destination_id,),
        start_date=day,
        travel_mode=request.travel_mode,
        language=request.language,
    )
    return Draft(
        trip,
        atlas,
        sites=sites,
        sights=Sights(allowed=sites, must={id: position for position, id in enumerate(sites)}),
        outline=[DayOutline(date=day, town=town, start=ends[0], end=ends[1], parts=(block,), overnight=None)],
        pools={block: list(sites.values())},
    )


def order(draft: Draft, means: Means) -> None:
    """As many sites as fit, the more prominent where not all do, with the least travel and waiting."""
    block, index = draft.blocks[0], draft.roads.index
    reach = Reach(block, draft.roads)
    if block.opens + reach.direct > MIDNIGHT:
        raise Refusal(ErrorCode.INFEASIBLE, "The end cannot be reached by road from the start before midnight.", "end")
    options = [StopOption(slot, site.id, 1.0) for site in draft.pool for slot in _slots(draft, reach, site)]
    required: dict[Hashable, float] = {site.id: MUST_PRIORITY * (50 + site.prominence) for site in draft.pool}
    tour = Tour(index[block.start], index[block.end], block.opens, MIDNIGHT)
    choices = numbered(draft, [tour], [options], required, WEIGHTS)
    draft.routes = {block: [choices.slots[o] for o in means.solver(choices.problem).routes[0].options]}


ROUTE_STEPS: list[Step] = [weather, roads, order, road_geometry, day_plans]


def route_of(draft: Draft) -> DayRoute:
    day, reach = draft.days[0], Reach(draft.blocks[0], draft.roads)
    visited = {visit.site_id for visit in day.visits}
    missing = (site for site in draft.pool if site.id not in visited)
    return DayRoute(
        day, [LeftOut(site.id, notice(_cause(draft, reach, site), draft.request.language)) for site in missing]
    )


def _slots(draft: Draft, reach: Reach, site: Site) -> list[Slot]:
    waypoint, windows = draft.waypoint_of(site), start_windows(site, reach.block.date, draft.atlas.towns[site.town_id])
    slots = (
        Slot(site, waypoint, *reach.narrow(waypoint, first, last, minutes), minutes) for first, last, minutes in windows
    )
    return [slot for slot in slots if slot.earliest <= slot.latest]


def _cause(draft: Draft, reach: Reach, site: Site) -> str:
    if not start_windows(site, reach.block.date, draft.atlas.towns[site.town_id]):
        return "CLOSED"
    if reach.block.opens + sum(reach.of(draft.waypoint_of(site))) > MIDNIGHT:
        return "NO_WAY"
    return "NO_ROOM" if _slots(draft, reach, site) else "OUT_OF_HOURS"


async def _sites(ids: Sequence[str], catalog: Catalog) -> dict[str, Site]:
    if not 1 <= len(ids) <= MOST_SITES:
        code = ErrorCode.TOO_LARGE if ids else ErrorCode.INVALID
        raise Refusal(code, f"A route takes 1 to {MOST_SITES} sites, not {len(ids)}.", "siteIds")
    found = await catalog.sites(ids)
    for position, id in enumerate(ids):
        if id not in found or found[id].removed:
            raise Refusal(ErrorCode.NOT_FOUND, f"There is no site '{id[:80]}'.", "siteIds", position)
    return {id: found[id] for id in ids}


def _local_start(given: datetime | None, time_zone: str, now: datetime) -> datetime:
    zone = ZoneInfo(time_zone)
    if given is None:
        return moment_at(now.astimezone(zone).date() + timedelta(1), DAY_START, time_zone)
    if given.year not in YEARS:
        raise Refusal(ErrorCode.INVALID, f"A route starts in the years {YEARS[0]} to {YEARS[-1]}.", "startsAt")
    local = given.astimezone(zone) if given.tzinfo else given.replace(tzinfo=zone)
    return local + timedelta(seconds=-local.second % 60)
