"""What the solver maximises. docs/planning.md gives the formula and its reasons."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from domain.catalog.destination import Town
from domain.catalog.festivals import YEARS, next_start
from domain.catalog.restaurant import VEGETARIAN_FOOD, Restaurant
from domain.catalog.site import BestTime, Festival, Site
from domain.itinerary import scoring
from domain.itinerary.costs import PRICE_LEVEL
from domain.itinerary.stops import SiteScore
from domain.planner.solver.problem import Weights
from domain.requests.model import Constraint, Interest, TripRequest
from domain.text.normalize import fold
from domain.travel.roads import straight_km
from domain.weather.forecast import DayForecast, HourForecast

ByHour = NDArray[np.float64]

HOURS = 24
BY_PROMINENCE = {1: 1.0, 2: 1.7, 3: 2.8, 4: 5.5, 5: 13.0}
LEAST_APPEAL = {4: 0.8, 5: 1.0}  # a first visit takes in the landmarks, whatever the interests
WEIGHTS = Weights(travel=0.026, wait=0.05, patience=30, fullness=0.33, slot=60)
NEXT_DOOR, NEXT_DOOR_KM = 1.2, 0.5
EVENING_REST, MIDDAY_REST = 0.8, 1.2
ON_THE_WAY = 1.6  # a site along the day's drive, which its score takes for a far one
LATE_LUNCH = np.where(np.arange(HOURS) >= 13, -0.3, 0.0)
NO_RESTAURANT = -1.5  # for a meal left to the traveller where restaurants are known
# Kitchens that one chooses for oneself. They are proposed only where there is little else.
SPECIAL_KITCHENS = {VEGETARIAN_FOOD, "món Âu", "món Pháp", "món Ấn Độ", "món Địa Trung Hải", "pizza"}
UNHEALTHY_AQI, SENSITIVE_AQI = 151, 101

_BEST_HOURS = {BestTime.MORNING: (0, 11), BestTime.AFTERNOON: (13, 18), BestTime.SUNSET: (16, 19)}
_BEST_HOURS |= {BestTime.DAWN: (0, 8), BestTime.EVENING: (19, 24)}


def worth(site: Site, request: TripRequest) -> float:
    """What a visit is worth, whatever its day and hour."""
    favourite = max((scoring.affinity(site, wish) for wish in request.interests), default=0.0)
    appeal = 0.25 + (scoring.interest(site, request.interests) + favourite**2) / 2
    appeal = max(appeal, LEAST_APPEAL.get(site.prominence, 0.0))
    return float(BY_PROMINENCE[site.prominence] * (max(site.visit_minutes, 45) / 60) ** 0.6 * appeal)


def standing(rank: int, count: int, diversity: float) -> float:
    """From 1, for the first in the MMR order, down to less for the last."""
    return 1 - (0.15 + 0.6 * diversity) * rank / max(count - 1, 1)


def company(sites: Sequence[Site], diversity: float) -> NDArray[np.float64]:
    """What each two sites gain by sharing a day: a day wants variety, and famous neighbours are seen together."""
    kinds = np.array([site.tags[0] if site.tags else site.categories[0] for site in sites], str)
    is_famous = np.array([site.prominence >= 4 for site in sites], bool)
    is_next_door = np.outer(is_famous, is_famous) & (straight_km([site.location for site in sites]) <= NEXT_DOOR_KM)
    return np.where(is_next_door, NEXT_DOOR, -(0.15 + 1.5 * diversity) * (kinds[:, None] == kinds))


def occasion(site: Site, day: date) -> float:
    in_season = 1.0 if not site.best_months else 1.1 if day.month in site.best_months else 0.85
    return in_season * (1.3 if festival_on(site, day) else 1.0)


def festival_on(site: Site, day: date) -> Festival | None:
    return next((festival for festival in site.festivals if _is_under_way(festival, day)), None)


@lru_cache(maxsize=20_000)
def _is_under_way(festival: Festival, day: date) -> bool:
    return day.year in YEARS and next_start(festival, day) <= day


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
        if best_time in _BEST_HOURS:
            first, last = _BEST_HOURS[best_time]
            start = np.arange(HOURS)
            factor = factor * np.where((start + hours > first) & (start < last), 1.0, 0.8)
        return factor


def _air(hour: HourForecast | None, request: TripRequest) -> float:
    aqi = hour.us_aqi if hour and hour.us_aqi else 0
    if is_sensitive(request):
        return 0.1 if aqi >= UNHEALTHY_AQI else 0.7 if aqi >= SENSITIVE_AQI else 1.0
    return 0.85 if aqi >= UNHEALTHY_AQI else 1.0


def is_sensitive(request: TripRequest) -> bool:
    return Constraint.ELDERLY_FRIENDLY in request.constraints or Constraint.CHILD_FRIENDLY in request.constraints


def suits_diet(restaurant: Restaurant, request: TripRequest) -> bool:
    return not request.vegetarian or not {VEGETARIAN_FOOD, "vegetarian", "vegan"}.isdisjoint(restaurant.specialties)


def dishes_to_look_for(town: Town, request: TripRequest) -> tuple[str, ...]:
    return (VEGETARIAN_FOOD,) if request.vegetarian and town.country == "VN" else town.dishes


def restaurant_prize(restaurant: Restaurant, town: Town, request: TripRequest) -> float:
    """Worth a detour of twenty minutes or so; more for a local dish, and less when it does not fit the budget."""
    off_budget = (restaurant.price_level or 2) - PRICE_LEVEL[request.budget_level]
    prize = 0.5 + _is_local(restaurant.specialties, town.dishes) * (
        0.3 if Interest.LOCAL_FOOD in request.interests else 0.15
    )
    prize -= 0.3 * (restaurant.price_level is None)  # imported: we know little more than its name
    prize -= 0.6 * (not request.vegetarian and not SPECIAL_KITCHENS.isdisjoint(restaurant.specialties))
    return prize - (0.35 * off_budget if off_budget > 0 else -0.08 * off_budget)


@lru_cache(maxsize=20_000)
def _is_local(specialties: tuple[str, ...], dishes: tuple[str, ...]) -> bool:
    return any(f"{fold(specialty)} ".startswith(f"{dish_of(dish)} ") for specialty in specialties for dish in dishes)


@lru_cache(maxsize=20_000)
def dish_of(specialty: str) -> str:
    """Its first two words, which name it: "bún chả" in "bún chả Hà Nội"."""
    return " ".join(fold(specialty).split()[:2])
