"""The sites that each block may choose from."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.catalog.destination import Town
from domain.catalog.site import Site
from domain.itinerary import scoring
from domain.itinerary.limits import PACE
from domain.itinerary.rain import is_indoors
from domain.itinerary.sights import is_visitable
from domain.itinerary.themes import is_a_famous_pass, is_asked_for, is_replaced
from domain.planner.baseline import Baseline
from domain.planner.eateries import Eatery, eateries_for
from domain.planner.outings import reachable_from
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.task import Task

SMALLEST_POOL = 30
POOL_PER_VISIT = 2.4  # for each visit that the pace allows
ALWAYS_IN_POOL = 4  # the prominence of what most first-time visitors see
ACROSS_TOWN_KM, AN_OUTING_KM = 12, 60


@dataclass(frozen=True)
class Candidates:
    pools: Mapping[TimeBlock, list[Site]]  # for every block, in the trip's order
    eateries: Mapping[TimeBlock, list[Eatery]]

    @cached_property
    def sites(self) -> list[Site]:
        return list({site.id: site for pool in self.pools.values() for site in pool}.values())

    @cached_property
    def days(self) -> Counter[str]:
        """Those with time for sights, by the town that they are spent in."""
        return Counter(town for town, _ in {(block.town.id, block.date) for block in self.pools if block.sight_towns})

    def convenience(self, site: Site) -> float:
        """In steps of prominence: more in a town with many days, and less far from every base."""
        km = min(block.base.location.km_to(site.location) for block in self.pools)
        return 0.4 * self.days[site.town_id] - km / (
            AN_OUTING_KM if site.prominence >= ALWAYS_IN_POOL else ACROSS_TOWN_KM
        )


def choose_candidates(task: Task, outline: Sequence[DayOutline], baseline: Baseline) -> Candidates:
    by_town: dict[Town, list[TimeBlock]] = defaultdict(list)
    pools: dict[TimeBlock, list[Site]] = {block: [] for day in outline for block in day.blocks}
    eateries: dict[TimeBlock, list[Eatery]] = {}
    for block in pools:
        by_town[block.town].append(block)
    free = _free_sites(task, baseline)
    reachable = _reachable(task, baseline, outline, by_town, free)
    for blocks in by_town.values():
        anywhere = set().union(*(reachable[block] for block in blocks))
        pool = _pool(task, baseline, blocks, [site for site in free if site.id in anywhere])
        pools |= {block: [site for site in pool if site.id in reachable[block]] for block in blocks}
        eateries |= eateries_for(task, baseline, pools, {block: pools[block] for block in blocks})
    return Candidates(pools, eateries)


def _reachable(
    task: Task,
    baseline: Baseline,
    outline: Sequence[DayOutline],
    by_town: Mapping[Town, Sequence[TimeBlock]],
    free: Sequence[Site],
) -> dict[TimeBlock, set[str]]:
    open_dates = {day.day.date for day in outline if _takes_new_sites(task, day)}
    had = {visit.site_id for day in task.earlier_days.values() for visit in day.visits}
    last_days = {town.id: blocks[-1].date for town, blocks in by_town.items()}
    reachable: dict[TimeBlock, set[str]] = {}
    for blocks in by_town.values():
        towns = frozenset().union(*(block.sight_towns for block in blocks))
        is_dry = any(block.date in open_dates and not baseline.is_wet_all_day(block.date) for block in blocks)
        sites = [s for s in free if s.id in had or (s.town_id in towns and (is_dry or is_indoors(s)))]
        reachable |= reachable_from(task, baseline, blocks, sites, last_days)
    spare = {day.day.date: {visit.site_id for visit in day.as_it_was.visits} for day in outline if day.as_it_was}
    on_drives = {id for block, ids in reachable.items() if block.leaves for id in ids}
    passes = {id for id in on_drives - had if is_a_famous_pass(task.context.sites[id])}
    for block, ids in reachable.items():
        if block.date not in open_dates:
            ids &= had
        if block.date in spare:  # such days trade visits with the day in need, and not among themselves
            ids -= set().union(*spare.values()) - spare[block.date]
        if not block.leaves:  # nobody makes an outing of a pass that the trip drives over
            ids -= passes
    return reachable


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
    musts = [context.sites[id] for id in context.sights.must]
    allowed = {id: site for id, site in context.sights.allowed.items() if site in musts or not is_replaced(site, musts)}
    return [site for id, site in (allowed | accepted).items() if id not in baseline.taken]


def _pool(task: Task, baseline: Baseline, blocks: Sequence[TimeBlock], sites: Sequence[Site]) -> list[Site]:
    """Must-visits, then what first-time visitors see, and then the rest by how well they match the interests."""
    request, dates = task.request, {block.date for block in blocks}
    must = task.context.sights.must
    size = max(SMALLEST_POOL, round(POOL_PER_VISIT * PACE[request.pace].visits * len(dates)))

    def is_kept(site: Site) -> bool:
        is_known = site.prominence >= ALWAYS_IN_POOL or site.essential_rank or is_asked_for(site, request)
        return site.id in must or site.id in baseline.visits or bool(is_known)

    def rank(site: Site) -> tuple[bool, bool, float, int]:
        match = scoring.interest(site, request.interests)
        return site.id not in must, not is_kept(site), -match, -site.prominence

    ranked = sorted((site for site in sites if is_visitable(site, dates, task.context.town_of(site))), key=rank)
    return ranked[: max(size, sum(map(is_kept, ranked)) + size // 2)]
