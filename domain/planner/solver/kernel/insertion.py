"""Where an option fits on a tour, and what it would gain there."""

import math

import numpy as np

from domain.planner.solver.kernel.jit import Array, inlined
from domain.planner.solver.kernel.rng import uniform
from domain.planner.solver.kernel.tours import NOWHERE, company_of, in_a_row, worth_at

NO_FIT = np.float32(1e30)
LANES = 8  # a survey covers whole vectors of options


@inlined
def is_allowed(p: Array, s: Array, t: int, o: int) -> bool:
    """Whether the load, the money and the second item leave room for an option."""
    option = p.options[t, o]
    if s.sums[t].load + option.load > p.tours[t].capacity or option.cost > s.run[0].money:
        return False
    return bool(option.also < 0 or s.items[option.also].holder < 0)


@inlined
def survey(p: Array, s: Array, t: int, first: int, last: int, opens: int, closes: int, haste: float) -> None:
    """Sets `s.delays`, for a range of options, to the least that each adds in travel and a share of its wait.

    The inner loop has no branch and reads plain rows, so it compiles to vector instructions. It only screens:
    `best_place` has the last word. No option of the range starts before `opens` or after `closes`.
    """
    stops, delays, share = s.stops[t], s.delays, np.float32(haste)
    earliest, latest, duration, strain = p.columns[t, 0], p.columns[t, 1], p.columns[t, 2], p.columns[t, 3]
    low, high = np.uint64(first // LANES * LANES), np.uint64((last + LANES - 1) // LANES * LANES)
    for o in range(low, high):
        delays[o] = NO_FIT
    for k in range(s.sums[t].size + 1):
        before, after = stops[k], stops[k + 1]
        if before.leave > closes or after.latest < max(opens, before.leave) + p.briefest:
            continue
        outward, inward = p.outward[t, before.row], p.inward[t, after.row]
        leave, due, leg = np.float32(before.leave), np.float32(after.latest), np.float32(after.leg)
        spare = np.float32(s.sums[t].spare)
        for o in range(low, high):
            arrival, added = leave + outward[o], outward[o] + inward[o] - leg
            start = arrival if arrival > earliest[o] else earliest[o]
            fits = (start <= latest[o]) & (start + duration[o] + inward[o] <= due) & (added + strain[o] <= spare)
            delay, least = added + share * (start - arrival), delays[o]
            delays[o] = delay if fits & (delay < least) else least


@inlined
def knock_on(p: Array, s: Array, t: int, position: int, arrival: int, rested: bool) -> float:
    """What the stops from a position on gain or lose, when the first of them is reached at another time."""
    stops, change = s.stops[t], 0.0
    for k in range(position, s.sums[t].size + 1):
        stop = stops[k]
        option = p.options[t, stop.option]
        change += worth_at(p, t, stop.option, arrival, rested) - stop.worth
        leave = max(arrival, option.earliest) + option.duration
        if leave == stop.leave:
            break
        arrival, rested = leave + stops[k + 1].leg, stop.restful
    return change


@inlined
def best_place(p: Array, s: Array, t: int, o: int) -> tuple[int, float, float]:
    """An option's best position, or 0; its gain there; and its rank, which also counts time, money and chance."""
    run, option, weights = s.run[0], p.options[t, o], p.weights
    sums, stops = s.sums[t], s.stops[t]
    position, best_gain, best_rank = 0, NOWHERE, NOWHERE
    spare = sums.spare + option.allowance - option.effort
    for k in range(sums.size + 1):
        before, after = stops[k], stops[k + 1]
        if before.leave > option.latest:
            break
        if max(before.leave, option.earliest) + option.duration > after.latest:
            continue
        there, on = p.travel[before.place, option.place], p.travel[option.place, after.place]
        start = max(before.leave + there, option.earliest)
        arrival, added = start + option.duration + on, there + on - after.leg
        if start > option.latest or arrival > after.latest or added > spare:
            continue
        gain = worth_at(p, t, o, before.leave + there, before.restful) - weights.travel * added
        gain += in_a_row(p, before.kind, option.kind) + in_a_row(p, option.kind, after.kind)
        gain -= in_a_row(p, before.kind, after.kind)
        if p.timed and run.exact:
            gain += knock_on(p, s, t, k + 1, arrival, option.restful)
        delay = added + run.haste * (start - before.leave - there)
        rank = gain - run.tidiness * delay + run.noise * uniform(run)
        if rank > best_rank:
            position, best_gain, best_rank = k + 1, gain, rank
    if position == 0:
        return position, best_gain, best_rank
    anywhere = company_of(p, s, t, option.kind)
    if option.effort > 0:
        anywhere += weights.fullness * (math.sqrt(sums.effort + option.effort) - math.sqrt(sums.effort))
    return position, best_gain + anywhere, best_rank + anywhere - run.thrift * option.cost
