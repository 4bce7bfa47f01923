"""The stop that a reservation becomes. Some have their time, and the others are given one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from domain.catalog.restaurant import MealKind
from domain.catalog.transport import HubKind, flight_minutes, services
from domain.clock import TICK, instant, instant_at, local, minute_of, round_up
from domain.i18n import Notice
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import MEALTIMES
from domain.itinerary.sights import start_windows
from domain.itinerary.stops import BookedStop, BookingKind, Reservation, Stop
from domain.itinerary.times import span, starting
from domain.planner.fitting.wording import about, say
from domain.planner.outline.days import AROUND_A_MEAL
from domain.travel.roads import Mobility, Roads, Waypoint

# Minutes to be there before, and to get out after.
AT_THE_HUBS = {
    BookingKind.FLIGHT: (90, 30),
    BookingKind.TRAIN: (30, 10),
    BookingKind.BUS: (20, 5),
    BookingKind.BOAT: (30, 10),
}
ACROSS_A_BORDER = (180, 60)
TO_AN_UNKNOWN_HUB = 45
USUAL_MINUTES = {BookingKind.LODGING: 15, BookingKind.RENTAL: 15, BookingKind.RESTAURANT: 90}
OTHER_MINUTES = 120
USUAL_START = {BookingKind.LODGING: 14 * 60, BookingKind.RESTAURANT: 18 * 60 + 30}
OTHER_START, LAST_START = 9 * 60, 23 * 60 + 45


@dataclass(frozen=True)
class Booked:
    """A plan's reservations, by how they take their time."""

    timed: list[BookedStop]  # none overlaps another
    untimed: list[Reservation]  # check-ins, pick-ups, and tickets for any hour of a day
    notices: list[Notice]


def sorted_out(reservations: Sequence[Reservation], context: PlanContext) -> Booked:
    """Of two at the same time, such as a companion's flight or a second room, the one listed first has the stop."""
    result, language = Booked([], [], []), context.request.language
    for booked in reservations:
        if booked.kind.is_journey and not booked.starts_at:
            result.notices.append(about(booked, "BOOKING_TIME_UNKNOWN", language))
        elif not booked.starts_at or booked.kind in (BookingKind.LODGING, BookingKind.RENTAL):
            if any(_is_second_room(booked, other) for other in result.untimed):
                result.notices.append(about(booked, "BOOKING_ALONGSIDE", language))
            else:
                result.untimed.append(booked)
                result.notices.extend(_on_its_place(booked, context))
        elif any(overlaps(other, _timed(booked, booked.starts_at, reservations, context)) for other in result.timed):
            result.notices.append(about(booked, "BOOKING_ALONGSIDE", language))
        else:
            result.timed.append(stop := _timed(booked, booked.starts_at, reservations, context))
            result.notices.extend(_on_its_place(booked, context))
            if not booked.ends_at and booked.kind is not BookingKind.RESTAURANT:
                result.notices.append(about(booked, "BOOKING_END_ESTIMATED", language, stop.ends_at))
    return result


def ways_to_time(booked: Reservation, day: date, zone: str, context: PlanContext) -> Iterator[BookedStop]:
    """An untimed reservation's stop at each time that it could have on a day, the best first."""
    zone = booked.start.time_zone if booked.start and booked.start.time_zone else zone
    first = minute_of(booked.starts_at) if booked.starts_at else USUAL_START.get(booked.kind, OTHER_START)
    starts = [*range(first if day == booked.start_date else 0, LAST_START + 1, TICK)] or [first]
    if site := context.sites.get(booked.site_id or ""):
        windows = start_windows(site, day, context.town_of(site))
        starts.sort(key=lambda start: not any(earliest <= start <= latest for earliest, latest, _ in windows))
    for start in starts:
        yield stop_at(booked, local(instant_at(day, start, zone), zone), context)


def stop_at(booked: Reservation, start: datetime, context: PlanContext, end: datetime | None = None) -> BookedStop:
    end = end or local(instant(start) + _usual_minutes(booked, context), str(start.tzinfo))
    doing = {BookingKind.LODGING: "check_in", BookingKind.RENTAL: "pick_up"}.get(booked.kind)
    before, after = _at_the_hubs(booked)
    return BookedStop(
        key=f"booked-{booked.booking_id.removeprefix('booking_')}",
        name=say(doing, context.request.language, name=booked.title) if doing else booked.title,
        location=booked.end.location if booked.end else None,
        starts_at=start,
        ends_at=end,
        included_meals=_meals(
            booked, minute_of(start) - before, before + instant(end) - instant(start) + after, context
        ),
        reservation=booked,
        minutes_before=before,
        minutes_after=after,
    )


def cut_short(stop: BookedStop, fixed: Iterable[Stop]) -> BookedStop:
    """A stop whose hours are ours gives way to a fixed one that begins during it."""
    start, end = span(stop)
    return starting(stop, start, min([end, *(span(other)[0] for other in fixed if span(other)[0] > start)]) - start)


def overlaps(one: Stop, other: Stop) -> bool:
    return span(one)[0] < span(other)[1] and span(other)[0] < span(one)[1]


def _timed(booked: Reservation, start: datetime, others: Sequence[Reservation], context: PlanContext) -> BookedStop:
    """An end that we estimate gives way to the next booking."""
    if booked.ends_at:
        return stop_at(booked, start, context, booked.ends_at)
    fixed = (other for other in others if other.kind not in (BookingKind.LODGING, BookingKind.RENTAL))
    later = [instant(other.starts_at) for other in fixed if other.starts_at and other.starts_at > start]
    end = min([instant(start) + _usual_minutes(booked, context), *later])
    return stop_at(booked, start, context, local(end, (booked.end and booked.end.time_zone) or str(start.tzinfo)))


def _usual_minutes(booked: Reservation, context: PlanContext) -> int:
    if site := context.sites.get(booked.site_id or ""):
        return round_up(site.visit_minutes)
    start, end = (place.location if place else None for place in (booked.start, booked.end))
    if not (booked.kind.is_journey and start and end and start != end):
        return USUAL_MINUTES.get(booked.kind, OTHER_MINUTES)
    if booked.kind is BookingKind.FLIGHT:
        return round_up(flight_minutes(start.km_to(end)))
    hub = {BookingKind.TRAIN: HubKind.STATION, BookingKind.BOAT: HubKind.HARBOUR}.get(booked.kind)
    for service in (service for service in services() if service.one.kind is hub):
        ends = service.one.location, service.other.location
        if all(min(place.km_to(known) for known in ends) < 10 for place in (start, end)):
            return round_up(service.minutes)
    waypoints = [Waypoint(start), Waypoint(end)]
    return round_up(round(Roads(waypoints, Mobility()).time(*waypoints) * 1.2))


def _at_the_hubs(booked: Reservation) -> tuple[int, int]:
    if not booked.kind.is_journey:
        return 0, 0
    zones = {place.time_zone for place in (booked.start, booked.end) if place and place.time_zone}
    before, after = (
        ACROSS_A_BORDER if booked.kind is BookingKind.FLIGHT and len(zones) > 1 else AT_THE_HUBS[booked.kind]
    )
    ways = [0 if place and place.location else TO_AN_UNKNOWN_HUB for place in (booked.start, booked.end)]
    return before + ways[0], after + ways[1]


def _meals(booked: Reservation, start: int, minutes: int, context: PlanContext) -> tuple[MealKind, ...]:
    if booked.kind is BookingKind.RESTAURANT:
        return (MealKind.BREAKFAST if start < 10 * 60 + 30 else MealKind.LUNCH if start < 16 * 60 else MealKind.DINNER,)
    times = ((kind, MEALTIMES[kind]) for kind in context.request.meals if context.request.destination_ids)
    return tuple(
        kind for kind, at in times if start <= at.earliest + at.minutes + AROUND_A_MEAL and start + minutes >= at.latest
    )


def _is_second_room(one: Reservation, other: Reservation) -> bool:
    return one.kind is other.kind is BookingKind.LODGING and bool(one.nights) and set(one.nights) <= set(other.nights)


def _on_its_place(booked: Reservation, context: PlanContext) -> Iterator[Notice]:
    language, location = context.request.language, booked.start and booked.start.location
    is_stay = booked.kind is BookingKind.LODGING
    if is_stay and location and booked.is_roughly_placed:
        town = context.atlas.nearest_town(location).name.of(language)
        yield about(booked, "BOOKING_HOTEL_ROUGHLY_LOCATED", language, town=town)
    elif booked.is_roughly_placed or not (location and booked.end and booked.end.location):
        yield about(booked, "BOOKING_HOTEL_NOT_LOCATED" if is_stay else "BOOKING_NOT_LOCATED", language)
