"""The arrays that the kernel reads and those that it works on.

An *offer* is an item's options on one tour. An item is *roving* if it is required and can be had at several places, as
a meal can. Each tour numbers its own options: first those of fixed items, then those of roving ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.planner.solver.problem import Weights

Records = NDArray[Any]


def _record(**fields: str) -> np.dtype[Any]:
    """Each keyword is a NumPy type, and its value names the fields of that type."""
    return np.dtype([(name, kind) for kind, names in fields.items() for name in names.split()], align=True)


# Indexes that are read most are unsigned, which spares numba a test for negative ones.
TOUR = _record(
    int64="start end opens closes budget capacity wakes "
    "fixed "  # how many options it has of fixed items
    "first_roving last_roving",  # its part of `Given.roving`
)
OPTION = _record(
    float64="prize priority",  # the best prize within its window, and the priority of both its items
    int64="item also cost mark",  # a route is known by the sum of its options' random marks
    uint32="source place row",  # its number in the problem, and its place's row in `outward` and `inward`
    int32="tour duration earliest latest effort load allowance kind",
    bool="restful",
)
OFFER = _record(int64="tour item first last opens closes")  # a range of options, and the span of their windows
ITEM = _record(
    float64="stake",  # how much it hurts to lose it
    int64="first last "  # its part of `Given.offers`
    "load strain "  # the least of its options'
    "holder "  # the tour that has it, or -1
    "freed left "  # the step that last took it out, and from which tour
    "queued rank",  # the step that last queued it, and where
    bool="required roving",
)
STOP = _record(
    float64="worth",
    int64="leg leave latest",  # the travel to it, when it ends, and the latest start that keeps the rest on time
    uint32="option place row",
    int32="kind",
    bool="restful",
)
SUMS = _record(
    float64="value priority company",
    int64="size travel effort load "
    "spare "  # budget
    "touched",  # the step that last changed it
    bool="valid",
)
QUEUED = _record(float64="key", int64="item")
KEPT = _record(float64="value merit", int64="size mark")  # merit is the total of the best trip that had the route
RUN = _record(
    float64="total best "  # value and priority, of the present trip and of the best
    "required "  # the priority of a trip that lacks nothing
    "grain "  # the unit of temperature
    "scale pace "  # a typical prize, and the time that it takes to earn
    "tidiness price "  # what a unit of time, and one of money, are typically worth
    "noise haste thrift",  # this step's mood
    uint64="random",
    int64="step touched freed "  # how many tours this step has touched, and items it has freed
    "money dearest",  # what is left under the ceiling, and the highest cost of an option
    bool="bare complete exact",
)


class Given(NamedTuple):
    travel: NDArray[np.int32]
    tours: Records
    options: Records  # by tour
    offers: Records  # in the order of their items
    roving: Records  # the offers of roving items, in the order of their tours
    wanted: NDArray[np.int64]  # the items that have options
    initial: NDArray[np.int64]  # a row for each option of the warm start: its tour, and its number there
    prizes: NDArray[np.float64]
    company: NDArray[np.float64]
    weights: Weights
    timed: bool  # whether a stop's worth depends on when it is reached
    slots_a_unit: float
    briefest: int  # duration
    # For surveys, by tour and then by option:
    columns: NDArray[np.float32]  # earliest, latest, duration, and strain: the effort less the allowance
    outward: NDArray[np.float32]  # travel from each row's place: the start, the end, then the options' places
    inward: NDArray[np.float32]  # and to it


class SearchState(NamedTuple):
    run: Records  # just one
    items: Records
    stops: Records  # each tour's start, stops and end
    sums: Records
    saved_stops: Records
    saved_sums: Records
    touched: NDArray[np.int64]  # the tours that this step has changed
    freed: NDArray[np.int64]  # the items that it has taken out
    queue: Records
    delays: NDArray[np.float32]  # the last survey's answer
    kept: Records  # by tour
    kept_options: NDArray[np.int32]
