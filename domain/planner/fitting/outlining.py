"""One day's outline: its anchors, the estimated ways that join them, and the free frames between."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import time

from domain.clock import instant_at, round_down, round_up
from domain.geo import Coordinates
from domain.itinerary.limits import DAY_END, DAY_START, PACE
from domain.itinerary.stops import CustomStop, Meal, Stop, Transfer, Visit
from domain.itinerary.times import span
from domain.planner.fitting.anchors import Anchor, effort_of, meals_of
from domain.planner.fitting.region import ON_ITS_LAND_KM
from domain.planner.fitting.setting import Setting
from domain.planner.outline.days import SET_OUT_HOME, Whereabouts, outline_day, with_meals
from domain.planner.outline.model import TimeBlock
from domain.planner.outline.transfers import Base, Connection

SHORTEST_FRAME = 45
ACROSS_TOWN, TO_THE_TRIPS_END = 30, 100  # minutes of a ride that is no move

Part = TimeBlock | Stop


@dataclass(frozen=True)
class _Gap:
    """The time from one fixed point to the next, which is an anchor or else the night."""

    here: Coordinates | None
    free: int
    lodging: Base | None  # last night's, until a journey leaves it behind
    anchor: Anchor | None
    is_first: bool


def outline_of(day: Setting) -> tuple[list[Part], list[Stop]]:
    """Its parts in order, and those of its anchors that cannot be reached in time."""
    if not day.anchors and (move := _move_between_nights(day)):
        return _with_a_move(day, move), []
    parts: list[Part] = []
    out_of_reach: list[Stop] = []
    gap = _Gap(day.start.location, day.free_from, None if day.start.is_home else day.start.door, None, is_first=True)
    is_present = day.wakes_in_trip
    for anchor in day.anchors:
        gap = replace(gap, anchor=anchor)
        way = day.region.way(gap.here, anchor.start).minutes if is_present or not gap.is_first else 0
        if not anchor.can_be_made(gap.free + way):
            out_of_reach += [anchor.stop, *(part for part in parts[-1:] if isinstance(part, Visit | Meal | CustomStop))]
        elif is_present:
            parts += _filled(day, gap)
        elif isinstance(anchor.stop, Visit | Meal):  # before the arrival, or after the departure
            out_of_reach.append(anchor.stop)
        parts.append(anchor.stop)
        if anchor.into_trip is None:
            gap = _Gap(anchor.stop.location or gap.here, anchor.free, gap.lodging, None, is_first=False)
        else:
            gap, is_present = _Gap(anchor.stop.location, anchor.free, None, None, is_first=False), anchor.into_trip
    if is_present and day.end.door:
        parts += (part for part in _filled(day, gap) if isinstance(part, TimeBlock) or _ends_in_time(part, day))
    return _with_meals_and_pace(day, parts), out_of_reach


def _ends_in_time(way: Stop, day: Setting) -> bool:
    """An estimated way gives way to the next booking, which is then told to be hard to reach."""
    return not day.next_anchor or span(way)[1] <= span(day.next_anchor.stop)[0]


def _move_between_nights(day: Setting) -> Connection | None:
    if not ((start := day.start.door) and (end := day.end.door)) or start.town == end.town:
        return None
    least = TO_THE_TRIPS_END if day.end.is_home and day.region.context.request.end else ACROSS_TOWN
    is_far = day.region.ride_minutes(start.waypoint.location, end.waypoint.location) > least
    return day.region.move(start, end) if is_far else None


def _with_a_move(day: Setting, move: Connection) -> list[Part]:
    """As the planner outlines any day that moves on."""
    request, (opens, closes) = day.region.context.request, day.hours_in(move.start.town)
    if opens > DAY_START:
        request = replace(request, day_start=time(*divmod(min(opens, DAY_END), 60)), arrival_time=None)
    if closes < DAY_END:
        request = replace(request, day_end=time(*divmod(closes, 60)), departure_time=None)
    if day.end.is_home:
        where = Whereabouts(date=day.date, door=move.start, sight_towns=day.seen_from(move.start), departs=move)
    else:
        towns = day.seen_from(move.end) | (set() if day.start.is_home else {move.start.town.id})
        where = Whereabouts(date=day.date, door=move.end, sight_towns=towns, arrives=move)
    return [*outline_day(where, request, None).parts]


def _filled(day: Setting, gap: _Gap) -> Sequence[Part]:
    """The way to a base, a frame there, and the way on. Without time for a frame, the direct way."""
    region, anchor, language = day.region, gap.anchor, day.region.context.request.language
    there = anchor.start if anchor else day.end.location
    if base := _base_for(day, gap, there):
        at, midnight = base.waypoint.location, instant_at(day.date, 0, base.town.time_zone)
        opens, closes = (midnight + minute for minute in day.hours_in(base.town))
        way_in, way_on = region.way(gap.here, at), region.way(at, there)
        sets_out = round_up(max(gap.free, opens) if gap.is_first and way_in.move else gap.free)
        opens = max(opens, round_up(sets_out + way_in.minutes))
        leaves = round_down(anchor.due - way_on.with_time_to_spare) if anchor else max(opens, midnight + SET_OUT_HOME)
        closes = min(closes, leaves) if anchor or way_on.move else closes
        end = day.end.door.waypoint if day.end.door and not (anchor or way_on.move) else base.waypoint
        if closes - opens - region.context.ways.minutes(at, end.location) >= SHORTEST_FRAME:
            sleeps_here = day.end.door and day.end.place and day.end.door.town == base.town
            block = TimeBlock(
                date=day.date,
                town=base.town,
                start=base.waypoint,
                end=end,
                opens=opens - midnight,
                closes=closes - midnight,
                sight_towns=day.seen_from(base),
                lodging=day.end.door.waypoint if day.end.door and sleeps_here else None,
                spent=sum(way.minutes for way in (way_in, *([way_on] if anchor else [])) if not way.move),
            )
            return [*way_in.transfers(sets_out, language), block, *way_on.transfers(leaves, language)]
    way = region.way(gap.here, there)
    earliest = max(gap.free, instant_at(day.date, DAY_START, region.towns[0].time_zone) if gap.is_first else gap.free)
    leaves = max(gap.free, round_down(anchor.due - way.with_time_to_spare)) if anchor else round_up(earliest)
    return way.transfers(min(leaves, span(anchor.stop)[0] - way.minutes) if anchor else leaves, language)


def _base_for(day: Setting, gap: _Gap, there: Coordinates | None) -> Base | None:
    """Last night's lodging while the traveller is still near it, else tonight's, else the town at hand."""
    tonight, region = None if day.end.is_home else day.end.door, day.region
    if not gap.anchor and tonight:
        return gap.lodging if gap.is_first and gap.lodging and gap.lodging.town == tonight.town else tonight
    near = gap.here or there
    for door in filter(None, (gap.lodging, tonight)):
        if not near or door.waypoint.location.km_to(near) <= ON_ITS_LAND_KM:
            return door
    if gap.is_first and day.start.is_home:
        near = there if there and region.km_from(there) <= ON_ITS_LAND_KM else None
    if not near:
        return None
    return region.base_in(region.nearest(near)) if region.km_from(near) <= ON_ITS_LAND_KM else region.door_at(near)


def _with_meals_and_pace(day: Setting, parts: list[Part]) -> list[Part]:
    """Each meal goes to a frame or a transfer. What the anchors leave of the pace is shared by the frames' lengths."""
    request, blocks = day.region.context.request, [part for part in parts if isinstance(part, TimeBlock)]
    if not blocks:
        return parts
    eaten = {kind for anchor in day.anchors for kind in meals_of(anchor.stop)}
    ours = [part for part in parts if isinstance(part, TimeBlock) or (isinstance(part, Transfer) and not part.locked)]
    meals = tuple(kind for kind in request.meals if kind not in eaten)
    fed = dict(zip(ours, with_meals([*ours], replace(request, meals=meals)), strict=True))
    pace, length = PACE[request.pace].minutes, sum(block.closes - block.opens for block in blocks)
    left = max(0, pace - sum(block.spent for block in blocks) - sum(effort_of(anchor.stop) for anchor in day.anchors))

    def paced(part: Part) -> Part:
        if not isinstance(part, TimeBlock):
            return part
        return replace(part, spent=pace - left * (part.closes - part.opens) // length)

    return [paced(fed[part] if isinstance(part, TimeBlock | Transfer) and part in fed else part) for part in parts]
