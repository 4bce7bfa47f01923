"""The price on change. What the earlier plan had earns a bonus, the more the nearer it stays to how it was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from domain.catalog.site import Site
from domain.clock import TICK, minute_in, round_up
from domain.itinerary.hours import lies_in, open_hours
from domain.itinerary.limits import MEALTIMES, halves
from domain.itinerary.rain import is_spoilt
from domain.itinerary.scoring import worth
from domain.itinerary.stops import Meal, Rest, Stop, Visit
from domain.itinerary.times import is_free_time, span
from domain.planner.eateries import Eatery
from domain.planner.options.fixed import waypoint_of
from domain.planner.options.meals import meal_windows
from domain.planner.options.model import Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach
from domain.planner.options.visits import load_of
from domain.planner.outline.setting import NEXT_DOOR_KM
from domain.planner.pauses import SHORTEST_REST
from domain.planner.prizes import PAST_MEALTIME, ByHour


class Nearness(IntEnum):
    IN_PLAN = 0
    ON_ITS_DAY = 1
    NO_EARLIER = 2
    AS_IT_WAS = 3


# In units of a prize, by nearness:
OF_A_VISIT, OF_A_MEAL = (2.0, 4.5, 4.9, 5.7), (0.0, 1.0, 1.3, 2.0)
OF_A_CHOICE = (0.0, 200.0, 220.0, 300.0)  # more than any prize
OF_A_LANDMARK = {4: 0.3, 5: 1.0}  # times its worth, by prominence: to lose one is worse than to move several others
# For a meal without a restaurant, on a day that is asked for anew: a share of the bonus, and a loss.
OF_A_STOPGAP, A_STOPGAP = 0.05, -0.8
OF_A_REST = 0.5
IN_PASSING = 1.0  # more for staying as it was, on a day that nobody asked to have planned again
A_NEW_VISIT, A_NEW_VISIT_WHEN_LATE = -0.7, -2.0
IN_THE_RAIN, A_CHOICE_IN_THE_RAIN = 1.5, -20.0  # all that a visit is worth if it stays wet
LONGEST_DETOUR = 12 * 60


def price_changes(inputs: Inputs, reach: Reach, options: Sequence[StopOption]) -> Iterator[StopOption]:
    """The block's options with their bonuses, and then those that keep each of its earlier stops."""
    stops = inputs.baseline.stops_near(reach.block)
    yield from _repriced(options, stops, inputs, reach)
    prizes = {option.item: option.prize for option in reversed(options)}
    task = inputs.task
    for stop in (s for s in stops if s.chosen or task.is_same_request or (is_free_time(s) and not task.has_new_tastes)):
        if isinstance(stop, Visit):
            yield from _visit_again(stop, prizes.get(stop.site_id, 0.0), inputs, reach)
        elif isinstance(stop, Meal):
            yield from _meal_again(stop, stops, inputs, reach)
        elif stop.chosen:
            yield from _as_it_was(_option_for(stop, inputs, reach), stop, inputs, reach)
        else:
            yield from _rest_again(stop, reach)


def _repriced(
    options: Sequence[StopOption], stops: Sequence[Stop], inputs: Inputs, reach: Reach
) -> Iterator[StopOption]:
    task, baseline = inputs.task, inputs.baseline
    has_own_rest = any(isinstance(stop, Rest) and stop.chosen for stop in stops)
    adding = A_NEW_VISIT_WHEN_LATE if task.is_late else A_NEW_VISIT * baseline.price_factor
    if not stops or any(_is_wet(stop, inputs) for stop in stops):
        adding = 0
    for option in options:
        what = option.slot.what
        if isinstance(what, Site) and what.id in baseline.visits:
            yield from _with_bonuses(option, baseline.visits[what.id], inputs, reach)
        elif isinstance(what, Site):
            yield option._replace(prize=option.prize + adding)
        elif not task.is_same_request and (meal := _earlier_meal(option.slot, stops)):
            yield from _with_bonuses(option, meal, inputs, reach)
        elif isinstance(what, Eatery) or not has_own_rest:
            yield option


def _option_for(stop: Stop, inputs: Inputs, reach: Reach) -> StopOption:
    start, waypoint = _start(stop, reach), waypoint_of(stop, reach.block, inputs.task)
    cost = cents(stop.cost) if isinstance(stop, Visit | Meal) and inputs.task.request.spending_limit else 0
    return StopOption(Slot(stop, waypoint, start, start + TICK - 1, stop.minutes), stop.key, cost=cost, was_at=start)


def _earlier_meal(slot: Slot, stops: Sequence[Stop]) -> Meal | None:
    """The one that the day had at the same restaurant."""
    restaurant = slot.what.restaurant if isinstance(slot.what, Eatery) else None
    meals = (stop for stop in stops if isinstance(stop, Meal) and stop.kind is slot.meal and not stop.chosen)
    return next((meal for meal in meals if restaurant and meal.restaurant_id == restaurant.id), None)


def _as_it_was(option: StopOption, stop: Stop, inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    """The traveller has accepted its hour, so the planner's own rules on hours do not apply."""
    block, task, (there, back), start = reach.block, inputs.task, reach.of(option.slot.waypoint), option.slot.earliest
    is_in_time = block.bounds[0] + there - TICK < start and start + stop.minutes + back - TICK < block.bounds[1]
    if not (is_in_time and (stop.chosen or block.is_as_planned) and there + back - reach.direct <= LONGEST_DETOUR):
        return
    if not task.is_same_request and not lies_in(open_hours(task.context, stop, block.date), stop):
        return  # on its new date
    is_wet = _is_wet(stop, inputs)
    if is_wet and stop.key not in inputs.baseline.may_stay_wet:
        return
    if is_wet and task.is_mended_for_rain(block.date) and isinstance(stop, Visit):
        is_wanted = stop.chosen or task.context.is_must(stop)
        yield option._replace(prize=A_CHOICE_IN_THE_RAIN if is_wanted else IN_THE_RAIN + option.prize / 10)
    elif isinstance(stop, Meal) and block.date in task.dates and not (stop.chosen or task.avoids_rain):
        is_pushed = start > MEALTIMES[stop.kind].latest
        bonus = _bonus(stop, Nearness.AS_IT_WAS, inputs)
        yield option._replace(prize=PAST_MEALTIME if is_pushed else bonus)
    else:
        in_passing = IN_PASSING * (block.date not in task.dates and not task.is_late)
        yield option._replace(prize=option.prize + _bonus(stop, Nearness.AS_IT_WAS, inputs) + in_passing)


def _is_wet(stop: Stop, inputs: Inputs) -> bool:
    return is_spoilt(inputs.task.context, stop, inputs.baseline.wet.get(stop.starts_at.date(), ()))


def _with_bonuses(option: StopOption, stop: Stop, inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    """The solver starts each stop as early as it can, so "no earlier than it was" is an option of its own."""
    if stop not in inputs.baseline.stops_near(reach.block):
        yield option._replace(prize=option.prize + _bonus(stop, Nearness.IN_PLAN, inputs))
        return
    task, slot, start = inputs.task, option.slot, _start(stop, reach)
    if slot.earliest < start:
        yield option._replace(prize=option.prize + _bonus(stop, Nearness.ON_ITS_DAY, inputs), was_at=None)
    if round_up(start) <= slot.latest:
        later = replace(slot, earliest=max(slot.earliest, round_up(start)))
        yield option._replace(slot=later, prize=option.prize + _bonus(stop, Nearness.NO_EARLIER, inputs), was_at=start)
    if slot.earliest <= start <= slot.latest and not (stop.chosen or task.is_same_request or task.has_new_tastes):
        on_time = replace(slot, earliest=start, latest=start)  # a new request makes the stop anew
        yield option._replace(slot=on_time, prize=option.prize + _bonus(stop, Nearness.AS_IT_WAS, inputs), was_at=start)


def _bonus(stop: Stop, nearness: Nearness, inputs: Inputs) -> float:
    if stop.chosen:
        return OF_A_CHOICE[nearness]
    if not isinstance(stop, Visit):
        task = inputs.task
        is_a_stopgap = isinstance(stop, Meal) and not stop.restaurant_id and stop.starts_at.date() in task.dates
        bonus = OF_A_MEAL[nearness] * inputs.baseline.price_factor
        return OF_A_STOPGAP * bonus + A_STOPGAP if is_a_stopgap and not task.avoids_rain else bonus
    site = inputs.task.context.sites[stop.site_id]
    missed = OF_A_LANDMARK.get(site.prominence, 0) * worth(site, inputs.task.request)
    return (OF_A_VISIT[nearness] + missed) * inputs.baseline.price_factor


def _visit_again(visit: Visit, prize: ByHour | float, inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    option, day = _option_for(visit, inputs, reach), reach.block.date
    load, allowance = load_of(inputs.task.request, reach, option.slot.waypoint, visit.minutes)
    is_alone = sum(isinstance(stop, Visit) for stop in inputs.baseline.stops[day]) == 1
    option = option._replace(
        item=visit.site_id if inputs.baseline.visits[visit.site_id] is visit else visit.key,
        prize=prize,
        also=next(((day, kind) for kind in visit.included_meals), None),
        effort=visit.minutes,
        load=load if is_alone else halves(visit.minutes),
        allowance=allowance * is_alone,
        site_id=visit.site_id,
    )
    return _as_it_was(option, visit, inputs, reach)


def _meal_again(meal: Meal, stops: Sequence[Stop], inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    """At its restaurant, at any time that suits. Of two meals of one kind, only one stands for the block's own."""
    task, block, option = inputs.task, reach.block, _option_for(meal, inputs, reach)
    twins = (other for other in stops if isinstance(other, Meal) and other.kind is meal.kind)
    first = max(twins, key=lambda each: (block.bounds[0] <= _start(each, reach) < block.bounds[1], each.chosen))
    if meal.kind in block.meals and meal is first:
        option = option._replace(item=(block.date, meal.kind), also=meal.key)
    elif not (meal.chosen and (task.has_same_bookings or meal.kind in block.meals)):
        return  # a booking or a journey now holds that meal
    restaurant, minutes = task.context.restaurants.get(meal.restaurant_id or ""), round_up(meal.minutes)
    for earliest, latest, prize in meal_windows(task, reach, meal.kind, restaurant, option.slot.waypoint, minutes):
        slot = replace(option.slot, earliest=earliest, latest=latest, minutes=minutes)
        yield from _with_bonuses(option._replace(slot=slot, prize=prize), meal, inputs, reach)
    yield from _as_it_was(option, meal, inputs, reach)


def _rest_again(rest: Stop, reach: Reach) -> Iterator[StopOption]:
    block, start, minutes = reach.block, _start(rest, reach), min(rest.minutes, SHORTEST_REST)
    if rest.location and rest.location.km_to(block.base.location) <= NEXT_DOOR_KM:
        first, last = reach.narrow(block.base.waypoint, start, start + rest.minutes - minutes, minutes)
        if first <= last:
            yield StopOption(Slot(None, block.base.waypoint, first, last, minutes), rest.key, OF_A_REST, was_at=start)


def _start(stop: Stop, reach: Reach) -> int:
    return minute_in(reach.block.date, span(stop)[0], reach.block.town.time_zone)
