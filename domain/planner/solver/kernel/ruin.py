"""The ways in which a step breaks a trip up."""

from domain.planner.solver.kernel import parameters
from domain.planner.solver.kernel.insertion import best_place, is_allowed
from domain.planner.solver.kernel.jit import Array, compiled, inlined, pasted
from domain.planner.solver.kernel.recreate import insert
from domain.planner.solver.kernel.rng import below, uniform
from domain.planner.solver.kernel.tours import add, remove


@compiled
def cut_string(p: Array, s: Array, t: int, near: Array, longest: int) -> None:
    """Takes a string of stops out of a tour, around the one nearest to an option in place and time."""
    run, stops, size = s.run[0], s.stops[t], s.sums[t].size
    centre, nearest = 0, 1e18
    for k in range(1, size + 1):
        apart = max(0, near.earliest - stops[k].leave, stops[k - 1].leave - near.latest)
        distance = (p.travel[stops[k].place, near.place] + 0.5 * apart + 0.05 * run.pace) * (0.5 + uniform(run))
        if distance < nearest:
            centre, nearest = k, distance
    length = min(size, 1 + below(run, longest))
    remove(p, s, t, min(max(1, centre - below(run, length)), size - length + 1), length)


@compiled
def release(p: Array, s: Array, item: int) -> None:
    """Takes out the stop that has an item, if any does."""
    t = s.items[item].holder
    for k in range(1, s.sums[t].size + 1 if t >= 0 else 0):
        option = p.options[t, s.stops[t, k].option]
        if item in (option.item, option.also):
            remove(p, s, t, k, 1)
            return


@compiled
def force(p: Array, s: Array, t: int, o: int) -> None:
    """Puts an option on its tour, taking out lesser stops until it fits: all of them, for an excursion."""
    run, option, stops = s.run[0], p.options[t, o], s.stops[t]
    release(p, s, option.item)
    if option.also >= 0:
        release(p, s, option.also)
    for _ in range(s.sums[t].size + 1):
        position = best_place(p, s, t, o)[0]
        if position and is_allowed(p, s, t, o):
            add(p, s, t, o, position)
            return
        least, victim = 1e18, 0
        for k in range(1, s.sums[t].size + 1):
            other = p.options[t, stops[k].option]
            apart = max(0, option.earliest - stops[k].leave, stops[k - 1].leave - option.latest - option.duration)
            keeping = (s.items[other.item].stake / run.scale + apart / run.pace + parameters.VICTIM_FLOOR) * uniform(
                run
            )
            if keeping < least:
                least, victim = keeping, k
        if victim == 0:
            return
        remove(p, s, t, victim, 1)


@inlined
def any_offer(p: Array, s: Array, item: int) -> Array:
    entry = s.items[item]
    return p.offers[entry.first + below(s.run[0], entry.last - entry.first)]


@inlined
def any_option(s: Array, offer: Array) -> int:
    return int(offer.first + below(s.run[0], offer.last - offer.first))


@inlined
def refuge(p: Array, s: Array) -> int:
    """An offer on another tour for one of the most valuable items that were taken out, or -1."""
    run = s.run[0]
    most, chosen = parameters.PASS_FLOOR * run.scale, -1
    for item in s.freed[: run.freed]:
        entry = s.items[item]
        stake = entry.stake * (0.5 + uniform(run))
        if entry.holder < 0 and entry.last - entry.first > 1 and stake > most:
            most, chosen = stake, item
    if chosen < 0:
        return -1
    entry = s.items[chosen]
    number = entry.first + below(run, entry.last - entry.first - 1)
    return int(number + (p.offers[number].tour >= entry.left))


@pasted
def exchange(p: Array, s: Array, one: int, other: int) -> None:
    """Swaps what two tours hold: all of it, or what comes before or after some time."""
    run = s.run[0]
    whole, early = uniform(run) < parameters.WHOLE, uniform(run) < 0.5
    moment = s.stops[one, below(run, s.sums[one].size + 1)].leave
    for t in (one, other):
        size, before = s.sums[t].size, 0
        for k in range(1, size + 1):
            before += s.stops[t, k].leave <= moment
        first, last = (0, size) if whole else (0, before) if early else (before, size)
        remove(p, s, t, first + 1, last - first)
    for item in s.freed[: run.freed]:
        if s.items[item].holder < 0 and not s.items[item].roving:
            insert(p, s, item, one + other - s.items[item].left)


@inlined
def pick(p: Array, s: Array) -> int:
    """The item that a step is about. Chance favours a required one that is missing, then a valuable one."""
    run, wanted = s.run[0], p.wanted
    first = below(run, len(wanted))
    if not run.complete and uniform(run) < (0.8 if run.bare else parameters.RETRY):
        for i in range(len(wanted)):
            item = wanted[(first + i) % len(wanted)]
            if s.items[item].required and s.items[item].holder < 0:
                return int(item)
    item, rival = wanted[first], wanted[below(run, len(wanted))]
    is_keener = s.items[rival].holder < 0 and (s.items[item].holder >= 0 or s.items[rival].stake > s.items[item].stake)
    return int(rival if is_keener and uniform(run) < parameters.KEEN else item)


@pasted
def clear_around(p: Array, s: Array, item: int, offer: Array) -> int:
    """Cuts strings around an item on a few tours that could have it. Gives an option to force in, or -1."""
    run = s.run[0]
    o = any_option(s, offer)
    near = p.options[offer.tour, o]
    longest = 1 + int(uniform(run) * (parameters.STRING + parameters.STRING_SHARE * s.sums[offer.tour].size))
    forced = uniform(run) < (0.8 * s.items[item].required if run.bare else parameters.FORCE)
    if not forced or uniform(run) < parameters.CUT_TOO:
        cut_string(p, s, offer.tour, near, longest)
    while uniform(run) < parameters.MORE:
        t = any_offer(p, s, item).tour
        if run.money < run.dearest and uniform(run) < 0.5:  # any tour may give up the money that another needs
            t = below(run, len(p.tours))
        if s.sums[t].touched != run.step or uniform(run) < 0.25:
            cut_string(p, s, t, near, longest)
    return o if forced else -1


@pasted
def ruin(p: Array, s: Array) -> None:
    run, item = s.run[0], pick(p, s)
    offer, second = any_offer(p, s, item), any_offer(p, s, item)
    if second.tour != offer.tour and uniform(run) < parameters.EXCHANGE:
        exchange(p, s, offer.tour, second.tour)
        return
    o = clear_around(p, s, item, offer)
    if o >= 0:
        force(p, s, offer.tour, o)
    while uniform(run) < parameters.PASS:
        number = refuge(p, s)
        if number >= 0:
            force(p, s, p.offers[number].tour, any_option(s, p.offers[number]))
