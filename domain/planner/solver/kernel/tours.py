"""A tour's stops: adding and removing them, timing and valuing them, and taking a step back."""

import math

from domain.planner.solver.kernel.jit import Array, compiled, inlined

NOWHERE = -1e18


@inlined
def worth_at(p: Array, t: int, o: int, arrival: int, rested: bool) -> float:
    """An option's prize, less the cost of waiting for it."""
    option, weights = p.options[t, o], p.weights
    if not p.timed:
        return float(option.prize)
    start = max(arrival, option.earliest)
    idle = 0 if rested or option.restful else max(0, start - max(arrival, p.tours[t].wakes) - weights.patience)
    slot = min(max(int((start + 0.5) * p.slots_a_unit), 0), p.prizes.shape[1] - 1)
    return float(p.prizes[option.source, slot] - weights.wait * idle)


@inlined
def in_a_row(p: Array, one: int, other: int) -> float:
    """What stops of two kinds gain by following each other."""
    return float(p.weights.in_a_row) if one >= 0 and other >= 0 and p.company[one, other] > 0 else 0.0


@inlined
def retime(p: Array, s: Array, t: int) -> None:
    """Starts each stop as early as it can, totals the tour, and notes whether it keeps the rules."""
    tour, sums, stops, weights = p.tours[t], s.sums[t], s.stops[t], p.weights
    value = priority = 0.0
    travel = effort = load = allowance = 0
    size, clock, rested, on_time = sums.size, tour.opens, False, True
    for k in range(1, size + 2):
        stop = stops[k]
        leg = stop.leg = p.travel[stops[k - 1].place, stop.place]
        clock += leg
        travel += leg
        if k > size:
            break
        option = p.options[t, stop.option]
        stop.worth = worth_at(p, t, stop.option, clock, rested)
        on_time &= max(clock, option.earliest) <= option.latest
        clock = stop.leave = max(clock, option.earliest) + option.duration
        rested = stop.restful
        value += stop.worth + in_a_row(p, stops[k - 1].kind, stop.kind)
        priority += option.priority
        effort += option.effort
        load += option.load
        allowance += option.allowance
    for k in range(size, 0, -1):
        option = p.options[t, stops[k].option]
        stops[k].latest = min(option.latest, stops[k + 1].latest - stops[k + 1].leg - option.duration)
    sums.value = value - weights.travel * travel + sums.company + weights.fullness * math.sqrt(effort)
    sums.priority, sums.travel, sums.effort, sums.load = priority, travel, effort, load
    sums.spare = tour.budget + allowance - effort - travel
    sums.valid = size == 0 or (on_time and clock <= tour.closes and sums.spare >= 0)


@inlined
def company_of(p: Array, s: Array, t: int, kind: int) -> float:
    """What an option of a kind gains from the stops on a tour."""
    gain = 0.0
    if kind >= 0:
        for k in range(1, s.sums[t].size + 1):
            if s.stops[t, k].kind >= 0:
                gain += p.company[kind, s.stops[t, k].kind]
    return gain


@inlined
def hold(s: Array, option: Array, holder: int) -> None:
    """Notes the tour that now has an option's items, or -1 as it gives them up."""
    s.items[option.item].holder = holder
    if option.also >= 0:
        s.items[option.also].holder = holder
    s.run[0].money += option.cost if holder < 0 else -option.cost


@inlined
def touch(s: Array, t: int) -> None:
    """Remembers a tour before a step first changes it."""
    run = s.run[0]
    if s.sums[t].touched != run.step:
        s.sums[t].touched = run.step
        s.touched[run.touched] = t
        run.touched += 1
        s.saved_sums[t] = s.sums[t]
        for k in range(s.sums[t].size + 2):
            s.saved_stops[t, k] = s.stops[t, k]


@compiled
def add(p: Array, s: Array, t: int, o: int, position: int) -> None:
    touch(s, t)
    option, sums, stops = p.options[t, o], s.sums[t], s.stops[t]
    sums.company += company_of(p, s, t, option.kind)
    for k in range(sums.size + 1, position - 1, -1):
        stops[k + 1] = stops[k]
    stop = stops[position]
    stop.option, stop.place, stop.row = o, option.place, option.row
    stop.kind, stop.restful = option.kind, option.restful
    sums.size += 1
    hold(s, option, t)
    retime(p, s, t)


@compiled
def remove(p: Array, s: Array, t: int, first: int, count: int) -> None:
    """Takes a string of stops out of a tour, and lists their items as freed."""
    touch(s, t)
    run, sums, stops = s.run[0], s.sums[t], s.stops[t]
    for k in range(first, first + count):
        option = p.options[t, stops[k].option]
        hold(s, option, -1)
        stops[k].kind = -1
        sums.company -= company_of(p, s, t, option.kind)
        if s.items[option.item].freed != run.step:
            s.items[option.item].freed, s.items[option.item].left = run.step, t
            s.freed[run.freed] = option.item
            run.freed += 1
    for k in range(first, sums.size + 2 - count):
        stops[k] = stops[k + count]
    sums.size -= count
    retime(p, s, t)


@inlined
def undo(p: Array, s: Array) -> None:
    touched = s.touched[: s.run[0].touched]
    for t in touched:
        for k in range(1, s.sums[t].size + 1):
            hold(s, p.options[t, s.stops[t, k].option], -1)
    for t in touched:
        s.sums[t] = s.saved_sums[t]
        for k in range(s.sums[t].size + 2):
            s.stops[t, k] = s.saved_stops[t, k]
        for k in range(1, s.sums[t].size + 1):
            hold(s, p.options[t, s.stops[t, k].option], t)
