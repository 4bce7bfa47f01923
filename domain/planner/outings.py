"""Which sites are worth going to from each block. `AGAINST` names every reason not to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from domain.catalog.destination import Town
from domain.catalog.site import BestTime, Site
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import EXCURSION_MINUTES
from domain.itinerary.themes import (
    FOR_A_SWIM,
    is_a_famous_pass,
    is_asked_for,
    is_worth_a_stop,
    needs_gentle_days,
    takes_it_easy,
    visit_minutes,
)
from domain.planner.baseline import Baseline
from domain.planner.outline.model import TimeBlock
from domain.planner.outline.region import OUT_OF_TOWN
from domain.planner.outline.route_steps import NEXT_DOOR, USUAL_DAY_TRIP
from domain.planner.task import Task
from domain.travel.roads import Waypoint, minutes_from

OUT_OF_TOWN_KM, ALONG_THE_ROAD = 9, 0.55  # the share of the way to a site that leads on along that road
ITS_BEACH_KM = 2.5
# In minutes:
ON_A_DRIVE = 210  # the longest visit before the next base is reached
AN_OUTING, A_LONG_FILLER = 240, 150
A_LONG_DRIVE, A_DAYS_DRIVE = 150, 330
BEYOND = 15
ON_A_DAY_OF_TRAVEL = 45  # as far as an easy trip goes on the first day and the last
# How far off the day's way a site may lie: a landmark, and any other.
FROM_A_BASE, ON_A_DAY_OF_MOVING, OFF_A_DRIVE = (EXCURSION_MINUTES, 150), (90, 50), (60, 38)
OFF_A_DRIVE_FOR_A_PASS, WITHOUT_AN_ENGINE = 25, 75


@dataclass(frozen=True)
class _Setting:
    """What the rules know of a block."""

    task: Task
    block: TimeBlock
    direct: int  # minutes from its start to its end
    stayed_in: set[str]  # the towns that the day is for
    last_days: Mapping[str, date]  # in each of the trip's bases
    is_on_a_loop: bool
    is_on_a_beach: bool  # its lodging is


class Outing(NamedTuple):
    site: Site
    setting: _Setting
    out: int  # minutes from the block's start
    back: int  # and to its end
    is_on_another_days_road: bool  # of a loop

    @property
    def off_the_way(self) -> float:
        return (self.out + self.back - self.setting.direct) / 2


def reachable_from(
    task: Task, baseline: Baseline, blocks: Sequence[TimeBlock], sites: Sequence[Site], last_days: Mapping[str, date]
) -> dict[TimeBlock, set[str]]:
    """For the blocks of one base. A site that the traveller wants, or that the day had, only has to fit."""
    context = task.context
    beyond = {block: [*_beyond_the_ends(block, context, last_days)] for block in blocks}
    ends = list(dict.fromkeys(end for block in blocks for end in (block.start, block.end, *dict(beyond[block]))))
    rows = minutes_from(ends, [*ends, *map(context.waypoint_of, sites)], context.legs.mobility)
    minutes = dict(zip(ends, rows, strict=True))
    wanted = {*context.sights.must, *(id for id, visit in baseline.visits.items() if visit.chosen)}
    reachable: dict[TimeBlock, set[str]] = {block: set() for block in blocks}
    for block, ids in reachable.items():
        stayed_in = {town.id for town in (*chosen_towns(block, context), block.leaves) if town}
        is_on_a_loop = any(block.town in ring for ring in context.circuits)
        is_on_a_beach = bool(block.base.hotel) and any(_is_its_beach(site, block) for site in sites)
        direct = minutes[block.start][ends.index(block.end)]
        setting = _Setting(task, block, direct, stayed_in, last_days, is_on_a_loop, is_on_a_beach)
        had = {id for id, v in baseline.visits.items() if block.is_as_planned and v.starts_at.date() == block.date}
        roads = [(minutes[town], minutes[town][ends.index(end)]) for town, end in beyond[block]]
        for k, site in enumerate(sites, len(ends)):
            is_wanted = site.id in wanted or site.id in had
            if site.town_id in block.sight_towns or (is_wanted and block.sight_towns and site.id in baseline.visits):
                is_beyond = any(from_there[k] + BEYOND < to_the_end for from_there, to_the_end in roads)
                outing = Outing(site, setting, minutes[block.start][k], minutes[block.end][k], is_beyond)
                if _fits(outing) and (is_wanted or not any(rule(outing) for rule in AGAINST)):
                    ids.add(site.id)
    return reachable


def chosen_towns(block: TimeBlock, context: PlanContext) -> Iterator[Town]:
    """Those that the route came for, rather than passes."""
    yield from (block.town, *block.day_trips)
    yield from (town for ring in context.circuits if block.town in ring for town in ring)


def _beyond_the_ends(
    block: TimeBlock, context: PlanContext, last_days: Mapping[str, date]
) -> Iterator[tuple[Waypoint, Waypoint]]:
    """On a loop, the towns of yesterday's road and of tomorrow's, each with the end of this day that it leads to."""
    for ring in (ring for ring in context.circuits if block.leaves in ring and block.town in ring):
        start, end = ring.index(block.leaves), ring.index(block.town)
        if start and (end or 2 * start >= len(ring) - 1):  # and not on the same road back
            yield Waypoint.in_town(ring[start - 1]), block.start
        if end and any(town.id in last_days for town in ring[end + 1 :]):
            yield Waypoint.in_town(ring[end + 1]), block.end


def _fits(outing: Outing) -> bool:
    site, setting, out, back, _ = outing
    if out > USUAL_DAY_TRIP and not setting.task.previous and _has_its_own_day(outing):
        return False
    return out + back + 0.75 * site.visit_minutes <= EXCURSION_MINUTES + 4 * 60 * bool(setting.block.leaves)


def _is_too_far(outing: Outing) -> bool:
    site, setting, block = outing.site, outing.setting, outing.setting.block
    is_lesser = site.prominence < 5 and not site.essential_rank
    if not setting.task.context.legs.mobility.is_motorised:
        return outing.off_the_way > WITHOUT_AN_ENGINE
    if block.leaves and not setting.is_on_a_loop:
        return outing.off_the_way > (OFF_A_DRIVE_FOR_A_PASS if is_a_famous_pass(site) else OFF_A_DRIVE[is_lesser])
    limits = ON_A_DAY_OF_MOVING if block.leaves or block.follows_a_journey else FROM_A_BASE
    return outing.off_the_way > limits[is_lesser]


def _is_not_worth_the_way(outing: Outing) -> bool:
    """A minor site takes longer to reach than to see."""
    site = outing.site
    return site.prominence <= 2 and outing.off_the_way > max(NEXT_DOOR, site.visit_minutes) and not site.essential_rank


def _has_its_own_day(outing: Outing) -> bool:
    """Its town is another of the trip's bases."""
    town = outing.site.town_id
    return (
        town in outing.setting.last_days and town not in outing.setting.stayed_in and outing.off_the_way > OUT_OF_TOWN
    )


def _is_only_passed(outing: Outing) -> bool:
    site, setting = outing.site, outing.setting
    if not setting.block.leaves or site.town_id in setting.stayed_in:
        return False
    if site.town_id in setting.last_days:
        return not is_a_famous_pass(site)
    return not is_worth_a_stop(site, setting.task.context.town_of(site))


def _is_on_another_days_road(outing: Outing) -> bool:
    return outing.is_on_another_days_road


def _holds_up_a_drive(outing: Outing) -> bool:
    """It is a long visit before the next base is reached, or any in the town that a whole day's drive leaves."""
    site, block = outing.site, outing.setting.block
    if not block.leaves or site.town_id == block.town.id or is_a_famous_pass(site):
        return False
    return site.visit_minutes > ON_A_DRIVE or (outing.setting.direct > A_DAYS_DRIVE and outing.out < OUT_OF_TOWN)


def _doubles_back(outing: Outing) -> bool:
    """It lies well out along a road that the day's transfer takes too, and the transfer does not stop."""
    site, block = outing.site, outing.setting.block
    here = block.base.location
    km = here.km_to(site.location)
    is_along = (far.km_to(site.location) < far.km_to(here) - ALONG_THE_ROAD * km for far in block.roads_to)
    return km > OUT_OF_TOWN_KM and site.essential_rank not in (1, 2) and any(is_along)


def _needs_a_whole_day(outing: Outing) -> bool:
    """A long outing is not squeezed in beside a journey, unless the trip has no other day for it."""
    site, setting, block, request = outing.site, outing.setting, outing.setting.block, outing.setting.task.request
    starts_late = block.is_after_arriving or block.start.pier  # as after a night on board
    if not (starts_late or block.follows_a_journey or setting.direct > A_LONG_DRIVE):
        return False
    is_an_outing = site.visit_minutes >= AN_OUTING or bool(site.pier and site.pier.minutes)
    is_worth_it = site.essential_rank == 1 and not (needs_gentle_days(request) and site.visit_minutes > AN_OUTING)
    return is_an_outing and not is_worth_it and request.days > 2 + is_asked_for(site, request)


def _tires_the_party(outing: Outing) -> bool:
    """Those who take it easy stay near on the first day and the last. The frail go to bed early after a journey."""
    block, request = outing.setting.block, outing.setting.task.request
    if request.days <= 2 or not takes_it_easy(request):
        return False
    if outing.site.best_time is BestTime.EVENING and (block.is_after_arriving or block.follows_a_journey):
        return needs_gentle_days(request)
    return (block.is_after_arriving or block.is_before_leaving) and outing.off_the_way > ON_A_DAY_OF_TRAVEL


def _is_a_poor_end(outing: Outing) -> bool:
    """Before the way home, nobody wants a long minor visit, a dawn start, a dive, or a swim with no shower."""
    site, block, request = outing.site, outing.setting.block, outing.setting.task.request
    if not block.is_before_leaving or site.essential_rank:
        return False
    is_filler = site.prominence <= 2 and visit_minutes(site, request) >= A_LONG_FILLER
    is_a_swim = "diving" in site.tags or (site.main_tag in FOR_A_SWIM and request.days > 2)
    return is_filler or is_a_swim or site.best_time is BestTime.DAWN


def _is_just_another_beach(outing: Outing) -> bool:
    site, setting = outing.site, outing.setting
    if not (setting.is_on_a_beach and site.main_tag == "beach") or _is_its_beach(site, setting.block):
        return False
    return not (site.essential_rank and site.town_id in setting.stayed_in)


def _is_its_beach(site: Site, block: TimeBlock) -> bool:
    return site.main_tag == "beach" and site.location.km_to(block.base.location) <= ITS_BEACH_KM


def _leaves_no_time_for_fittings(outing: Outing) -> bool:
    site, setting = outing.site, outing.setting
    is_the_last_day = setting.block.date >= setting.last_days.get(site.town_id, setting.block.date)
    return site.main_tag == "tailor" and is_the_last_day


AGAINST = (
    _is_too_far,
    _is_not_worth_the_way,
    _has_its_own_day,
    _is_only_passed,
    _is_on_another_days_road,
    _holds_up_a_drive,
    _doubles_back,
    _needs_a_whole_day,
    _tires_the_party,
    _is_a_poor_end,
    _is_just_another_beach,
    _leaves_no_time_for_fittings,
)
