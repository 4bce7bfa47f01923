from collections.abc import Iterator, Mapping
from zoneinfo import ZoneInfo

from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import minute_of
from domain.itinerary.costs import meal_cost, ticket_cost
from domain.itinerary.limits import DAWN_START, EXCURSION_MINUTES, MEAL_INSIDE_MINUTES, PACE, halves
from domain.itinerary.sights import start_windows
from domain.itinerary.stops import Visit
from domain.planner import prizes
from domain.planner.draft import Draft, Slot
from domain.planner.options.model import StopOption, cents
from domain.planner.options.reach import Reach
from domain.planner.outline.model import TimeBlock
from domain.requests.model import TripRequest

TYPICAL_WORTH = 5.0  # modest sites are scaled up to this, so that a modest province's are still worth the drive
LUNCH_INSIDE = (12 * 60 + 15, 13 * 60)  # a long visit includes lunch if it starts by the first and lasts to the second
TO_MEALS_MINUTES = 30
DAWN_RIDE_MINUTES = 60


def site_values(draft: Draft) -> dict[str, float]:
    """What each site in the pool is worth, with its MMR standing. That counts less for the famous ones."""
    pool = draft.pool
    worths = [prizes.worth(site, draft.request) for site in pool]
    best = sorted(worths, reverse=True)[: 3 * draft.request.days]
    scale = max(1.0, TYPICAL_WORTH * len(best) / sum(best)) if best else 1.0
    standings = (draft.standings[site.id] ** {5: 0, 4: 0.5}.get(site.prominence, 1) for site in pool)
    return {site.id: worth * scale * standing for site, worth, standing in zip(pool, worths, standings, strict=True)}


def visit_choices(draft: Draft, reach: Reach, values: Mapping[str, float], *, has_lunch: bool) -> Iterator[StopOption]:
    block, request, limit = reach.block, draft.request, PACE[draft.request.pace]
    sky = prizes.WeatherPrizes(draft.forecasts[block.town.id, block.date], request)
    lunch = cents(meal_cost(None, request, draft.currency)) if request.max_cost else 0  # eaten there, not free
    locked = {stop.site_id for stop in draft.locked if isinstance(stop, Visit)}
    ahead = _first_minute_ahead(block, request)
    for site in (site for site in draft.pools[block] if site.id not in locked):
        waypoint = draft.waypoint_of(site)
        value = values[site.id] * prizes.occasion(site, block.date)
        if block.leaves and min(reach.of(waypoint)) >= 30 and sum(reach.of(waypoint)) <= 1.25 * reach.direct:
            value *= prizes.ON_THE_WAY
        prize = sky.prize(site, draft.scores[site.id, block.start], value)
        cost = cents(ticket_cost(site, request.people, draft.currency)) if request.max_cost else 0
        at_dawn = (
            site.best_time is BestTime.DAWN and block.may_start_at_dawn and reach.of(waypoint)[0] <= DAWN_RIDE_MINUTES
        )
        opens = DAWN_START if at_dawn else block.opens
        travel = sum(reach.of(waypoint)) - (reach.direct if block.leaves else 0) + TO_MEALS_MINUTES
        for first, last, minutes in start_windows(site, block.date, draft.atlas.towns[site.town_id]):
            load, allowance = halves(site.visit_minutes), 0
            if minutes + travel > limit.minutes:  # an excursion, and the day's only visit
                if site.prominence < 4 and site.id not in draft.sights.must:
                    continue
                load, allowance = 2 * limit.visits, EXCURSION_MINUTES - limit.minutes
            window = reach.narrow(waypoint, max(first, ahead), last, minutes, opens)
            for earliest, latest, meal in _ways_to_visit(site, *window, minutes, has_lunch):
                if earliest <= latest:
                    slot, also = Slot(site, waypoint, earliest, latest, minutes, meal), (block, meal) if meal else None
                    yield StopOption(
                        slot, site.id, prize, also, minutes, load, allowance, site.id, cost + (lunch if meal else 0)
                    )


def _first_minute_ahead(block: TimeBlock, request: TripRequest) -> int:
    if request.not_before is None:
        return 0
    now = request.not_before.astimezone(ZoneInfo(block.town.time_zone))
    return (now.date() - block.date).days * 24 * 60 + minute_of(now)


def _ways_to_visit(
    site: Site, first: int, last: int, minutes: int, has_lunch: bool
) -> Iterator[tuple[int, int, MealKind | None]]:
    yield first, last, None
    # The solver starts each stop as early as it can, so a later start has to be a choice of its own.
    if site.best_time is BestTime.SUNSET and first < last - 30 and last + minutes >= 17 * 60:
        yield max(first, min(last - 30, 17 * 60)), last, None
    if minutes >= MEAL_INSIDE_MINUTES and has_lunch:
        yield max(first, LUNCH_INSIDE[1] - minutes), min(last, LUNCH_INSIDE[0]), MealKind.LUNCH
