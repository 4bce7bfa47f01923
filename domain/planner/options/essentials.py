"""What a trip should have before any minor sight: each town's essentials, and the best places for its themes."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from domain.catalog.destination import Town
from domain.catalog.festivals import is_a_fair
from domain.catalog.site import Site
from domain.itinerary.context import neighbours_of
from domain.itinerary.dining import is_known_for, menu_of, names_dish
from domain.itinerary.limits import halves
from domain.itinerary.scoring import UNHEALTHY_AQI, is_sensitive
from domain.itinerary.themes import (
    HOLIDAYS,
    LEANINGS,
    best_for_the_tags,
    holidays_of,
    is_a_famous_pass,
    is_beside_the_point,
    is_for_pastimes,
    is_made_for,
    is_unwelcome,
    needs_gentle_days,
    themes_of,
)
from domain.planner import prizes
from domain.planner.options.model import Inputs
from domain.planner.outings import chosen_towns
from domain.planner.outline.model import TimeBlock
from domain.requests.model import Constraint
from domain.weather.forecast import WeatherSource

BY_STANDING = {1: 0.25, 2: 0.35, 3: 0.8}  # for a town that nobody named
BY_PROMINENCE = {1: 0.2, 2: 0.4, 3: 0.85}  # for a theme's site
A_HEADLINE, A_LANDMARK = 2.5, 1.7  # times its prize, so that no two lesser essentials make up for it
FOR_A_TAG, A_FAMOUS_PASS, A_NEIGHBOUR = 130.0, 75.0, 100.0
FOR_A_PASTIME, FOR_A_HOLIDAY = 50.0, 90.0  # for its best site in a town; the next ones have less
A_FAIR, FOR_CHILDREN = 45.0, {3: 17.0, 4: 100.0, 5: 140.0}  # by prominence
# Children and the elderly give up a lesser or far essential sooner:
NEAR_KM, NEAR_THEIR_HOTEL_KM, FOR_THE_GENTLE = 25, 12, 0.7
SITES_A_DAY = (1.0, 1.5)  # of a theme; the second for temples and museums, which many essentials are anyway
LEAST_PRIORITY, WORTH_GETTING_WET = 12.0, 60.0
PARKS = {"theme_park", "water_park", "zoo"}
HEAVY_RAIN, DAYTIME = 70, frozenset(range(9, 17))


def essentials_of(inputs: Inputs, values: Mapping[str, float]) -> dict[str, float]:
    """Each with its priority. A replan that only mends a day does not go looking for them."""
    task, context = inputs.task, inputs.task.context
    if task.keeps_route and (not task.dates or task.avoids_rain):
        return {}
    dates = {town: block.date for block in inputs.candidates.pools for town in chosen_towns(block, context)}
    found: dict[str, float] = {}
    there = (site for site in inputs.candidates.sites if context.town_of(site) in dates)
    tagged = (
        (site, FOR_A_TAG / rank) for site, rank in best_for_the_tags(there, task.request, inputs.candidates.convenience)
    )
    for site, priority in (
        *_of_the_towns(inputs, dates.keys()),
        *_of_the_themes(inputs, values),
        *_for_children(inputs, values),
        *_for_the_dishes(inputs),
        *tagged,
    ):
        if day := dates.get(town := context.town_of(site)):
            found[site.id] = max(priority * min(1, prizes.occasion(site, day, town)), found.get(site.id, 0))
    neighbours = {town.id for town in neighbours_of(task.request, context.atlas)}
    found |= {s.id: A_NEIGHBOUR for s in inputs.candidates.sites if s.essential_rank == 1 and s.town_id in neighbours}
    on_drives = (site for block, pool in inputs.candidates.pools.items() if block.leaves for site in pool)
    passes = {site.id: A_FAMOUS_PASS for site in on_drives if is_a_famous_pass(site)}
    found |= {site.id: max(A_FAIR, found.get(site.id, 0)) for site in inputs.candidates.sites if is_a_fair(site)}
    found = passes | {id: max(priority, passes.get(id, 0)) for id, priority in found.items()}
    return {
        id: priority
        for id, priority in found.items()
        if priority >= LEAST_PRIORITY and not _is_spoilt_throughout(inputs, context.sites[id], priority)
    }


def spoilt_hours(inputs: Inputs, site: Site, block: TimeBlock, priority: float) -> frozenset[int]:
    """When a forecast makes it no essential: rain, but for the very first sights, or air that harms this party."""
    forecast = inputs.forecasts[block.town.id, block.date]
    if not site.is_outdoor or forecast.source is not WeatherSource.FORECAST:
        return frozenset()
    is_frail, minds_rain = is_sensitive(inputs.task.request), priority < WORTH_GETTING_WET
    return frozenset(
        hour.time.hour
        for hour in forecast.hours
        if (minds_rain and (hour.rain_probability or 0) > HEAVY_RAIN)
        or (is_frail and (hour.us_aqi or 0) >= UNHEALTHY_AQI)
    )


def _is_spoilt_throughout(inputs: Inputs, site: Site, priority: float) -> bool:
    blocks = (block for block, pool in inputs.candidates.pools.items() if site in pool)
    return site.is_outdoor and all(spoilt_hours(inputs, site, block, priority) >= DAYTIME for block in blocks)


def _of_the_towns(inputs: Inputs, towns: Collection[Town]) -> Iterator[tuple[Site, float]]:
    context, request = inputs.task.context, inputs.task.request
    best = max((town.standing or 0 for town in towns), default=0)
    has_a_hotel = any(stay.location for stay in request.stays)
    named = {destination.base for destination in context.destinations}
    for site in (site for site in inputs.candidates.sites if site.essential_rank and not is_unwelcome(site, request)):
        town, priority = context.town_of(site), prizes.essential_prize(site, request)
        holidays = holidays_of(request)
        is_optional = not set(town.known_for[:2]).isdisjoint(holidays) or (holidays and "theme_park" in site.tags)
        if site.essential_rank == 1 and not (is_optional and is_beside_the_point(site, request)):
            priority = A_HEADLINE * prizes.HEADLINE
        elif "theme_park" in site.tags and is_beside_the_point(site, request):
            continue
        elif site.prominence == 5 and not is_beside_the_point(site, request):
            priority *= A_LANDMARK
        if site.essential_rank != 1 and is_for_pastimes(request) and is_beside_the_point(site, request):
            priority /= 2
        if needs_gentle_days(request) and (site.essential_rank != 1 or has_a_hotel):
            km = min(block.base.location.km_to(site.location) for block in inputs.candidates.pools)
            priority *= min(1, (NEAR_THEIR_HOTEL_KM if has_a_hotel else NEAR_KM) / max(km, 1)) ** 2
            priority *= 1 if site.essential_rank in (1, 2) else FOR_THE_GENTLE
        is_lesser = town not in named and (town.standing or 0) < best
        yield site, priority * (BY_STANDING.get(town.standing or 0, 1) if is_lesser else 1)


def _of_the_themes(inputs: Inputs, values: Mapping[str, float]) -> Iterator[tuple[Site, float]]:
    request, days = inputs.task.request, inputs.candidates.days
    themes = themes_of(request)
    for theme in themes:
        had: Counter[str] = Counter()  # in halves of a visit
        first = FOR_A_HOLIDAY if theme in HOLIDAYS else FOR_A_PASTIME
        sites = (
            site
            for site in inputs.candidates.sites
            if is_made_for(site, theme) and values[site.id] and not is_unwelcome(site, request)
        )
        for site in sorted(sites, key=lambda site: (not site.essential_rank, -values[site.id])):
            before = had[site.town_id] / 2
            had[site.town_id] += halves(site.visit_minutes)
            if before < max(1, round(days[site.town_id] * SITES_A_DAY[theme in LEANINGS] / len(themes))):
                weight = BY_PROMINENCE.get(site.prominence, 1) * halves(site.visit_minutes) / 2
                yield site, max(LEAST_PRIORITY * (site.prominence >= 3), first / (before + 1) ** 0.5 * weight)


def _for_the_dishes(inputs: Inputs) -> Iterator[tuple[Site, float]]:
    """A café or a stall for each dish that no restaurant has, such as egg coffee."""
    candidates = inputs.candidates
    tables = {eatery.restaurant for eateries in candidates.eateries.values() for eatery in eateries}
    for dish in inputs.task.request.dishes:
        if not any(table and is_known_for(table, dish) for table in tables):
            sites = (site for site in candidates.sites if names_dish(menu_of(site), dish))
            if best := max(sites, key=lambda site: site.prominence + candidates.convenience(site), default=None):
                yield best, FOR_A_TAG


def _for_children(inputs: Inputs, values: Mapping[str, float]) -> Iterator[tuple[Site, float]]:
    """A family that stays a few days in a town has one or two of them for its best parks or zoos."""
    if Constraint.CHILD_FRIENDLY in inputs.task.request.constraints:
        parks = (site for site in inputs.candidates.sites if site.main_tag in PARKS and site.prominence >= 3)
        had: Counter[str] = Counter()
        for site in sorted(parks, key=lambda site: (-site.prominence, -values[site.id])):
            had[site.town_id] += 1
            if had[site.town_id] <= min(2, inputs.candidates.days[site.town_id] - 1):
                yield site, FOR_CHILDREN[site.prominence] / had[site.town_id] ** 0.5
