from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from math import sqrt

from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import round_down, round_up
from domain.itinerary.costs import meal_cost, ticket_cost
from domain.itinerary.limits import DAWN_START, EXCURSION_MINUTES, MEAL_INSIDE_MINUTES, PACE, halves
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
    """What each site in the pool is worth, with its MMR standing. That counts less for the famous ones."""
    pool, request = inputs.candidates.sites, inputs.task.request
    worths = [worth(site, request) for site in pool]
    best = sorted(worths, reverse=True)[: 3 * len({block.date for block in inputs.candidates.pools})]
    scale = max(1.0, TYPICAL_WORTH * len(best) / sum(best)) if best else 1.0
    standings = (inputs.standings[site.id] ** {5: 0, 4: 0.5}.get(site.prominence, 1) for site in pool)
    return {site.id: value * scale * standing for site, value, standing in zip(pool, worths, standings, strict=True)}


def visit_options(inputs: Inputs, reach: Reach, values: Mapping[str, float]) -> Iterator[StopOption]:
    block, context, request = reach.block, inputs.task.context, inputs.task.request
    sky, wet = (
        prizes.WeatherPrizes(inputs.forecasts[block.town.id, block.date], request),
        inputs.baseline.wet.get(block.date, ()),
    )
    currency = context.currency if request.max_cost else None
    lunch = cents(meal_cost(None, request, currency)) if currency else 0  # eaten there, not free
    for site in inputs.candidates.pools[block]:
        waypoint = context.waypoint_of(site)
        value = values[site.id] * prizes.occasion(site, block.date)
        if block.leaves and min(reach.of(waypoint)) >= 30 and sum(reach.of(waypoint)) <= 1.25 * reach.direct:
            value *= prizes.ON_THE_WAY
        prize = sky.prize(site, inputs.scores[site.id, block.ends_in_town[0]], value)
        cost = cents(ticket_cost(site, request.people, currency)) if currency else 0
        at_dawn = (
            site.best_time is BestTime.DAWN and block.may_start_at_dawn and reach.of(waypoint)[0] <= DAWN_RIDE_MINUTES
        )
        for first, last, minutes, share in _openings(inputs, site, reach):
            load, allowance = load_of(request, reach, waypoint, minutes, site.visit_minutes)
            is_wanted = site.prominence >= 4 or site.id in context.sights.must or site.id in inputs.baseline.visits
            if allowance and not is_wanted:
                continue
            window = reach.narrow(waypoint, first, last, minutes, DAWN_START if at_dawn else block.opens)
            for dry in _dry(*window, minutes, wet if site.is_outdoor else ()):
                for earliest, latest, meal in _ways_to_visit(site, *dry, minutes, MealKind.LUNCH in block.meals):
                    if earliest <= latest:
                        slot, also = (
                            Slot(site, waypoint, earliest, latest, minutes, meal),
                            (block.date, meal) if meal else None,
                        )
                        gain = prize if share == 1 else prize * sqrt(share) - (1 - share) * 4
                        yield StopOption(
                            slot, site.id, gain, also, minutes, load, allowance, site.id, cost + (lunch if meal else 0)
                        )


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
