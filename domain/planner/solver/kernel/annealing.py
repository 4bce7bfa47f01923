"""Ruin and recreate, accepted by simulated annealing."""

import math

from domain.planner.solver.kernel import parameters
from domain.planner.solver.kernel.insertion import is_allowed
from domain.planner.solver.kernel.jit import Array, entry_point, inlined, pasted
from domain.planner.solver.kernel.recreate import fill
from domain.planner.solver.kernel.rng import uniform
from domain.planner.solver.kernel.route_pool import BEST, keep, propose
from domain.planner.solver.kernel.roving import reseat, seat
from domain.planner.solver.kernel.ruin import ruin
from domain.planner.solver.kernel.tours import NOWHERE, add, remove, retime, undo


@inlined
def begin_step(s: Array) -> None:
    """Draws how this step weighs chance, waiting and money when it chooses."""
    run = s.run[0]
    run.step += 1
    run.touched = run.freed = 0
    run.noise = 0.0
    if uniform(run) < parameters.NOISY:  # mostly slight, but now and then enough to overturn any greedy choice
        run.noise = parameters.NOISE * run.scale * uniform(run) / (parameters.TAIL + uniform(run))
    run.haste = uniform(run)
    run.exact = uniform(run) < parameters.EXACT
    run.thrift = run.price * (1e3 if run.bare else parameters.THRIFT) * uniform(run) ** 2


@pasted
def recreate(p: Array, s: Array) -> None:
    """Roving items mostly come last, so that a day's meals follow its sites rather than anchor them."""
    run = s.run[0]
    if uniform(run) < parameters.SEAT_FIRST:
        for t in s.touched[: run.touched]:
            seat(p, s, t)
    fill(p, s)
    for t in s.touched[: run.touched]:
        seat(p, s, t)


@inlined
def change_of(p: Array, s: Array) -> float:
    """What a step has gained so far. Where travel costs little, saving it still counts, for the room that it makes."""
    run, change = s.run[0], 0.0
    for t in s.touched[: run.touched]:
        now, before = s.sums[t], s.saved_sums[t]
        if not now.valid:
            return NOWHERE
        change += now.value - before.value + (now.priority - before.priority)
        change -= max(0.0, parameters.TIDY_ACCEPT * run.tidiness - p.weights.travel) * (now.travel - before.travel)
    return change


@inlined
def accept(p: Array, s: Array) -> None:
    run, value, priority = s.run[0], 0.0, 0.0
    for sums in s.sums:
        value, priority = value + sums.value, priority + sums.priority
    run.total, run.complete = value + priority, priority >= run.required * (1 - 1e-12)
    if run.total > run.best:
        run.best = run.total
        for t in range(len(p.tours)):
            keep(s, t, BEST)
    for t in s.touched[: run.touched]:
        propose(p, s, t, run.total)


@inlined
def warm_start(p: Array, s: Array) -> None:
    for row in range(len(p.initial)):
        t, o = p.initial[row, 0], p.initial[row, 1]
        if s.items[p.options[t, o].item].holder < 0 and is_allowed(p, s, t, o):
            add(p, s, t, o, s.sums[t].size + 1)
            if not s.sums[t].valid:
                remove(p, s, t, s.sums[t].size, 1)


@entry_point
def anneal(p: Array, s: Array, steps: int, temperature: float, bare: bool) -> None:
    """Takes some steps. A bare search is the first: it places only required items, and stops once it has them all."""
    run = s.run[0]
    run.bare = bare
    if bare:
        for t in range(len(p.tours)):
            retime(p, s, t)
        warm_start(p, s)
        accept(p, s)
    for _ in range(steps):
        if run.bare and run.complete:
            return
        begin_step(s)
        ruin(p, s)
        recreate(p, s)
        change, threshold = change_of(p, s), temperature * run.grain * math.log(uniform(run))
        is_close = change > threshold - parameters.RESEAT * run.scale and abs(change) > 1e-9
        if is_close and len(p.roving) and (change < threshold or uniform(run) < parameters.POLISH):
            run.noise = 0.0
            for t in s.touched[: run.touched]:
                reseat(p, s, t)
            change = change_of(p, s)
        if change >= threshold:
            accept(p, s)
        else:
            undo(p, s)
