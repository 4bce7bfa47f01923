"""Choosing places for roving items, such as meals."""

import numpy as np

from domain.planner.solver.kernel.insertion import NO_FIT, best_place, is_allowed, survey
from domain.planner.solver.kernel.jit import Array, compiled, inlined, pasted
from domain.planner.solver.kernel.rng import below, uniform
from domain.planner.solver.kernel.tours import NOWHERE, add, remove


@inlined
def best_seat(p: Array, s: Array, offer: Array) -> int:
    """The option of an offer that the last survey favours, or -1."""
    run, best, best_rank = s.run[0], -1, NOWHERE
    options, toll, noise = p.options[offer.tour], p.weights.travel + run.tidiness, run.noise + 1e-6 * run.scale
    for o in range(np.uint64(offer.first), np.uint64(offer.last)):
        signed: Array = np.int64(o)
        rank = options[o].prize - toll * s.delays[o] - run.thrift * options[o].cost
        if rank + noise > best_rank and s.delays[o] < NO_FIT and is_allowed(p, s, offer.tour, signed):
            rank += noise * uniform(run)  # never quite none, so that ties fall by chance
            if rank > best_rank:
                best, best_rank = signed, rank
    return best


@compiled
def seat(p: Array, s: Array, t: int) -> None:
    """Gives a tour the roving items that it lacks, each at the place that suits its other stops."""
    run, tour = s.run[0], p.tours[t]
    count = tour.last_roving - tour.first_roving
    turn = below(run, count)
    for i in range(count):
        offer = p.roving[tour.first_roving + (i + turn) % count]
        if s.items[offer.item].holder >= 0:
            continue
        survey(p, s, t, offer.first, offer.last, offer.opens, offer.closes, 0.0)
        for _ in range(offer.last - offer.first):
            best = best_seat(p, s, offer)
            if best < 0:
                break
            position = best_place(p, s, t, best)[0]
            if position:
                add(p, s, t, best, position)
                break
            s.delays[best] = NO_FIT


@pasted
def reseat(p: Array, s: Array, t: int) -> None:
    """Chooses a tour's roving items anew, now that its other stops are known."""
    for offer in p.roving[p.tours[t].first_roving : p.tours[t].last_roving]:
        for k in range(1, s.sums[t].size + 1):
            if offer.first <= s.stops[t, k].option < offer.last:
                remove(p, s, t, k, 1)
                seat(p, s, t)
                break
