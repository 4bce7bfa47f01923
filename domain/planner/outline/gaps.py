"""Fills a gap of a day: the way to a base, a block of free time there, and the way on."""

from functools import lru_cache
from typing import cast

from domain.clock import minute_in, round_down, round_up
from domain.geo import Coordinates
from domain.itinerary.limits import DAWN_START
from domain.itinerary.stops import Stop, Transfer
from domain.itinerary.themes import needs_gentle_days
from domain.itinerary.times import due, is_cruise, is_journey, is_night_away, is_sleeper, meets, span
from domain.planner.outline import ways
from domain.planner.outline.bases import LODGING_KM
from domain.planner.outline.model import Base, Gap, Part, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.planner.outline.transfers import Connection
from domain.requests.model import Arrangement
from domain.travel.roads import Mobility, Roads, Waypoint

SHORTEST_BLOCK = 45
ON_THE_ROAD_BY, EARLY_TO_BED, A_TODDLERS_BEDTIME = 7 * 60, 21 * 60 + 15, 20 * 60 + 30


def fill_gap(setting: DaySetting, gap: Gap) -> list[Part]:
    base = _base_for(setting, gap)
    parts = _by_way_of(base, setting, gap) if base else None
    return ways.go_direct(setting, gap) if parts is None else parts


def ride_minutes(setting: DaySetting, start: Waypoint, end: Waypoint) -> int:
    return 0 if start == end else _ride_minutes(start, end, setting.task.context.legs.mobility)


@lru_cache(maxsize=4096)
def _ride_minutes(start: Waypoint, end: Waypoint, mobility: Mobility) -> int:
    return round_up(Roads([start, end], mobility).time(start, end))


def _base_for(setting: DaySetting, gap: Gap) -> Base | None:
    """Tonight's base, once no fixed stop is left; before that, the known base nearest to where the traveller is."""
    route, region, stop = setting.route, setting.region, gap.next_stop
    if setting.task.context.is_by_hand or (gap.is_first and (not stop or (meets(stop) and route.via))):
        return route.via
    if not stop and route.end.lodging and not route.by_night:
        return route.end.lodging
    there = stop.entrance if stop else None
    if isinstance(stop, Transfer) and gap.is_first and route.start.is_home:
        return route.start.base
    if not stop and route.end.is_home and gap.here == route.end.location:
        return None
    goes_ahead = there and ((stop and not is_journey(stop)) or (gap.is_first and route.start.is_home))
    known = [base for base in (gap.lodging, route.via, route.end.lodging) if base]
    if gap.has_arrived and isinstance(stop, Transfer) and there and gap.here == there:  # as on a day trip
        return next((base for base in known if base.location == there), None) or region.base_at(there)
    for at in filter(None, (there if goes_ahead else None, gap.here or there)):
        if near := [base for base in known if base.location.km_to(at) <= LODGING_KM]:
            return min(near, key=lambda base: base.location.km_to(at))
    if not (point := gap.here or there) or (gap.is_first and route.start.is_home):
        return known[0] if known and not point else None
    return region.base_in(region.nearest(point)) if region.km_from(point) <= LODGING_KM else region.base_at(point)


def _by_way_of(base: Base, setting: DaySetting, gap: Gap) -> list[Part] | None:
    """None if there is no time to stop there. Times are minutes after midnight by the base's clock."""
    day, zone, stop = setting.route.date, base.town.time_zone, gap.next_stop
    there = stop.entrance if stop else setting.route.end.location
    way_in, way_on = ways.way_in(setting, gap, base), ways.way_on(setting, gap, base, there)
    may_drive = (not way_on or setting.route.by_night) and not (stop and is_journey(stop) and not meets(stop))
    drive = way_in if way_in and may_drive and ways.is_drive(setting, way_in) else None

    arrives = round_up(minute_in(day, gap.free_at, zone))
    leaves = round_down(minute_in(day, due(stop) if stop else setting.until, zone))
    before, after = list[Part](), list[Part]()
    if way_in and not drive:
        if not (before := ways.set_out(way_in, setting, gap, max(setting.hours[0], arrives), leaves)):
            return None
        arrives = minute_in(day, span(cast(Transfer, before[-1]))[1], zone)
    if way_on:
        after = [onward := ways.go_on(way_on, setting, gap, arrives, leaves, is_second=bool(before))]
        leaves = minute_in(day, span(onward)[0], zone)

    start = base.waypoint if before else _waypoint(setting, gap.here, base)
    end = base.waypoint if after else _waypoint(setting, there, base)
    ride = ride_minutes(setting, start, end)
    is_long_on_the_road = drive and ride > ways.A_LONG_WAY and not setting.told_hours[0]
    opens = max(ON_THE_ROAD_BY if is_long_on_the_road else setting.hours[0], arrives)
    is_early_to_bed = needs_gentle_days(setting.task.request) and not setting.told_hours[1]
    bedtime = A_TODDLERS_BEDTIME if Arrangement.NAP in setting.task.request.arrangements else EARLY_TO_BED
    closes = min(bedtime if is_early_to_bed else setting.hours[1], leaves)
    if arrives + ride > leaves and (stop or before or not after):
        return None
    if closes - opens - ride < (0 if drive else SHORTEST_BLOCK):
        return None if stop or drive else [*before, *after]
    has_a_room = _has_a_room(setting, base, stop, goes_on=bool(after))
    waits_to_leave = bool(
        (stop and meets(stop) and setting.task.request.days > 1) or (way_on and way_on.option.departure)
    )
    last_stop = setting.start.after if setting.start and gap.is_first and not gap.has_arrived else None
    is_off_a_sleeper = last_stop is not None and is_sleeper(last_stop) and last_stop.ends_at.date() == day
    block = TimeBlock(
        date=day,
        base=base,
        start=start,
        end=end,
        opens=opens,
        closes=closes,
        bounds=(max(arrives, 0), min(leaves, 2 * 24 * 60)),
        sight_towns=_sight_towns(setting, base, way_in, stop, by_road=bool(drive)),
        day_trips=setting.route.day_trips,
        is_free=setting.route.is_free,
        leaves=drive.start.town if drive else None,
        lodging=base.waypoint if has_a_room or waits_to_leave else None,
        has_a_room=has_a_room,
        has_bags=has_a_room and start == base.waypoint and bool(before or is_off_a_sleeper) and not drive,
        ends_the_stay=setting.route.by_night,
        is_as_planned=setting.is_as_planned,
        may_start_at_dawn=gap.is_first and not (setting.told_hours[0] or before) and arrives <= DAWN_START,
    )
    return [*before, block, *after]


def _sight_towns(
    setting: DaySetting, base: Base, way_in: Connection | None, until: Stop | None, *, by_road: bool
) -> frozenset[str]:
    """There is no sightseeing at home, on a free day, or on the way to board a cruise."""
    is_at_home = setting.route.start.is_home and base is setting.route.start.base and until
    if is_at_home or (until and is_cruise(until)) or setting.route.is_free:
        return frozenset()
    coming_from = way_in.start.town if way_in and not setting.task.context.is_by_hand else None
    day_trips = {town.id for town in setting.route.day_trips}
    return setting.region.sight_towns(base, coming_from, setting.slept_in, by_road=by_road) | day_trips


def _has_a_room(setting: DaySetting, base: Base, until: Stop | None, *, goes_on: bool) -> bool:
    route = setting.route
    checks_out = (until and (is_journey(until) or is_night_away(until))) or (goes_on and not route.by_night)
    return base in (route.via, route.end.base) and not (checks_out or setting.task.context.is_by_hand)


def _waypoint(setting: DaySetting, location: Coordinates | None, base: Base) -> Waypoint:
    bases = (base, setting.route.start.base, setting.route.end.base)
    known = next((each.waypoint for each in bases if each and each.location == (location or base.location)), None)
    return known or setting.task.context.legs.waypoint(location or base.location)
