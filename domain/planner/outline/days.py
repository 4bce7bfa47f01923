"""Turns one date's whereabouts into frames and timed transfers, and gives each meal to one of them."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from domain.catalog.destination import Terrain
from domain.catalog.hours import daylight
from domain.catalog.restaurant import MealKind
from domain.clock import TICK, minute_of, round_down, round_up
from domain.errors import ErrorCode, Refusal
from domain.geo import Place
from domain.itinerary.limits import DAWN_START, DAY_END, DAY_START, MEALTIMES
from domain.itinerary.stops import Transfer
from domain.itinerary.wording import say
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.outline.transfers import Base, Connection
from domain.requests.model import TripRequest
from domain.travel.legs import LegMode
from domain.travel.roads import Mobility, Roads

ON_THE_WAY_MINUTES = 200  # a drive this short is made with sights on the way
SET_OUT_HOME, HOME_BY = 16 * 60 + 30, 20 * 60
SLEEPER_LEAVES = (17 * 60, 21 * 60 + 15)
SLEEPER_ARRIVES = 7 * 60
AROUND_A_MEAL = 15  # minutes to get there and back


@dataclass(frozen=True, kw_only=True)
class Whereabouts:
    date: date
    door: Base  # the day's base
    sight_towns: frozenset[str]
    arrives: Connection | None = None  # in the morning
    tours_from: Base | None = None  # on a circuit, last night's town
    departs: Connection | None = None  # in the evening: home, or by sleeper
    ends_at: Base | None = None  # near the base, such as its airport


def outline_day(where: Whereabouts, request: TripRequest, sleeper: Transfer | None) -> DayOutline:
    """`sleeper` is the night train that arrives on this morning."""
    is_first, is_last = where.date == request.start_date, where.date == request.dates[-1]
    told_start = request.arrival_time if is_first and request.arrival_time else request.day_start
    told_end = request.departure_time if is_last and request.departure_time else request.day_end
    opens = round_up(minute_of(told_start)) if told_start else DAY_START
    closes = round_down(minute_of(told_end)) if told_end else DAY_END
    opens = max(opens, minute_of(sleeper.ends_at)) if sleeper else opens
    home = where.door.waypoint
    block = TimeBlock(
        date=where.date,
        town=where.door.town,
        start=home,
        end=where.ends_at.waypoint if where.ends_at else home,
        opens=opens if told_start else min(opens, closes),
        closes=closes if told_end else max(opens, closes),
        sight_towns=where.sight_towns,
        lodging=None if is_last and where.departs else home,
        may_start_at_dawn=not (told_start or sleeper),
    )
    before: list[TimeBlock | Transfer] = []
    after: list[TimeBlock | Transfer] = []
    if origin := where.tours_from or _drives_from(where, block, request):
        block = replace(block, start=origin.waypoint, leaves=origin.town)
    elif where.arrives:
        breakfast, transfer = _morning_move(where.arrives, block, request, is_flexible=not told_start)
        before = [*breakfast, transfer]
        block = replace(block, opens=_minute(transfer.ends_at, block), may_start_at_dawn=False)
    if where.departs:
        transfer = _evening_move(where.departs, block, request, is_told=is_last and bool(request.departure_time))
        block, after = replace(block, closes=minute_of(transfer.starts_at)), [transfer]
        if block.may_start_at_dawn and block.closes >= max(DAWN_START, where.departs.departures(block.date)[0]):
            block = replace(block, opens=min(block.opens, block.closes))  # a long way home starts early
    if block.opens + _drive(block, request) > block.closes:
        if told_end or after or block.start != block.end:
            raise _too_little_time(where, request)
        block = replace(block, closes=block.opens)

    night: Place | None = Place(block.town.name.of(request.language), home.location, block.town.time_zone)
    if where.departs and where.departs.passage.overnight:
        night = Place(say("on_the_train", request.language), None, block.town.time_zone)
    return DayOutline(
        date=where.date,
        town=block.town,
        start=where.arrives.start.waypoint if where.arrives else block.start,
        end=where.departs.end.waypoint if where.departs else block.end,
        parts=with_meals([*before, block, *after], request),
        overnight=None if is_last else night,
    )


def _drives_from(where: Whereabouts, block: TimeBlock, request: TripRequest) -> Base | None:
    """Last night's lodging, if today's move is a short drive that the solver can lay sights along."""
    move = where.arrives
    if not move or where.departs or where.ends_at or where.date == request.start_date:
        return None
    is_short = move.passage.mode in (LegMode.CAR, LegMode.MOTORBIKE) and move.passage.minutes <= ON_THE_WAY_MINUTES
    in_light = block.opens + move.passage.minutes + 120 <= daylight(block.town, block.date)[1]
    same_clock = move.start.town.time_zone == block.town.time_zone
    return move.start if is_short and in_light and same_clock and Mobility.of(request).is_motorised else None


def _morning_move(
    move: Connection, block: TimeBlock, request: TripRequest, *, is_flexible: bool
) -> tuple[list[TimeBlock], Transfer]:
    """The transfer, and a frame for breakfast before it if there is to be one."""
    earliest, latest = move.departures(block.date)
    latest = min(latest, block.closes - move.passage.minutes)
    breakfast = MEALTIMES[MealKind.BREAKFAST].minutes + AROUND_A_MEAL + TICK
    eats_first = MealKind.BREAKFAST in request.meals and block.opens + breakfast <= min(latest, 10 * 60)
    leaves = max(earliest, min(block.opens + breakfast * eats_first, latest))
    if leaves > latest or leaves < (DAWN_START if is_flexible else block.opens):
        names = (door.town.name.of(request.language) for door in (move.start, move.end))
        message = "The way from {} to {} takes {:.1f} hours, and cannot be made safely within the hours of {}."
        field = "arrivalTime" if block.date == request.start_date and request.arrival_time else "destinations"
        raise Refusal(ErrorCode.INFEASIBLE, message.format(*names, move.passage.minutes / 60, block.date), field)
    transfer = move.leaving_at(block.date, leaves, request.language)
    waypoint = move.start.waypoint
    first = TimeBlock(
        date=block.date, town=move.start.town, start=waypoint, end=waypoint, opens=block.opens, closes=leaves
    )
    return [first] if eats_first else [], transfer


def _evening_move(move: Connection, block: TimeBlock, request: TripRequest, *, is_told: bool) -> Transfer:
    minutes, latest = move.passage.minutes, move.departures(block.date)[1]
    if move.passage.overnight:
        leaves = min(max(24 * 60 + SLEEPER_ARRIVES - minutes, SLEEPER_LEAVES[0]), SLEEPER_LEAVES[1])
        from_mountains = move.start.waypoint.terrain is Terrain.MOUNTAIN
        leaves = min(leaves, round_down(daylight(block.town, block.date)[1] - 60)) if from_mountains else leaves
        minutes = max(minutes, 24 * 60 + SLEEPER_ARRIVES - 60 - leaves)  # the rest is a wait at the station
        move = replace(move, passage=replace(move.passage, minutes=minutes))
    else:
        usual = max(min(SET_OUT_HOME, HOME_BY - minutes), block.opens + 390 if minutes < 240 else 13 * 60)
        leaves = min(block.closes - minutes, latest, 24 * 60 if is_told else usual)
    return move.leaving_at(block.date, max(leaves, 0), request.language)


def _drive(block: TimeBlock, request: TripRequest) -> int:
    if block.start == block.end:
        return 0
    return round_up(Roads([block.start, block.end], Mobility.of(request)).time(block.start, block.end))


def _too_little_time(where: Whereabouts, request: TripRequest) -> Refusal:
    is_last = where.date == request.dates[-1]
    field = "departureTime" if is_last and request.departure_time else "dayEnd" if request.day_end else "days"
    return Refusal(ErrorCode.INFEASIBLE, f"The hours of {where.date} are too few for that day's journey.", field)


def _minute(moment: datetime, block: TimeBlock) -> int:
    return (moment.date() - block.date).days * 24 * 60 + minute_of(moment)


def with_meals(parts: list[TimeBlock | Transfer], request: TripRequest) -> tuple[TimeBlock | Transfer, ...]:
    """A meal goes to a frame with room for it, or else is taken on the way; outside the day's hours, it is dropped."""
    day = next(part for part in parts if isinstance(part, TimeBlock))
    for kind in request.meals:
        time = MEALTIMES[kind]
        for position, part in enumerate(parts):
            if isinstance(part, TimeBlock):
                start = max(part.opens + TICK, time.earliest)
                latest = min(time.latest, part.closes - time.minutes - AROUND_A_MEAL)
                drive = _drive(part, request)
                if start <= latest and (
                    part.opens + drive + TICK <= latest or start + drive <= part.closes - time.minutes
                ):
                    parts[position] = replace(part, meals=(*part.meals, kind))
                    break
        else:
            for position, part in enumerate(parts):
                spans = isinstance(part, Transfer) and _minute(part.starts_at, day) <= time.latest
                if isinstance(part, Transfer) and spans and _minute(part.ends_at, day) >= time.earliest + time.minutes:
                    parts[position] = replace(part, included_meals=(*part.included_meals, kind))
                    break
    return tuple(parts)
