from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from domain.catalog.restaurant import MealKind, Restaurant
from domain.catalog.site import Site
from domain.itinerary.stops import Stop
from domain.money import Money
from domain.planner.baseline import Baseline
from domain.planner.candidates import Candidates
from domain.planner.eateries import Eatery
from domain.planner.prizes import ByHour, Scores
from domain.planner.task import Task
from domain.requests.model import Arrangement
from domain.travel.roads import Roads, Waypoint
from domain.weather.forecast import DayForecast

Forecasts = Mapping[tuple[str, date], DayForecast]  # by a town's ID


@dataclass(frozen=True)
class Inputs:
    """What the stages before the solver have found."""

    task: Task
    baseline: Baseline
    candidates: Candidates
    forecasts: Forecasts
    scores: Scores
    diversity_factors: Mapping[str, float]
    roads: Roads


@dataclass(frozen=True, slots=True)
class Event:
    """An arrangement at a site, at a restaurant, or else at the lodging."""

    kind: Arrangement
    site: Site | None = None
    restaurant: Restaurant | None = None


@dataclass(frozen=True, slots=True)
class Slot:
    """Where and when something can be had. A `Stop` is one that exists, and None is a rest."""

    what: Site | Eatery | Event | Stop | None
    waypoint: Waypoint
    earliest: int
    latest: int  # start
    minutes: int
    meal: MealKind | None = None


class StopOption(NamedTuple):
    """One way for a block to hold something. It becomes an option of the solver's, with names turned to numbers."""

    slot: Slot
    item: Hashable
    prize: ByHour | float = 0.0
    also: Hashable = None
    effort: int = 0
    load: int = 0
    allowance: int = 0
    site_id: str | None = None  # of a visit whose worth depends on the day's other visits
    cost: int = 0
    place: int = 0  # a fixed stop's own row in the travel matrix. Any other has its waypoint's
    was_at: int | None = None  # the minute at which the earlier plan had it in this block: the search starts from these


def cents(cost: Money | None) -> int:
    return int(cost.amount * 100) if cost else 0
