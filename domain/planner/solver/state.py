"""The state that a search starts from: empty tours, and the scales that free its parameters from units."""

import numpy as np

from domain.planner.solver.kernel import parameters
from domain.planner.solver.kernel.tours import NOWHERE
from domain.planner.solver.problem import NONE, Problem
from domain.planner.solver.records import ITEM, KEPT, QUEUED, RUN, STOP, SUMS, Given, Records, SearchState

NEIGHBOURS = 5  # a typical leg goes to the fifth nearest place
STOPS_A_TOUR = 4  # roughly how many typical prizes a tour's share of the ceiling pays for


def empty_state(problem: Problem, given: Given, seed: int, pool: int) -> SearchState:
    """`pool` is how many routes to keep for each tour."""
    tours, offers = given.tours, given.offers
    options = given.options[np.arange(given.options.shape[1]) < _option_counts(given)[:, None]]
    items = _items(problem, given, options)
    stops = np.zeros((len(tours), np.bincount(offers["tour"]).max() + 2), STOP)
    stops["kind"] = NONE
    stops["place"][:, 0], stops["leave"][:, 0] = tours["start"], tours["opens"]
    stops["place"][:, 1], stops["latest"][:, 1], stops["row"][:, 1] = tours["end"], tours["closes"], 1
    kept = np.zeros((len(tours), 1 + pool), KEPT)
    kept["merit"] = NOWHERE
    return SearchState(
        run=_run(problem, given, options, items, seed),
        items=items,
        stops=stops,
        sums=np.zeros(len(tours), SUMS),
        saved_stops=np.zeros_like(stops),
        saved_sums=np.zeros(len(tours), SUMS),
        touched=np.zeros(len(tours), np.int64),
        freed=np.zeros(len(items), np.int64),
        queue=np.zeros(len(items), QUEUED),
        delays=np.zeros(given.options.shape[1], np.float32),
        kept=kept,
        kept_options=np.zeros((*kept.shape, stops.shape[1]), np.int32),
    )


def _option_counts(given: Given) -> Records:
    offers = given.offers
    return np.bincount(offers["tour"], offers["last"] - offers["first"], len(given.tours))


def _items(problem: Problem, given: Given, options: Records) -> Records:
    items = np.zeros(max(options["item"].max(), options["also"].max()) + 1, ITEM)
    bounds = np.searchsorted(given.offers["item"], np.arange(len(items) + 1))
    items["first"], items["last"], items["holder"] = bounds[:-1], bounds[1:], NONE
    items["required"] = [item in problem.required for item in range(len(items))]
    items["roving"][given.roving["item"]] = True
    by_item = options[np.argsort(options["item"], kind="stable")]
    firsts = np.searchsorted(by_item["item"], given.wanted)
    items["load"][given.wanted] = np.minimum.reduceat(by_item["load"], firsts)
    items["strain"][given.wanted] = np.minimum.reduceat(by_item["effort"] - by_item["allowance"], firsts)
    items["stake"][given.wanted] = np.maximum.reduceat(by_item["prize"], firsts)
    items["stake"][items["required"] & ~items["roving"]] = max(items["stake"].max(), 1e-6)
    return items


def _run(problem: Problem, given: Given, options: Records, items: Records, seed: int) -> Records:
    is_optional = ~items["required"][options["item"]] & (options["prize"] > 0)
    typical = options[is_optional] if is_optional.any() else options
    places = np.unique(typical["place"])
    legs = np.sort(given.travel[places].take(places, axis=1))[:, min(NEIGHBOURS, len(places) - 1)]
    scale = max(np.median(typical["prize"]), 0) or 1.0
    pace = max(np.median(typical["duration"]) + np.median(legs), 1.0)
    offered = np.union1d(options["item"], options["also"]).tolist()

    run = np.zeros(1, RUN)
    run["random"], run["best"], run["scale"], run["pace"] = seed, NOWHERE, scale, pace
    prizes = options["prize"][options["prize"] > 0]
    run["grain"] = np.median(prizes) if len(prizes) else scale
    run["tidiness"] = parameters.TIDINESS * scale / pace
    run["money"], run["dearest"] = given.weights.ceiling, options["cost"].max()
    run["price"] = scale * STOPS_A_TOUR * len(given.tours) / max(given.weights.ceiling, 1)
    run["required"] = sum(problem.required.get(item, 0) for item in offered)
    return run
