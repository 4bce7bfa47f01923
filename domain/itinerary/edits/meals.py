"""Meals along a day's new way, once visits have come and gone."""

from collections.abc import Collection
from dataclasses import replace

from domain.catalog.restaurant import MealKind, Restaurant
from domain.clock import moment_at
from domain.geo import Coordinates
from domain.itinerary.dining import restaurant_prize, suits_diet
from domain.itinerary.edits.insertion import is_affordable, sound_insertions
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.limits import MEALTIMES
from domain.itinerary.new_stops import new_meal, seat_meal
from domain.itinerary.plan import Day
from domain.itinerary.rules import check_day
from domain.itinerary.stops import Meal

RESTAURANT_KM = 3
MOST_TRIED = 8
DETOUR_MINUTES = 25  # that any meal may add to the way; more only if it did before


def loose_meal(draft: WorkingCopy, kind: MealKind, day: Day, restaurant: Restaurant | None) -> Meal:
    zone = draft.context.town_of(restaurant).time_zone if restaurant else day.time_zone
    at = moment_at(day.date, MEALTIMES[kind].earliest, zone)
    meal = new_meal(draft.context, kind, at, draft.context.town_of_day(day), restaurant)
    return replace(meal, key=draft.new_key(meal.key))


def mend_meals(draft: WorkingCopy, index: int, was: Day, more: Collection[MealKind]) -> None:
    """Adds `more`, brings back those that were lost, as with a long visit, and seats each near the day's way."""
    for kind in sorted({*was.meals, *more} - {*draft.days[index].meals, *was.skipped_meals}):
        meal = loose_meal(draft, kind, draft.days[index], None)
        if found := sound_insertions(draft, meal, index):
            draft.settles(index, found[0].order)
    _reseat_meals(draft, index, was)


def _reseat_meals(draft: WorkingCopy, index: int, was: Day) -> None:
    """A meal that is now far off the way, or has lost its restaurant, gets one that is near: its own, if it can."""
    context = draft.context
    as_they_were = {meal.key: (meal.restaurant_id, detour) for meal, _, detour in _meals(draft, was)}
    for meal, near, detour in _meals(draft, draft.days[index]):
        own_id, old_detour = as_they_were.get(meal.key, ("", 0))
        most = max(old_detour, DETOUR_MINUTES)
        if meal.locked or (meal.restaurant_id == own_id and (meal.chosen or detour <= most)):
            continue
        taken = {stop.restaurant_id for _, stop in draft.stops() if isinstance(stop, Meal)}
        taken |= {id for id, _ in as_they_were.values()}
        own = [context.restaurants[own_id]] if own_id and not meal.restaurant_id else []
        for restaurant in (*own, *_nearby(draft, meal.kind, near, taken), None):
            day, trial = draft.days[index], draft.copy()
            order = draft.order(index).replacing(seat_meal(context, meal, context.town_of_day(day), restaurant))
            if trial.settles(index, replace(order, closes_gaps=False)):
                new = trial.days[index]
                is_near = new.travel_minutes - day.travel_minutes + detour <= most
                is_sound = set(check_day(new, context)) <= set(check_day(day, context))
                if is_near and is_sound and is_affordable(draft, index, new):
                    draft.days = trial.days
                    break


def _nearby(draft: WorkingCopy, kind: MealKind, near: list[Coordinates], taken: set[str | None]) -> list[Restaurant]:
    context, found = draft.context, []
    for restaurant in (place for place in context.restaurants.values() if suits_diet(place, context.request)):
        if kind in restaurant.meals and restaurant.id not in taken and not restaurant.removed:
            km = min((point.km_to(restaurant.location) for point in near), default=RESTAURANT_KM)
            if km < RESTAURANT_KM:
                prize = restaurant_prize(restaurant, context.town_of(restaurant), context.request)
                found.append((km / 10 - prize, restaurant))
    return [restaurant for _, restaurant in sorted(found, key=lambda entry: entry[0])[:MOST_TRIED]]


def _meals(draft: WorkingCopy, day: Day) -> list[tuple[Meal, list[Coordinates], int]]:
    """Each meal, with the places before and after it, and the minutes that it adds to the way between them."""
    minutes, found = draft.context.legs.minutes, []
    for position, meal in enumerate(day.stops):
        if isinstance(meal, Meal):
            before = day.stops[position - 1].location if position else day.start
            after = day.stops[position + 1].entrance if position + 1 < len(day.stops) else day.end
            detour = minutes(before, meal.location) + minutes(meal.location, after) - minutes(before, after)
            found.append((meal, [point for point in (before, after) if point], detour))
    return found
