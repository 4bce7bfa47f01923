"""The sites that each block may choose from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.catalog.destination import Town
from domain.catalog.site import Site
from domain.itinerary import scoring
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import EXCURSION_MINUTES, PACE
from domain.itinerary.rain import is_indoors
from domain.itinerary.sights import is_visitable
from domain.itinerary.themes import is_a_famous_pass, is_asked_for, is_replaced, needs_gentle_days, visit_minutes
from domain.planner.baseline import Baseline
from domain.planner.eateries import Eatery, eateries_for
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.outline.route_steps import NEXT_DOOR, USUAL_DAY_TRIP
from domain.planner.task import Task
from domain.requests.model import TripRequest
from domain.travel.roads import Mobility, Waypoint, minutes_from

SMALLEST_POOL = 30
POOL_PER_VISIT = 2.4  # for each visit that the pace allows
ALWAYS_IN_POOL = 4  # the prominence of what most first-time visitors see
ON_A_DRIVE_MINUTES = 210  # the longest visit before the next base is reached
AN_OUTING_MINUTES, A_LONG_DRIVE_MINUTES = 240, 150
BEHIND_MINUTES = 15
ACROSS_TOWN_KM, AN_OUTING_KM = 12, 60
OUT_OF_TOWN_KM, ALONG_THE_ROAD = 9, 0.55  # the share of the way to a site that leads on along that road
WORTH_GOING_MINUTES = 150  # one way; only a landmark or a must-visit is worth more
A_LONG_FILLER_MINUTES = 150
ON_A_DAY_OF_TRAVEL_MINUTES = 45  # as far as children and the elderly go out on the first day and the last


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
    open_dates = {day.day.date for day in outline if _takes_new_sites(task, day)}
    dry_dates = {on for on in open_dates if not baseline.is_wet_all_day(on)}
    free = _free_sites(task, baseline)
    had = {visit.site_id for day in task.earlier_days.values() for visit in day.visits}
    spare = {day.day.date: {visit.site_id for visit in day.as_it_was.visits} for day in outline if day.as_it_was}
    for blocks in by_town.values():
        towns = frozenset().union(*(block.sight_towns for block in blocks))
        is_dry = any(block.date in dry_dates for block in blocks)
        sites = [s for s in free if s.id in had or (s.town_id in towns and (is_dry or is_indoors(s)))]
        reachable = _reachable(task, baseline, blocks, sites, {town.id for town in by_town})
        anywhere = set().union(*reachable.values())
        pool = _pool(task, baseline, blocks, [site for site in sites if site.id in anywhere])
        for block in blocks:
            ids = reachable[block] if block.date in open_dates else reachable[block] & had
            if block.date in spare:  # such days trade visits with the day in need, and not among themselves
                ids = ids - (set().union(*spare.values()) - spare[block.date])
            pools[block] = [site for site in pool if site.id in ids]
        eateries |= eateries_for(task, baseline, pools, {block: pools[block] for block in blocks})
    return Candidates(_with_time_for_fittings(task, _with_passes_on_their_drives(task, pools)), eateries)


def chosen_towns(block: TimeBlock, context: PlanContext) -> Iterator[Town]:
    """Those that the route came for, rather than passes."""
    yield from (block.town, *block.day_trips)
    yield from (town for ring in context.circuits if block.town in ring for town in ring)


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


def _reachable(
    task: Task, baseline: Baseline, blocks: Sequence[TimeBlock], sites: Sequence[Site], bases: set[str]
) -> dict[TimeBlock, set[str]]:
    context, mobility = task.context, task.context.legs.mobility
    came_from = {block: _town_before(block, context) for block in blocks}
    ends = list(dict.fromkeys(end for block in blocks for end in (block.start, block.end, came_from[block]) if end))
    wanted = {*context.sights.must, *(id for id, visit in baseline.visits.items() if visit.chosen)}
    minutes = dict(zip(ends, minutes_from(ends, [*ends, *map(context.waypoint_of, sites)], mobility), strict=True))
    reachable: dict[TimeBlock, set[str]] = {block: set() for block in blocks}
    request = task.request
    is_spared = needs_gentle_days(request) and request.days > 2
    with_a_day = bases - {block.town.id for block in blocks}
    for block, ids in reachable.items():
        direct, before = minutes[block.start][ends.index(block.end)], came_from[block]
        stayed_in = {town.id for town in (*chosen_towns(block, context), block.leaves) if town}
        has_a_way_home = bool(request.departure or (request.origin_id and block.roads_to))
        comes_in = block.date == request.start_date and block.follows_a_journey
        goes_home = block.date == task.last_date and request.days > 1 and has_a_way_home
        had = {id for id, v in baseline.visits.items() if block.is_as_planned and v.starts_at.date() == block.date}
        for k, site in enumerate(sites, len(ends)):
            out, home, is_wanted = minutes[block.start][k], minutes[block.end][k], site.id in wanted or site.id in had
            is_its_own = site.town_id in block.sight_towns or (
                is_wanted and block.sight_towns and site.id in baseline.visits
            )
            fits = out + home + 0.75 * site.visit_minutes <= EXCURSION_MINUTES + 4 * 60 * bool(block.leaves)
            is_on_the_way = is_a_famous_pass(site) if site.town_id in bases else site.prominence >= ALWAYS_IN_POOL
            is_passed = block.leaves and site.town_id not in stayed_in and not is_on_the_way
            is_behind = before and minutes[before][k] + BEHIND_MINUTES < minutes[before][ends.index(block.start)]
            takes_the_day = block.leaves and site.town_id != block.town.id and site.visit_minutes > ON_A_DRIVE_MINUTES
            is_too_much = (block.follows_a_journey or direct > A_LONG_DRIVE_MINUTES) and _needs_a_whole_day(
                site, task.request
            )
            is_near = (out + home - direct) / 2 <= _worth_going(site, mobility, block, context)
            is_too_much |= (goes_home or comes_in) and is_spared and out > ON_A_DAY_OF_TRAVEL_MINUTES
            is_too_much |= goes_home and site.prominence <= 2 and visit_minutes(site, request) >= A_LONG_FILLER_MINUTES
            has_its_day = site.town_id in with_a_day - stayed_in and (out + home - direct) / 2 > NEXT_DOOR
            is_worth_it = is_near and not (
                has_its_day or is_passed or is_behind or takes_the_day or is_too_much or _doubles_back(site, block)
            )
            fits &= not (has_its_day and out > USUAL_DAY_TRIP and not task.previous)  # even a must-visit
            if is_its_own and fits and (is_wanted or is_worth_it):
                ids.add(site.id)
    return reachable


def _doubles_back(site: Site, block: TimeBlock) -> bool:
    """It lies well out along a road that the day's transfer takes too, and the transfer does not stop."""
    here = block.base.location
    km = here.km_to(site.location)
    is_along = (far.km_to(site.location) < far.km_to(here) - ALONG_THE_ROAD * km for far in block.roads_to)
    return km > OUT_OF_TOWN_KM and site.essential_rank not in (1, 2) and any(is_along)


def _town_before(block: TimeBlock, context: PlanContext) -> Waypoint | None:
    """On a loop, the town before the one that the day leaves. What lies towards it was passed yesterday."""
    for ring in context.circuits:
        at = ring.index(block.leaves) if block.leaves in ring and block.town in ring else 0
        if at and (block.town != ring[0] or 2 * at >= len(ring) - 1):  # and not on the same road back
            return Waypoint.in_town(ring[at - 1])
    return None


def _with_passes_on_their_drives(task: Task, pools: dict[TimeBlock, list[Site]]) -> dict[TimeBlock, list[Site]]:
    """Nobody makes an outing of a pass that the trip drives over."""
    if task.previous:
        return pools
    driven = {site for block, pool in pools.items() if block.leaves for site in pool if is_a_famous_pass(site)}
    return {block: [site for site in pool if block.leaves or site not in driven] for block, pool in pools.items()}


def _with_time_for_fittings(task: Task, pools: dict[TimeBlock, list[Site]]) -> dict[TimeBlock, list[Site]]:
    """Nobody is measured by a tailor on the day of leaving town, unless they named that tailor."""
    last_days = {block.town.id: block.date for block in pools}

    def is_too_late(site: Site, block: TimeBlock) -> bool:
        is_free = site.id not in task.context.sights.must and not task.previous
        return is_free and site.tags[:1] == ("tailor",) and block.date >= last_days.get(site.town_id, block.date)

    return {block: [site for site in pool if not is_too_late(site, block)] for block, pool in pools.items()}


def _needs_a_whole_day(site: Site, request: TripRequest) -> bool:
    """An outing by boat or on foot is not squeezed in beside a journey, unless the trip has no other day for it."""
    is_an_outing = site.visit_minutes >= AN_OUTING_MINUTES or (site.pier and site.pier.minutes)
    is_worth_it = site.essential_rank == 1 and not (
        needs_gentle_days(request) and site.visit_minutes > AN_OUTING_MINUTES
    )
    return bool(is_an_outing) and not is_worth_it and request.days > 2 + is_asked_for(site, request)


def _worth_going(site: Site, mobility: Mobility, block: TimeBlock, context: PlanContext) -> int:
    """How far off the day's way, in minutes."""
    is_a_landmark = site.prominence == 5 or bool(site.essential_rank)
    if not mobility.is_motorised:
        return 75
    if block.leaves and not any(block.town in ring for ring in context.circuits):
        return 25 if is_a_famous_pass(site) else 60 if is_a_landmark else 38
    if block.leaves or block.follows_a_journey:
        return 90 if is_a_landmark else 50
    return EXCURSION_MINUTES if is_a_landmark else WORTH_GOING_MINUTES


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
