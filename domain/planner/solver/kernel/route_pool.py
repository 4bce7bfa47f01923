"""What the search remembers: its best trip, and a pool of the routes that were part of good ones."""

from domain.planner.solver.kernel.jit import Array, inlined

BEST = 0  # the slot of each tour's route in the best trip
WAYS = 4  # slots that a route may take


@inlined
def keep(s: Array, t: int, slot: int) -> None:
    kept = s.kept[t, slot]
    kept.size, kept.value = s.sums[t].size, s.sums[t].value
    for k in range(kept.size):
        s.kept_options[t, slot, k] = s.stops[t, k + 1].option


@inlined
def propose(p: Array, s: Array, t: int, merit: float) -> None:
    """Pools a tour's route, in place of one of less merit. Of routes with the same options, the best order stays."""
    mark = 1
    for k in range(1, s.sums[t].size + 1):
        mark += p.options[t, s.stops[t, k].option].mark
    first = worst = 1 + mark % (s.kept.shape[1] - WAYS)
    for slot in range(first, first + WAYS):
        kept = s.kept[t, slot]
        if kept.mark == mark:
            kept.merit = max(kept.merit, merit)
            if s.sums[t].value > kept.value:
                keep(s, t, slot)
            return
        if kept.merit < s.kept[t, worst].merit:
            worst = slot
    if merit > s.kept[t, worst].merit:
        s.kept[t, worst].mark, s.kept[t, worst].merit = mark, merit
        keep(s, t, worst)
