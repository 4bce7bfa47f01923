"""Where to sleep on a loop of towns, such as Hà Giang's."""

from itertools import combinations_with_replacement, pairwise

from domain.catalog.destination import Town
from domain.planner.outline.bases import BaseCandidate
from domain.travel.roads import Mobility, Roads, Waypoint

LONGEST_DRIVE_MINUTES = 6 * 60 + 30
MOST_DAYS = 8  # on the loop; more than that are spent at its base


def loop_nights(base: BaseCandidate, days: int, mobility: Mobility) -> list[Town]:
    """The town at the end of each day, the last being the base: as much of the loop as can be seen, in even days."""
    ring, on_loop = base.ring, min(days, MOST_DAYS)
    minutes = Roads([Waypoint.in_town(town) for town in ring], mobility).minutes.tolist()
    offered = [0.0] * len(ring)
    for site, (less, more) in zip(base.sites, pairwise((0.0, *base.worths)), strict=True):
        offered[[town.id for town in ring].index(site.town_id)] += more - less

    def drive(one: int, other: int) -> int:
        return sum(minutes[k][k + 1] for k in range(one, other)) if other >= one else minutes[one][other]

    def merit(nights: tuple[int, ...]) -> float:
        drives = [drive(one, other) for one, other in pairwise((0, *nights, 0))]
        if max(drives) > LONGEST_DRIVE_MINUTES:
            return -1.0
        spare = [
            sum(9 * 60 - drives[day] for day, end in enumerate((*nights, 0)) if end == k) for k in range(len(ring))
        ]
        time_there = sum(offer * (1 - 0.5 ** (time / 300)) for offer, time in zip(offered, spare, strict=True))
        return sum(offered[: max(nights, default=0) + 1]) + time_there - sum(d * d for d in drives) / 20_000

    best = max(combinations_with_replacement(range(len(ring)), on_loop - 1), key=merit)
    return [*(ring[night] for night in best), *[ring[0]] * (days - on_loop + 1)]


def towns_passed(ring: tuple[Town, ...], start: Town, end: Town) -> frozenset[str]:
    """The towns whose sites lie on a day's way along the loop."""
    first, last = ring.index(start), ring.index(end)
    return frozenset(town.id for town in (ring[first : last + 1] if first <= last else ring))
