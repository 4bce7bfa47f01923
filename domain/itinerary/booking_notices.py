"""What a plan says of the bookings that it is planned around."""

from collections.abc import Iterator

from domain.i18n import Notice, format_dates
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import DAY_TRIP_KM
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import BookedStop, BookingKind, Reservation
from domain.itinerary.wording import notice

AWAY_KM = 60


def notices_on_bookings(plan: Plan, context: PlanContext) -> Iterator[Notice]:
    language = context.request.language
    numbered = [(number, stop) for number, day in enumerate(plan.days, 1) for stop in day.stops]
    held = {stop.reservation: (number, stop) for number, stop in reversed(numbered) if isinstance(stop, BookedStop)}
    for booked in plan.reservations:
        number, stop = held.get(booked, (context.request.day_number([booked.start_date]), None))
        location = booked.start and booked.start.location
        town = context.atlas.nearest_town(location).name.of(language) if location else ""
        is_far = (
            location and plan.request and not booked.kind.is_journey and context.km_from_trip(location) > DAY_TRIP_KM
        )
        for code in (*_codes(booked, stop, plan), *["BOOKING_FAR_AWAY"] * bool(is_far)):
            time = stop and (stop.ends_at if code == "BOOKING_END_ESTIMATED" else stop.starts_at)
            told = notice(code, language, name=booked.title, date=booked.start_date, time=time, town=town)
            yield told.at(number, stop.key if stop else None)
    if plan.request and (away := [day.date for day in plan.days if is_away(day, context)]):
        yield notice("BOOKING_AWAY", language, dates=format_dates(away, language)).at(context.request.day_number(away))


def is_away(day: Day, context: PlanContext) -> bool:
    """By the tickets, it lies before the arrival or after the departure."""
    is_idle = not day.visits and any(booked.kind.is_journey for booked in context.reservations)
    return is_idle and all(not end or context.km_from_trip(end) > AWAY_KM for end in (day.start, day.end))


def _codes(booked: Reservation, stop: BookedStop | None, plan: Plan) -> Iterator[str]:
    is_stay, location = booked.kind is BookingKind.LODGING, booked.start and booked.start.location
    if booked.kind.is_journey and not booked.starts_at:
        yield "BOOKING_TIME_UNKNOWN"
        return
    if not stop and booked.start_date >= plan.days[0].date:
        yield "BOOKING_ALONGSIDE"
        return
    if is_stay and location and booked.is_roughly_placed:
        yield "BOOKING_HOTEL_ROUGHLY_LOCATED"
    elif booked.is_roughly_placed or not (location and booked.end and booked.end.location):
        yield "BOOKING_HOTEL_NOT_LOCATED" if is_stay else "BOOKING_NOT_LOCATED"
    if stop and not is_stay and not booked.starts_at:
        yield "BOOKING_TIME_CHOSEN"
    elif stop and not (is_stay or booked.ends_at or booked.kind in (BookingKind.RESTAURANT, BookingKind.RENTAL)):
        yield "BOOKING_END_ESTIMATED"
