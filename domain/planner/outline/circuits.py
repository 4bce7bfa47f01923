"""Where to sleep on a loop of towns, such as Hà Giang's."""

from itertools import combinations_with_replacement, pairwise

from domain.catalog.destination import Town
from domain.catalog.site import BestTime
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.model import Base
from domain.travel.roads import Mobility, Roads, Waypoint

LONGEST_DRIVE_MINUTES = 6 * 60 + 30
SHORTER_BY_KM, BEYOND_KM = 20, 150  # in a straight line
OUT_AND_BACK = 0.12  # of the loop's worth
MOST_DAYS = 8  # on the loop; more than that are spent at its base


def way_off(base: BaseCandidate, onward: BaseCandidate) -> Base:
    """Where a stay is left from. A loop is left at its far side for a town that lies beyond, as Cao Bằng does."""
    there = onward.town.location
    far_side = min(base.ring, key=lambda town: town.location.km_to(there))
    saves = base.town.location.km_to(there) - far_side.location.km_to(there)
    is_beyond = saves > SHORTER_BY_KM and far_side.location.km_to(there) < BEYOND_KM
    return Base(far_side, Waypoint.in_town(far_side)) if is_beyond else base.base


def loop_nights(base: BaseCandidate, days: int, mobility: Mobility, last: Town) -> list[Town]:
    """The town at the end of each day, up to the `last`: as much of the loop as can be seen, in even days."""
    ring, on_loop, end = base.ring, min(days, MOST_DAYS), base.ring.index(last)
    minutes = Roads([Waypoint.in_town(town) for town in ring], mobility).minutes.tolist()
    offered, at_night = [0.0] * len(ring), [0.0] * len(ring)
    for site, (less, more) in zip(base.sites, pairwise((0.0, *base.worths)), strict=True):
        offered[town := [town.id for town in ring].index(site.town_id)] += more - less
        at_night[town] += (more - less) * (site.best_time is BestTime.EVENING)

    def drive(one: int, other: int) -> int:
        return sum(minutes[k][k + 1] for k in range(one, other)) if other >= one else minutes[one][other]

    def merit(nights: tuple[int, ...]) -> float:
        drives = [drive(one, other) for one, other in pairwise((0, *nights, end))]
        if max(drives) > LONGEST_DRIVE_MINUTES:
            return -1.0
        spare = [
            sum(9 * 60 - drives[day] for day, at in enumerate((*nights, end)) if at == k) for k in range(len(ring))
        ]
        time_there = sum(offer * (1 - 0.5 ** (time / 300)) for offer, time in zip(offered, spare, strict=True))
        reached = max((*nights, end)) + 1  # the way back passes the rest, if it is no longer by them
        passed = sum(offered[: reached + _goes_round(minutes, reached - 1)]) + 2 * sum(at_night[k] for k in set(nights))
        stays_on = sum(one == other for one, other in pairwise(nights))  # such a day rides out and back
        return passed + time_there - OUT_AND_BACK * sum(offered) * stays_on - sum(d * d for d in drives) / 20_000

    best = max(combinations_with_replacement(range(1, end + 1 if end else len(ring)), on_loop - 1), key=merit)
    return [*(ring[night] for night in best), *[last] * (days - on_loop + 1)]


def _goes_round(minutes: list[list[int]], last: int) -> bool:
    """Whether the way back from a town can take in the next one."""
    return last + 1 < len(minutes) and minutes[last][last + 1] + minutes[last + 1][0] <= LONGEST_DRIVE_MINUTES


def towns_passed(ring: tuple[Town, ...], start: Town, end: Town) -> frozenset[str]:
    """The towns whose sites lie on a day's way along the loop."""
    first, last = ring.index(start), ring.index(end)
    back = (*ring[first:], ring[0]) if 2 * first >= len(ring) - 1 else ring[: first + 1]
    return frozenset(town.id for town in (ring[first : last + 1] if first <= last else back))
