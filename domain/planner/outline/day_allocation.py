"""A beam search for the bases, their order and the days in each.

A route grows by one step at a time. Of the routes that fill the same number of days, only the most promising go on.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from heapq import nlargest
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from domain.catalog.destination import Destination, Terrain
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.outlook import Outlook
from domain.planner.outline.region import ON_THE_WAY
from domain.planner.outline.route_steps import CHANGE_OF_BASE, NEXT_DOOR, Step, Steps, Then
from domain.requests.model import Interest

BEAM = 30  # routes for each day, at least
SEARCH_SIZE = 75_000  # routes times pairs of towns times days, so that a small problem has a wider beam
WIDE_BEAM = 1000  # if that finds none
MANY_TOWNS = 6
MISSES_THE_MORNING = 120  # minutes of travel
LONGEST_STAY = 6  # days, among many towns
HOPELESS = 32.0  # a step that loses this much, against what its days earn on average, is not tried
A_TURN = 6.0  # what a route's rank loses for each better one in the same town, so that the beam stays varied
# In units of a prize:
NEEDED = 150.0  # for seeing a town that was asked for. Every route that counts has it, so it only steers the beam
WANTED = 100.0  # for the main towns of a destination that any of its towns would meet
OUT_OF_ORDER = 40.0  # for each place that comes before the one that was named just before it
ANOTHER_START = 50.0  # more for not starting with the first
A_SHORT_TOUR = 9  # days
ANOTHER_COAST = (0.75, 1.3)  # of its draw, for each unnamed beach town after the first; the second on a short tour
ANOTHER_CITY = 0.25  # the same for a second metropolis on a short tour
A_HOTEL_TOO_MANY = 400.0
THE_SAME_ROAD_AGAIN = 45.0
TURNING_BACK = 0.04  # for each km by which a move fails to lead on, away from where the trip began


@dataclass(frozen=True)
class Allocation:
    base: BaseCandidate
    days: int  # with the day of arrival, its day trips and its free days
    by_night: bool = False  # a sleeper leads there
    day_trips: tuple[tuple[BaseCandidate, int], ...] = ()  # each with its days: 0 if it is seen in passing
    free_days: int = 0


class _Path(NamedTuple):
    value: float
    at: BaseCandidate | None
    seen: int  # a bit for each town, and one for the free days
    then: Then
    arrived: int  # the day on which it came to `at`
    nights: int  # in the destination that it is in, if those are fixed
    steps: tuple[Step, ...]


_Rivals = dict[tuple[BaseCandidate | None, int, Then, int, int], _Path]


def allocate_days(destinations: Sequence[Destination], steps: Steps) -> list[Allocation] | None:
    """None when the days are too few for the destinations and the ways between them."""
    width = max(BEAM, SEARCH_SIZE // (len(steps.graph.between) ** 2 * steps.request.days))
    path = _Search(destinations, steps, min(width, WIDE_BEAM - 1)).best()
    path = path or _Search(destinations, steps, WIDE_BEAM).best()
    found: list[Allocation] = []
    for step in path.steps if path else ():
        if step.move and step.town:
            found.append(Allocation(step.town, step.days, step.move.by_night))
        elif step.town:
            trips = (*found[-1].day_trips, (step.town, step.days))
            found[-1] = replace(found[-1], days=found[-1].days + step.days, day_trips=trips)
        else:
            found[-1] = replace(found[-1], days=found[-1].days + step.days, free_days=step.days)
    return found or None


class _Search:
    def __init__(self, destinations: Sequence[Destination], steps: Steps, width: int) -> None:
        self.steps, self.request, self.width, bases = steps, steps.request, width, list(steps.graph.between)
        self.bit: dict[BaseCandidate | None, int] = {each: 1 << k for k, each in enumerate((*bases, None))}
        self.km = {one: {other: one.town.location.km_to(other.town.location) for other in bases} for one in bases}
        own = {each.id: [base for base in bases if base.holds(each)] for each in destinations}
        bits = {id: sum(self.bit[base] for base in holders) for id, holders in own.items()}
        # A single day's drive sees something of the town that it leaves.
        passed = steps.graph.start.id if steps.graph.start and self.request.days == 1 and self.request.arrival else None
        wanted = (each.id for each in destinations if passed not in each.town_ids or len(destinations) == 1)
        self.needs = [*(bits[id] for id in wanted), *(self.bit[base] for base in bases if base.is_needed)]
        self.needs += [self.bit[None]] * bool(self.request.free_days)
        places = [each.id for each in destinations if not each.is_region]
        self.named_before = {base: bits[one] for one, other in pairwise(places) for base in own[other]}
        self.named = sum({self.bit[base] for id in places for base in own[id]})
        coasts = sum(self.bit[base] for base in bases if base.town.known_for[:1] == (Interest.BEACH,))
        cities = sum(self.bit[base] for base in bases if base.town.terrain is Terrain.METROPOLIS)
        self.has_a_coast = any(
            base.is_named and Interest.BEACH in base.town.known_for[:2] and steps.is_by_the_sea(base) for base in bases
        )
        self.coasts, self.cities = coasts, cities * (self.request.days <= A_SHORT_TOUR)
        fixed = (stay for stay in self.request.stays if stay.nights is not None)
        self.fixed = {base: stay for stay in fixed for base in own[stay.destination]}
        self.is_picky = len(bases) >= MANY_TOWNS and width < WIDE_BEAM and not (self.fixed or self.request.max_hotels)
        self.price = self._price_of_a_day(bases)
        self.steps_from = cache(self._steps_from)
        wanted_too = WANTED * (self.request.days > 2)
        self.bonus = {base: NEEDED if self.bit[base] in self.needs else wanted_too * base.is_named for base in bases}
        promise = {base: max(0, self._surplus(base, self.price)[0] + self.bonus[base]) for base in bases}
        self.outlook = Outlook(
            steps.graph, self.request.days, lambda base: self.steps_from(base, Then.ANYTHING), self.bonus, promise
        )

    def best(self) -> _Path | None:
        paths: list[_Rivals] = [{} for _ in range(self.request.days + 1)]
        self._extend(_Path(0, None, 0, Then.ANYTHING, 0, 0, ()), 0, paths)
        for day, rivals in enumerate(paths):
            # A town that is seen in passing takes no day, so such routes join the day that is being extended.
            done: set[int] = set()
            while waiting := [path for path in self._best_of(rivals, day) if id(path) not in done]:
                done.update(map(id, waiting))
                for path in waiting:
                    self._extend(path, day, paths)
        finished = ((value, path) for path in paths[-1].values() if (value := self._finish(path)) is not None)
        return max(finished, key=lambda pair: pair[0], default=(0, None))[1]

    def _best_of(self, rivals: _Rivals, day: int) -> list[_Path]:
        if len(rivals) <= self.width:
            return list(rivals.values())

        def rank(path: _Path) -> float:
            first, at = path.steps[0].town, path.at
            return path.value + (self.outlook.of(first, at, path.seen, self.request.days - day) if first and at else 0)

        turns: Counter[BaseCandidate | None] = Counter()
        ranked = []
        for merit, path in nlargest(
            4 * self.width, ((rank(path), path) for path in rivals.values()), key=itemgetter(0)
        ):
            turns[path.at] += 1
            ranked.append((merit - A_TURN * turns[path.at], path))
        return [path for _, path in nlargest(self.width, ranked, key=itemgetter(0))]

    def _extend(self, path: _Path, day: int, paths: list[_Rivals]) -> None:
        left = self.request.days - day
        turning_back = 0 if self.steps.graph.is_a_round_trip else TURNING_BACK
        for step in self.steps_from(path.at, path.then):
            town, days, gain, move, then, is_a_return = step
            if days > left:
                break
            bit = self.bit[town]
            if (
                bool(path.seen & bit) != is_a_return
                or (nights := self._nights(path, step) if self.fixed else 0) is None
            ):
                continue
            at, arrived = (town, day) if move else (path.at, path.arrived)
            if town and not is_a_return:
                gain += self.bonus[town]
                gain -= _missed(step, arrived, day, self.request.days) if town.occasions else 0
                if move and not town.is_named:
                    is_another_coast = bit & self.coasts and (self.has_a_coast or path.seen & self.coasts)
                    gain -= ANOTHER_COAST[self.request.days <= A_SHORT_TOUR] * town.draw * bool(is_another_coast)
                    gain -= ANOTHER_CITY * town.draw * bool(bit & self.cities and path.seen & self.cities)
                if before := self.named_before.get(town):
                    out_of_order = OUT_OF_ORDER + ANOTHER_START * (not path.seen & self.named)
                    gain -= out_of_order * (not path.seen & before and before != bit)
            if is_a_return:
                if not (earlier := [each for each in path.steps if each.town is town and each.move]):
                    continue  # it was only seen on a day trip
                gain += self.steps.on_returning(earlier, step)
            if not (move and path.steps[-1:] and path.steps[-1].move):
                gain -= THE_SAME_ROAD_AGAIN * self._repeats_a_road(path, step)
            if move and town and path.at:
                gain -= A_HOTEL_TOO_MANY * (not is_a_return and self._has_all_its_hotels(path))
                onward = self.km[path.steps[0].town or town]
                gain -= turning_back * (self.km[path.at][town] + onward[path.at] - onward[town])
            last_stay = arrived if days == left else 0  # the way out costs more after a short one
            key, rivals, value = (at, path.seen | bit, then, nights, last_stay), paths[day + days], path.value + gain
            if key not in rivals or rivals[key].value < value:
                rivals[key] = _Path(value, at, key[1], then, arrived, nights, (*path.steps, step))

    def _repeats_a_road(self, path: _Path, step: Step) -> bool:
        """A far day trip goes to a town that the way in has just passed, or that the way on will pass."""
        if not (path.at and step.town):
            return False
        stays = [each.town for each in path.steps if each.move]
        trip, other = (path.steps[-1].town, step.town) if step.move else (step.town, stays[-2:][0])
        if not (trip and other) or self.steps.graph.day_trips[path.at].get(trip, 0) <= NEXT_DOOR:
            return False
        return self.km[path.at][trip] + self.km[trip][other] <= ON_THE_WAY * self.km[path.at][other]

    def _has_all_its_hotels(self, path: _Path) -> bool:
        most = self.request.max_hotels
        return bool(most and len({step.town for step in path.steps if step.move}) >= most)

    def _steps_from(self, at: BaseCandidate | None, then: Then) -> list[Step]:
        """The shortest first. Among many towns, without those that are hopeless."""
        days = self.request.days
        longest = max(LONGEST_STAY, 3 * days // len(self.km)) if self.is_picky else days
        found = [*self.steps.outings(at)] if at and then is not Then.A_LATE_START else []
        for stays in self.steps.stays(at, then, min(longest, days)):
            net = [step.gain - self.price * step.days for step in stays]
            is_wanted = stays and (town := stays[0].town) and (town.is_needed or town.is_named or town.is_a_gateway)
            floor = (min(0, max(net)) if is_wanted else 0) - HOPELESS
            found += [
                s for s, gain in zip(stays, net, strict=True) if gain > floor or s.is_a_return or not self.is_picky
            ]
        return sorted(found, key=lambda step: step.days)

    def _price_of_a_day(self, bases: Sequence[BaseCandidate]) -> float:
        """The least gain a day at which the towns that are still worth a stay fit the trip."""
        for price in range(0, 200, 3):
            best = ((base, *self._surplus(base, price)) for base in bases)
            if sum(days for base, gain, days in best if gain > 0 or base.is_needed) <= self.request.days:
                return price
        return 200

    def _surplus(self, base: BaseCandidate, price: float) -> tuple[float, int]:
        """What a town adds beyond the price of its days, after a usual move, and those days."""
        worths = ((self.steps.worth(base, days, 3 * 60), days) for days in range(base.least_days, 5))
        return max((worth - 2 * CHANGE_OF_BASE - price * days, days) for worth, days in worths)

    def _nights(self, path: _Path, step: Step) -> int | None:
        """Those spent so far in the destination that the step is in. None if it breaks a fixed count."""
        was = self.fixed.get(path.at) if path.at else None
        now = self.fixed.get(step.town) if step.move and step.town else was
        if was and now != was and path.nights != was.nights:
            return None
        nights = (path.nights if now == was else 0) + step.days if now else 0
        return None if now and (nights > (now.nights or 0) + 1 or step.is_a_return) else nights

    def _finish(self, path: _Path) -> float | None:
        """Its value with the way out. None if it lacks what is needed."""
        out = self.steps.graph.last.get(path.at) if path.at else None
        if not (path.at and out and all(path.seen & need for need in self.needs)):
            return None
        stays = [step for step in path.steps if step.move]
        slept = {self.fixed.get(step.town) for step in stays if step.town}
        if any(stay.nights and stay not in slept for stay in self.fixed.values()):
            return None
        if path.at in self.fixed and path.nights - 1 != self.fixed[path.at].nights:
            return None
        cost = self.steps.ending(stays[-1], self.request.days - path.arrived, out, is_the_only_one=len(stays) == 1)
        return None if cost is None else path.value - cost


def _missed(step: Step, arrived: int, day: int, days: int) -> float:
    """What is lost by coming on the wrong dates, such as to Bắc Hà on no Sunday, or too late for a dawn market."""
    first, last, at_dawn = arrived + 1, day + step.days, days
    if move := step.move:
        first, at_dawn = day + (move.minutes > MISSES_THE_MORNING), day + bool(day or move.minutes)
        last += step.then is Then.A_LATE_START
    lost = 0.0
    for value, open_days, is_at_dawn in step.town.occasions if step.town else ():
        lost += value * open_days.isdisjoint(range(at_dawn if is_at_dawn else first, last))
    return lost
