"""What a route can do next, and what that gains: a stay, a day trip or its free days."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from domain.catalog.destination import Town
from domain.clock import minute_of
from domain.itinerary.limits import DAY_START, EXCURSION_MINUTES, PACE
from domain.itinerary.themes import free_days_of, is_beach_time, takes_it_easy
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.draw import TOP
from domain.planner.outline.travel_graph import PER_MINUTE, Move, TravelGraph
from domain.requests.model import Interest, TripRequest
from domain.travel.network import ROAD_MODES

# In minutes:
DAY_MINUTES = 9 * 60
SLACK = 30  # of travel, that a stay can take without losing anything
A_LATE_START = 150  # after a night on board or a dawn market
LONGEST_AFTER_A_LATE_START, A_LONG_MOVE = 7 * 60 + 30, 5 * 60
NEXT_DOOR = 60  # one way. A town this near is seen on any day, and a farther one on a day of its own
USUAL_DAY_TRIP, FARTHEST_USUAL_DAY_TRIP = 135, 170  # one way; the second for a town that is asked for
A_DAY_OUT = 9 * 60 + 30  # without its lunch
WORTH_A_DAY = 3  # the least standing of a town that nobody named, where there are far better ones
MOVING_IS_EXPECTED_UNTIL = 4  # days. A trip this short may well change base every night
# In units of a prize:
CHANGE_OF_BASE, COMING_BACK = 16.0, 6.0
ONE_NIGHT, A_GOOD_DAY = 0.26, 0.17  # of the town's draw; the second for each of the days that it is usually given
SLEEPER_AGAIN = 24.0  # after only one night in a bed: since another sleeper or the arrival, or in a great town
A_NIGHT_ON_BOARD = 18.0
NAMED_BASE = 22.0  # for sleeping where a destination's visitors do
HARDLY_SEEN = 60.0  # for a named town with no time for even its first sight
LEAVING_ONES_HOTEL = 80.0  # for a town next door
A_FAR_DAY_TRIP, PER_FAR_MINUTE = 45.0, 2.0
AS_BEFORE = 10.0  # for each move that an earlier plan made too
IN_PASSING = 25.0  # for a town that has no day of its own, for each hour away
AN_IDLE_DAY = 5.0  # beyond what a town has to offer
A_STALE_DAY = 16.0  # in a town that nobody named, beyond the days that it is usually given
A_DAY_BY_THE_SEA = (20.0, 32.0)  # for those who came for it; the second if for nothing else
A_FREE_DAY_BY_THE_SEA = 34.0
NORTH_FIRST = 0.3  # for each degree; it only settles which way round a tour runs
ON_A_DAY_TRIP = 0.72  # of what the same hours are worth to those who stay, and have the mornings and evenings too
FROM_NEXT_DOOR = 0.88  # and from a greater town next door


class Then(Enum):
    """What a short stay means for the next move."""

    ANYTHING = auto()
    NO_SLEEPER = auto()
    A_TIRING_SLEEPER = auto()
    A_LATE_START = auto()


class Step(NamedTuple):
    town: BaseCandidate | None  # None: the free days
    days: int
    gain: float
    move: Move | None = None  # None: from the base where the travellers are
    then: Then = Then.ANYTHING
    is_a_return: bool = False


class Steps:
    """`earlier` are the towns of an earlier plan's nights, in order. A roomy route counts time cautiously."""

    def __init__(self, request: TripRequest, graph: TravelGraph, earlier: Sequence[Town], *, roomy: bool) -> None:
        self.request, self.graph, self.roomy = request, graph, roomy
        had = dict.fromkeys(base for town in earlier for base in graph.between if town in base.ring)
        self._as_before = set(pairwise([None, *had]))
        self._best_standing = max(base.town.standing or 0 for base in graph.between)
        self.worth = cache(self._worth)

    def stays(self, at: BaseCandidate | None, then: Then, longest: int) -> Iterator[list[Step]]:
        """For each move, the stays that it could lead to."""
        for base, move in self.graph.between[at] if at else self.graph.first.items():
            if then is Then.A_LATE_START and move.minutes > LONGEST_AFTER_A_LATE_START:
                continue
            if not (move.by_night and then in (Then.NO_SLEEPER, Then.A_LATE_START)):
                yield list(self._stays(at, then, base, move, longest))

    def outings(self, at: BaseCandidate) -> Iterator[Step]:
        for town, minutes in self.graph.day_trips[at].items():
            if town.sites and not town.has_lodging and not (self.roomy and minutes > 90):
                yield from self._day_trips(at, town, minutes)
        request, days = self.request, free_days_of(self.request)
        by_the_sea = self.is_by_the_sea(at)
        is_a_resort = at.is_named and at.town.known_for[:1] == (Interest.BEACH,)  # it has pools in any season
        if days and (by_the_sea or is_a_resort or request.free_days):
            gain = (
                A_FREE_DAY_BY_THE_SEA * (by_the_sea or is_a_resort) / (1 if Interest.BEACH in request.interests else 3)
            )
            yield Step(None, days, gain * days)

    def on_returning(self, earlier: Sequence[Step], again: Step) -> float:
        """What another stay adds to the earlier ones there. A step does not know of them, so its gain lacks this."""
        if not (town := again.town):
            return 0.0

        def worth(steps: Sequence[Step]) -> float:
            lost = sum(step.move.minutes + SLACK for step in steps if step.move) - SLACK
            return self.worth(town, sum(step.days for step in steps), lost)

        return worth([*earlier, again]) - worth(earlier) - CHANGE_OF_BASE * (len(earlier) - 1)

    def ending(self, stay: Step, days: int, out: Move, *, is_the_only_one: bool) -> float | None:
        """What the way out costs a last stay that has so many days with its outings. None if it cannot be made."""
        if not (stay.town and stay.move):
            return None
        lost = stay.move.minutes + out.minutes
        has_the_day = stay.is_a_return and stay.move.by_night
        if stay.days == 1 and out.minutes and not (is_the_only_one or has_the_day):  # one day would hold two journeys
            return out.cost + max(0, stay.gain) + 2 * CHANGE_OF_BASE + lost / 4 if lost < DAY_MINUTES else None
        if stay.is_a_return:
            return out.cost + AN_IDLE_DAY * out.minutes / DAY_MINUTES
        less = self.worth(stay.town, stay.days, stay.move.minutes) - self.worth(stay.town, stay.days, lost)
        is_a_tour = not is_the_only_one and self.request.days > MOVING_IS_EXPECTED_UNTIL
        is_one_night = days == 2 and is_a_tour and not stay.town.cruise
        no_night_on_board = A_NIGHT_ON_BOARD * bool(days == 1 and stay.then is Then.A_LATE_START and stay.town.cruise)
        less += _hurry(stay.town) * (days > stay.days == 2 and stay.move.minutes > A_LONG_MOVE)  # only the last is left
        return out.cost + less + 1.8 * _hurry(stay.town) * is_one_night + no_night_on_board

    def _stays(
        self, at: BaseCandidate | None, then: Then, base: BaseCandidate, move: Move, longest: int
    ) -> Iterator[Step]:
        if then is Then.A_LATE_START:
            move = replace(move, minutes=move.minutes + A_LATE_START)
        gain = AS_BEFORE * ((at, base) in self._as_before) - move.cost
        gain -= SLEEPER_AGAIN * (move.by_night and then is Then.A_TIRING_SLEEPER)
        gain -= CHANGE_OF_BASE * bool(at and Interest.BEACH in self.request.stated_interests[:1])
        gain += -CHANGE_OF_BASE if at else NORTH_FIRST * base.town.location.lat
        if at and self.graph.day_trips[at].get(base, DAY_MINUTES) <= NEXT_DOOR:
            gain -= LEAVING_ONES_HOTEL * (at.has_lodging != base.has_lodging)
            gain -= CHANGE_OF_BASE / (2 if at.is_named and base.is_named else 1)
        after_one = Then.NO_SLEEPER if move.by_night or move.minutes > A_LONG_MOVE else Then.ANYTHING
        if at and base.is_a_gateway:
            again = gain + CHANGE_OF_BASE - COMING_BACK
            yield Step(base, 1, again, move, after_one, is_a_return=True)
            yield Step(base, 2, again, move, Then.ANYTHING, is_a_return=True)
        if base.least_days == 1:
            is_on_board = base.is_in_time_to_board(move.minutes)
            is_hurried = not is_on_board and self.request.days > MOVING_IS_EXPECTED_UNTIL
            if is_hurried and base.is_named and base.usual_days >= 2 and after_one is Then.ANYTHING:
                after_one = Then.A_TIRING_SLEEPER  # or it would have no night at all
            after = Then.A_LATE_START if is_on_board or (base.has_a_dawn and not move.by_night) else after_one
            yield Step(base, 1, gain + self.worth(base, 1, move.minutes) - _hurry(base) * is_hurried, move, after)
        for days in range(max(2, base.least_days), longest + 1):
            is_tiring = move.by_night or (base.usual_days >= 2 if at else move.minutes)
            after = Then.A_TIRING_SLEEPER if is_tiring and days == 2 else Then.ANYTHING
            yield Step(base, days, gain + self.worth(base, days, move.minutes), move, after)

    def _worth(self, base: BaseCandidate, days: int, lost: int) -> float:
        """Of so many days in a town, less some minutes on the way."""
        value = NAMED_BASE * base.is_named
        lost_days = max(0, lost - SLACK * (not self.roomy)) / DAY_MINUTES
        minutes = (days - lost_days) * PACE[self.request.pace].minutes
        if base.cruise and (days > 1 or base.is_in_time_to_board(lost)):
            value, minutes = value + A_NIGHT_ON_BOARD, max(minutes, base.minutes[0])
        value -= HARDLY_SEEN * bool(base.is_named and base.minutes and minutes < base.minutes[0] / 2)
        if Interest.BEACH in self.request.stated_interests and self.is_by_the_sea(base):
            by_the_sea = A_DAY_BY_THE_SEA[self.request.stated_interests == (Interest.BEACH,)]
            return value + base.offers(minutes) + by_the_sea * (days - lost_days)
        value += A_GOOD_DAY * min(base.draw, TOP) * min(max(0, days - lost_days), base.usual_days)
        idle_days: float = max(0, minutes - (base.minutes[-1] if base.minutes else 0)) / DAY_MINUTES
        value -= A_STALE_DAY * max(0, days - lost_days - base.usual_days) * (not (base.is_named or base.is_needed))
        return value + base.offers(minutes) - AN_IDLE_DAY * idle_days * sqrt(idle_days)

    def is_by_the_sea(self, base: BaseCandidate) -> bool:
        return is_beach_time(base.town, (self.request.start_date + timedelta(self.request.days // 2)).month)

    def _day_trips(self, host: BaseCandidate, town: BaseCandidate, minutes: int) -> Iterator[Step]:
        is_asked_for, budget = town.is_needed or town.is_named, PACE[self.request.pace].minutes
        cost = 2 * minutes * PER_MINUTE * (1 + takes_it_easy(self.request)) + A_FAR_DAY_TRIP * (
            minutes > USUAL_DAY_TRIP
        )
        cost += PER_FAR_MINUTE * max(0, minutes - FARTHEST_USUAL_DAY_TRIP)
        may_drive = not self.request.transfer_modes or not set(ROAD_MODES).isdisjoint(self.request.transfer_modes)
        if not is_asked_for and (town.town.standing or WORTH_A_DAY) < WORTH_A_DAY <= self._best_standing - 1:
            return
        if minutes <= NEXT_DOOR:
            share = FROM_NEXT_DOOR if (host.town.standing or 0) > (town.town.standing or 0) else ON_A_DAY_TRIP
            for days in (1, 2, 3):
                yield Step(town, days, share * town.offers(days * (budget - 1.5 * minutes)) - days * cost)
        elif is_asked_for or (minutes <= USUAL_DAY_TRIP and may_drive and self._is_a_day_out(town)):
            late = max(0, minute_of(self.request.day_start) - DAY_START + 30) if self.request.day_start else 0
            there: float = min(budget, A_DAY_OUT - late - 2 * minutes)
            if is_asked_for and town.sites[0].visit_minutes + 2 * minutes + 60 <= EXCURSION_MINUTES:
                there = max(there, town.minutes[0])
            if there >= town.minutes[0]:
                share = ON_A_DAY_TRIP ** (2 if (town.town.standing or 0) > (host.town.standing or 5) else 1)
                yield Step(town, 1, share * town.offers(there) - cost - A_FAR_DAY_TRIP * (not may_drive))
        if is_asked_for and minutes <= USUAL_DAY_TRIP:
            yield Step(town, 0, town.offers(120) / 3 - cost - IN_PASSING * minutes / 60)

    def _is_a_day_out(self, town: BaseCandidate) -> bool:
        """Not a loop, nor a town that is better seen from a greater one next door."""
        near = (host for host, minutes in self.graph.day_trips[town].items() if minutes <= NEXT_DOOR)
        return len(town.ring) == 1 and all((host.town.standing or 0) <= (town.town.standing or 0) for host in near)


def _hurry(base: BaseCandidate) -> float:
    """What a stay of one night loses. That is little in a town whose sights take half a day."""
    return max(CHANGE_OF_BASE, ONE_NIGHT * min(base.draw, TOP)) * min(1, max(0.3, base.usual_days - 0.6))
