"""The sites that each block may choose from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.catalog.destination import Town
from domain.catalog.site import Site
from domain.itinerary import scoring
from domain.itinerary.limits import EXCURSION_MINUTES, PACE
from domain.itinerary.rain import is_indoors
from domain.itinerary.sights import is_visitable
from domain.planner.baseline import Baseline
from domain.planner.eateries import Eatery, eateries_for
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.task import Task
from domain.travel.roads import Mobility, minutes_from

SMALLEST_POOL = 30
POOL_PER_VISIT = 2.4  # for each visit that the pace allows
ALWAYS_IN_POOL = 4  # the prominence of what most first-time visitors see
WORTH_GOING_MINUTES = 150  # one way; only a landmark or a must-visit is worth more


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
    open_dates = {day.day.date for day in outline if _takes_new_sites(task, day)}
    dry_dates = {on for on in open_dates if not baseline.is_wet_all_day(on)}
    free = _free_sites(task, baseline)
    had = {visit.site_id for day in task.earlier_days.values() for visit in day.visits}
    spare = {day.day.date: {visit.site_id for visit in day.as_it_was.visits} for day in outline if day.as_it_was}
    for blocks in by_town.values():
        towns = frozenset().union(*(block.sight_towns for block in blocks))
        is_dry = any(block.date in dry_dates for block in blocks)
        sites = [s for s in free if s.id in had or (s.town_id in towns and (is_dry or is_indoors(s)))]
        reachable = _reachable(task, baseline, blocks, sites)
        anywhere = set().union(*reachable.values())
        pool = _pool(task, baseline, blocks, [site for site in sites if site.id in anywhere])
        for block in blocks:
            ids = reachable[block] if block.date in open_dates else reachable[block] & had
            if block.date in spare:  # such days trade visits with the day in need, and not among themselves
                ids = ids - (set().union(*spare.values()) - spare[block.date])
            pools[block] = [site for site in pool if site.id in ids]
        eateries |= eateries_for(task, baseline, pools, {block: pools[block] for block in blocks})
    return Candidates(pools, eateries)


def _takes_new_sites(task: Task, outline: DayOutline) -> bool:
    """A day that does not may still take a visit from another day."""
    if task.avoids_rain:
        return not outline.as_it_was
    is_only_touched = task.is_incidental(outline.day.date) and any(block.is_as_planned for block in outline.blocks)
    return not (
        outline.as_it_was
        or (outline.day.is_tailored and not task.is_late)
        or is_only_touched
        or task.context.is_by_hand
    )


def _free_sites(task: Task, baseline: Baseline) -> list[Site]:
    """Those that the request allows or the traveller has accepted, and that are not seen already."""
    context = task.context
    accepted = {id: context.sites[id] for id, visit in baseline.visits.items() if visit.chosen or task.is_same_request}
    return [site for id, site in (context.sights.allowed | accepted).items() if id not in baseline.taken]


def _reachable(
    task: Task, baseline: Baseline, blocks: Sequence[TimeBlock], sites: Sequence[Site]
) -> dict[TimeBlock, set[str]]:
    ends = list(dict.fromkeys(end for block in blocks for end in (block.start, block.end)))
    mobility = task.context.legs.mobility
    wanted = {*task.context.sights.must, *(id for id, visit in baseline.visits.items() if visit.chosen)}
    minutes = minutes_from(ends, [*ends, *map(task.context.waypoint_of, sites)], mobility)
    reachable: dict[TimeBlock, set[str]] = {block: set() for block in blocks}
    for block, ids in reachable.items():
        there, back = (minutes[ends.index(end)][len(ends) :] for end in (block.start, block.end))
        direct = minutes[ends.index(block.start)][ends.index(block.end)]
        is_travel_day = bool(block.leaves or block.follows_a_journey)
        had = {id for id, v in baseline.visits.items() if block.is_as_planned and v.starts_at.date() == block.date}
        for site, out, home in zip(sites, there, back, strict=True):
            is_wanted = site.id in wanted or site.id in had
            is_its_own = site.town_id in block.sight_towns or (
                is_wanted and block.sight_towns and site.id in baseline.visits
            )
            fits = out + home + 0.75 * site.visit_minutes <= EXCURSION_MINUTES + 4 * 60 * bool(block.leaves)
            detour = (out + home - direct) / 2
            if is_its_own and fits and (is_wanted or detour <= _worth_going(site, mobility, is_travel_day)):
                ids.add(site.id)
    return reachable


def _worth_going(site: Site, mobility: Mobility, is_travel_day: bool) -> int:
    """How far off the day's way, in minutes."""
    if not mobility.is_motorised:
        return 75
    if is_travel_day:
        return 90 if site.prominence == 5 else 50
    return EXCURSION_MINUTES if site.prominence == 5 else WORTH_GOING_MINUTES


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
