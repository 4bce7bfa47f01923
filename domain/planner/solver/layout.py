"""Lays a problem out as the arrays that the kernel reads."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.planner.solver.kernel.insertion import LANES
from domain.planner.solver.problem import Option, Problem, Tour, Weights
from domain.planner.solver.records import OFFER, OPTION, TOUR, Given, Records


def lay_out(problem: Problem) -> Given:
    """Every part gets one fixed type, or numba would compile the kernel anew."""
    travel, prizes = np.array(problem.travel, np.int32, order="C"), np.array(problem.prizes, np.float64, order="C")
    weights = Weights._make(type(like)(weight) for like, weight in zip(Weights(), problem.weights, strict=True))
    tours = _records(problem.tours, Tour._fields, TOUR)
    listed = _listed_options(problem)
    is_roving = _is_roving(problem, listed)
    order = np.lexsort((listed["item"], is_roving, listed["tour"]))
    listed, is_roving = listed[order], is_roving[order]

    numbers = np.arange(len(listed)) - np.searchsorted(listed["tour"], listed["tour"])
    options = np.zeros((len(tours), (numbers.max(initial=0) // LANES + 1) * LANES), OPTION)
    options[listed["tour"], numbers] = listed
    options["mark"] = np.random.default_rng(0).integers(2**48, size=options.shape[1])

    firsts = np.flatnonzero(np.diff(listed["item"], prepend=-1) | np.diff(listed["tour"], prepend=-1))
    offers = _offers(listed, numbers, firsts)
    roving = offers[is_roving[firsts]]
    bounds = np.searchsorted(roving["tour"], np.arange(len(tours) + 1))
    tours["first_roving"], tours["last_roving"] = bounds[:-1], bounds[1:]
    tours["fixed"] = np.bincount(listed["tour"][~is_roving], minlength=len(tours))

    columns = [options["earliest"], options["latest"], options["duration"], options["effort"] - options["allowance"]]
    warm = np.argsort(order)[np.array(problem.initial, np.intp)]
    outward, inward = _travel_rows(travel, tours, options)
    return Given(
        travel=travel,
        tours=tours,
        options=options,
        offers=offers[np.argsort(offers["item"], kind="stable")],
        roving=roving,
        wanted=np.unique(offers["item"]),
        initial=np.stack([listed["tour"][warm], numbers[warm]], axis=1).astype(np.int64, order="C"),
        prizes=prizes,
        company=np.array(problem.company, np.float64, order="C"),
        weights=weights,
        timed=weights.wait != 0 or prizes.shape[1] > 1,
        slots_a_unit=1 / weights.slot,
        briefest=int(listed["duration"].min()),
        columns=np.ascontiguousarray(np.stack(columns, axis=1), np.float32),
        outward=outward,
        inward=inward,
    )


def _records(rows: Sequence[tuple[int, ...]], names: tuple[str, ...], kind: np.dtype[Any]) -> Records:
    records, columns = np.zeros(len(rows), kind), np.fromiter(chain.from_iterable(rows), np.int64)
    for index, name in enumerate(names):
        records[name] = columns[index :: len(names)]
    return records


def _listed_options(problem: Problem) -> Records:
    listed = _records(problem.options, Option._fields, OPTION)
    listed["source"] = np.arange(len(listed))
    priority = problem.required.get
    listed["priority"] = [priority(option.item, 0) + priority(option.also, 0) for option in problem.options]
    slots = np.arange(problem.prizes.shape[1])
    first, last = (np.clip(listed[end] // problem.weights.slot, 0, slots[-1]) for end in ("earliest", "latest"))
    is_outside = (slots < first[:, None]) | (slots > np.maximum(first, last)[:, None])
    listed["prize"] = np.where(is_outside, -np.inf, problem.prizes).max(axis=1)
    return listed


def _is_roving(problem: Problem, listed: Records) -> NDArray[np.bool_]:
    some_place = np.zeros(listed["item"].max() + 1, np.uint32)
    some_place[listed["item"]] = listed["place"]
    at_several = listed["item"][some_place[listed["item"]] != listed["place"]]
    return np.isin(listed["item"], list(problem.required.keys() & set(at_several.tolist())))


def _offers(listed: Records, numbers: NDArray[np.intp], firsts: NDArray[np.intp]) -> Records:
    offers = np.zeros(len(firsts), OFFER)
    offers["tour"], offers["item"], offers["first"] = listed["tour"][firsts], listed["item"][firsts], numbers[firsts]
    offers["last"] = offers["first"] + np.diff(firsts, append=len(listed))
    offers["opens"] = np.minimum.reduceat(listed["earliest"], firsts)
    offers["closes"] = np.maximum.reduceat(listed["latest"], firsts)
    return offers


def _travel_rows(travel: NDArray[np.int32], tours: Records, options: Records) -> NDArray[np.float32]:
    """The travel from, and to, each place of a tour, for all of its options. Gives each option its row."""
    places = [np.unique(own["place"], return_inverse=True) for own in options]
    rows = np.zeros((2, len(tours), 2 + max(len(each) for each, _ in places), options.shape[1]), np.float32)
    for t, (each, row) in enumerate(places):
        options["row"][t] = 2 + row
        ends = [tours["start"][t], tours["end"][t], *each.tolist()]
        for direction, matrix in enumerate((travel, travel.T)):
            rows[direction, t, : len(ends)] = matrix[ends].take(options["place"][t], axis=1)
    return rows
