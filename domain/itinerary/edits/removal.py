"""Takes a stop out of its day, and mends what leant on it."""

from dataclasses import replace

from domain.clock import round_up
from domain.geo import Coordinates, Place
from domain.itinerary.context import PlanContext
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.order import StopOrder
from domain.itinerary.plan import Day
from domain.itinerary.stops import Stop, Transfer, Visit
from domain.itinerary.times import is_cruise, keeps_its_time, span, starting

SAME_DOOR_KM = 0.5


def take_out(draft: WorkingCopy, index: int, stop: Stop) -> None:
    if is_cruise(stop):
        sleep_ashore(draft, index, stop)
    draft.put(index, without(draft.context, draft.days[index], draft.order(index), stop))


def without(context: PlanContext, day: Day, order: StopOrder, stop: Stop) -> StopOrder:
    """A drive between towns that led to the stop now leads on, one that left from it sets out before, and two join."""
    position = [other.key for other in order.stops].index(stop.key)
    earlier, later = order.stops[:position], order.stops[position + 1 :]
    if not stop.location or isinstance(stop, Transfer):
        return order.without(stop.key)
    to_it = _drive(earlier[-1]) if earlier and earlier[-1].location == stop.location and not stop.leg else None
    from_it = _drive(later[0]) if later and not later[0].leg else None
    if from_it and (door := from_it.entrance) and door.km_to(stop.location) <= SAME_DOOR_KM:
        start = next((other.location for other in reversed(earlier) if other.location), day.start)
        if to_it:
            order, start = order.without(to_it.key), to_it.entrance
            from_it = starting(from_it, span(to_it)[0])
        order = order.replacing(_redirected(context, from_it, start, from_it.location))
    elif to_it:
        drives_on = any(isinstance(other, Transfer) for other in later)
        order = order.replacing(
            _redirected(context, to_it, to_it.entrance, later[0].entrance if drives_on else day.end)
        )
    return order.without(stop.key)


def night_in(context: PlanContext, location: Coordinates) -> Place:
    town = context.atlas.nearest_town(location)
    return Place(town.name.of(context.request.language), location, town.time_zone)


def _drive(stop: Stop) -> Transfer | None:
    return stop if isinstance(stop, Transfer) and not keeps_its_time(stop) else None


def _redirected(context: PlanContext, drive: Transfer, start: Coordinates | None, end: Coordinates | None) -> Transfer:
    if not (leg := context.legs.leg(start, end)) or not end:
        return drive
    to = drive.to if end == drive.location else night_in(context, end)
    drive = replace(drive, location=end, to=to, meters=leg.meters, path=leg.path, via=leg.piers)
    return starting(drive, span(drive)[0], round_up(leg.minutes))


def sleep_ashore(draft: WorkingCopy, index: int, cruise: Visit) -> None:
    lodging = draft.context.town_of(draft.context.sites[cruise.site_id]).location
    is_last = index + 1 == len(draft.days)
    night = None if is_last else night_in(draft.context, lodging)
    draft.days[index] = replace(draft.days[index], end=lodging, overnight=night)
    if not is_last:
        _set_start(draft, index + 1, lodging)


def _set_start(draft: WorkingCopy, index: int, start: Coordinates | None) -> None:
    """Its stops keep their times if they can still be reached."""
    day, order = draft.days[index], draft.order(index)
    draft.days[index] = replace(day, start=start)
    if order.stops:
        first = order.stops[0]
        order = order.replacing(replace(first, leg=draft.context.legs.leg(start, first.entrance)))
    draft.put(index, order)
