"""What each edit does to the working copy."""

from dataclasses import replace
from typing import assert_never

from domain.catalog.restaurant import MealKind, Restaurant
from domain.clock import as_typed, instant, minute_of, round_up
from domain.errors import ErrorCode, Refusal
from domain.itinerary import refusals
from domain.itinerary.edits import model
from domain.itinerary.edits.custom_stops import add_custom_stop, update_custom_stop
from domain.itinerary.edits.dates import set_dates
from domain.itinerary.edits.insertion import days_near, insertions
from domain.itinerary.edits.meals import loose_meal
from domain.itinerary.edits.removal import sleep_ashore, take_out, without
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.limits import DAY_START, MEALTIMES
from domain.itinerary.new_stops import new_visit, seat_meal
from domain.itinerary.order import StopOrder
from domain.itinerary.refusals import refusal_for
from domain.itinerary.sights import start_windows
from domain.itinerary.stops import BookedStop, Meal, Stop, Visit
from domain.itinerary.times import is_cruise, is_night_away, keeps_its_time, on_date, span, starting

DURATIONS = range(5, 24 * 60 + 1)


def apply(draft: WorkingCopy, edit: model.Edit) -> None:
    match edit:
        case model.AddVisit():
            _add_visit(draft, edit)
        case model.AddMeal():
            _add_meal(draft, edit)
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
            _remove(draft, edit.stop_key)
        case model.LockStop() | model.UnlockStop():
            _set_lock(draft, edit.stop_key, locked=isinstance(edit, model.LockStop))
        case model.SetDates():
            set_dates(draft, edit)
        case _:
            assert_never(edit)


def _add_visit(draft: WorkingCopy, edit: model.AddVisit) -> None:
    if not (site := draft.context.sites.get(edit.site_id)) or site.removed:
        raise Refusal(ErrorCode.NOT_FOUND, "site_not_found", "siteId")
    if edit.day is None and edit.position is not None:
        raise Refusal(ErrorCode.INVALID, "day_needed", "day")

    def on(index: int) -> Visit:
        day = draft.days[index].date
        lengths = [minutes for _, _, minutes in start_windows(site, day, draft.context.town_of(site))]
        visit = new_visit(draft.context, site, day, DAY_START, max(lengths, default=round_up(site.visit_minutes)))
        return replace(visit, key=draft.new_key(visit.key), chosen=True, asked_for=True)

    if edit.day is not None:
        index = draft.index_of(edit.day)
        draft.put(index, _place(draft, on(index), index, draft.order(index), edit.position))
        return
    near = days_near(draft, on(0), range(len(draft.days)))
    best = min((insertions(draft, on(index), index)[0] for index in near), key=lambda insertion: insertion.cost)
    if best.obstacle:
        raise refusal_for(best.obstacle).adding(unplaced=on(0).name)
    draft.put(best.index, best.order)


def _add_meal(draft: WorkingCopy, edit: model.AddMeal) -> None:
    index, restaurant = draft.index_of(edit.day), _restaurant(draft, edit.restaurant_id)
    meal = replace(loose_meal(draft, edit.kind, draft.days[index], restaurant), chosen=True)
    draft.put(index, _place(draft, meal, index, draft.order(index), None))


def _remove(draft: WorkingCopy, key: str) -> None:
    index, stop = _unlocked(draft, key)
    take_out(draft, index, stop)
    draft.dropped.append((stop, "REMOVED"))
    if isinstance(stop, Meal):
        day = draft.days[index]
        draft.days[index] = replace(day, skipped_meals=tuple(dict.fromkeys((*day.skipped_meals, stop.kind))))


def _move(draft: WorkingCopy, edit: model.MoveStop) -> None:
    source, stop = _unlocked(draft, edit.stop_key, "stopKey")
    index = draft.index_of(edit.day)
    day = draft.days[index]
    if index != source and is_cruise(stop):
        raise Refusal(ErrorCode.INFEASIBLE, "overnight_stop", "day", name=stop.name, day=edit.day)
    if index != source:
        take_out(draft, source, stop)
    order = without(draft.context, day, draft.order(index), stop) if index == source else draft.order(index)
    stop = replace(stop, chosen=True, leg=None)
    moved = on_date(stop, day.date)
    if edit.starts_at:
        starts_at = as_typed(edit.starts_at, str(stop.starts_at.tzinfo), "startsAt")
        if starts_at.date() != day.date:
            raise Refusal(ErrorCode.INVALID, "time_on_another_date", "startsAt", at=starts_at, date=day.date)
        moved = starting(stop, instant(starts_at))
    if edit.position is None and (edit.starts_at or keeps_its_time(stop)):
        draft.put(index, order.with_timed(moved, draft.context.legs))
    elif edit.position is not None and edit.starts_at:
        draft.put(index, order.with_pinned(moved, _checked(edit.position, order)))
    else:
        draft.put(index, _place(draft, moved, index, order, edit.position))


def _place(draft: WorkingCopy, stop: Stop, index: int, order: StopOrder, position: int | None) -> StopOrder:
    if position is not None:
        return order.with_loose(stop, _checked(position, order))
    best = insertions(draft, stop, index, order)[0]
    if best.obstacle and index not in draft.unsettled:
        raise refusal_for(best.obstacle)
    return order.with_loose(stop, len(order.stops)) if best.obstacle else best.order


def _checked(position: int, order: StopOrder) -> int:
    if not 0 <= position <= len(order.stops):
        raise Refusal(ErrorCode.INVALID, "out_of_range", "position", least=0, most=len(order.stops), value=position)
    return position


def _set_duration(draft: WorkingCopy, edit: model.SetDuration) -> None:
    index, stop = _unlocked(draft, edit.stop_key, "stopKey")
    if edit.minutes not in DURATIONS:
        raise Refusal(
            ErrorCode.INVALID, "stop_length", "minutes", least=DURATIONS[0], most=DURATIONS[-1], value=edit.minutes
        )
    resized = replace(starting(stop, span(stop)[0], edit.minutes), chosen=True)
    if isinstance(stop, Visit) and edit.minutes < stop.minutes:
        resized = replace(resized, included_meals=tuple(kind for kind in stop.meals if _lasts_through(resized, kind)))
        if is_night_away(stop) and not is_night_away(resized):
            sleep_ashore(draft, index, stop)
    draft.put(index, draft.order(index).replacing(resized))


def _lasts_through(stop: Stop, kind: MealKind) -> bool:
    start, time = minute_of(stop.starts_at), MEALTIMES[kind]
    served = time.earliest + (24 * 60 if time.latest < start else 0)
    return start + stop.minutes >= max(start, served) + time.minutes


def _set_restaurant(draft: WorkingCopy, edit: model.SetRestaurant) -> None:
    index, meal = _unlocked(draft, edit.stop_key, "stopKey")
    if not isinstance(meal, Meal):
        raise Refusal(ErrorCode.INVALID, "not_a_meal", "stopKey", name=meal.name)
    meal = seat_meal(
        draft.context, meal, draft.context.town_of_day(draft.days[index]), _restaurant(draft, edit.restaurant_id)
    )
    draft.put(index, draft.order(index).replacing(replace(meal, chosen=True)))


def _set_lock(draft: WorkingCopy, key: str, *, locked: bool) -> None:
    index, stop = draft.find(key)
    day = draft.days[index]
    if isinstance(stop, BookedStop) and not locked:
        raise refusals.locked(stop)
    if index in draft.unsettled and locked:
        raise refusal_for(draft.unsettled[index][1])  # it has no time yet to be locked at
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
        raise Refusal(ErrorCode.NOT_FOUND, "restaurant_not_found", "restaurantId")
    return restaurant
