"""The stages that wait on the weather service and on the router."""

import asyncio
from collections.abc import Collection, Sequence
from itertools import pairwise

from domain.itinerary.context import PlanContext
from domain.planner.baseline import Baseline
from domain.planner.candidates import Candidates
from domain.planner.options.fixed import waypoint_of
from domain.planner.options.model import Forecasts
from domain.planner.outline.model import TimeBlock
from domain.planner.pauses import waypoints_along
from domain.planner.selection import Selection
from domain.planner.task import Task
from domain.planner.timetable import Paths
from domain.travel.ports import Router
from domain.travel.roads import Roads, Waypoint
from domain.weather.ports import Weather


async def fetch_forecasts(weather: Weather, blocks: Collection[TimeBlock]) -> Forecasts:
    dates = {block.town: sorted({other.date for other in blocks if other.town == block.town}) for block in blocks}
    answers = await asyncio.gather(*(weather.in_town(town, days) for town, days in dates.items()))
    return {(town.id, day.date): day for town, days in zip(dates, answers, strict=True) for day in days}


def waypoints_of(task: Task, baseline: Baseline, candidates: Candidates) -> list[Waypoint]:
    blocks = candidates.pools
    ends = (end for block in blocks for end in (block.start, block.end, block.base.waypoint))
    stops = (
        waypoint_of(stop, block, task)
        for block in blocks
        for stop in (*block.fixed, *baseline.stops.get(block.date, ()))
    )
    eateries = (eatery.waypoint for of_block in candidates.eateries.values() for eatery in of_block)
    return list(dict.fromkeys([*ends, *stops, *map(task.context.waypoint_of, candidates.sites), *eateries]))


async def fetch_roads(context: PlanContext, waypoints: Sequence[Waypoint]) -> Roads:
    router, legs, table = context.services.router, context.legs, None
    if router and legs.mobility.is_motorised and len(waypoints) > 1:
        table = await router.table([waypoint.roadside for waypoint in waypoints])
        legs.router_failed |= table is None
    return await asyncio.to_thread(Roads, waypoints, legs.mobility, table)


async def fetch_paths(router: Router | None, roads: Roads, selection: Selection) -> Paths:
    if not router or not roads.is_routed:
        return {}
    ways = [waypoints_along(block, slots) for block, slots in selection.slots.items()]
    answers = await asyncio.gather(*(router.paths([waypoint.roadside for waypoint in way]) for way in ways))
    return {
        leg: path
        for way, paths in zip(ways, answers, strict=True)
        for leg, path in zip(pairwise(way), paths or (), strict=False)
    }
