from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date
from math import sqrt

from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import round_down, round_up
from domain.itinerary.costs import meal_cost, ticket_cost
from domain.itinerary.limits import DAWN_START, EXCURSION_MINUTES, MEAL_INSIDE_MINUTES, PACE, halves
from domain.itinerary.rain import is_indoors
from domain.itinerary.scoring import worth
from domain.itinerary.sights import start_windows
from domain.planner import prizes
from domain.planner.options.model import Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach
from domain.requests.model import TripRequest
from domain.travel.roads import Waypoint

TYPICAL_WORTH = 5.0  # modest sites are scaled up to this, so that a modest province's are still worth the drive
LUNCH_INSIDE = (12 * 60 + 15, 13 * 60)  # a long visit includes lunch if it starts by the first and lasts to the second
TO_MEALS_MINUTES = 30
DAWN_RIDE_MINUTES = 60
SHORTEST_SHARE = 0.75  # of a visit that is cut short after a delay


def site_values(inputs: Inputs) -> dict[str, float]:
    """What each site in the pool is worth, with its factor for diversity. That counts less for the famous ones."""
    pool, request = inputs.candidates.sites, inputs.task.request
    worths = [worth(site, request) for site in pool]
    best = sorted(worths, reverse=True)[: 3 * len({block.date for block in inputs.candidates.pools})]
    scale = max(1.0, TYPICAL_WORTH * len(best) / sum(best)) if best else 1.0
    factors = (inputs.diversity_factors[site.id] ** {5: 0, 4: 0.5}.get(site.prominence, 1) for site in pool)
    return {site.id: value * scale * factor for site, value, factor in zip(pool, worths, factors, strict=True)}


def visit_options(inputs: Inputs, reach: Reach, values: Mapping[str, float]) -> Iterator[StopOption]:
    block, context, request = reach.block, inputs.task.context, inputs.task.request
    sky = prizes.WeatherPrizes(inputs.forecasts[block.town.id, block.date], request)
    has_lunch = MealKind.LUNCH in block.meals
    currency = context.currency if request.max_cost else None
    lunch = cents(meal_cost(None, request, currency)) if currency else 0  # eaten there, not free
    for site in inputs.candidates.pools[block]:
        waypoint = context.waypoint_of(site)
        value = values[site.id] * prizes.occasion(site, block.date)
        if block.leaves and min(reach.of(waypoint)) >= 30 and sum(reach.of(waypoint)) <= 1.25 * reach.direct:
            value *= prizes.ON_THE_WAY
        prize = sky.prize(site, inputs.scores[site.id, block.ends_in_town[0]], value)
        cost = cents(ticket_cost(site, request.people, currency)) if currency else 0
        is_near = reach.of(waypoint)[0] <= DAWN_RIDE_MINUTES
        opens = DAWN_START if site.best_time is BestTime.DAWN and block.may_start_at_dawn and is_near else block.opens
        is_planned = site.id in context.sights.must or site.id in inputs.baseline.visits
        wet = _wet_hours_for(inputs, site, block.date)
        for first, last, minutes, share in _openings(inputs, site, reach):
            load, allowance = load_of(request, reach, waypoint, minutes, site.visit_minutes)
            if allowance and not (is_planned or site.prominence >= 4):
                continue
            gain = prize if share == 1 else prize * sqrt(share) - (1 - share) * 4
            windows = _dry(*reach.narrow(waypoint, first, last, minutes, opens), minutes, wet)
            for earliest, latest, meal in (
                way for dry in windows for way in _ways_to_visit(site, *dry, minutes, has_lunch)
            ):
                if earliest <= latest:
                    slot = Slot(site, waypoint, earliest, latest, minutes, meal)
                    also, paid = ((block.date, meal), cost + lunch) if meal else (None, cost)
                    yield StopOption(slot, site.id, gain, also, minutes, load, allowance, site.id, paid)


def load_of(request: TripRequest, reach: Reach, waypoint: Waypoint, minutes: int, usual: int = 0) -> tuple[int, int]:
    """Its share of the day's visits, and the minutes that it adds to the pace. An excursion is the day's only visit."""
    limit = PACE[request.pace]
    travel = sum(reach.of(waypoint)) - (reach.direct if reach.block.leaves else 0) + TO_MEALS_MINUTES
    if minutes + travel > limit.minutes:
        return 2 * limit.visits, EXCURSION_MINUTES - limit.minutes
    return halves(max(minutes, usual)), 0


def _openings(inputs: Inputs, site: Site, reach: Reach) -> Iterator[tuple[int, int, int, float]]:
    """The earliest and latest start, the length, and its share of the whole. A visit keeps the length that it had."""
    task, was = inputs.task, inputs.baseline.visits.get(site.id)
    whole = was.minutes if was and (was.chosen or task.is_same_request) else site.visit_minutes
    shares = (1, SHORTEST_SHARE) if was and task.is_late else (1,)
    for share in shares:
        variant = site if whole * share == site.visit_minutes else replace(site, visit_minutes=round(whole * share))
        for first, last, minutes in start_windows(variant, reach.block.date, task.context.town_of(site)):
            if minutes >= SHORTEST_SHARE * whole:
                yield first, last, minutes, share


def _wet_hours_for(inputs: Inputs, site: Site, day: date) -> Collection[int]:
    """A site that is partly outdoors may stay in the rain, but is not brought in for it."""
    task, was = inputs.task, inputs.baseline.visits.get(site.id)
    was_there = was is not None and was.starts_at.date() == day
    is_sheltered = not site.is_outdoor if was_there or site.id in task.context.sights.must else is_indoors(site)
    is_accepted = was and was_there and was.key in inputs.baseline.may_stay_wet
    is_being_mended = task.is_mended_for_rain(day)
    return () if is_sheltered or (is_accepted and not is_being_mended) else inputs.baseline.wet.get(day, ())


def _dry(first: int, last: int, minutes: int, wet: Collection[int]) -> Iterator[tuple[int, int]]:
    """The parts of a window of starts from which a visit meets no wet hour."""
    for hour in sorted(wet):
        yield first, min(last, round_down(hour * 60 - minutes))
        first = max(first, round_up((hour + 1) * 60))
    yield first, last


def _ways_to_visit(
    site: Site, first: int, last: int, minutes: int, has_lunch: bool
) -> Iterator[tuple[int, int, MealKind | None]]:
    yield first, last, None
    # The solver starts each stop as early as it can, so a later start has to be an option of its own.
    if site.best_time is BestTime.SUNSET and first < last - 30 and last + minutes >= 17 * 60:
        yield max(first, min(last - 30, 17 * 60)), last, None
    if minutes >= MEAL_INSIDE_MINUTES and has_lunch:
        yield max(first, LUNCH_INSIDE[1] - minutes), min(last, LUNCH_INSIDE[0]), MealKind.LUNCH
