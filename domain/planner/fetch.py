"""The stages that wait on the weather service and on the router."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from domain.planner.baseline import Baseline
from domain.planner.candidates import Candidates
from domain.planner.options.fixed import waypoint_of
from domain.planner.options.model import Forecasts
from domain.planner.outline.model import TimeBlock
from domain.planner.pauses import waypoints_along
from domain.planner.selection import Selection
from domain.planner.task import Task
from domain.planner.timetable import BlockLegs
from domain.travel.legs import Leg, LegSource
from domain.travel.ports import Router
from domain.travel.roads import Mobility, Roads, Waypoint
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


async def fetch_roads(router: Router | None, mobility: Mobility, waypoints: Sequence[Waypoint]) -> Roads:
    if not (router and mobility.is_motorised and len(waypoints) > 1):
        return await asyncio.to_thread(Roads, waypoints, mobility)
    table = await router.table([waypoint.roadside for waypoint in waypoints])
    return await asyncio.to_thread(Roads, waypoints, mobility, table, router_failed=table is None)


async def fetch_legs(router: Router | None, roads: Roads, selection: Selection) -> BlockLegs:
    """The legs that the solver counted on. The routed ones are drawn along their roads."""

    async def along(way: list[Waypoint]) -> list[Leg]:
        legs = [roads.leg(one, other) for one, other in pairwise(way)]
        paths = await router.paths([waypoint.roadside for waypoint in way]) if router and roads.is_routed else None
        drawn = zip_longest(legs, paths or ())
        return [replace(leg, path=path) if path and leg.source is LegSource.ROUTED else leg for leg, path in drawn]

    ways = (along(waypoints_along(block, slots)) for block, slots in selection.slots.items())
    return dict(zip(selection.slots, await asyncio.gather(*ways), strict=True))
