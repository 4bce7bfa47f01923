"""Bounds the places that one plan weighs. Each is rated before most are dropped, and a region may hold 20,000."""

from collections import Counter
from collections.abc import Callable, Sequence

from domain.catalog.entry import Place
from domain.catalog.site import Site

MOST_PLACES = 1600  # of each kind
BEST_OF_A_TOWN, THEIR_STANDING = 8, 4  # so that a modest town is not crowded out


def shortlist(places: Sequence[Place], standing: Callable[[Place], int] = lambda _: 0) -> Sequence[Place]:
    """Those of the highest standing, in their order. Among equals the towns take turns, each with its best."""
    seen: Counter[str] = Counter()
    ranked = []
    for index, place in enumerate(places):
        seen[place.town_id] += 1
        least = THEIR_STANDING if seen[place.town_id] <= BEST_OF_A_TOWN else 0
        ranked.append((-max(standing(place), least), seen[place.town_id], index))
    return [places[index] for index in sorted(index for _, _, index in sorted(ranked)[:MOST_PLACES])]


def site_standing(site: Site) -> int:
    """A site and its parts stay together."""
    return 5 if site.part_of or site.layout else site.prominence
