"""The seven-part score of a site, and what a visit is worth. docs/scoring.md and docs/planning.md give the formulas."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import data
from domain.catalog.site import BestTime, Site
from domain.itinerary.stops import SiteScore
from domain.money import Money
from domain.requests.model import BudgetLevel, Constraint, Interest, TripRequest
from domain.text.normalize import fold
from domain.weather.forecast import HourForecast

LONG_DESCRIPTION = 200  # characters, in Vietnamese
THRESHOLD_VND = {BudgetLevel.LOW: 30_000, BudgetLevel.MEDIUM: 100_000, BudgetLevel.HIGH: 1_000_000}
_HISTORICAL = {"unesco": 0.30, "history": 0.15, "museum": 0.10, "architecture": 0.08, "spiritual": 0.05}
_HISTORICAL |= {"craft_village": 0.03}
_POPULARITY = {"unesco": 0.25, "history": 0.08, "museum": 0.10, "architecture": 0.08, "spiritual": 0.04}
_POPULARITY |= {"craft_village": 0.05, "entertainment": 0.05, "nature": 0.04}
_PROVINCE_BONUS = {
    0.08: ("Hà Nội", "Thừa Thiên Huế", "Quảng Nam"),
    0.06: ("Hồ Chí Minh", "Đà Nẵng"),
    0.05: ("Ninh Bình", "Quảng Ninh"),
    0.04: ("Hải Phòng", "Khánh Hòa", "Lào Cai", "Hà Giang", "Lâm Đồng"),
    0.03: ("Cần Thơ", "Bình Định", "Thanh Hóa", "Nghệ An", "Bắc Ninh"),
}


BY_PROMINENCE = {1: 1.0, 2: 1.7, 3: 2.8, 4: 5.5, 5: 13.0}
LEAST_APPEAL = {4: 0.8, 5: 1.0}  # a first visit takes in the landmarks, whatever the interests
BEST_HOURS = {BestTime.DAWN: (0, 8), BestTime.MORNING: (0, 11), BestTime.AFTERNOON: (13, 18)}
BEST_HOURS |= {BestTime.SUNSET: (16, 19), BestTime.EVENING: (19, 24)}
UNHEALTHY_AQI, SENSITIVE_AQI = 151, 101


def site_score(site: Site, request: TripRequest, km_from_base: float, hour: HourForecast | None = None) -> SiteScore:
    parts = {
        "interest": interest(site, request.interests),
        "historical": historical(site),
        "weather": weather(site.is_outdoor, hour),
        "distance": distance(km_from_base),
        "popularity": popularity(site),
        "accessibility": accessibility(site, request.constraints),
        "budget": budget(site.ticket_price, request.budget_level),
    }
    return SiteScore(total=clamp(sum(weight * parts[name] for name, weight in weights(request).items())), **parts)


def weights(request: TripRequest) -> dict[str, float]:
    raw = {"interest": 0.30, "historical": 0.20, "weather": 0.15, "distance": 0.15, "popularity": 0.10}
    raw["accessibility"] = 0.15 if is_sensitive(request) else 0.05
    raw["budget"] = 0.15 if request.budget_level is BudgetLevel.LOW else 0.05
    total = sum(raw.values())
    return {name: weight / total for name, weight in raw.items()}


@lru_cache(maxsize=20_000)
def affinity(site: Site, wish: Interest) -> float:
    return max((similarity(wish, name) for name in (*site.categories, *site.tags)), default=0.0)


def similarity(wish: Interest, category_or_tag: str) -> float:
    return float(data.table("vocabulary/interests")[wish].get(category_or_tag, 0.0))


def interest(site: Site, interests: Sequence[Interest]) -> float:
    return mean(affinity(site, wish) for wish in interests)


@lru_cache(maxsize=20_000)
def historical(site: Site) -> float:
    is_long = site.description is not None and len(site.description.vi) > LONG_DESCRIPTION
    return _standing(site, _HISTORICAL, 0.02 * is_long)


@lru_cache(maxsize=20_000)
def popularity(site: Site) -> float:
    return _standing(site, _POPULARITY, 0.04 * bool(site.description) + 0.03 * bool(site.tips) + 0.02 * bool(site.url))


def _standing(site: Site, by_category: dict[str, float], extra: float) -> float:
    categories = sum(by_category.get(category, 0.0) for category in site.categories)
    return min(0.95, 0.45 + categories + extra + _province_bonus(site.province))


@cache
def _province_bonus(province: str | None) -> float:
    name = fold(province or "")
    return next((bonus for bonus, names in _PROVINCE_BONUS.items() if name in map(fold, names)), 0.02)


def weather(is_outdoor: bool, hour: HourForecast | None) -> float:
    if hour is None:
        return 1.0
    loss, rain, degrees, uv = 0.0, hour.rain_probability, hour.temperature_c, hour.uv_index
    if is_outdoor and rain is not None:
        loss += 0.35 if rain > 70 else 0.15 if rain >= 50 else 0
    if is_outdoor and degrees is not None:
        loss += 0.25 if degrees > 35 else 0.10 if degrees >= 32 else 0
        loss += 0.15 if degrees < 10 else 0.05 if degrees <= 15 else 0
    if uv is not None:
        loss += 0.20 if uv > 8 and 11 <= hour.time.hour <= 14 else 0.10 if uv > 6 and 11 <= hour.time.hour <= 15 else 0
    return clamp(1 - loss)


def distance(km: float) -> float:
    return max(0.15, 1 / (1 + km / 20))


def accessibility(site: Site, constraints: Sequence[Constraint]) -> float:
    minutes = site.visit_minutes
    value = 0.50 + 0.25 * site.indoor_score
    value += 0.10 if minutes <= 30 else 0.08 if minutes <= 60 else 0.05 if minutes <= 90 else 0
    if not constraints:
        value += 0.08
    if Constraint.ELDERLY_FRIENDLY in constraints:
        value += 0.05 * (site.indoor_score > 0.4) + 0.05 * (minutes <= 60)
    if Constraint.CHILD_FRIENDLY in constraints:
        value += 0.05 * (minutes <= 60)
    if Constraint.AVOID_LONG_WALKING in constraints:
        value += 0.10 if site.indoor_score > 0.5 else -0.05
    return clamp(value)


def budget(price: Money | None, level: BudgetLevel) -> float:
    if price is None:
        return 0.6
    return max(0.2, 1 - float(price.to("VND").amount) / THRESHOLD_VND[level])


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0


def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def worth(site: Site, request: TripRequest) -> float:
    """What a visit is worth, whatever its day and hour."""
    favourite = max((affinity(site, wish) for wish in request.interests), default=0.0)
    appeal = 0.25 + (interest(site, request.interests) + favourite**2) / 2
    appeal = max(appeal, LEAST_APPEAL.get(site.prominence, 0.0))
    return float(BY_PROMINENCE[site.prominence] * (max(site.visit_minutes, 45) / 60) ** 0.6 * appeal)


def is_sensitive(request: TripRequest) -> bool:
    return Constraint.ELDERLY_FRIENDLY in request.constraints or Constraint.CHILD_FRIENDLY in request.constraints
