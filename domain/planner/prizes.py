"""What the solver maximises. docs/planning.md gives the formula and its reasons."""

from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray

from domain.catalog.site import BestTime, Site
from domain.itinerary import scoring
from domain.itinerary.scoring import SENSITIVE_AQI, UNHEALTHY_AQI, festival_on, is_sensitive
from domain.itinerary.stops import SiteScore
from domain.planner.mmr import mmr_order
from domain.planner.outline.model import TimeBlock
from domain.planner.solver.problem import Weights
from domain.requests.model import TripRequest
from domain.travel.roads import Waypoint, straight_km
from domain.weather.forecast import DayForecast, HourForecast

ByHour = NDArray[np.float64]

Scores = dict[tuple[str, Waypoint], SiteScore]  # of each site from each base, in perfect weather
HOURS = 24
WEIGHTS = Weights(travel=0.026, wait=0.05, patience=30, fullness=0.33, slot=60)
NEIGHBOURS, NEIGHBOURS_KM = 1.2, 0.5
EVENING_REST, MIDDAY_REST = 0.8, 1.2
ON_THE_WAY = 1.6  # a site along the day's drive, which its score takes for a far one
LATE_LUNCH = np.where(np.arange(HOURS) >= 13, -0.3, 0.0)
PAST_MEALTIME = -5.0
NO_RESTAURANT = -1.5  # for a meal left to the traveller where restaurants are known


def score_sites(request: TripRequest, pools: Mapping[TimeBlock, Sequence[Site]]) -> Scores:
    sites = {(site.id, block.ends_in_town[0]): site for block, pool in pools.items() for site in pool}
    return {key: scoring.site_score(site, request, key[1].location.km_to(site.location)) for key, site in sites.items()}


def diversity_factors(request: TripRequest, sites: Sequence[Site], scores: Scores) -> dict[str, float]:
    """What each site's prize is multiplied by: from 1, for the first in the MMR order, down to less for the last."""
    best = {id: score.total for (id, _), score in sorted(scores.items(), key=lambda entry: entry[1].total)}
    order = mmr_order(sites, [best[site.id] for site in sites], request.diversity)
    return {
        site.id: 1 - (0.15 + 0.6 * request.diversity) * rank / max(len(order) - 1, 1) for rank, site in enumerate(order)
    }


def company(sites: Sequence[Site], diversity: float) -> NDArray[np.float64]:
    """What each two sites gain by sharing a day: a day wants variety, and famous neighbours are seen together."""
    kinds = np.array([site.tags[0] if site.tags else site.categories[0] for site in sites], str)
    is_famous = np.array([site.prominence >= 4 for site in sites], bool)
    is_next_door = np.outer(is_famous, is_famous) & (straight_km([site.location for site in sites]) <= NEIGHBOURS_KM)
    return np.where(is_next_door, NEIGHBOURS, -(0.15 + 1.5 * diversity) * (kinds[:, None] == kinds))


def occasion(site: Site, day: date) -> float:
    in_season = 1.0 if not site.best_months else 1.1 if day.month in site.best_months else 0.85
    return in_season * (1.3 if festival_on(site, day) else 1.0)


class WeatherPrizes:
    """One day's weather, as what it makes of a visit that starts in each hour."""

    def __init__(self, forecast: DayForecast, request: TripRequest) -> None:
        by_hour = {hour.time.hour: hour for hour in forecast.hours}
        hours = [by_hour.get(hour) for hour in range(HOURS)]
        self._weight = scoring.weights(request)["weather"]
        self._scores = {out: np.array([scoring.weather(out, hour) for hour in hours]) for out in (False, True)}
        self._comfort = self._scores[True] ** 2 * np.array([_air(hour, request) for hour in hours])
        self._factors: dict[tuple[bool, int, BestTime | None], ByHour] = {}

    def prize(self, site: Site, score: SiteScore, value: float) -> ByHour:
        """`score` is the site's in perfect weather, and `value` its worth with its standing and the occasion."""
        key = site.is_outdoor, max(1, round(site.visit_minutes / 60)), site.best_time
        if key not in self._factors:
            self._factors[key] = self._factor(*key)
        score_by_hour: ByHour = score.total - self._weight * (1 - self._scores[site.is_outdoor])
        return score_by_hour * self._factors[key] * value

    def _factor(self, is_outdoor: bool, hours: int, best_time: BestTime | None) -> ByHour:
        factor = np.ones(HOURS)
        if is_outdoor:  # over the whole visit, not only its first hour
            factor = np.convolve(np.append(self._comfort, np.ones(hours - 1)), np.ones(hours) / hours, "valid")
        if best_time in scoring.BEST_HOURS:
            first, last = scoring.BEST_HOURS[best_time]
            start = np.arange(HOURS)
            factor = factor * np.where((start + hours > first) & (start < last), 1.0, 0.8)
        return factor


def _air(hour: HourForecast | None, request: TripRequest) -> float:
    aqi = hour.us_aqi if hour and hour.us_aqi else 0
    if is_sensitive(request):
        return 0.1 if aqi >= UNHEALTHY_AQI else 0.7 if aqi >= SENSITIVE_AQI else 1.0
    return 0.85 if aqi >= UNHEALTHY_AQI else 1.0
