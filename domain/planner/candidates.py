"""The sites and the places to eat that each block may choose from."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from domain.catalog.destination import Town
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.itinerary import scoring
from domain.itinerary.dining import suits_diet
from domain.itinerary.limits import EXCURSION_MINUTES, PACE
from domain.itinerary.rain import WAKING_HOURS
from domain.itinerary.sights import is_visitable
from domain.itinerary.stops import BookedStop, Meal
from domain.planner.baseline import Baseline
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.task import Task
from domain.travel.roads import Mobility, Waypoint, minutes_from, straight_km

SMALLEST_POOL = 30
POOL_PER_VISIT = 2.4  # for each visit that the pace allows
ALWAYS_IN_POOL = 4  # the prominence of what most first-time visitors see
DAY_TRIP_MINUTES = 150  # one way; only a landmark or a must-visit is worth more
RESTAURANT_KM = 3.0  # from a site or a lodging
UNVETTED_KM = 1.0  # how much nearer an imported restaurant must be to come before a curated one
APART_KM = 2.0  # between the places where a meal can be left to the traveller


@dataclass(frozen=True, slots=True)
class Eatery:
    """A restaurant, or with none, a place where the time for a meal can be kept."""

    waypoint: Waypoint
    restaurant: Restaurant | None = None
    among_restaurants: bool = False  # so the time is kept here only when they are closed or have been tried


@dataclass(frozen=True)
class Candidates:
    pools: Mapping[TimeBlock, list[Site]]  # for every block, in the trip's order
    eateries: Mapping[TimeBlock, list[Eatery]]

    @cached_property
    def sites(self) -> list[Site]:
        return list({site.id: site for pool in self.pools.values() for site in pool}.values())


def choose_candidates(task: Task, outline: Sequence[DayOutline], baseline: Baseline) -> Candidates:
    by_town: dict[Town, list[TimeBlock]] = defaultdict(list)
    pools: dict[TimeBlock, list[Site]] = {block: [] for day in outline for block in day.blocks}
    eateries: dict[TimeBlock, list[Eatery]] = {}
    for block in pools:
        by_town[block.town].append(block)
    # Only these may take a site that is new to the trip. In a trip made by hand, that is only for the rain.
    open_dates = {
        day.day.date for day in outline if not day.is_spare and (task.avoids_rain or not task.context.is_by_hand)
    }
    for blocks in by_town.values():
        is_dry = any(
            block.date in open_dates and not baseline.wet.get(block.date, set()) >= WAKING_HOURS for block in blocks
        )
        towns = frozenset().union(*(block.sight_towns for block in blocks))
        sites = [
            site
            for site in _free_sites(task, baseline)
            if site.id in baseline.visits or (site.town_id in towns and (is_dry or not site.is_outdoor))
        ]
        reachable = _reachable(task, baseline, blocks, sites)
        pool = _pool(
            task, baseline, blocks, [site for site in sites if any(site.id in ids for ids in reachable.values())]
        )
        for block in blocks:
            pools[block] = [
                s for s in pool if s.id in reachable[block] and (block.date in open_dates or s.id in baseline.visits)
            ]
        eateries |= _eateries(task, baseline, pools, {block: pools[block] for block in blocks})
    return Candidates(pools, eateries)


def _free_sites(task: Task, baseline: Baseline) -> list[Site]:
    """Those that the request allows or the traveller has accepted, and of which no part is seen already."""
    context, sights = task.context, task.context.sights
    accepted = {id: context.sites[id] for id, visit in baseline.visits.items() if visit.chosen or task.is_same_request}
    seen = {*baseline.taken, *baseline.visits}
    return [
        site
        for id, site in (sights.allowed | accepted).items()
        if id not in baseline.taken and not any(part.id in seen for part in sights.parts.get(id, ()))
    ]


def _reachable(
    task: Task, baseline: Baseline, blocks: Sequence[TimeBlock], sites: Sequence[Site]
) -> dict[TimeBlock, set[str]]:
    ends = list(dict.fromkeys(end for block in blocks for end in (block.start, block.end)))
    mobility, wanted = (
        task.context.legs.mobility,
        {*task.context.sights.must, *(id for id, v in baseline.visits.items() if v.chosen)},
    )
    minutes = minutes_from(ends, [*ends, *map(task.context.waypoint_of, sites)], mobility)
    reachable: dict[TimeBlock, set[str]] = {}
    for block in blocks:
        there, back = (minutes[ends.index(end)][len(ends) :] for end in (block.start, block.end))
        direct, is_on_the_move = (
            minutes[ends.index(block.start)][ends.index(block.end)],
            bool(block.leaves or block.follows_a_journey),
        )
        had = {
            id for id, visit in baseline.visits.items() if visit.starts_at.date() == block.date and block.is_as_planned
        }
        reachable[block] = {
            site.id
            for site, out, home in zip(sites, there, back, strict=True)
            if (
                site.town_id in block.sight_towns
                or (block.sight_towns and site.id in baseline.visits and site.id in wanted | had)
            )
            and out + home + 0.75 * site.visit_minutes <= EXCURSION_MINUTES + 4 * 60 * bool(block.leaves)
            and (
                site.id in wanted
                or site.id in had
                or (out + home - direct) / 2 <= _worth_going(site, mobility, is_on_the_move)
            )
        }
    return reachable


def _worth_going(site: Site, mobility: Mobility, is_travel_day: bool) -> int:
    """How far off the day's way, in minutes."""
    if not mobility.is_motorised:
        return 75
    if is_travel_day:
        return 90 if site.prominence == 5 else 50
    return EXCURSION_MINUTES if site.prominence == 5 else DAY_TRIP_MINUTES


def _pool(task: Task, baseline: Baseline, blocks: Sequence[TimeBlock], sites: Sequence[Site]) -> list[Site]:
    """Must-visits, then what first-time visitors see, and then the rest by how well they match the interests."""
    request, dates = task.request, {block.date for block in blocks}
    must = task.context.sights.must
    size = max(SMALLEST_POOL, round(POOL_PER_VISIT * PACE[request.pace].visits * len(dates)))

    def is_kept(site: Site) -> bool:
        return site.id in must or site.id in baseline.visits or site.prominence >= ALWAYS_IN_POOL

    def rank(site: Site) -> tuple[bool, bool, float, int]:
        match = scoring.interest(site, request.interests)
        return site.id not in must, not is_kept(site), -match, -site.prominence

    ranked = sorted((site for site in sites if is_visitable(site, dates, task.context.town_of(site))), key=rank)
    return ranked[: max(size, sum(map(is_kept, ranked)) + size // 2)]


def _eateries(
    task: Task, baseline: Baseline, everywhere: Collection[TimeBlock], pools: Mapping[TimeBlock, list[Site]]
) -> dict[TimeBlock, list[Eatery]]:
    """The restaurants nearest to each site and lodging, and places that keep the time where there are none."""
    context, blocks = task.context, list(pools)
    sites = {site.id: site for pool in pools.values() for site in pool}
    ends = list(dict.fromkeys(end for block in blocks for end in (block.end, block.start, *block.ends_in_town)))
    anchors = [*ends, *map(context.waypoint_of, sites.values())]
    towns = {town.id for block in blocks for town in (block.town, block.leaves) if town} | {
        site.town_id for site in sites.values()
    }
    kept = (stop for block in everywhere for stop in baseline.stops_near(block) if stop.chosen or task.is_same_request)
    tried = {stop.restaurant_id for stop in (*baseline.settled, *kept) if isinstance(stop, Meal)}
    tables = {stop.location for stop in baseline.settled if isinstance(stop, BookedStop)}
    restaurants = [
        each for each in context.restaurants.values() if each.town_id in towns and suits_diet(each, task.request)
    ]
    restaurants = [each for each in restaurants if not (each.id in tried or each.location in tables or each.removed)]
    km = straight_km([*(waypoint.location for waypoint in anchors), *(place.location for place in restaurants)])[
        : len(anchors)
    ]
    to_restaurant = km[:, len(anchors) :]

    unvetted = np.array([UNVETTED_KM * (place.price_level is None) for place in restaurants])
    near: list[list[Eatery]] = []
    waypoints: list[int] = []
    for row, anchor in enumerate(anchors):
        count = 8 + 3 * len(blocks) if row < len(ends) else 3
        nearest = [
            k
            for k in np.argsort(to_restaurant[row] + unvetted)[:count].tolist()
            if to_restaurant[row, k] <= RESTAURANT_KM
        ]
        eateries = []
        for k in nearest:
            restaurant, across = restaurants[k], anchors[int(to_restaurant[:, k].argmin())].pier
            if across and across.location.km_to(restaurant.location) < to_restaurant[:, k].min():
                across = None
            eateries.append(
                Eatery(
                    Waypoint.in_town(context.atlas.towns[restaurant.town_id], restaurant.location, across), restaurant
                )
            )
        twin = next((k for k in waypoints if km[row, k] <= APART_KM and anchors[k].pier == anchor.pier), None)
        if twin is None or row < len(ends):
            waypoints.append(twin := row)
        near.append([*eateries, Eatery(anchors[twin], None, bool((to_restaurant[twin] <= APART_KM).sum() >= 3))])

    row_of = {id: row for row, id in enumerate(sites, len(ends))}
    rows = {
        block: [*map(ends.index, (block.start, block.end, *block.ends_in_town)), *(row_of[s.id] for s in pool)]
        for block, pool in pools.items()
    }
    return {
        block: list({_key(each): each for row in own for each in near[row]}.values()) for block, own in rows.items()
    }


def _key(eatery: Eatery) -> str | Waypoint:
    return eatery.restaurant.id if eatery.restaurant else eatery.waypoint
