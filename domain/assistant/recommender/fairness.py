"""The Societal Fairness Indicator of Banerjee and others. Lower is better."""

from collections.abc import Callable, Mapping, Sequence

from domain.assistant.replies import Fairness
from domain.catalog.profiles import Profile
from domain.travel.estimates import TravelEstimate

TRANSPORT, POPULARITY, CROWDING = 0.281, 0.334, 0.385
TIME, CO2, COST = 0.352, 0.218, 0.431


def fairness_of(
    ways: Mapping[Profile, Sequence[TravelEstimate]], month: int | None
) -> dict[Profile, tuple[Fairness, TravelEstimate | None]]:
    """For each candidate, with its best way. With no way transport is 0, and with no month crowding is the year's."""
    every = [way for own in ways.values() for way in own]
    time, co2 = _scale(every, lambda way: way.minutes), _scale(every, lambda way: way.co2_kg)
    cost = _scale(every, lambda way: float(way.cost.to("EUR").amount))

    def burden(way: TravelEstimate) -> float:
        return min(1.0, TIME * time(way) + CO2 * co2(way) + COST * cost(way))  # the weights add up to 1.001

    found = {}
    for place, own in ways.items():
        best = min(own, key=burden, default=None)
        transport, crowding = burden(best) if best else 0.0, place.crowding_in(month)
        fairness = Fairness(
            total=TRANSPORT * transport + POPULARITY * place.popularity + CROWDING * crowding,
            transport=transport,
            popularity=place.popularity,
            crowding=crowding,
            time=time(best) if best else 0.0,
            co2=co2(best) if best else 0.0,
            cost=cost(best) if best else 0.0,
        )
        found[place] = fairness, best
    return found


def _scale(
    ways: Sequence[TravelEstimate], measure: Callable[[TravelEstimate], float]
) -> Callable[[TravelEstimate], float]:
    low, high = min(map(measure, ways), default=0), max(map(measure, ways), default=0)
    return lambda way: (measure(way) - low) / (high - low) if high > low else 0.0
