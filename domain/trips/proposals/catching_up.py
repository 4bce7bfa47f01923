"""Fits as much as it can of a day into what is left of it."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import sqrt

from domain.catalog.restaurant import MealKind
from domain.clock import instant_at, round_up
from domain.errors import Refusal
from domain.itinerary.edits.insertion import Insertion, insertions, sound_insertions
from domain.itinerary.edits.meals import reseat_meals
from domain.itinerary.edits.new_stops import new_meal, seat_meal
from domain.itinerary.edits.removal import without
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.limits import MEALTIMES
from domain.itinerary.order import Departure, StopOrder, is_journey, keeps_its_time
from domain.itinerary.plan import Day, Plan
from domain.itinerary.refusals import Clash
from domain.itinerary.rules import cautions
from domain.itinerary.stops import Meal, Rest, Stop, Visit
from domain.itinerary.times import span, starting
from domain.trips.proposals.stand_ins import add_stand_in

STILL_HUNGRY_MINUTES = 90  # past a meal's latest start
SHORTEST_SHARE = 0.75  # of a visit that is cut short
SMALLEST_GAP = 90
HOURS_OFF_MINUTES = 180
OUT_OF_ORDER_MINUTES = 5  # of travel, that it is worth to keep two visits in their order


def catch_up(draft: WorkingCopy, index: int, plan: Plan, departure: Departure) -> WorkingCopy:
    context, was, trial = draft.context, draft.days[index], draft.copy()
    as_it_is = replace(draft.order(index), closes_gaps=False)
    if trial.settles(index, as_it_is) and set(cautions(context, trial.days[index])) <= set(cautions(context, was)):
        return trial

    # Start from what cannot go, put back the meals, and then the visits from the best down.
    loose = _within_reach_of_the_delay(was, departure)
    order = as_it_is
    for stop in loose:
        order = without(context, was, order, stop)
    for stop in departure.past:  # a drive that is over cannot be redirected
        order = order.replacing(stop)
    draft.put(index, order)
    for _, clash in draft.unsettled.values():
        raise Refusal(clash.code, clash.message, "at")
    meals = [stop for stop in loose if isinstance(stop, Meal)]
    meals += [new_meal(draft, kind, was, None) for stop in loose for kind in stop.included_meals]
    for meal in meals:
        _keep_meal(draft, index, meal, departure.at)
    visits = [stop for stop in loose if isinstance(stop, Visit)]
    visits.sort(key=lambda visit: (context.is_must(visit), context.worth_of(visit)), reverse=True)
    tries = [
        _with_visits(draft.copy(), index, visits, was, shares) for shares in ((1, SHORTEST_SHARE), (SHORTEST_SHARE,))
    ]
    draft = max(tries, key=lambda trial: _worth_kept(trial, index, visits))
    if (gap := max((stop.minutes for stop, _ in draft.dropped), default=0)) >= SMALLEST_GAP:
        add_stand_in(draft, index, plan, lambda site: site.prominence >= 3, gap, departure.at)
    reseat_meals(draft, index, was)
    return draft


def _within_reach_of_the_delay(day: Day, departure: Departure) -> list[Stop]:
    """An evening that is still hours off stays as it was planned."""
    ahead = day.stops[len(departure.past) :]
    dinners = (span(stop)[0] for stop in ahead if isinstance(stop, Meal) and stop.kind is MealKind.DINNER)
    evening = next((start for start in dinners if start >= departure.at + HOURS_OFF_MINUTES), None)
    is_settled = evening is not None and not any(map(is_journey, ahead))
    loose = (stop for stop in ahead if isinstance(stop, Visit | Meal | Rest) and not keeps_its_time(stop))
    return [stop for stop in loose if not (is_settled and evening and span(stop)[0] >= evening)]


def _keep_meal(draft: WorkingCopy, index: int, meal: Meal, at: int) -> None:
    """It is put back without its restaurant, so that it takes up time and bends no route."""
    day = draft.days[index]
    too_late = instant_at(day.date, MEALTIMES[meal.kind].latest + STILL_HUNGRY_MINUTES, day.time_zone)
    with suppress(Clash):
        fit = insertions(draft, seat_meal(draft.context, meal, day, None), index, _holding(draft, index))[0]
        if at <= next(span(stop)[0] for stop in fit.day.stops if stop.key == meal.key) <= too_late:
            draft.settles(index, fit.order)


def _with_visits(
    draft: WorkingCopy, index: int, visits: list[Visit], was: Day, shares: tuple[float, ...]
) -> WorkingCopy:
    """Each at the first share of its length that fits, and as near to the old order as is sensible."""
    rank = {stop.key: position for position, stop in enumerate(was.stops) if isinstance(stop, Visit)}

    def cost(fit: Insertion) -> float:
        ranks = [rank[visit.key] for visit in fit.day.visits]
        return fit.cost + OUT_OF_ORDER_MINUTES * sum(one > other for one, other in combinations(ranks, 2))

    for visit in visits:
        lengths = (round_up(round(visit.minutes * share)) for share in shares)
        versions = (replace(starting(visit, span(visit)[0], minutes), included_meals=()) for minutes in lengths)
        found = (
            fit
            for one in versions
            for fit in sorted(sound_insertions(draft, one, index, _holding(draft, index)), key=cost)
        )
        if not any(draft.settles(index, fit.order) for fit in found):
            draft.dropped.append((visit, "OUT_OF_TIME"))
    return draft


def _holding(draft: WorkingCopy, index: int) -> StopOrder:
    return replace(draft.order(index), closes_gaps=False)


def _worth_kept(draft: WorkingCopy, index: int, visits: list[Visit]) -> float:
    context, minutes = draft.context, {visit.key: visit.minutes for visit in draft.days[index].visits}
    shares = ((visit, minutes.get(visit.key, 0) / visit.minutes) for visit in visits)
    return sum(
        context.worth_of(visit) * (100 if context.is_must(visit) else 1) * sqrt(share) for visit, share in shares
    )
