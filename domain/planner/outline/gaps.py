"""The time between two fixed points of a day: the way to a base, a block there, and the way on."""

from dataclasses import dataclass

from domain.catalog.hours import daylight
from domain.catalog.restaurant import MealKind
from domain.clock import TICK, instant_at, minute_in, minute_of, round_down, round_up
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.limits import AROUND_A_MEAL, DAWN_START, DAY_END, DAY_START, MEALTIMES
from domain.itinerary.stops import Stop, Transfer
from domain.itinerary.times import due, is_cruise, is_journey, is_night_away, span
from domain.planner.outline.bases import LODGING_KM
from domain.planner.outline.model import Base, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.planner.outline.transfers import Connection, travel_hours
from domain.travel.legs import LegMode
from domain.travel.roads import Mobility, Roads, Waypoint

SHORTEST_BLOCK = 45
# In minutes. A longer ride is a transfer of its own:
LONGEST_RIDE, TO_THE_TRIPS_END, ACROSS_TOWN = 150, 100, 30
ON_THE_WAY_MINUTES = 200  # a drive this short is made with sights on the way

Part = TimeBlock | Stop


@dataclass(frozen=True, kw_only=True)
class Gap:
    here: Coordinates | None
    free: int  # the instant from which the traveller can go on
    until: Stop | None = None  # None: the night
    is_first: bool = False
    lodging: Base | None = None  # last night's, until a journey leaves it behind
    has_arrived: bool = False  # the day's move to another town is made


def fill_gap(setting: DaySetting, gap: Gap) -> list[Part]:
    base = _base_for(setting, gap)
    parts = _by_way_of(base, setting, gap) if base else None
    return _direct(setting, gap) if parts is None else parts


def is_drive(setting: DaySetting, way: Connection) -> bool:
    """Whether a move is made by road with sights on the way, rather than as one transfer."""
    route, request, day, told_start = setting.route, setting.task.request, setting.route.date, setting.told_hours[0]
    if route.start.is_home or route.end.is_home or route.by_night or setting.task.context.is_by_hand:
        return False
    if way.start.town != way.end.town and way.start.town in setting.region.ring_of(way.end.town):
        return True
    is_short = way.option.mode in (LegMode.CAR, LegMode.MOTORBIKE) and way.option.minutes <= ON_THE_WAY_MINUTES
    opens = minute_of(told_start) if told_start else DAY_START
    in_light = opens + way.option.minutes + 120 <= daylight(way.end.town, day)[1]
    same_clock = way.start.town.time_zone == way.end.town.time_zone
    return is_short and in_light and same_clock and day != request.start_date and Mobility.of(request).is_motorised


def ride_minutes(setting: DaySetting, start: Waypoint, end: Waypoint) -> int:
    return 0 if start == end else round_up(Roads([start, end], Mobility.of(setting.task.request)).time(start, end))


def _base_for(setting: DaySetting, gap: Gap) -> Base | None:
    """Tonight's base, once no fixed stop is left; before that, the known base nearest to where the traveller is."""
    route, region, stop = setting.route, setting.region, gap.until
    if setting.task.context.is_by_hand or (not stop and gap.is_first):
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
    for at in filter(None, (there if goes_ahead else None, gap.here or there)):
        if near := [base for base in known if base.location.km_to(at) <= LODGING_KM]:
            return min(near, key=lambda base: base.location.km_to(at))
    if not (point := gap.here or there) or (gap.is_first and route.start.is_home):
        return known[0] if known and not point else None
    return region.base_in(region.nearest(point)) if region.km_from(point) <= LODGING_KM else region.base_at(point)


def _by_way_of(base: Base, setting: DaySetting, gap: Gap) -> list[Part] | None:
    """None if there is no time to stop there."""
    route, request, stop, zone = setting.route, setting.task.request, gap.until, base.town.time_zone
    (told_start, told_end), day, there = setting.told_hours, route.date, stop.entrance if stop else route.end.location
    opens = round_up(minute_of(told_start)) if told_start else DAY_START
    closes = round_down(minute_of(told_end)) if told_end else DAY_END
    free = round_up(minute_in(day, gap.free, zone))
    until = round_down(minute_in(day, due(stop) if stop else setting.until, zone))
    way_in, way_on = _way_in(setting, gap, base), _way_on(setting, gap, base, there)
    drives = way_in if way_in and not way_on and not (stop and is_journey(stop)) and is_drive(setting, way_in) else None
    before: list[Part] = []
    after: list[Part] = []
    if way_in and not drives:
        if not (before := _set_out(way_in, setting, gap, max(opens, free), until)):
            return None
        free = minute_in(day, span(before[-1])[1], zone) if isinstance(before[-1], Transfer) else free
    if way_on:
        if stop:
            leaves = until - round_up(way_on.with_time_to_spare)
        else:
            is_told = bool(request.departure_time and day == setting.task.last_date)
            home_by = closes if way_on.option.overnight else travel_hours(request, is_first=False, is_last=is_told)[1]
            way_on, leaves = way_on.in_the_evening(day, max(opens, free), home_by, is_told=is_told)
            if leaves < free and before and not setting.task.fixed:
                raise _too_little_time(setting)
            leaves = leaves if before else max(leaves, free + round_up(_minutes(setting, gap.here, base.location)))
        until, after = leaves, [way_on.leaving_at(day, leaves, request.language)]
    start = base.waypoint if before else _waypoint(setting, gap.here, base)
    end = base.waypoint if after else _waypoint(setting, there, base)
    ride = ride_minutes(setting, start, end)
    if free + ride > until and (stop or before or not after):
        return None
    opens, closes = max(opens, free), min(closes, until)
    if closes - opens - ride < (0 if drives else SHORTEST_BLOCK):
        return None if stop or drives else [*before, *after]
    block = TimeBlock(
        date=day,
        base=base,
        start=start,
        end=end,
        opens=opens,
        closes=closes,
        bounds=(max(free, 0), min(until, 2 * 24 * 60)),
        sight_towns=_sight_towns(setting, base, way_in, stop),
        leaves=drives.start.town if drives else None,
        lodging=base.waypoint if _has_a_room(setting, base, stop, goes_on=bool(after)) else None,
        is_as_planned=setting.is_as_planned,
        may_start_at_dawn=gap.is_first and not (told_start or before) and free <= DAWN_START,
    )
    return [*before, block, *after]


def _sight_towns(setting: DaySetting, base: Base, way_in: Connection | None, until: Stop | None) -> frozenset[str]:
    """There is no sightseeing at home, nor on the way to board a cruise."""
    is_at_home = setting.route.start.is_home and base is setting.route.start.base and until
    if is_at_home or (until and is_cruise(until)):
        return frozenset()
    coming_from = way_in.start.town if way_in and not setting.task.context.is_by_hand else None
    return setting.region.sight_towns(base, coming_from, setting.slept_in)


def _has_a_room(setting: DaySetting, base: Base, until: Stop | None, *, goes_on: bool) -> bool:
    route = setting.route
    checks_out = (until and (is_journey(until) or is_night_away(until))) or (goes_on and not route.by_night)
    return base in (route.via, route.end.base) and not (checks_out or setting.task.context.is_by_hand)


def _way_in(setting: DaySetting, gap: Gap, base: Base) -> Connection | None:
    night, limit = setting.route.start, LONGEST_RIDE
    at_the_start = night.base is not None and gap.here == night.location
    if not gap.here or gap.here == base.location:
        return None
    if night.base and night.base.town != base.town and not (gap.has_arrived or setting.journeys):
        limit = 0 if at_the_start and not (night.stay or setting.route.end.stay) else ACROSS_TOWN
    if limit and _minutes(setting, gap.here, base.location) <= limit:
        return None
    start = night.base if night.base and night.base.location == gap.here else setting.region.base_at(gap.here)
    return setting.region.connect(start, base)


def _way_on(setting: DaySetting, gap: Gap, base: Base, there: Coordinates | None) -> Connection | None:
    route, request, limit = setting.route, setting.task.request, LONGEST_RIDE
    if not there or there == base.location:
        return None
    end = route.end.base if not gap.until and (route.end.is_home or route.by_night) else None
    if end and route.end.is_home and request.end:
        limit = TO_THE_TRIPS_END if Mobility.of(request).is_motorised else 0
    elif end and end.town != base.town:
        limit = 0
    if limit and _minutes(setting, base.location, there) <= limit:
        return None
    return setting.region.connect(base, end or setting.region.base_at(there), by_night=bool(end and route.by_night))


def _set_out(way: Connection, setting: DaySetting, gap: Gap, opens: int, until: int) -> list[Part]:
    """The transfer to a base, after a block for breakfast if there is to be one. Nothing if it cannot be made."""
    request, day, minutes = setting.task.request, setting.route.date, way.option.minutes
    free = round_up(minute_in(day, gap.free, way.start.town.time_zone))
    if not gap.is_first:
        return [way.leaving_at(day, free, request.language)] if free + minutes <= until else []
    first, last = travel_hours(request, is_first=day == request.start_date, is_last=day == setting.task.last_date)
    earliest, latest = way.departures(day)
    latest = round_down(min(latest, last - minutes, until - minutes))
    breakfast = MEALTIMES[MealKind.BREAKFAST].minutes + AROUND_A_MEAL + TICK
    eats_first = MealKind.BREAKFAST in request.meals and opens + breakfast <= min(latest, 10 * 60)
    leaves = max(earliest, min(opens + breakfast * eats_first, latest))
    if leaves > latest or leaves < max(first, free):
        if setting.task.fixed:
            return []
        names = (base.town.name.of(request.language) for base in (way.start, way.end))
        message = "The way from {} to {} takes {:.1f} hours, and cannot be made safely within the hours of {}."
        field = "arrivalTime" if day == request.start_date and request.arrival_time else "destinations"
        raise Refusal(ErrorCode.INFEASIBLE, message.format(*names, minutes / 60, day), field)
    door = way.start.waypoint
    block = TimeBlock(
        date=day, base=way.start, start=door, end=door, opens=opens, closes=leaves, bounds=(max(free, 0), leaves)
    )
    return [*[block] * eats_first, way.leaving_at(day, leaves, request.language)]


def _direct(setting: DaySetting, gap: Gap) -> list[Part]:
    """A long way is an estimated transfer. One that would run into a fixed stop stays a leg, and gets a notice."""
    stop, region, day = gap.until, setting.region, setting.route.date
    there = stop.entrance if stop else setting.route.end.location
    if not (gap.here and there) or _minutes(setting, gap.here, there) <= LONGEST_RIDE:
        return []
    if not (way := region.connect(region.base_at(gap.here), region.base_at(there))):
        return []
    zone, minutes = way.start.town.time_zone, way.option.minutes
    usual = min(instant_at(day, DAY_START, zone), setting.until - minutes)
    wish = due(stop) - way.with_time_to_spare if stop else usual
    leaves = max(round_up(gap.free), round_down(wish))
    if leaves + minutes > (span(stop)[0] if stop else setting.until):
        return []
    return [way.leaving_at(day, minute_in(day, leaves, zone), setting.task.request.language)]


def _minutes(setting: DaySetting, start: Coordinates | None, end: Coordinates | None) -> int:
    return setting.task.context.legs.minutes(start, end)


def _waypoint(setting: DaySetting, location: Coordinates | None, base: Base) -> Waypoint:
    bases = (base, setting.route.start.base, setting.route.end.base)
    known = next((each.waypoint for each in bases if each and each.location == (location or base.location)), None)
    return known or setting.task.context.legs.waypoint(location or base.location)


def _too_little_time(setting: DaySetting) -> Refusal:
    request, day = setting.task.request, setting.route.date
    is_told = day == setting.task.last_date and request.departure_time
    field = "departureTime" if is_told else "dayEnd" if request.day_end else "days"
    return Refusal(ErrorCode.INFEASIBLE, f"The hours of {day} are too few for that day's journey.", field)
