"""Lays a day's fixed stops into its frames. One that no frame can hold becomes an anchor, and cuts the day anew."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from domain.clock import instant_at, local, round_up
from domain.itinerary.context import PlanContext
from domain.itinerary.stops import BookedStop, BookingKind, Reservation, Stop, Visit
from domain.itinerary.times import span
from domain.planner.fitting.anchors import Anchor, effort_of
from domain.planner.fitting.outlining import outline_of
from domain.planner.fitting.setting import Setting
from domain.planner.fitting.stops import cut_short, overlaps, stop_at, ways_to_time
from domain.planner.outline.model import TimeBlock
from domain.travel.network import LONGEST_MINUTES

SLOWER_ROADS = 1.2  # than our estimate, as a router may find them
AFTER_A_DRIVE = 16 * 60  # a check-in waits until then, to leave time for the sights on the way


@dataclass(frozen=True)
class Layout:
    parts: list[TimeBlock | Stop]
    inside: list[Stop]  # the frames, which the solver fills around them
    out_of_reach: list[Stop]


def laid_out(setting: Setting, timed: Sequence[Stop], untimed: Sequence[Reservation], was: Sequence[Stop]) -> Layout:
    """An untimed reservation keeps the time that it had in `was`, or that the visit which it replaces had."""
    context, timed = setting.region.context, list(timed)
    while True:
        parts, out_of_reach = outline_of(setting)
        held: dict[TimeBlock, list[Stop]] = {part: [] for part in parts if isinstance(part, TimeBlock)}
        misfit = next((stop for stop in sorted(timed, key=span) if not _lay(stop, held, context)), None)
        if misfit:
            timed.remove(misfit)
        for booked in untimed if not misfit else ():
            times = _times_for(booked, setting, held, was)
            if not any(_lay(stop, held, context) for stop in times):
                untimed = [other for other in untimed if other is not booked]
                misfit = _between_the_others(booked, setting, times, timed)
                break
        if not misfit:
            parts = [_with_less_time(part, held[part]) if isinstance(part, TimeBlock) else part for part in parts]
            return Layout(parts, [stop for stops in held.values() for stop in stops], out_of_reach)
        anchors = sorted([*setting.anchors, Anchor(misfit, setting.date)], key=lambda anchor: span(anchor.stop))
        setting = replace(setting, anchors=anchors)


def earlier_times(booked: Reservation, was: Iterable[Stop], context: PlanContext) -> list[BookedStop]:
    return [
        stop_at(booked, stop.starts_at, context, stop.ends_at)
        for stop in was
        if (isinstance(stop, BookedStop) and stop.reservation == booked)
        or (isinstance(stop, Visit) and stop.site_id == booked.site_id)
    ]


def _times_for(
    booked: Reservation, setting: Setting, blocks: Iterable[TimeBlock], was: Sequence[Stop]
) -> list[BookedStop]:
    context, door = setting.region.context, setting.end.door or setting.start.door
    zone = door.town.time_zone if door else setting.region.towns[0].time_zone
    times = list(ways_to_time(booked, setting.date, zone, context))
    if booked.kind is BookingKind.LODGING and any(block.leaves for block in blocks):
        times.sort(key=lambda stop: span(stop)[0] < instant_at(setting.date, AFTER_A_DRIVE, zone))
    times = [*earlier_times(booked, was, context), *times]
    if booked.kind is BookingKind.LODGING:  # not before the day's last journey
        arrived = max((anchor.free for anchor in setting.anchors if anchor.into_trip), default=None)
        return [stop for stop in times if not arrived or span(stop)[0] >= arrived] or times[-1:]
    return times


def _lay(stop: Stop, held: dict[TimeBlock, list[Stop]], context: PlanContext) -> bool:
    for block, stops in held.items():
        if _holds(block, sorted([*stops, stop], key=span), context):
            stops.append(stop)
            return True
    return False


def _holds(block: TimeBlock, stops: Sequence[Stop], context: PlanContext) -> bool:
    opens, closes = (instant_at(block.date, minute, block.town.time_zone) for minute in (block.opens, block.closes))
    points = [(block.start.location, opens, opens), *((s.location or block.end.location, *span(s)) for s in stops)]
    return all(
        free + round_up(round(context.ways.minutes(here, there) * SLOWER_ROADS)) <= due
        for (here, _, free), (there, due, _) in pairwise([*points, (block.end.location, closes, closes)])
    )


def _between_the_others(booked: Reservation, setting: Setting, times: list[BookedStop], timed: list[Stop]) -> Stop:
    """Its first time that overlaps nothing, or else straight after the day's last fixed stop."""
    region, fixed = setting.region, [*setting.anchors, *(Anchor(stop, setting.date) for stop in timed)]
    at, later = times[0].location, [setting.next_anchor] if setting.next_anchor else []

    def is_clear(stop: Stop, other: Anchor) -> bool:
        if span(stop)[0] < span(other.stop)[0]:
            return not overlaps(stop, other.stop) and span(stop)[1] + region.way(at, other.start).minutes <= other.due
        return other.free + region.way(other.stop.location, at).minutes <= span(stop)[0]

    clear = (stop for stop in times if all(is_clear(stop, other) for other in (*fixed, *later)))
    if stop := next((stop for stop in clear if span(stop)[0] >= setting.free_from), None):
        return stop
    frees = (other.free + min(region.way(other.stop.location, at).minutes, LONGEST_MINUTES) for other in fixed)
    start = local(round_up(max([setting.free_from, *frees])), str(times[0].starts_at.tzinfo))
    return cut_short(stop_at(booked, start, region.context), (other.stop for other in later))


def _with_less_time(block: TimeBlock, stops: Sequence[Stop]) -> TimeBlock:
    return replace(block, spent=block.spent + sum(effort_of(stop) for stop in stops if isinstance(stop, BookedStop)))
