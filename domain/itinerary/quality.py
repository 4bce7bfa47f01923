from collections.abc import Sequence

from domain.itinerary.plan import Day, Quality
from domain.itinerary.scoring import clamp, mean
from domain.itinerary.stops import Meal

WEIGHTS = {
    "site_score": 0.25,
    "route_efficiency": 0.20,
    "weather_fit": 0.15,
    "preference_fit": 0.15,
    "food": 0.10,
    "balance": 0.10,
    "budget_fit": 0.05,
}


def quality_of(days: Sequence[Day]) -> Quality:
    scores = [visit.score for day in days for visit in day.visits]
    counts = [len(day.stops) for day in days]
    most = max(counts, default=0)
    at_restaurants = (sum(isinstance(s, Meal) and s.restaurant_id is not None for s in day.stops) for day in days)
    parts = {
        "site_score": mean(score.total for score in scores),
        "route_efficiency": clamp(1 - mean(day.local_km for day in days) / 100),
        "weather_fit": mean(score.weather for score in scores),
        "preference_fit": mean(score.interest for score in scores),
        "food": clamp(mean(at_restaurants) / 3),
        "balance": 1 - ((most - min(counts)) / most if most else 0),
        "budget_fit": mean(score.budget for score in scores),
    }
    return Quality(total=clamp(sum(WEIGHTS[name] * part for name, part in parts.items())), **parts)
