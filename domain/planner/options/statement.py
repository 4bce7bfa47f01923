"""States a trip as the solver's problem: every way in which each block could hold a visit, a meal or a rest."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count, pairwise

import numpy as np
from numpy.typing import NDArray

from domain.catalog.site import Site
from domain.clock import round_up
from domain.itinerary.context import PlanContext
from domain.itinerary.stops import BaseStop, Meal, Visit
from domain.itinerary.themes import needs_gentle_days
from domain.planner import prizes
from domain.planner.eateries import Eatery
from domain.planner.options.changes import price_changes
from domain.planner.options.essentials import essentials_of
from domain.planner.options.events import event_options, events_to_plan, finest_restaurant
from domain.planner.options.fixed import fixed_options, later_check_ins
from domain.planner.options.meals import ASKED_FOR_RESTS, bags_option, had_once, meal_options, rest_options
from domain.planner.options.model import Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach, on_the_tick
from domain.planner.options.values import site_values, with_ties
from domain.planner.options.visits import visit_options
from domain.planner.outline.blocks import TO_A_MEAL
from domain.planner.outline.model import TimeBlock
from domain.planner.solver.problem import NONE, Option, Problem, Tour, Weights
from domain.travel.roads import Roads

# Where not all can be had, they are given up in this order: an essential or a destination's best site,
# a protected site, a must-visit, a visit that the traveller chose, and a meal.
SAMPLE_PRIORITY, IN_PASSING_PRIORITY, PROTECTED_PRIORITY, MUST_PRIORITY = 50.0, 140.0, 200.0, 1e3
CHOSEN_PRIORITY, MEAL_PRIORITY, FIXED_PRIORITY = 1e4, 1e5, 1e7
BAGS_PRIORITY, REST_PRIORITY, EVENT_PRIORITY = 40.0, 110.0, 180.0
PAID_FIRST = 150.0  # the least priority of a meal or a sight whose money is set aside: that of a headline
UNHURRIED_MINUTES = 30  # a day may start this much later at no cost
THROUGH_TOWN_MINUTES = 25
TO_A_NEW_HOTEL_MINUTES = 45  # that a day may pass the pace by, rather than lose a stop to its longer legs
AROUND_FIXED_MINUTES = 60  # of travel to meals


@dataclass(frozen=True)
class Statement:
    problem: Problem
    slots: list[Slot]  # what each option stands for
    items: Mapping[Hashable, int]  # a site's or a restaurant's ID, a dish, a stop's key, or a date with its meal


def state_problem(inputs: Inputs) -> Statement:
    task, baseline, blocks = inputs.task, inputs.baseline, list(inputs.candidates.pools)
    values, once = site_values(inputs), had_once(inputs)
    essentials = essentials_of(inputs, values)
    values, ties = with_ties(inputs, values, essentials)
    required: dict[Hashable, float] = dict(_samples(inputs, values))
    required |= {id: max(rank, required.get(id, 0)) for id, rank in essentials.items()}
    required |= {id: PROTECTED_PRIORITY * rank for id, rank in baseline.protected.items()}
    required |= {id: MUST_PRIORITY for id in task.context.sights.must if id not in baseline.taken}
    required |= {id: CHOSEN_PRIORITY for id, visit in baseline.visits.items() if visit.chosen}
    required |= dict.fromkeys(events_to_plan(task), EVENT_PRIORITY)
    finest = finest_restaurant(inputs)
    travel, tours, by_block = on_the_tick(inputs.roads.minutes), [], []
    for block in blocks:
        reach = Reach(block, inputs.roads)
        travel, fixed = _with_own_places(travel, inputs.roads, list(fixed_options(task, block)))
        visits = visit_options(inputs, reach, values, essentials)
        meals, rests = meal_options(inputs, reach, once, finest), list(rest_options(inputs, reach))
        bags = list(bags_option(inputs, reach))
        free = [*visits, *meals, *rests, *bags]
        required |= {option.item: BAGS_PRIORITY for option in bags}
        priced = price_changes(inputs, reach, free) if task.previous else free
        options = [*fixed, *later_check_ins(task, reach), *priced, *event_options(inputs, reach, finest)]
        required |= {(block.date, kind): MEAL_PRIORITY for kind in block.meals}
        asked_for = (rest for rest in rests if rest.slot.minutes in ASKED_FOR_RESTS and not task.previous)
        required |= {rest.item: REST_PRIORITY for rest in asked_for}
        required |= {option.item: FIXED_PRIORITY for option in fixed}
        tours.append(_tour(inputs, reach, options, fixed))
        _clear_the_way(travel, tours[-1], fixed)
        by_block.append(options)
    is_at_a_resort = any(stay.hotel and stay.location for stay in task.request.stays)
    tiring = prizes.TRAVEL_TIRES[is_at_a_resort] if needs_gentle_days(task.request) else 1
    ceiling = _ceiling(inputs)
    if task.request.spending_limit:
        for priority in sorted({each for each in required.values() if each >= PAID_FIRST}, reverse=True):
            by_block, ceiling = _paid_ahead(
                by_block, {item for item in required if required[item] == priority}, ceiling
            )
    weights = prizes.WEIGHTS._replace(ceiling=ceiling, travel=prizes.WEIGHTS.travel * tiring)
    return encode_problem(task.context, inputs.roads, travel, tours, by_block, required, weights, ties)


def encode_problem(
    context: PlanContext,
    roads: Roads,
    travel: NDArray[np.int32],
    tours: Sequence[Tour],
    by_block: Sequence[Sequence[StopOption]],
    required: Mapping[Hashable, float],
    weights: Weights,
    ties: prizes.Ties,
) -> Statement:
    items: dict[Hashable, int] = defaultdict(count().__next__, {None: NONE})
    kinds: dict[str | None, int] = defaultdict(count().__next__, {None: NONE})
    listed = [(tour, option) for tour, of_block in enumerate(by_block) for option in of_block]
    options, by_hour, warm = [], np.empty((len(listed), prizes.HOURS)), []
    for row, (tour, option) in enumerate(listed):
        slot, by_hour[row] = option.slot, option.prize
        warm += [] if option.was_at is None else [(option.was_at, slot.latest, row)]
        options.append(
            Option(
                tour=tour,
                item=items[option.item],
                place=option.place or roads.index[slot.waypoint],
                duration=slot.minutes,
                earliest=slot.earliest,
                latest=slot.latest,
                also=items[option.also],
                effort=option.effort,
                load=option.load,
                allowance=option.allowance,
                kind=kinds[option.site_id],
                restful=slot.what is None,
                cost=option.cost,
            )
        )
    priorities = {items[item]: priority for item, priority in required.items()}
    company = prizes.company([context.sites[site_id] for site_id in kinds if site_id], context.request, ties)
    initial = [row for _, _, row in sorted(warm)]
    problem = Problem(travel, tours, options, by_hour, weights, priorities, company, initial)
    return Statement(problem, [option.slot for _, option in listed], dict(items))


def _tour(inputs: Inputs, reach: Reach, options: Sequence[StopOption], fixed: Sequence[StopOption]) -> Tour:
    """A block's hours, stretched for a dawn place and for the stops that it has already."""
    block, index = reach.block, inputs.roads.index
    existing = [option for option in options if isinstance(option.slot.what, BaseStop)]
    early = (o.slot for o in options if o.slot.earliest < block.opens or isinstance(o.slot.what, BaseStop))
    opens = min([block.opens, *(slot.earliest - reach.of(slot.waypoint)[0] for slot in early)])
    closes = max([block.closes, *(o.slot.latest + o.slot.minutes + reach.of(o.slot.waypoint)[1] for o in existing)])
    hours = max(opens, block.bounds[0]), min(closes, block.bounds[1])
    pace = _pace(inputs, reach, options, fixed)
    return Tour(index[block.start], index[block.end], *hours, *pace, wakes=block.opens + UNHURRIED_MINUTES)


def _pace(inputs: Inputs, reach: Reach, options: Sequence[StopOption], fixed: Sequence[StopOption]) -> tuple[int, int]:
    """A block's minutes and halves of visits: its share of the pace, or more to hold what the traveller put there."""
    block, roads, task = reach.block, inputs.roads, inputs.task
    # The drive is a transfer, but for its ends: a stop on the edge of town makes those into local legs. It tires too.
    drive = reach.direct - min(reach.direct // 5, block.minutes // 4, THROUGH_TOWN_MINUTES) if block.leaves else 0
    is_for_the_ride = any(block.town in ring for ring in task.context.circuits) or task.previous
    minutes, halves = block.minutes + drive - min(drive // 2, block.minutes // 3) * (not is_for_the_ride), block.halves
    if task.context.is_by_hand and task.avoids_rain:  # shelter takes no more time than what it replaces
        minutes, halves = 0, 0
    is_only_touched = block.is_as_planned and task.is_incidental(block.date) and block.date not in inputs.baseline.spare
    if is_only_touched and not any(option.effort for option in fixed):
        minutes += TO_A_NEW_HOTEL_MINUTES

    again = (o for o in reversed(options) if o.was_at is not None and not isinstance(o.slot.what, Site | Eatery))
    earlier = [*{option.item: option for option in again}.values()]
    chosen = [option for option in earlier if isinstance(option.slot.what, BaseStop) and option.slot.what.chosen]
    needed = [*fixed, *(option for option in chosen if option not in fixed)]
    accepted = earlier if chosen or task.context.is_by_hand else []  # the traveller made it this full
    to_meals = AROUND_FIXED_MINUTES if needed or task.previous else TO_A_MEAL
    for_the_needed = _minutes_of(needed, block, roads) + to_meals
    halves = 0 if for_the_needed > minutes and any(option.effort for option in needed) else halves
    loads = (sum(option.load for option in each) for each in (needed, accepted))
    return max(minutes, for_the_needed, _minutes_of(accepted, block, roads)), max(halves, *loads)


def _minutes_of(options: Sequence[StopOption], block: TimeBlock, roads: Roads) -> int:
    slots = sorted((option.slot for option in options), key=lambda slot: slot.earliest)
    way = pairwise((block.start, *(slot.waypoint for slot in slots), block.end))
    return sum(option.effort for option in options) + sum(round_up(roads.time(*leg)) for leg in way)


def _with_own_places(
    travel: NDArray[np.int32], roads: Roads, fixed: list[StopOption]
) -> tuple[NDArray[np.int32], list[StopOption]]:
    """A copy of each fixed stop's row and column, so that clearing its way shortens no other leg."""
    rows = [*range(len(travel)), *(roads.index[option.slot.waypoint] for option in fixed)]
    placed = [option._replace(place=place) for place, option in enumerate(fixed, len(travel))]
    return travel[np.ix_(rows, rows)] if fixed else travel, placed


def _clear_the_way(travel: NDArray[np.int32], tour: Tour, fixed: Sequence[StopOption]) -> None:
    """Fixed stops stay even where the way between them is too long. That is a notice, and no reason to drop one.

    The solver inserts them one by one, so the way must be clear between any two, and not only between neighbours.
    """
    stops = [(option.place, option.slot.earliest, option.slot.earliest + option.slot.minutes) for option in fixed]
    points = [(tour.start, tour.opens, tour.opens), *stops, (tour.end, tour.closes, tour.closes)]
    for (here, _, free), (there, due, _) in combinations(points, 2):
        if (here, there) != (tour.start, tour.end):
            travel[here, there] = max(0, min(travel[here, there], due - free))


def _samples(inputs: Inputs, values: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    """Where several destinations are named, the best site of each, so that none is passed over."""
    context = inputs.task.context
    if len(context.request.destination_ids) > 1 and not inputs.task.keeps_route:
        for towns in (destination.town_ids for destination in context.destinations):
            if own := [site for site in inputs.candidates.sites if site.town_id in towns]:
                best = max(own, key=lambda site: values[site.id] / site.visit_minutes**0.6)
                is_stayed_in = any(
                    town and town.id in towns
                    for block in inputs.candidates.pools
                    for town in (block.town, block.leaves)
                )
                yield best.id, SAMPLE_PRIORITY if is_stayed_in else IN_PASSING_PRIORITY


def _ceiling(inputs: Inputs) -> int:
    """What is left of maxCost after the settled stops. What the traveller has knowingly spent over it stays allowed."""
    task, currency = inputs.task, inputs.task.context.currency
    if task.request.spending_limit is None or not currency:
        return prizes.WEIGHTS.ceiling
    spent = task.previous.cost if task.previous and task.is_same_request else None
    ceiling = max(cents(task.request.spending_limit.to(currency)), cents(spent))
    costs = (stop.cost for stop in inputs.baseline.settled if isinstance(stop, Visit | Meal) and stop.cost)
    return max(0, min(ceiling - sum(cents(cost.to(currency)) for cost in costs), prizes.WEIGHTS.ceiling))


def _paid_ahead(
    by_block: list[list[StopOption]], items: Collection[Hashable], ceiling: int
) -> tuple[list[list[StopOption]], int]:
    """Sets aside the least that these cost, if they can all be had, so that the search cannot fritter it away."""
    theirs = (option for options in by_block for option in options if option.item in items)
    least = {option.item: option.cost for option in sorted(theirs, key=lambda option: -option.cost)}
    if not 0 < sum(least.values()) <= ceiling:
        return by_block, ceiling

    def beyond_that(option: StopOption) -> StopOption:
        return option._replace(cost=max(0, option.cost - least.get(option.item, 0) - least.get(option.also, 0)))

    return [list(map(beyond_that, options)) for options in by_block], ceiling - sum(least.values())
