"""A team orienteering problem with time windows, on plain numbers. It knows nothing of sites or meals.

A *tour* runs from one place to another within a span of time. An *item* can be had once in the whole trip. An *option*
is one way to have an item: on one tour, at one place, within one window.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNLIMITED = 2**30
NONE = -1


class Tour(NamedTuple):
    start: int
    end: int
    opens: int
    closes: int
    budget: int = UNLIMITED  # for the options' effort and the travel between them
    capacity: int = UNLIMITED  # for the options' load
    wakes: int = 0  # a wait for the first stop counts only from this time


class Option(NamedTuple):
    tour: int
    item: int
    place: int
    duration: int
    earliest: int
    latest: int  # start
    also: int = NONE  # a second item that it uses up
    effort: int = 0
    load: int = 0
    allowance: int = 0  # added to the tour's budget
    kind: int = NONE  # its row in the problem's `company`
    restful: bool = False  # waiting before or after it costs nothing
    cost: int = 0


class Weights(NamedTuple):
    travel: float = 0.0  # the cost of a unit of travel
    wait: float = 0.0  # the cost of a unit of waiting, past the first `patience` of each wait
    patience: int = 0
    fullness: float = 0.0  # times the root of a tour's effort: even tours beat a full one and an empty one
    slot: int = UNLIMITED  # how long one column of the prizes lasts
    ceiling: int = 2**62  # on the options' cost
    in_a_row: float = 0.0  # what two options that gain by their company gain more, where one follows the other


@dataclass(frozen=True)
class Problem:
    travel: NDArray[np.int32]
    tours: Sequence[Tour]
    options: Sequence[Option]  # in the order of their tours
    prizes: NDArray[np.float64]  # for each option, by the slot that it starts in
    weights: Weights = field(default_factory=Weights)
    # Items that must be had, each with a priority far above any prize. Where not all fit, the lowest are given up.
    required: Mapping[int, float] = field(default_factory=dict)
    # What options of two kinds gain, or lose, by being on one tour. Symmetric.
    company: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, 0)))
    # A warm start: options to put on their tours in this order. Any that does not fit is skipped.
    initial: Sequence[int] = ()

    def starts(self, route: "Route") -> list[int]:
        """When each option of a route starts, at the earliest."""
        tour, starts = self.tours[route.tour], []
        here, free = tour.start, tour.opens
        for option in (self.options[o] for o in route.options):
            starts.append(max(free + int(self.travel[here, option.place]), option.earliest))
            here, free = option.place, starts[-1] + option.duration
        return starts


@dataclass(frozen=True, slots=True)
class Route:
    """The options on one tour, in order."""

    tour: int
    options: tuple[int, ...]
    value: float


@dataclass(frozen=True)
class Solution:
    """One route for each tour. A required item that is missing from them could not be fitted."""

    routes: list[Route]
    cut_short: bool = False

    @property
    def value(self) -> float:
        return sum(route.value for route in self.routes)
