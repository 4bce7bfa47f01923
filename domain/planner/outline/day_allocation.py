"""CP-SAT picks the bases, their order and the days in each, and weighs day trips against changes of base.

Each half day in a town is worth less than the one before, and transfers use up time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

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

Move = tuple[BaseCandidate | None, BaseCandidate | None]  # from None is the trip's start, and to None its end


@dataclass(frozen=True)
class Allocation:
    base: BaseCandidate
    days: int  # with the day of arrival


@dataclass(frozen=True)
class TravelGraph:
    between: Mapping[Move, TravelOption]  # the ways that exist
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
    allocator = _Allocator(request, destinations, bases, graph)
    allocator.add_moves(earlier)
    allocator.add_stays()
    allocator.add_day_trips(roomy=roomy)
    allocator.add_limits(slack=0 if roomy else SLACK_MINUTES)
    allocator.add_occasions()
    return allocator.solve()


class _Allocator:
    def __init__(
        self,
        request: TripRequest,
        destinations: Sequence[Destination],
        bases: Sequence[BaseCandidate],
        graph: TravelGraph,
    ) -> None:
        self.request, self.destinations, self.bases, self.graph = request, destinations, bases, graph
        self.named = [next(base for base in bases if destination.base in base.ring) for destination in destinations]
        self.model = model = cp_model.CpModel()
        self.stays = {base: model.new_bool_var("") for base in bases}
        self.days = {base: model.new_int_var(0, request.days, "") for base in bases}
        moves: list[Move] = [*graph.between, *((None, base) for base in bases if not graph.has_origin)]
        moves += [(base, None) for base in bases if not graph.has_end]
        self.moves = {move: model.new_bool_var("") for move in moves}
        self.gains: list[tuple[cp_model.IntVar, float]] = []
        self.minutes_used: dict[BaseCandidate, list[cp_model.LinearExprT]] = {base: [] for base in bases}
        self.seen_from = {base: [self.stays[base]] for base in bases}  # by a stay there, or on a day trip
        self.purposes: dict[BaseCandidate, list[cp_model.IntVar]] = {}  # a stay needs its own sights, or a day trip's

    def add_moves(self, earlier: Sequence[Town]) -> None:
        model, moves, named = self.model, self.moves, self.named
        node: dict[BaseCandidate | None, int] = {None: 0} | {base: k for k, base in enumerate(self.bases, 1)}
        skips = [(node[base], node[base], ~self.stays[base]) for base in self.bases]
        model.add_circuit([*((node[one], node[other], made) for (one, other), made in moves.items()), *skips])
        model.add_exactly_one(made for (one, _), made in moves.items() if one is None)  # even if there is none
        had = dict.fromkeys(base for town in earlier for base in self.bases if town in base.ring)
        as_named, as_before = set[object](pairwise(named)), set[object](pairwise([None, *had]))
        is_tour = len(self.destinations) > 1 or self.destinations[0].kind is DestinationKind.REGION
        for (one, other), made in moves.items():
            option, base = self.graph.between.get((one, other)), cast(BaseCandidate, other or one)
            gain = NAMED_FIRST * (one is None and other is named[0]) + NAMED_NEXT * ((one, other) in as_named)
            gain += AS_BEFORE * ((one, other) in as_before)
            if option:
                gain -= PER_MINUTE * option.minutes * (0.4 if option.overnight else 1) + CHANGE_OF_BASE
                gain -= PER_KM * option.meters / 1000
            else:  # the trip simply starts or ends at this base
                gain -= PER_MINUTE_TO_AIRPORT * self.graph.to_airport[base] if is_tour else 0
                gain -= 0 if any(map(base.holds, self.destinations)) else UNNAMED_START if other else UNNAMED_END
            self.gains.append((made, gain))
            self.minutes_used[base].append(_minutes_lost(option, self.request, first=not one, last=not other) * made)

    def add_stays(self) -> None:
        most, budget = self.request.days, PACE[self.request.pace].minutes
        for base, stays in self.stays.items():
            self.model.add(self.days[base] >= stays)
            self.model.add(self.days[base] <= most * stays)
            slots = _slots(self.model, [base.offers(half * budget / 2) for half in range(2 * most + 1)], stays)
            spare_day = 0.002 * base.offers(most * budget) ** 0.5  # it goes to the richest
            self.gains += [(stays, NAMED_BASE * (base in self.named) + MUST_WORTH * base.has_lodging)]
            self.gains += [(self.days[base], spare_day), *slots]
            self.minutes_used[base] += [HALF_DAY_MINUTES * slot for slot, _ in slots]
            self.purposes[base] = [slots[0][0]] if slots else [stays]

    def add_day_trips(self, *, roomy: bool) -> None:
        for (host, town), minutes in self.graph.day_trips.items():
            worths = _day_trip_worths(town, minutes, PACE[self.request.pace].minutes)
            if worths and not (roomy and minutes > 90):
                hosted = self.model.new_bool_var("")
                self.model.add_implication(hosted, self.stays[host])
                self.seen_from[town].append(hosted)
                self.purposes[host].append(hosted)
                self.gains += (slots := _slots(self.model, worths, hosted))
                self.minutes_used[host] += [2 * HALF_DAY_MINUTES * slot for slot, _ in slots]
                if slots and minutes > 60:  # nearer than that, it can share a day with its host
                    self.model.add_implication(hosted, slots[0][0])

    def add_limits(self, slack: int) -> None:
        model, days, nights = self.model, self.days, {stay.destination: stay.nights for stay in self.request.stays}
        model.add(sum(days.values()) == self.request.days)
        for base in self.bases:
            model.add(sum(self.minutes_used[base]) <= 2 * HALF_DAY_MINUTES * days[base] + slack)
            model.add(sum(self.seen_from[base]) <= 1)
            model.add_bool_or([~self.stays[base], *self.purposes[base]])
            if base.worths and base.worths[0] >= MUST_WORTH:
                model.add_bool_or(self.seen_from[base])
        for destination in self.destinations:
            own = [base for base in self.bases if base.holds(destination)]
            model.add_bool_or([way for base in own for way in self.seen_from[base]])
            if (fixed := nights.get(destination.id)) is not None:
                model.add(sum(days[base] - self.moves.get((base, None), 0) for base in own) == fixed)

    def add_occasions(self) -> None:
        """What is lost by staying in a town on the wrong dates, such as in Bắc Hà on no Sunday."""
        if not any(base.occasions for base in self.bases):
            return
        model, days = self.model, self.days
        arrives = {base: model.new_int_var(0, self.request.days, "") for base in self.bases}
        for (one, other), made in self.moves.items():
            if other:
                model.add(arrives[other] == (arrives[one] + days[one] if one else 0)).only_enforce_if(made)
        for base in self.bases:
            for value, open_days in base.occasions:
                missed, there = model.new_bool_var(""), [model.new_bool_var("") for _ in open_days]
                for day, is_there in zip(open_days, there, strict=True):
                    model.add(arrives[base] <= max(day - 1, 0)).only_enforce_if(is_there)  # since the night before
                    model.add(arrives[base] + days[base] > day).only_enforce_if(is_there)
                model.add_bool_or([~self.stays[base], missed, *there])
                self.gains.append((missed, -OCCASION * value))

    def solve(self) -> list[Allocation] | None:
        weights = [round(gain * PRECISION) for _, gain in self.gains]
        self.model.maximize(cp_model.LinearExpr.weighted_sum([variable for variable, _ in self.gains], weights))
        solver = deterministic_solver(0.02 + 0.002 * self.request.days)
        if (status := solver.solve(self.model)) == cp_model.UNKNOWN:
            solver = deterministic_solver(1.0)
            solver.parameters.stop_after_first_solution = True
            status = solver.solve(self.model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None
        following = {one: other for (one, other), made in self.moves.items() if solver.boolean_value(made)}
        allocations, here = [], following[None]
        while here:
            allocations.append(Allocation(here, solver.value(self.days[here])))
            here = following[here]
        return allocations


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
