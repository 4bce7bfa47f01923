"""The transfers into and out of a gap: whether one is needed, and when it leaves."""

from domain.catalog.destination import Terrain
from domain.catalog.hours import daylight
from domain.catalog.restaurant import MealKind
from domain.catalog.transport import LegMode
from domain.clock import TICK, instant_at, minute_in, round_down, round_up
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.limits import AROUND_A_MEAL, DAWN_START, DAY_START, MEALTIMES
from domain.itinerary.stops import Transfer, TripEnd
from domain.itinerary.times import due, meets, span
from domain.planner.outline.bases import BOARDS, EARLIEST_FOR_A_CRUISE, TO_THE_PIER
from domain.planner.outline.model import Base, Gap, Part, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.planner.outline.transfers import Connection, connect_by_night, travel_hours
from domain.planner.outline.travel_graph import hours_for_a_move
from domain.travel.network import Hours, TravelPreference
from domain.travel.roads import Mobility

# In minutes. A longer ride is a transfer of its own:
LONGEST_RIDE, TO_THE_TRIPS_END, ACROSS_TOWN = 150, 100, 30
ON_THE_WAY_MINUTES, OVER_THE_PASSES = 330, 420  # a drive this short is made with sights on the way
A_LONG_WAY = 200  # and one this long starts early
A_MORNING = 90  # the least time before a move that is worth a sight
A_FAIR_WAY, FOR_STOPS = 100, 150
AN_EARLY_START, AFTER_A_DAWN = 7 * 60, 10 * 60


def is_drive(setting: DaySetting, way: Connection) -> bool:
    """Whether a move is made by road with sights on the way, rather than as one transfer."""
    route, request, day = setting.route, setting.task.request, setting.route.date
    if route.end.is_home or setting.task.context.is_by_hand:
        return False
    is_on_a_loop = way.start.town != way.end.town and way.start.town in setting.region.ring_of(way.end.town)
    if is_on_a_loop or route.by_night:
        return is_on_a_loop and not route.start.is_home
    is_by_road = way.option.mode in (LegMode.CAR, LegMode.MOTORBIKE) and Mobility.of(request).is_motorised
    spare = daylight(way.end.town, day)[1] - (setting.hours[0] if setting.told_hours[0] else AN_EARLY_START)
    if not is_by_road or way.start.town.time_zone != way.end.town.time_zone or way.option.minutes + FOR_STOPS > spare:
        return False
    is_high = {way.start.town.terrain, way.end.town.terrain} <= {Terrain.HILLS, Terrain.MOUNTAIN}
    is_under_way = not route.start.is_home and (day != request.start_date or bool(request.arrival))
    if is_under_way and way.option.minutes <= (OVER_THE_PASSES if is_high else ON_THE_WAY_MINUTES):
        return True
    return way.option.minutes > A_LONG_WAY and setting.region.has_a_sight_between(way.start, way.end)


def way_in(setting: DaySetting, gap: Gap, base: Base) -> Connection | None:
    night, limit = setting.route.start, LONGEST_RIDE
    at_the_start = night.base is not None and gap.here == night.location
    if not gap.here or gap.here == base.location:
        return None
    is_booked = any(not meets(journey.stop) for journey in setting.journeys)
    has_moved = gap.has_arrived and not at_the_start  # the arrival only leads to where the day starts
    if night.base and night.base.town != base.town and not (has_moved or is_booked):
        limit = 0 if at_the_start and not (night.stay or setting.route.end.stay) else ACROSS_TOWN
    if limit and setting.minutes(gap.here, base.location) <= limit:
        return None
    start = night.base if night.base and night.base.location == gap.here else setting.region.base_at(gap.here)
    hours = _hours(setting, gap, start) if gap.is_first and not gap.next_stop else None
    return setting.region.connect(start, base, hours, TripEnd.ARRIVAL if at_the_start and night.is_home else None)


def _hours(setting: DaySetting, gap: Gap, start: Base, *, homeward: bool = False) -> Hours:
    """When a train could be taken."""
    request, day = setting.task.request, setting.route.date
    hours = hours_for_a_move(
        request, is_first=day == request.start_date, is_last=day == setting.task.last_date, homeward=homeward
    )
    free, until = (minute_in(day, at, start.town.time_zone) for at in (gap.free_at, setting.until))
    return Hours(max(hours.earliest, free), hours.best, min(hours.latest, until))


def way_on(setting: DaySetting, gap: Gap, base: Base, there: Coordinates | None) -> Connection | None:
    route, request, limit = setting.route, setting.task.request, LONGEST_RIDE
    if not there or there == base.location:
        return None
    end = route.end.base if not gap.next_stop and (route.end.is_home or route.by_night) else None
    if end and route.end.is_home and request.end:
        limit = TO_THE_TRIPS_END if Mobility.of(request).is_motorised else 0
    elif end and end.town != base.town:
        limit = 0
    if limit and setting.minutes(base.location, there) <= limit:
        return None
    if end and route.by_night:
        return connect_by_night(base, end, TravelPreference.of(request))
    hours = _hours(setting, gap, base, homeward=True) if end else None
    return setting.region.connect(base, end or setting.region.base_at(there), hours, TripEnd.DEPARTURE if end else None)


def set_out(way: Connection, setting: DaySetting, gap: Gap, opens: int, until: int) -> list[Part]:
    """The transfer to a base, after a block for breakfast if there is to be one. Nothing if it cannot be made."""
    request, day, minutes = setting.task.request, setting.route.date, way.option.minutes
    free = round_up(minute_in(day, gap.free_at, way.start.town.time_zone))
    if not gap.is_first:
        return [way.leaving_at(day, free, request.language)] if free + minutes <= until else []
    first, last = travel_hours(request, is_first=day == request.start_date, is_last=day == setting.task.last_date)
    earliest, latest = way.departures(day)
    latest = round_down(min(latest, last - minutes, until - minutes))
    breakfast = MEALTIMES[MealKind.BREAKFAST].minutes + AROUND_A_MEAL + TICK
    if way.option.leaves is not None:
        earliest = latest = way.option.leaves
    eats_first = MealKind.BREAKFAST in request.meals and opens + breakfast <= min(latest, 10 * 60)
    wish = AFTER_A_DAWN if setting.route.keeps_the_morning else opens + breakfast * eats_first
    if setting.route.start.is_home and minutes > A_FAIR_WAY and not (setting.told_hours[0] or eats_first):
        wish = min(wish, AN_EARLY_START)
    leaves = max(earliest, free, min(_in_time_for_a_cruise(setting, wish, minutes), latest))
    if leaves > latest or leaves < max(first, free):
        if setting.task.fixed:
            return []
        start, end = way.start.town.name, way.end.town.name
        field = "arrivalTime" if day == request.start_date and request.arrival_time else "destinations"
        raise Refusal(
            ErrorCode.INFEASIBLE,
            "transfer_too_long",
            field,
            start=start,
            end=end,
            hours=round(minutes / 60, 1),
            date=day,
        )
    door = way.start.waypoint
    has_a_morning = leaves - opens >= A_MORNING and not setting.route.start.is_home
    block = TimeBlock(
        date=day,
        base=way.start,
        start=door,
        end=door,
        opens=opens,
        closes=leaves,
        bounds=(max(free, 0), leaves),
        sight_towns=frozenset([way.start.town.id] * has_a_morning),
        may_start_at_dawn=not setting.told_hours[0] and free <= DAWN_START,
    )
    return [*[block] * (eats_first or has_a_morning), way.leaving_at(day, leaves, request.language)]


def _in_time_for_a_cruise(setting: DaySetting, leaves: int, minutes: int) -> int:
    if not setting.route.cruise or setting.told_hours[0]:
        return leaves
    return min(leaves, max(EARLIEST_FOR_A_CRUISE, BOARDS - TO_THE_PIER - minutes))


def go_on(way: Connection, setting: DaySetting, gap: Gap, arrives: int, until: int, *, is_second: bool) -> Transfer:
    """The transfer from a base, in time for the next stop or else in the evening. `is_second` if one led there too."""
    request, day = setting.task.request, setting.route.date
    if gap.next_stop:
        return way.leaving_at(day, until - round_up(way.with_time_to_spare), request.language)
    is_told = bool(request.departure_time and day == setting.task.last_date)
    home_by = travel_hours(request, is_first=False, is_last=is_told)[1]
    leaves = way.option.leaves or way.homeward(day, max(setting.hours[0], arrives), home_by, is_told=is_told)
    if not is_second and way.option.leaves is None:
        leaves = max(leaves, arrives + round_up(setting.minutes(gap.here, way.start.location)))
    elif leaves < arrives and not setting.task.fixed:
        field = "departureTime" if is_told else "dayEnd" if request.day_end else "days"
        raise Refusal(ErrorCode.INFEASIBLE, "day_too_short", field, date=day)
    return way.leaving_at(day, leaves, request.language)


def go_direct(setting: DaySetting, gap: Gap) -> list[Part]:
    """A long way is an estimated transfer. One that would run into a fixed stop stays a leg, and gets a notice."""
    stop, region, day = gap.next_stop, setting.region, setting.route.date
    there = stop.entrance if stop else setting.route.end.location
    if not (gap.here and there) or setting.minutes(gap.here, there) <= LONGEST_RIDE:
        return []
    if not (way := region.connect(region.base_at(gap.here), region.base_at(there))):
        return []
    zone, minutes = way.start.town.time_zone, way.option.minutes
    usual = min(instant_at(day, DAY_START, zone), setting.until - minutes)
    wish = due(stop) - way.with_time_to_spare if stop else usual
    leaves = max(round_up(gap.free_at), round_down(wish))
    if leaves + minutes > (span(stop)[0] if stop else setting.until):
        return []
    return [way.leaving_at(day, minute_in(day, leaves, zone), setting.task.request.language)]
