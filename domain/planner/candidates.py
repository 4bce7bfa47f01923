"""The sites and the places to eat that each frame may choose from."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from domain.catalog.site import Site
from domain.itinerary import scoring
from domain.itinerary.limits import EXCURSION_MINUTES, PACE
from domain.itinerary.sights import is_visitable
from domain.itinerary.stops import Meal, Transfer
from domain.planner.draft import Draft, Eatery
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.prizes import suits_diet
from domain.travel.roads import Mobility, Waypoint, minutes_from, straight_km

SMALLEST_POOL = 30
POOL_PER_VISIT = 2.4  # for each visit that the pace allows
ALWAYS_IN_POOL = 4  # the prominence of what most first-time visitors see
DAY_TRIP_MINUTES = 150  # one way; only a landmark or a must-visit is worth more
RESTAURANT_KM = 3.0  # from a site or a lodging
UNVETTED_KM = 1.0  # how much nearer an imported restaurant must be to come before a curated one
APART_KM = 2.0  # between the spots where a meal can be left to the traveller


def choose_candidates(draft: Draft) -> None:
    by_town: dict[str, list[TimeBlock]] = defaultdict(list)
    for block in draft.blocks:
        by_town[block.town.id].append(block)
    on_board = {block.cruise.id for block in draft.blocks if block.cruise}
    for blocks in by_town.values():
        towns = frozenset().union(*(block.sight_towns for block in blocks))
        sites = [site for site in draft.sights.allowed.values() if site.town_id in towns and site.id not in on_board]
        reachable = _reachable(draft, blocks, sites)
        pool = _pool(draft, blocks, [site for site in sites if any(site.id in ids for ids in reachable.values())])
        for block in blocks:
            draft.pools[block] = [site for site in pool if site.id in reachable[block]]
        _choose_eateries(draft, blocks)


def _reachable(draft: Draft, blocks: Sequence[TimeBlock], sites: Sequence[Site]) -> dict[TimeBlock, set[str]]:
    ends = list(dict.fromkeys(waypoint for block in blocks for waypoint in (block.start, block.end)))
    mobility = Mobility.of(draft.request)
    minutes = minutes_from(ends, [*ends, *map(draft.waypoint_of, sites)], mobility)
    on_the_move = {block for day in draft.outline for block in day.blocks if block.leaves or _has_travelled(day)}
    reachable: dict[TimeBlock, set[str]] = {}
    for block in blocks:
        there, back = (minutes[ends.index(end)][len(ends) :] for end in (block.start, block.end))
        direct = minutes[ends.index(block.start)][ends.index(block.end)]
        reachable[block] = {
            site.id
            for site, out, home in zip(sites, there, back, strict=True)
            if site.town_id in block.sight_towns
            and not block.cruise
            and out + home + 0.75 * site.visit_minutes <= EXCURSION_MINUTES + 4 * 60 * bool(block.leaves)
            and (
                site.id in draft.sights.must
                or (out + home - direct) / 2 <= _worth_going(site, mobility, block in on_the_move)
            )
        }
    return reachable


def _has_travelled(day: DayOutline) -> bool:
    return any(isinstance(part, Transfer) and part.minutes >= 90 for part in day.parts)


def _worth_going(site: Site, mobility: Mobility, is_travel_day: bool) -> int:
    """How far off the day's way, in minutes."""
    if not mobility.is_motorised:
        return 75
    if is_travel_day:
        return 90 if site.prominence == 5 else 50
    return EXCURSION_MINUTES if site.prominence == 5 else DAY_TRIP_MINUTES


def _pool(draft: Draft, blocks: Sequence[TimeBlock], sites: Sequence[Site]) -> list[Site]:
    """Must-visits, then what first-time visitors see, and then the rest by how well they match the interests."""
    request, dates = draft.request, {block.date for block in blocks}
    size = max(SMALLEST_POOL, round(POOL_PER_VISIT * PACE[request.pace].visits * len(dates)))

    def is_kept(site: Site) -> bool:
        return site.id in draft.sights.must or site.prominence >= ALWAYS_IN_POOL

    def rank(site: Site) -> tuple[bool, bool, float, int]:
        match = scoring.interest(site, request.interests)
        return site.id not in draft.sights.must, not is_kept(site), -match, -site.prominence

    ranked = sorted((site for site in sites if is_visitable(site, dates, draft.atlas.towns[site.town_id])), key=rank)
    return ranked[: max(size, sum(map(is_kept, ranked)) + size // 2)]


def _choose_eateries(draft: Draft, blocks: Sequence[TimeBlock]) -> None:
    """The restaurants nearest to each site and lodging, and spots that keep the time where there are none."""
    sites = {site.id: site for block in blocks for site in draft.pools[block]}
    ends = list(dict.fromkeys(waypoint for block in blocks for waypoint in (block.end, block.start)))
    anchors = [*ends, *map(draft.waypoint_of, sites.values())]
    towns = {block.town.id for block in blocks} | {site.town_id for site in sites.values()}
    towns |= {block.leaves.id for block in blocks if block.leaves}
    tried = {stop.restaurant_id for stop in draft.locked if isinstance(stop, Meal)}
    restaurants = [place for place in draft.restaurants if place.town_id in towns and place.id not in tried]
    restaurants = [place for place in restaurants if suits_diet(place, draft.request)]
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
                Eatery(Waypoint.in_town(draft.atlas.towns[restaurant.town_id], restaurant.location, across), restaurant)
            )
        twin = next((k for k in waypoints if km[row, k] <= APART_KM and anchors[k].pier == anchor.pier), None)
        if twin is None or row < len(ends):
            waypoints.append(twin := row)
        near.append([*eateries, Eatery(anchors[twin], None, bool((to_restaurant[twin] <= APART_KM).sum() >= 3))])

    row_of = {id: row for row, id in enumerate(sites, len(ends))}
    for block in blocks:
        rows = [ends.index(block.start), ends.index(block.end), *(row_of[site.id] for site in draft.pools[block])]
        draft.eateries[block] = list({_key(eatery): eatery for row in rows for eatery in near[row]}.values())


def _key(eatery: Eatery) -> str | Waypoint:
    return eatery.restaurant.id if eatery.restaurant else eatery.waypoint
