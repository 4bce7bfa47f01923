"""What the solver maximises. docs/planning.md gives the formula and its reasons."""

from calendar import FRIDAY
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from hashlib import blake2b
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from domain.catalog.destination import Town
from domain.catalog.festivals import festival_on
from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.itinerary import scoring
from domain.itinerary.scoring import SENSITIVE_AQI, UNHEALTHY_AQI, is_sensitive
from domain.itinerary.stops import SiteScore
from domain.itinerary.themes import (
    is_asked_for,
    is_beside_the_point,
    is_for_pastimes,
    is_out_of_season,
    is_single_minded,
    is_unwelcome,
    takes_it_easy,
)
from domain.planner.mmr import mmr_order
from domain.planner.outline.model import TimeBlock
from domain.planner.solver.problem import Weights
from domain.requests.model import Pace, TripRequest
from domain.travel.roads import Waypoint, straight_km
from domain.weather.forecast import DayForecast, HourForecast, WeatherSource

ByHour = NDArray[np.float64]

Scores = dict[tuple[str, Waypoint], SiteScore]  # of each site from each base, in perfect weather
Ties = Mapping[tuple[str, str], float]  # what two sites that belong together gain by sharing a day
HOURS = 24
WEIGHTS = Weights(travel=0.046, wait=0.05, patience=30, fullness=0.55, slot=60, in_a_row=2.5)
TRAVEL_TIRES = (1.25, 2.0)  # times as much, for children and the elderly; the second where they chose their hotel
NEIGHBOURS, NEIGHBOURS_KM = 0.4, 0.5
EVENING_REST, MIDDAY_REST = 0.8, 1.2
ON_THE_WAY = 1.6  # a site along the day's drive, which its score takes for a far one
A_SIGHT_OF_THE_ROAD = 14.0  # more for a famous one
LATE_MEALS: dict[MealKind, ByHour] = {
    MealKind.BREAKFAST: np.where(np.arange(HOURS) >= 9, -2.0, 0.0),
    MealKind.LUNCH: np.where(np.arange(HOURS) >= 13, -0.3, 0.0),
}
PAST_MEALTIME = -5.0
NO_RESTAURANT = -2.0  # for a meal left to the traveller where restaurants are known
OFF_THE_HOUR = {BestTime.DAWN: 0.6, BestTime.MORNING: 0.88, BestTime.AFTERNOON: 0.85, BestTime.EVENING: 0.75}
AT_STAKE = 10.0  # the most of a value that a best hour or the usual weather bears on, lest a day zigzag for them
DAYTIME = slice(8, 17)
PAST_THE_HEAT = 2  # hours, by which an afternoon outdoors starts later
BEFORE_SUNSET = 14.0  # what an essential or a wanted site loses by missing its sunset; any other is left out
ONE_MORE = 0.2  # for each pair of visits, and for each of the two that is no essential; so a day does not become a list
ONE_IS_ENOUGH = {"beach", "cafe", "market", "night_market", "show", "theme_park", "water_park", "boat_trip", "hike"}
ONCE_A_DAY = 4.0
OUT_OF_SEASON = 0.12
EACH_DAY_LATER, ON_THE_LAST_DAY, A_LONG_OUTING, TIME_FOR_FITTINGS = 1.8, 20.0, 5.0, 25.0
NOT_ON_FRIDAY = 10.0  # for the mosque of those who will pray there
ON_LEAVING_TOWN = 8.0  # for its headline sight, and for a dawn outing before checking out
A_VISIT, TAKING_IT_EASY, A_MINOR_SIGHT = 0.55, 0.7, 0.8
UNWELCOME, OFF_THE_BEACH = 6.0, 1.5
OUT_AGAIN = 3.0  # for one visit after the midday rest, so that an easy day is not over by lunch
PASSED_OVER = 0.6  # the share of the places that a variant has little time for
IN_THE_AFTERNOON = np.where(np.isin(np.arange(HOURS), (13, 14, 15)), 1.2, 0.0)  # lest a day end with its lunch
UNHEALTHY, BAD_FOR_THE_LUNGS = 0.1, 25.0  # a factor and a loss, for children and the elderly in such air
HOT = 32  # °C. Then the early afternoon is for a roof or a rest
IN_THE_HEAT = np.where(np.isin(np.arange(HOURS), (12, 13, 14)), -1.0, IN_THE_AFTERNOON)
HOT_SAND, ON_HOT_SAND = (11.0, 14.5), -5.0  # o'clock, and for each hour of a swim between them
HEADLINE = 60.0
NO_ESSENTIAL = 0.6
ASKED_FOR = (1.3, 1.5)  # a factor, and so much more for each step of prominence
BESIDE_THE_POINT, GRIM = 0.35, {"prison", "war"}


def site_value(site: Site, town: Town, request: TripRequest) -> float:
    """Its worth, as the traveller's themes weigh it. A town's essentials outrank its other landmarks."""
    value = scoring.worth(site, request)
    if town.standing and site.prominence == 5 and not site.essential_rank:
        value *= NO_ESSENTIAL
    if is_asked_for(site, request):
        return value * ASKED_FOR[0] + ASKED_FOR[1] * site.prominence
    if is_beside_the_point(site, request):
        value *= BESIDE_THE_POINT * (1 if GRIM.isdisjoint(site.tags) else BESIDE_THE_POINT)
    return value


def essential_prize(site: Site, request: TripRequest) -> float:
    """What one of a town's essentials earns besides, however short it is: more than the minor sights in its place."""
    if not (rank := site.essential_rank):
        return 0.0
    prize: float = HEADLINE / sqrt(rank)
    if is_asked_for(site, request):
        return prize * ASKED_FOR[0]
    return prize * (BESIDE_THE_POINT if rank > 1 else sqrt(BESIDE_THE_POINT)) ** is_beside_the_point(site, request)


def chance(id: str, variant: int, least: float, most: float) -> float:
    """One of two factors, which depends only on the place and the variant. The first plan's is 1."""
    if not variant:
        return 1.0
    share = int.from_bytes(blake2b(f"{variant} {id}".encode(), digest_size=2).digest()) / 2**16
    return least if share < PASSED_OVER else most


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


def company(sites: Sequence[Site], request: TripRequest, ties: Ties) -> NDArray[np.float64]:
    """What each two sites gain by sharing a day: a day wants variety, and some sights belong together."""
    kinds = np.array([site.tags[0] if site.tags else site.categories[0] for site in sites], str)
    is_famous = np.array([site.prominence >= 4 for site in sites], bool)
    is_next_door = np.outer(is_famous, is_famous) & (straight_km([site.location for site in sites]) <= NEIGHBOURS_KM)
    enough = ONE_IS_ENOUGH - {*request.tags} if is_single_minded(request) else ONE_IS_ENOUGH
    alike = 0.15 + 1.5 * request.diversity + ONCE_A_DAY * np.array([kind in enough for kind in kinds])
    is_optional = np.array([not site.essential_rank for site in sites], float)
    crowding = ONE_MORE * (is_optional[:, None] + is_optional)
    gains = np.where(is_next_door, NEIGHBOURS, -alike * (kinds[:, None] == kinds) - crowding)
    row = {site.id: k for k, site in enumerate(sites)}
    for (one, other), gain in ties.items():
        if one in row and other in row:
            gains[row[one], row[other]] = gains[row[other], row[one]] = gain
    return gains


def occasion(site: Site, day: date, town: Town) -> float:
    in_season = 1.0 if not site.best_months else 1.1 if day.month in site.best_months else 0.85
    in_season *= OUT_OF_SEASON if is_out_of_season(site, town, day.month) else 1
    return in_season * (1.3 if festival_on(site, day) else 1.0)


def lateness(site: Site, day: date, request: TripRequest) -> float:
    """What a visit loses by its day. Essentials and the tailor come early, and the first and last days stay light."""
    number, last = (day - request.start_date).days, request.days - 1
    is_an_outing = site.visit_minutes >= 240 or bool(site.pier and site.pier.minutes)
    loss = A_LONG_OUTING * (is_an_outing and number in (0, last) and last > 1)
    if site.main_tag == "tailor":
        return TIME_FOR_FITTINGS * number / request.days
    if site.main_tag == "mosque" and "mosque" in request.tags:
        return NOT_ON_FRIDAY * (day.weekday() != FRIDAY)
    if not site.essential_rank or not last:
        return loss
    is_too_late = number == last and site.essential_rank == 1
    return loss + EACH_DAY_LATER / sqrt(site.essential_rank**3) * number + ON_THE_LAST_DAY * is_too_late


def toll(site: Site, request: TripRequest) -> float:
    """What a visit must be worth, since free time is better than filler."""
    if request.pace is Pace.PACKED:
        return 0.0
    is_optional = site.prominence <= 3 and not site.essential_rank
    is_unwanted = (is_optional or is_for_pastimes(request)) and is_beside_the_point(site, request)
    is_a_night_out = is_optional and site.best_time is BestTime.EVENING and not is_asked_for(site, request)
    return (
        A_VISIT
        + TAKING_IT_EASY * takes_it_easy(request)
        + A_MINOR_SIGHT * ((site.prominence <= 2) + 2 * is_unwanted + is_a_night_out)
        + UNWELCOME * is_unwelcome(site, request)
    )


class WeatherPrizes:
    """One day's weather, as what it makes of a visit that starts in each hour."""

    def __init__(self, forecast: DayForecast, request: TripRequest) -> None:
        by_hour = {hour.time.hour: hour for hour in forecast.hours}
        hours = [by_hour.get(hour) for hour in range(HOURS)]
        self._weight = scoring.weights(request)["weather"]
        self._scores = {out: np.array([scoring.weather(out, hour) for hour in hours]) for out in (False, True)}
        self._comfort = self._scores[True] ** 2 * np.array([_air(hour, request) for hour in hours])
        self._harm = BAD_FOR_THE_LUNGS * np.array([_air(hour, request) <= UNHEALTHY for hour in hours])
        self.is_hot = is_hot(forecast)
        self._is_forecast = forecast.source is WeatherSource.FORECAST
        self._comfort_over = cache(self._mean_comfort)

    def prize(self, site: Site, score: SiteScore, value: float) -> ByHour:
        """`score` is the site's in perfect weather, and `value` its worth with its standing and the occasion."""
        hours = max(1, round(site.visit_minutes / 60))
        sky = score.total - self._weight * (1 - self._scores[site.is_outdoor])
        sky = sky * self._comfort_over(site.is_outdoor, hours)
        at_stake, usual = min(value, AT_STAKE), sky if self._is_forecast else sky[DAYTIME].max()
        on_time = _for_the_hour(site.best_time, site.is_outdoor, hours)
        prize: ByHour = usual * (value - at_stake) + sky * at_stake * on_time - self._harm * site.is_outdoor
        return prize

    def _mean_comfort(self, is_outdoor: bool, hours: int) -> ByHour:
        """Over the whole visit, not only its first hour."""
        if not is_outdoor:
            return np.ones(HOURS)
        return np.convolve(np.append(self._comfort, np.ones(hours - 1)), np.ones(hours) / hours, "valid")


@cache
def _for_the_hour(best_time: BestTime | None, is_outdoor: bool, hours: int) -> ByHour:
    """The share of its worth that a visit has, by its start."""
    if best_time not in OFF_THE_HOUR:
        return np.ones(HOURS)
    first, last = scoring.BEST_HOURS[best_time]
    first += PAST_THE_HEAT * (best_time is BestTime.AFTERNOON and is_outdoor)
    middle = np.arange(HOURS) + (hours - 1) / 2
    return np.where((middle >= first) & (middle < last), 1.0, OFF_THE_HOUR[best_time])


def on_hot_sand(minutes: int) -> ByHour:
    starts = np.arange(HOURS) + 0.5
    hours: ByHour = np.minimum(starts + minutes / 60, HOT_SAND[1]) - np.maximum(starts, HOT_SAND[0])
    return ON_HOT_SAND * np.maximum(hours, 0.0)


def is_hot(forecast: DayForecast) -> bool:
    return any((hour.temperature_c or 0) >= HOT for hour in forecast.hours)


def _air(hour: HourForecast | None, request: TripRequest) -> float:
    aqi = hour.us_aqi if hour and hour.us_aqi else 0
    if is_sensitive(request):
        return UNHEALTHY if aqi >= UNHEALTHY_AQI else 0.7 if aqi >= SENSITIVE_AQI else 1.0
    return 0.85 if aqi >= UNHEALTHY_AQI else 1.0
