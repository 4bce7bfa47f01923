"""Moves, shortens or lengthens a trip. The plan is kept where it can be, and locked stops keep their real dates."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.context import PlanContext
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
from domain.itinerary.stops import BookedStop, BookingKind, Meal, Rest, RestKind, Stop, Transfer, Visit
from domain.itinerary.times import on_date
from domain.itinerary.wording import notice
from domain.weather.forecast import DayForecast, WeatherSource

NEAR_THE_END_KM = 30


def set_dates(draft: WorkingCopy, edit: SetDates) -> None:
    if draft.unsettled:
        raise next(refusal_for(violation) for _, violation in draft.unsettled.values())
    original, context = draft.days, draft.context
    dates, shift = _dates_and_shift(original, edit)
    _check_locks(draft, dates, shift)
    accepted = {day.date + shift: check_day(day, context) for day in original}
    outward, homeward = _journeys_to_move(draft, dates, shift)
    bare = _without_journeys(original, outward, homeward)
    lost = [stop for day in bare if day.date + shift not in dates for stop in day.stops if not stop.locked]
    lost += original[0].stops[: original[0].stops.index(outward)] if outward else ()  # they were at home

    notices = context.request.notices if dates == context.request.dates else ()  # they may speak of the old dates
    request = replace(context.request, start_date=dates[0], days=len(dates), notices=notices)
    redated = _new_days(context, bare, dates, shift)
    draft.context, draft.days, draft.pinned = replace(context, request=request), list(redated), frozenset()

    def fit(index: int, order: StopOrder) -> list[Stop]:
        return make_room(draft, index, order, accepted.get(dates[index], ()))

    for index, day in enumerate(redated if shift else ()):
        locks = [stop for old in original for stop in old.stops if stop.locked and stop.starts_at.date() == day.date]
        lost += fit(index, _on_its_new_date(draft, day, locks))
    if outward:
        lost += fit(0, order) if (order := _setting_out(draft, outward, original[0])) else [outward]
    if homeward:
        lost += fit(len(dates) - 1, order) if (order := _going_home(draft, homeward, original[-1])) else [homeward]
    while draft.unsettled:  # a day that the one before now runs into
        lost += fit(min(draft.unsettled), draft.order(min(draft.unsettled)))
    check_in_reach(original, draft.days, "startDate")

    relieved = {day.date + shift for day, was in zip(bare, original, strict=True) if day != was}  # of a journey
    relieved |= {dates[-1]} if homeward else set()  # or given one, which may leave at a mealtime
    for index, day in enumerate(redated):
        if day != draft.days[index] or day.date in relieved:
            mend_meals(draft, index, day, request.meals if day.date in relieved else ())
    reinsert(draft, lost)


def moved_to(day: Day, on: date) -> Day:
    stops = tuple(on_date(stop, stop.starts_at.date() + (on - day.date)) for stop in day.stops)
    unknown = DayForecast(on, WeatherSource.UNKNOWN)
    return replace(day, date=on, stops=stops, forecast=unknown, assumed_wet=False, delayed_until=None)


def _dates_and_shift(days: list[Day], edit: SetDates) -> tuple[list[date], timedelta]:
    """Trimming or extending a trip leaves its days on their dates. Anything else moves day 1 to the new start."""
    start = trip_dates(edit.start_date, edit.start_date)[0]  # checked first, since adding to it could overflow
    dates = trip_dates(start, edit.end_date or start + timedelta(len(days) - 1))
    is_trimmed_or_extended = (start - days[0].date).days * (dates[-1] - days[-1].date).days <= 0
    return dates, timedelta() if is_trimmed_or_extended else start - days[0].date


def _check_locks(draft: WorkingCopy, dates: list[date], shift: timedelta) -> None:
    """A lock keeps its date. Days are built around booked journeys and hotels, so they cannot move away from those."""
    locks = (stop for _, stop in draft.stops() if stop.locked and not isinstance(stop, BookedStop))
    if outside := next((stop for stop in locks if stop.starts_at.date() not in dates), None):
        raise Refusal(
            ErrorCode.LOCKED,
            "lock_outside_dates",
            "startDate" if outside.starts_at.date() < dates[0] else "endDate",
            name=outside.name,
            date=outside.starts_at.date(),
        )
    held = {stop.reservation: day.date for day in draft.days for stop in day.stops if isinstance(stop, BookedStop)}
    for booked in draft.context.reservations:
        holds_days = booked.kind.is_journey or booked.kind is BookingKind.LODGING
        if (shift and holds_days) or not booked.touches(dates[0], dates[-1]) or held.get(booked, dates[0]) not in dates:
            field = "startDate" if shift or booked.start_date < dates[0] else "endDate"
            raise Refusal(ErrorCode.LOCKED, "booking_holds_day", field, name=booked.title, date=booked.start_date)


def _journeys_to_move(
    draft: WorkingCopy, dates: list[date], shift: timedelta
) -> tuple[Transfer | None, Transfer | None]:
    """From home or the arrival, and back, where that end of the trip is now another day."""

    def to_move(stops: Sequence[Stop], end: int) -> Transfer | None:
        journey = next((stop for stop in stops if isinstance(stop, Transfer)), None)
        is_an_end = draft.context.request.origin_id or (journey and journey.meets)
        has_to_move = is_an_end and draft.days[end].date + shift != dates[end]
        is_held = not journey or any(stop.locked for stop in stops[: stops.index(journey) + 1])
        return journey if has_to_move and not is_held else None

    return to_move(draft.days[0].stops, 0), to_move(draft.days[-1].stops[-1:], -1)


def _without_journeys(days: list[Day], outward: Transfer | None, homeward: Transfer | None) -> list[Day]:
    days = list(days)
    if outward:
        after = days[0].stops[days[0].stops.index(outward) + 1 :]
        days[0] = replace(days[0], start=outward.location, stops=_without_desk(after, RestKind.CHECK_IN))
    if homeward and homeward in days[-1].stops:
        before = _without_desk(days[-1].stops[:-1], RestKind.CHECK_OUT)
        days[-1] = replace(days[-1], end=homeward.entrance, stops=before, return_leg=homeward.leg)
    return days


def _without_desk(stops: Sequence[Stop], kind: RestKind) -> tuple[Stop, ...]:
    """The check-in or check-out moves with its journey."""
    return tuple(stop for stop in stops if not (isinstance(stop, Rest) and stop.kind is kind and not stop.locked))


def _new_days(context: PlanContext, old: list[Day], dates: list[date], shift: timedelta) -> list[Day]:
    by_date, days = {day.date + shift: day for day in old}, []
    for on in dates:
        unknown = DayForecast(on, WeatherSource.UNKNOWN)
        if not (day := by_date.get(on)):
            beside, base = (old[0], old[0].start) if on < old[0].date + shift else (old[-1], old[-1].end)
            day = Day(date=on, time_zone=beside.time_zone, start=base, end=base, forecast=unknown)
        elif shift:
            day = moved_to(day, on)
        night = day.overnight or (night_in(context, day.end) if day.end else None)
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


def _setting_out(draft: WorkingCopy, journey: Transfer, was: Day) -> StopOrder | None:
    day = draft.days[0]
    if not _same_town(journey.location, day.start):
        return None
    draft.days[0] = replace(day, start=was.start)
    order = draft.order(0).with_pinned(_moved(journey, was, day), 0)
    for desk in (stop for stop in was.stops if stop not in _without_desk(was.stops, RestKind.CHECK_IN)):
        order = order.with_pinned(_moved(desk, was, day), 1)
    return order


def _going_home(draft: WorkingCopy, journey: Transfer, was: Day) -> StopOrder | None:
    day, index = draft.days[-1], len(draft.days) - 1
    if not _same_town(journey.entrance, day.end):
        return None
    draft.days[index] = replace(day, end=was.end)
    order = draft.order(index).with_pinned(_moved(journey, was, day), len(day.stops))
    for desk in (stop for stop in was.stops if stop not in _without_desk(was.stops, RestKind.CHECK_OUT)):
        order = order.with_timed(_moved(desk, was, day), draft.context.legs)
    return order


def _moved(stop: Stop, was: Day, day: Day) -> Stop:
    """A sleeper may leave on the evening before its day."""
    return on_date(stop, stop.starts_at.date() + (day.date - was.date))


def _same_town(one: Coordinates | None, other: Coordinates | None) -> bool:
    return one is not None and other is not None and one.km_to(other) <= NEAR_THE_END_KM
