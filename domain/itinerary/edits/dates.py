"""Moves, shortens or lengthens a trip. The plan is kept where it can be, and locked stops keep their real dates."""

from dataclasses import replace
from datetime import date, timedelta

from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.edits.meals import mend_meals
from domain.itinerary.edits.model import SetDates
from domain.itinerary.edits.removal import night_in
from domain.itinerary.edits.repair import make_room, reinsert
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.empty_plan import trip_dates
from domain.itinerary.hours import lies_in, open_hours
from domain.itinerary.new_stops import seat_meal
from domain.itinerary.order import StopOrder
from domain.itinerary.plan import Day
from domain.itinerary.reach import check_in_reach
from domain.itinerary.refusals import refusal_for
from domain.itinerary.rules import check_day
from domain.itinerary.stops import BookedStop, BookingKind, Meal, Stop, Transfer, Visit
from domain.itinerary.times import on_date
from domain.itinerary.wording import notice
from domain.weather.forecast import DayForecast, WeatherSource

SAME_TOWN_KM = 30


def set_dates(draft: WorkingCopy, edit: SetDates) -> None:
    if draft.unsettled:
        raise next(refusal_for(violation) for _, violation in draft.unsettled.values())
    old, context = draft.days, draft.context
    trip_dates(edit.start_date, edit.start_date)
    dates = trip_dates(edit.start_date, edit.end_date or edit.start_date + timedelta(len(old) - 1))
    locked = [stop for day in old for stop in day.stops if stop.locked]
    own = (stop for stop in locked if not isinstance(stop, BookedStop))
    if outside := next((stop for stop in own if stop.starts_at.date() not in dates), None):
        message = f"'{outside.name}' is locked on {outside.starts_at:%Y-%m-%d}, outside the new dates. Unlock it first."
        raise Refusal(ErrorCode.LOCKED, message, "startDate" if outside.starts_at.date() < dates[0] else "endDate")

    # Trimming or extending a trip leaves its days on their dates. Anything else moves day 1 to the new start.
    is_trimmed_or_extended = (dates[0] - old[0].date).days * (dates[-1] - old[-1].date).days <= 0
    shift = timedelta() if is_trimmed_or_extended else dates[0] - old[0].date
    _check_bookings(draft, dates, shift)
    outward, homeward = _journeys(draft)
    outward = outward if old[0].date + shift != dates[0] else None
    homeward = homeward if old[-1].date + shift != dates[-1] else None
    was, accepted = old, {day.date + shift: check_day(day, context) for day in old}
    home = old[0].start, old[-1].end
    old = _without_journeys(old, outward, homeward)
    relieved = {day.date + shift for day, before in zip(old, was, strict=True) if day != before}
    notices = context.request.notices if dates == context.request.dates else ()  # they may speak of the old dates
    draft.context = replace(
        context, request=replace(context.request, start_date=dates[0], days=len(dates), notices=notices)
    )
    draft.days, draft.pinned = _new_days(draft, old, dates, shift), frozenset()
    lost = [stop for day in old if day.date + shift not in dates for stop in day.stops if not stop.locked]

    moved = list(draft.days)

    def fit(index: int, order: StopOrder) -> list[Stop]:
        return make_room(draft, index, order, accepted.get(dates[index], ()))

    for index, day in enumerate(moved if shift else ()):
        lost += fit(index, _on_its_new_date(draft, day, [stop for stop in locked if stop.starts_at.date() == day.date]))
    if outward:
        lost += fit(0, order) if (order := _setting_out(draft, outward, home[0])) else [outward]
    if homeward:
        lost += fit(len(dates) - 1, order) if (order := _going_home(draft, homeward, home[1])) else [homeward]
    while draft.unsettled:  # a day that the one before now runs into
        lost += fit(min(draft.unsettled), draft.order(min(draft.unsettled)))
    check_in_reach(was, draft.days, "startDate")
    for index, day in enumerate(moved):
        has_lost_a_journey = day.date in relieved
        if day != draft.days[index] or has_lost_a_journey:
            mend_meals(draft, index, day, context.request.meals if has_lost_a_journey else ())
    reinsert(draft, lost)


def moved_to(day: Day, on: date) -> Day:
    stops = tuple(on_date(stop, on) for stop in day.stops)
    return replace(day, date=on, stops=stops, forecast=DayForecast(on, WeatherSource.UNKNOWN), assumed_wet=False)


def _check_bookings(draft: WorkingCopy, dates: list[date], shift: timedelta) -> None:
    """Days are built around their booked journeys and hotels, so they cannot move away from those."""
    held = {stop.reservation: day.date for day in draft.days for stop in day.stops if isinstance(stop, BookedStop)}
    for booked in draft.context.reservations:
        holds_days = booked.kind.is_journey or booked.kind is BookingKind.LODGING
        if (shift and holds_days) or not booked.touches(dates[0], dates[-1]) or held.get(booked, dates[0]) not in dates:
            message = f"'{booked.title}' is booked for {booked.start_date}, so its day cannot move or go."
            hint = "Correct or cancel the booking first, or plan the trip anew for those dates with `proposeReplan`."
            field = "startDate" if shift or booked.start_date < dates[0] else "endDate"
            raise Refusal(ErrorCode.LOCKED, f"{message} {hint}", field)


def _journeys(draft: WorkingCopy) -> tuple[Transfer | None, Transfer | None]:
    """From home and back to it. They stay at the trip's two ends."""
    if not draft.context.request.origin_id:
        return None, None
    outward = next((stop for stop in draft.days[0].stops if isinstance(stop, Transfer)), None)
    homeward = next((stop for stop in draft.days[-1].stops[-1:] if isinstance(stop, Transfer)), None)
    return (outward if outward and not outward.locked else None, homeward if homeward and not homeward.locked else None)


def _without_journeys(days: list[Day], outward: Transfer | None, homeward: Transfer | None) -> list[Day]:
    days = list(days)
    if outward:
        days[0] = replace(days[0], start=outward.location, stops=days[0].stops[days[0].stops.index(outward) + 1 :])
    if homeward and homeward in days[-1].stops:
        days[-1] = replace(days[-1], end=homeward.entrance, stops=days[-1].stops[:-1], return_leg=homeward.leg)
    return days


def _new_days(draft: WorkingCopy, old: list[Day], dates: list[date], shift: timedelta) -> list[Day]:
    by_date, days = {day.date + shift: day for day in old}, []
    for on in dates:
        unknown = DayForecast(on, WeatherSource.UNKNOWN)
        if not (day := by_date.get(on)):
            beside, base = (old[0], old[0].start) if on < old[0].date + shift else (old[-1], old[-1].end)
            day = Day(date=on, time_zone=beside.time_zone, start=base, end=base, forecast=unknown)
        elif shift:
            day = moved_to(day, on)
        night = day.overnight or (night_in(draft.context, day.end) if day.end else None)
        days.append(replace(day, overnight=None if on == dates[-1] else night))
    return days


def _on_its_new_date(draft: WorkingCopy, day: Day, locked: list[Stop]) -> StopOrder:
    """A day that has moved, with that date's locked stops, and free of what that date's hours rule out."""
    context = draft.context
    order = StopOrder(tuple(stop for stop in day.stops if not stop.locked))
    shut = [stop for stop in order.stops if not lies_in(open_hours(context, stop, day.date), stop)]
    for meal in (stop for stop in shut if isinstance(stop, Meal)):
        order = order.replacing(seat_meal(context, meal, context.town_of_day(day), None))
        if meal.chosen:
            draft.news.append(notice("DID_NOT_FIT", context.request.language, names=meal.name))
    for stop in locked:
        twins = (o for o in order.stops if isinstance(o, Meal) and isinstance(stop, Meal) and o.kind is stop.kind)
        if (twin := next(twins, None)) and not twin.locked:
            order = order.without(twin.key)
        order = order.with_timed(stop, draft.context.legs)
    unwise = {each.stop.key for each in check_day(day, context) if each.stop and each.code == "ODD_HOUR"}
    loose = {stop.key for stop in order.stops if isinstance(stop, Visit) and (stop in shut or stop.key in unwise)}
    return replace(order, loose=frozenset(loose - order.pinned))


def _setting_out(draft: WorkingCopy, journey: Transfer, home: Coordinates | None) -> StopOrder | None:
    day = draft.days[0]
    if not _same_town(journey.location, day.start):
        return None
    draft.days[0] = replace(day, start=home)
    return draft.order(0).with_pinned(on_date(journey, day.date), 0)


def _going_home(draft: WorkingCopy, journey: Transfer, home: Coordinates | None) -> StopOrder | None:
    day, index = draft.days[-1], len(draft.days) - 1
    if not _same_town(journey.entrance, day.end):
        return None
    draft.days[index] = replace(day, end=home)
    return draft.order(index).with_pinned(on_date(journey, day.date), len(day.stops))


def _same_town(one: Coordinates | None, other: Coordinates | None) -> bool:
    return one is not None and other is not None and one.km_to(other) <= SAME_TOWN_KM
