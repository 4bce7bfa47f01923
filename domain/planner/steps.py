"""The steps of planning, and the one list that composes them.

A plain function runs in a worker thread, away from the event loop. A coroutine waits on the catalog or a service.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import pairwise

from domain.catalog.ports import Catalog
from domain.errors import ErrorCode, Refusal
from domain.itinerary.audit import Facts, violations
from domain.itinerary.costs import total_cost
from domain.itinerary.plan import Plan
from domain.itinerary.quality import quality_of
from domain.itinerary.scoring import site_score
from domain.itinerary.shortlist import shortlist, site_standing
from domain.itinerary.sights import sights_for
from domain.itinerary.stops import Visit
from domain.itinerary.summary import summary_of, title_of
from domain.itinerary.wording import notice
from domain.planner import prizes
from domain.planner.advice import advice_on, shortfalls
from domain.planner.candidates import choose_candidates
from domain.planner.draft import Draft
from domain.planner.locks import locked_slots
from domain.planner.mmr import mmr_order
from domain.planner.outline.route import outline_journey
from domain.planner.pauses import spots_along
from domain.planner.reasons import left_out_of
from domain.planner.selection import Solver, fill_frames
from domain.planner.timetable import day_of
from domain.travel.ports import Router
from domain.travel.roads import Mobility, Roads
from domain.weather.ports import Weather


@dataclass(frozen=True)
class Means:
    catalog: Catalog
    weather: Weather
    router: Router | None
    solver: Solver


class BrokenPlan(Exception):
    """The audit found a fault. It is ours, not the caller's, and the plan is not handed out."""


async def normalise(draft: Draft, means: Means) -> None:
    """From the request's IDs to the sights that it allows."""
    request, towns = draft.request, draft.atlas.towns
    wanted = [town.id for id in request.destination_ids for town in draft.atlas.destinations[id].towns]
    locked = [stop.site_id for stop in draft.locked if isinstance(stop, Visit)]
    named = await means.catalog.sites([*request.must_visit_site_ids, *locked])
    everywhere = list(dict.fromkeys([*wanted, *(site.town_id for site in named.values())]))
    listed = shortlist(await means.catalog.sites_in(everywhere), site_standing)
    draft.sites = {site.id: site for site in listed} | dict(named)
    with_sites = {site.town_id for site in draft.sites.values()}
    for position, destination in enumerate(map(draft.atlas.destinations.__getitem__, request.destination_ids)):
        if not any(town.id in with_sites for town in destination.towns):
            name = destination.name.en
            message = f'We know no sites in {name} yet. An operator can add them: lotrinh import osm "{name}".'
            raise Refusal(ErrorCode.INFEASIBLE, message, "destinations", position)
    draft.restaurants = shortlist(await means.catalog.restaurants_in(everywhere))
    draft.sights = await asyncio.to_thread(sights_for, request, draft.sites, set(wanted), towns)


def journey(draft: Draft, means: Means) -> None:
    draft.outline = draft.outline or outline_journey(draft.request, draft.atlas, draft.sights, roomy=draft.roomy)


def candidates(draft: Draft, means: Means) -> None:
    choose_candidates(draft)


async def weather(draft: Draft, means: Means) -> None:
    dates = {block.town: sorted({f.date for f in draft.blocks if f.town.id == block.town.id}) for block in draft.blocks}
    answers = await asyncio.gather(*(means.weather.in_town(town, days) for town, days in dates.items()))
    draft.forecasts = {(town.id, day.date): day for town, days in zip(dates, answers, strict=True) for day in days}


def score(draft: Draft, means: Means) -> None:
    for block, pool in draft.pools.items():
        for site in pool:
            if (site.id, block.start) not in draft.scores:
                km = block.start.location.km_to(site.location)
                draft.scores[site.id, block.start] = site_score(site, draft.request, km)


def mmr(draft: Draft, means: Means) -> None:
    best: dict[str, float] = {}
    for (site_id, _), site_score_ in draft.scores.items():
        best[site_id] = max(best.get(site_id, 0.0), site_score_.total)
    pool, diversity = draft.pool, draft.request.diversity
    order = mmr_order(pool, [best[site.id] for site in pool], diversity)
    draft.standings = {site.id: prizes.standing(rank, len(order), diversity) for rank, site in enumerate(order)}


async def roads(draft: Draft, means: Means) -> None:
    ends = (waypoint for block in draft.blocks for waypoint in (block.start, block.end, block.lodging) if waypoint)
    locked = (slot.waypoint for block in draft.blocks for slot in locked_slots(draft, block))
    eateries = (eatery.waypoint for eateries in draft.eateries.values() for eatery in eateries)
    waypoints = list(dict.fromkeys([*ends, *locked, *map(draft.waypoint_of, draft.pool), *eateries]))
    mobility, table = Mobility.of(draft.request), None
    if means.router and mobility.is_motorised and len(waypoints) > 1:
        table = await means.router.table([waypoint.roadside for waypoint in waypoints])
        if table is None:
            draft.notices.append(notice("ROADS_ESTIMATED", draft.request.language))
    draft.roads = await asyncio.to_thread(Roads, waypoints, mobility, table)


def solve(draft: Draft, means: Means) -> None:
    fill_frames(draft, means.solver)


async def road_geometry(draft: Draft, means: Means) -> None:
    if not means.router or not draft.roads.is_routed:
        return
    ways = [spots_along(block, slots) for block, slots in draft.routes.items()]
    answers = await asyncio.gather(*(means.router.paths([waypoint.roadside for waypoint in way]) for way in ways))
    for way, paths in zip(ways, answers, strict=True):
        draft.paths |= dict(zip(pairwise(way), paths or (), strict=False))


def day_plans(draft: Draft, means: Means) -> None:
    draft.days = [day_of(draft, outline) for outline in draft.outline]
    kept = {stop.key for day in draft.days for stop in day.stops if stop.locked}
    if lost := next((stop for stop in draft.locked if stop.key not in kept), None):
        raise Refusal(ErrorCode.LOCKED, f"The locked stop '{lost.name}' does not fit this plan.")


def audit(draft: Draft, means: Means) -> None:
    facts = Facts(draft.sites, {restaurant.id: restaurant for restaurant in draft.restaurants}, draft.atlas.towns)
    if faults := violations(draft.days, draft.request, facts):
        raise BrokenPlan("; ".join(faults))


def assemble(draft: Draft, means: Means) -> None:
    request, quality = draft.request, quality_of(draft.days)
    destinations = [draft.atlas.destinations[id] for id in request.destination_ids]
    places = [destination.name for destination in destinations]
    advice = advice_on(draft.days, request, draft.sites, destinations[0].base.country)
    draft.plan = Plan(
        request=request,
        title=title_of(places, request.days, request.language),
        summary=summary_of(places, draft.days, quality),
        days=tuple(draft.days),
        quality=quality,
        cost=total_cost(draft.days, draft.currency),
        left_out=tuple(left_out_of(draft)),
        notices=(*request.notices, *draft.notices, *shortfalls(draft), *advice),
    )


Step = Callable[[Draft, Means], Awaitable[None] | None]

STEPS: list[Step] = [
    normalise,
    journey,
    candidates,
    weather,
    score,
    mmr,
    roads,
    solve,
    road_geometry,
    day_plans,
    audit,
    assemble,
]
