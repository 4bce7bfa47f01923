"""What each edit does to the board."""

from contextlib import suppress
from dataclasses import replace
from typing import assert_never

from domain.catalog.restaurant import Restaurant
from domain.clock import as_typed, instant
from domain.errors import ErrorCode, Refusal
from domain.itinerary import refusals
from domain.itinerary.edits import model
from domain.itinerary.edits.custom_stops import add_custom_stop, update_custom_stop
from domain.itinerary.edits.dates import set_dates
from domain.itinerary.edits.insertion import Insertion, days_near, insertions
from domain.itinerary.edits.new_stops import new_meal, new_visit, seat_meal
from domain.itinerary.edits.removal import take_out, without
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.hours import is_night_away
from domain.itinerary.order import StopOrder, keeps_its_time
from domain.itinerary.refusals import Clash
from domain.itinerary.stops import BookedStop, Meal, Rest, Stop, Visit
from domain.itinerary.times import on_date, span, starting

DURATIONS = range(5, 24 * 60 + 1)


def apply(draft: WorkingCopy, edit: model.Edit) -> None:
    match edit:
        case model.AddVisit():
            _add_visit(draft, edit)
        case model.AddMeal():
            index = draft.index_of(edit.day)
            meal = new_meal(draft, edit.kind, draft.days[index], _restaurant(draft, edit.restaurant_id))
            draft.put(index, _placed(draft, meal, index, draft.order(index), None))
        case model.AddCustomStop():
            add_custom_stop(draft, edit)
        case model.UpdateCustomStop():
            update_custom_stop(draft, edit)
        case model.MoveStop():
            _move(draft, edit)
        case model.SetDuration():
            _set_duration(draft, edit)
        case model.SetRestaurant():
            _set_restaurant(draft, edit)
        case model.RemoveStop():
            index, stop = _unlocked(draft, edit.stop_key)
            take_out(draft, index, stop)
            draft.dropped.append((stop, "REMOVED"))
        case model.LockStop() | model.UnlockStop():
            _set_lock(draft, edit.stop_key, locked=isinstance(edit, model.LockStop))
        case model.SetDates():
            set_dates(draft, edit)
        case _:
            assert_never(edit)


def _add_visit(draft: WorkingCopy, edit: model.AddVisit) -> None:
    if not (site := draft.context.sites.get(edit.site_id)) or site.removed:
        raise Refusal(ErrorCode.NOT_FOUND, f"No listed site has the ID '{edit.site_id[:120]}'.", "siteId")
    if edit.day is not None:
        index = draft.index_of(edit.day)
        visit = new_visit(draft, site, draft.days[index])
        draft.put(index, _placed(draft, visit, index, draft.order(index), edit.position))
        return
    if edit.position is not None:
        raise Refusal(ErrorCode.INVALID, "A position needs its `day`.", "day")
    found: list[Insertion] = []
    refused: list[Clash] = []
    for index in days_near(draft, new_visit(draft, site, draft.days[0]), range(len(draft.days))):
        try:
            found += insertions(draft, new_visit(draft, site, draft.days[index]), index)
        except Clash as clash:
            refused.append(clash)
    if not found:
        name = site.name.of(draft.context.request.language)
        raise Refusal(refused[0].code, f"'{name}' fits on no day. {refused[0].message}")
    best = min(found, key=lambda fit: fit.cost)
    draft.put(best.index, best.order)


def _move(draft: WorkingCopy, edit: model.MoveStop) -> None:
    source, stop = _unlocked(draft, edit.stop_key, "stopKey")
    index = draft.index_of(edit.day)
    day = draft.days[index]
    if index != source and isinstance(stop, Visit) and is_night_away(stop):
        message = f"'{stop.name}' is where the night is spent. Remove it, and add it as a visit on day {edit.day}."
        raise Refusal(ErrorCode.INFEASIBLE, message, "day")
    if index != source:
        take_out(draft, source, stop)
    order = without(draft.context, day, draft.order(index), stop) if index == source else draft.order(index)
    moved = on_date(stop, day.date)
    if edit.starts_at:
        starts_at = as_typed(edit.starts_at, str(stop.starts_at.tzinfo), "startsAt")
        if starts_at.date() != day.date:
            message = f"Day {edit.day} is {day.date}, and this time is on {starts_at:%Y-%m-%d} there."
            raise Refusal(ErrorCode.INVALID, message, "startsAt")
        moved = starting(stop, instant(starts_at))
    if edit.position is None and (edit.starts_at or keeps_its_time(stop)):
        draft.put(index, draft.at_its_time(order, moved))
    elif edit.position is not None and edit.starts_at:
        draft.put(index, order.with_pinned(moved, _checked(edit.position, order)))
    else:
        draft.put(index, _placed(draft, moved, index, order, edit.position))


def _placed(draft: WorkingCopy, stop: Stop, index: int, order: StopOrder, position: int | None) -> StopOrder:
    if position is not None:
        return order.with_loose(stop, _checked(position, order))
    if index not in draft.unsettled:
        return insertions(draft, stop, index, order)[0].order
    with suppress(Clash):
        return insertions(draft, stop, index, order)[0].order
    return order.with_loose(stop, len(order.stops))


def _checked(position: int, order: StopOrder) -> int:
    if not 0 <= position <= len(order.stops):
        message = f"A position in that day lies from 0 to {len(order.stops)}, not at {position}."
        raise Refusal(ErrorCode.INVALID, message, "position")
    return position


def _set_duration(draft: WorkingCopy, edit: model.SetDuration) -> None:
    index, stop = _unlocked(draft, edit.stop_key, "stopKey")
    if edit.minutes not in DURATIONS:
        message = f"A stop lasts from {DURATIONS[0]} to {DURATIONS[-1]} minutes, not {edit.minutes}."
        raise Refusal(ErrorCode.INVALID, message, "minutes")
    order = draft.order(index).replacing(starting(stop, span(stop)[0], edit.minutes))
    draft.put(index, replace(order, pinned=order.pinned | {stop.key}) if isinstance(stop, Rest) else order)


def _set_restaurant(draft: WorkingCopy, edit: model.SetRestaurant) -> None:
    index, meal = _unlocked(draft, edit.stop_key, "stopKey")
    if not isinstance(meal, Meal):
        raise Refusal(ErrorCode.INVALID, f"'{meal.name}' is not a meal.", "stopKey")
    meal = seat_meal(draft.context, meal, draft.days[index], _restaurant(draft, edit.restaurant_id))
    draft.put(index, draft.order(index).replacing(meal))


def _set_lock(draft: WorkingCopy, key: str, *, locked: bool) -> None:
    index, stop = draft.find(key)
    day = draft.days[index]
    if isinstance(stop, BookedStop) and not locked:
        raise refusals.locked(stop)
    if index in draft.unsettled and locked:
        raise draft.unsettled[index][1]  # it has no time yet to be locked at
    stops = tuple(replace(other, locked=locked) if other.key == key else other for other in day.stops)
    draft.days[index] = replace(day, stops=stops)
    if index in draft.unsettled:
        draft.put(index, draft.order(index).replacing(replace(stop, locked=False)))


def _unlocked(draft: WorkingCopy, key: str, *field: str) -> tuple[int, Stop]:
    index, stop = draft.find(key, *field)
    if stop.locked:
        raise refusals.locked(stop, *field)
    return index, stop


def _restaurant(draft: WorkingCopy, id: str | None) -> Restaurant | None:
    restaurant = draft.context.restaurants.get(id or "")
    if id and (not restaurant or restaurant.removed):
        raise Refusal(ErrorCode.NOT_FOUND, f"No listed restaurant has the ID '{id[:120]}'.", "restaurantId")
    return restaurant
