"""The figures that bound a day. Times are minutes after local midnight."""

from dataclasses import dataclass

from domain.catalog.restaurant import MealKind
from domain.requests.model import Pace

DAY_START, DAY_END, DAWN_START = 8 * 60, 22 * 60, 5 * 60
EXCURSION_MINUTES = 12 * 60
SHORT_VISIT_MINUTES = 30  # counts as half a visit
MEAL_INSIDE_MINUTES = 240  # a stop at least this long can include a meal
STILL_HUNGRY = 90  # minutes past a meal's latest start, for one who is running late
AROUND_A_MEAL = 15  # minutes to get there and back
DAY_TRIP_KM = 190  # the farthest that a site may lie from where the nights are spent
PASS_MINUTES = 45  # a mountain leg longer than this crosses a pass, and needs daylight


@dataclass(frozen=True, slots=True)
class PaceLimit:
    minutes: int  # of visits and local travel
    visits: int


@dataclass(frozen=True, slots=True)
class Mealtime:
    earliest: int
    latest: int  # start
    minutes: int


PACE = {Pace.RELAXED: PaceLimit(360, 3), Pace.MODERATE: PaceLimit(480, 5), Pace.PACKED: PaceLimit(600, 7)}
MEALTIMES = {
    MealKind.BREAKFAST: Mealtime(6 * 60, 9 * 60 + 30, 40),
    MealKind.LUNCH: Mealtime(11 * 60, 13 * 60 + 30, 60),
    MealKind.DINNER: Mealtime(17 * 60 + 30, 20 * 60, 75),
}


def halves(visit_minutes: int) -> int:
    return 1 if visit_minutes <= SHORT_VISIT_MINUTES else 2
