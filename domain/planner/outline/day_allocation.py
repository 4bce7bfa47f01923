"""CP-SAT picks the bases, their order and the days in each, and weighs day trips against changes of base.

Each half day in a town is worth less than the one before, and transfers use up time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ortools.sat.python import cp_model

from domain.catalog.destination import Destination, DestinationKind, Town
from domain.clock import minute_of
from domain.itinerary.limits import EXCURSION_MINUTES, PACE
from domain.planner.outline.bases import MUST_WORTH, BaseCandidate
from domain.planner.solver.compose import deterministic_solver
from domain.requests.model import TripRequest
from domain.travel.network import TravelOption

PRECISION = 100
HALF_DAY_MINUTES = 270
SLACK_MINUTES = 150  # of travel that a stay can take without losing a half day
DAY_TRIP_MINUTES = 135  # one way, unless a must-visit calls for more
FATIGUE = 0.92  # each further half day in one town is worth this much of what it would be in a new one
OCCASION = 3.0  # a town on the wrong day disappoints by more than its missed site is worth
# In units of a prize:
CHANGE_OF_BASE = 6.0
PER_MINUTE = 0.02
NAMED_BASE = 5.0  # for sleeping where a destination's visitors do
PER_KM = 0.004  # so that flights, which all take about as long, do not zigzag
PER_MINUTE_TO_AIRPORT = 0.04  # from where a trip of several bases starts or ends
NAMED_FIRST = 3.0
NAMED_NEXT = 0.3
AS_BEFORE = 8.0  # for each move that an earlier plan made too
UNNAMED_START, UNNAMED_END = 60.0, 10.0  # for starting or ending in a town that only a must-visit brought in


@dataclass(frozen=True)
class Allocation:
    base: BaseCandidate
    days: int  # with the day of arrival


@dataclass(frozen=True)
class TravelGraph:
    """The ways that exist. None stands for the origin, or for the trip's end."""

    between: Mapping[tuple[BaseCandidate | None, BaseCandidate | None], TravelOption]
    day_trips: Mapping[tuple[BaseCandidate, BaseCandidate], int]  # minutes by road, from a host to a town in reach
    to_airport: Mapping[BaseCandidate | None, int]  # minutes
    has_origin: bool
    has_end: bool


def allocate_days(
    request: TripRequest,
    destinations: Sequence[Destination],
    bases: Sequence[BaseCandidate],
    graph: TravelGraph,
    earlier: Sequence[Town],
    *,
    roomy: bool,
) -> list[Allocation] | None:
    """None when the days are too few for the destinations and the ways between them.

    `earlier` are the towns of an earlier plan's nights, in order.
    """
    model, budget = cp_model.CpModel(), PACE[request.pace].minutes
    stays = {base: model.new_bool_var("") for base in bases}
    days = {base: model.new_int_var(0, request.days, "") for base in bases}
    gains: list[tuple[cp_model.IntVar, float]] = []
    used: dict[BaseCandidate, list[cp_model.LinearExprT]] = {base: [] for base in bases}  # minutes
    seen_from: dict[BaseCandidate, list[cp_model.IntVar]] = {base: [stays[base]] for base in bases}

    purposes: dict[BaseCandidate, list[cp_model.IntVar]] = {}  # a stay needs one: its own sights, or a day trip's

    arcs = _arcs(model, bases, graph)
    number: dict[BaseCandidate | None, int] = {None: 0} | {base: position for position, base in enumerate(bases, 1)}
    skips = [(number[base], number[base], ~stays[base]) for base in bases]
    model.add_circuit([*((number[one], number[other], arc) for (one, other), arc in arcs.items()), *skips])
    model.add_exactly_one(arc for (one, _), arc in arcs.items() if one is None)  # even if no arc leaves the origin
    named = [next(base for base in bases if destination.base in base.ring) for destination in destinations]
    as_named: set[object] = set(pairwise(named))
    had = dict.fromkeys(base for town in earlier for base in bases if town in base.ring)
    as_before: set[object] = set(pairwise([None, *had]))
    for (one, other), arc in arcs.items():
        option = graph.between.get((one, other))
        gain = NAMED_FIRST * (one is None and other is named[0]) + NAMED_NEXT * ((one, other) in as_named)
        gain += AS_BEFORE * ((one, other) in as_before)
        if option:
            gain -= PER_MINUTE * option.minutes * (0.4 if option.overnight else 1) + CHANGE_OF_BASE
            gain -= PER_KM * option.meters / 1000
        elif len(destinations) > 1 or destinations[0].kind is DestinationKind.REGION:
            gain -= PER_MINUTE_TO_AIRPORT * graph.to_airport[one or other]
        if not option and (end := one or other) and not any(end.holds(place) for place in destinations):
            gain -= UNNAMED_START if other else UNNAMED_END
        gains.append((arc, gain))
        if where := other or one:
            used[where].append(_minutes_lost(option, request, first=one is None, last=other is None) * arc)

    for base in bases:
        model.add(days[base] >= stays[base])
        model.add(days[base] <= request.days * stays[base])
        gains += [(stays[base], NAMED_BASE * (base in named) + MUST_WORTH * base.has_lodging)]
        gains += [(days[base], 0.002 * base.offers(request.days * budget) ** 0.5)]  # a spare day goes to the richest
        slots = _slots(model, [base.offers(half * budget / 2) for half in range(2 * request.days + 1)], stays[base])
        gains += slots
        used[base] += [HALF_DAY_MINUTES * slot for slot, _ in slots]
        purposes[base] = [slots[0][0]] if slots else [stays[base]]

    for (host, town), minutes in graph.day_trips.items():
        if (worths := _day_trip_worths(town, minutes, budget)) and not (roomy and minutes > 90):
            hosted = model.new_bool_var("")
            model.add_implication(hosted, stays[host])
            seen_from[town].append(hosted)
            purposes[host].append(hosted)
            slots = _slots(model, worths, hosted)
            gains += slots
            used[host] += [2 * HALF_DAY_MINUTES * slot for slot, _ in slots]
            if slots and minutes > 60:  # nearer than that, it can share a day with its host
                model.add_implication(hosted, slots[0][0])

    model.add(sum(days.values()) == request.days)
    for base in bases:
        model.add(sum(used[base]) <= 2 * HALF_DAY_MINUTES * days[base] + (0 if roomy else SLACK_MINUTES))
        model.add(sum(seen_from[base]) <= 1)
        model.add_bool_or([~stays[base], *purposes[base]])
        if base.worths and base.worths[0] >= MUST_WORTH:
            model.add_bool_or(seen_from[base])
    nights = {stay.destination: stay.nights for stay in request.stays}
    for destination in destinations:
        own = [base for base in bases if base.holds(destination)]
        model.add_bool_or([way for base in own for way in seen_from[base]])
        if (fixed := nights.get(destination.id)) is not None:
            model.add(sum(days[base] - arcs.get((base, None), 0) for base in own) == fixed)

    gains += _occasions(model, request, arcs, stays, days)
    weights = [round(gain * PRECISION) for _, gain in gains]
    model.maximize(cp_model.LinearExpr.weighted_sum([variable for variable, _ in gains], weights))
    solver = deterministic_solver(0.02 + 0.002 * request.days)
    if (status := solver.solve(model)) == cp_model.UNKNOWN:
        solver = deterministic_solver(1.0)
        solver.parameters.stop_after_first_solution = True
        status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    following = {one: other for (one, other), arc in arcs.items() if solver.boolean_value(arc)}
    allocations, here = [], following[None]
    while here:
        allocations.append(Allocation(here, solver.value(days[here])))
        here = following[here]
    return allocations


def _arcs(
    model: cp_model.CpModel, bases: Sequence[BaseCandidate], graph: TravelGraph
) -> dict[tuple[BaseCandidate | None, BaseCandidate | None], cp_model.IntVar]:
    pairs = list(graph.between)
    pairs += [] if graph.has_origin else [(None, base) for base in bases]
    pairs += [] if graph.has_end else [(base, None) for base in bases]
    return {pair: model.new_bool_var("") for pair in pairs}


def _occasions(
    model: cp_model.CpModel,
    request: TripRequest,
    arcs: Mapping[tuple[BaseCandidate | None, BaseCandidate | None], cp_model.IntVar],
    stays: Mapping[BaseCandidate, cp_model.IntVar],
    days: Mapping[BaseCandidate, cp_model.IntVar],
) -> list[tuple[cp_model.IntVar, float]]:
    """What is lost by staying in a town on the wrong dates, such as in Bắc Hà on no Sunday."""
    if not any(base.occasions for base in stays):
        return []
    arrives = {base: model.new_int_var(0, request.days, "") for base in stays}
    for (one, other), arc in arcs.items():
        if other:
            model.add(arrives[other] == (arrives[one] + days[one] if one else 0)).only_enforce_if(arc)
    losses = []
    for base in stays:
        for value, open_days in base.occasions:
            missed, there = model.new_bool_var(""), [model.new_bool_var("") for _ in open_days]
            for day, is_there in zip(open_days, there, strict=True):
                model.add(arrives[base] <= max(day - 1, 0)).only_enforce_if(is_there)  # since the night before
                model.add(arrives[base] + days[base] > day).only_enforce_if(is_there)
            model.add_bool_or([~stays[base], missed, *there])
            losses.append((missed, -OCCASION * value))
    return losses


def _minutes_lost(option: TravelOption | None, request: TripRequest, *, first: bool, last: bool) -> int:
    minutes = option.minutes if option and not option.overnight else 0
    if first and request.arrival_time:
        minutes += max(0, minute_of(request.arrival_time) - 8 * 60)
    if last and request.departure_time:
        minutes += max(0, 17 * 60 - minute_of(request.departure_time))
    elif last:
        minutes = max(0, minutes - 90)  # the way home can use the evening
    # The shortest trips are let through, to be judged by their real hours.
    return min(minutes, {1: 200, 2: 400}.get(request.days, 2 * HALF_DAY_MINUTES))


def _slots(
    model: cp_model.CpModel, totals: Sequence[float], allowed: cp_model.IntVar
) -> list[tuple[cp_model.IntVar, float]]:
    """A choice for each further span of time that adds something, with what it adds."""
    gains = (
        (more - less) * (1 if more - less > MUST_WORTH / 4 else FATIGUE**k)
        for k, (less, more) in enumerate(pairwise(totals))
    )
    slots = [(model.new_bool_var(""), gain) for gain in gains if gain > 0.05]
    for before, after in pairwise([allowed, *(slot for slot, _ in slots)]):
        model.add_implication(after, before)
    return slots


def _day_trip_worths(town: BaseCandidate, minutes: int, budget: int) -> list[float]:
    """The total worth of none, one and two day trips to a town."""
    if not town.sites:
        return [0.0] if minutes <= DAY_TRIP_MINUTES else []
    is_must = town.worths[0] >= MUST_WORTH
    if minutes > DAY_TRIP_MINUTES and not is_must:
        return []
    there: float = budget - 2 * minutes
    if town.sites[0].visit_minutes + 2 * minutes + 60 <= EXCURSION_MINUTES:
        there = max(there, town.minutes[0])
    if there < town.minutes[0]:
        return []
    fare = 2 * minutes * PER_MINUTE
    return [0.0, max(town.offers(there) - fare, 0.1), town.offers(2 * there) - 2 * fare]
