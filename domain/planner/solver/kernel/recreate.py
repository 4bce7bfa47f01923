"""Filling the tours that a step has touched with fixed items, such as sites."""

from domain.planner.solver.kernel import parameters
from domain.planner.solver.kernel.insertion import NO_FIT, best_place, is_allowed, survey
from domain.planner.solver.kernel.jit import Array, compiled, inlined, pasted
from domain.planner.solver.kernel.rng import uniform
from domain.planner.solver.kernel.tours import NOWHERE, add

ANYWHERE = -1


@compiled
def insert(p: Array, s: Array, item: int, tour: int) -> bool:
    """Puts an item where it ranks best, if anywhere. On a named tour it goes in even at a loss.

    Otherwise it may go on a touched tour, or on any if this step took it out.
    """
    run, entry = s.run[0], s.items[item]
    best_rank, best_tour, best_option, best_position = NOWHERE, -1, 0, 0
    for offer in p.offers[entry.first : entry.last]:
        t = offer.tour
        if t != tour and (tour != ANYWHERE or not (s.sums[t].touched == run.step or entry.freed == run.step)):
            continue
        for o in range(offer.first, offer.last):
            if is_allowed(p, s, t, o):
                position, gain, rank = best_place(p, s, t, o)
                if rank > best_rank and (t == tour or entry.required or gain > run.noise * (uniform(run) - 0.7)):
                    best_rank, best_tour, best_option, best_position = rank, t, o, position
    if best_tour >= 0:
        add(p, s, best_tour, best_option, best_position)
    return best_tour >= 0


@inlined
def urgency(p: Array, s: Array, option: Array, delay: float, by_prize: bool) -> float:
    run = s.run[0]
    gain = max(
        (option.prize - parameters.TRAVEL_KEY * p.weights.travel * delay - run.thrift * option.cost) / run.scale, 0.05
    )
    if s.items[option.item].required:
        return 1e12 * (1 + uniform(run))
    if by_prize:
        return float(gain * (parameters.PRIZE_FLOOR + uniform(run)))
    time = max(delay + option.duration, 0) / run.pace + parameters.DELAY_FLOOR
    return float(gain * gain / time * (parameters.RATIO_FLOOR + uniform(run)))


@inlined
def line_up(p: Array, s: Array) -> int:
    """Queues the free, fixed items that fit a touched tour, and gives their number."""
    run, queue = s.run[0], s.queue
    by_prize, count = uniform(run) < parameters.BY_PRIZE, 0
    for t in s.touched[: run.touched]:
        tour = p.tours[t]
        survey(p, s, t, 0, tour.fixed, tour.opens, tour.closes, run.haste)
        for o in range(tour.fixed):
            if s.delays[o] == NO_FIT:
                continue
            option = p.options[t, o]
            entry = s.items[option.item]
            if entry.holder >= 0 or (run.bare and not entry.required) or not is_allowed(p, s, t, o):
                continue
            if entry.queued != run.step:
                entry.queued, entry.rank = run.step, count
                queue[count].key, queue[count].item = 0.0, option.item
                count += 1
            queue[entry.rank].key = max(queue[entry.rank].key, urgency(p, s, option, s.delays[o], by_prize))
    return count


@inlined
def has_room(p: Array, s: Array, entry: Array) -> bool:
    """A quick test that spares most of the queue a closer look, once the tours have filled."""
    if entry.freed == s.run[0].step:
        return True
    for t in s.touched[: s.run[0].touched]:
        tour, sums = p.tours[t], s.sums[t]
        if sums.load + entry.load <= tour.capacity and entry.strain <= sums.spare:
            return True
    return False


@pasted
def fill(p: Array, s: Array) -> None:
    """Inserts fixed items greedily, the most urgent first."""
    queue, count = s.queue, line_up(p, s)
    while count:
        best = 0
        for i in range(1, count):
            best = i if queue[i].key > queue[best].key else best
        item = queue[best].item
        count -= 1
        queue[best] = queue[count]
        if s.items[item].holder < 0 and insert(p, s, item, ANYWHERE):
            waiting, count = count, 0
            for i in range(waiting):
                queue[count] = queue[i]
                count += has_room(p, s, s.items[queue[i].item])
