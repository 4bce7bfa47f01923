"""What each site in the pool is worth to this trip, whatever the day and the hour."""

from collections.abc import Collection, Hashable

from domain.catalog.site import Site
from domain.itinerary.limits import MEAL_INSIDE_MINUTES, PACE
from domain.itinerary.themes import (
    best_for_the_tags,
    holidays_of,
    is_a_park_for_children,
    is_an_unasked_trek,
    is_asked_for,
    is_for_pastimes,
    is_made_for,
    is_replaced,
    visit_minutes,
)
from domain.planner import prizes
from domain.planner.options.model import Inputs
from domain.planner.outings import chosen_towns
from domain.requests.model import TripRequest

TYPICAL_WORTH = 5.0  # modest sites are scaled up to this, so that a modest province's are still worth the drive
BY_VARIANT = (-0.05, 1.5)
# Of its value, for a sight on another day than the one it goes with: if it is wanted itself, or else by the other.
WANTED_APART, APART, APART_FROM_AN_ESSENTIAL = 0.5, 0.1, -0.35
USUAL_SCORE, TOGETHER, ESSENTIALS_TOGETHER = 0.7, 2.0, 16.0
IN_PASSING = 0.1  # in its place, for a minor sight
THE_SAME_AGAIN, NEAR_KM = 0.12, 45  # for a second boat ride, say, near the one that a town is known for
DONE_ONCE = {"boat_trip", "theme_park", "floating_market", "cable_car", "show"}
A_LESSON = {"cooking_class", "tailor", "hot_spring", "spa", "water_sports"}
A_DAYS_CLIMB = 8 * 60  # of a mountain that has a cable car, it is only for those who name it
AN_ESSENTIAL = 4.0  # more, so that its hour matters however short it is


def site_values(inputs: Inputs) -> dict[str, float]:
    """Diversity counts less for the famous sites, and neither it nor the variant counts for the essentials."""
    pool, context, request = inputs.candidates.sites, inputs.task.context, inputs.task.request
    worths = {site.id: prizes.site_value(site, context.town_of(site), request) for site in pool}
    best = sorted(worths.values(), reverse=True)[: 3 * len({block.date for block in inputs.candidates.pools})]
    scale = max(1.0, TYPICAL_WORTH * len(best) / sum(best)) if best else 1.0
    towns = {town.id for block in inputs.candidates.pools for town in chosen_towns(block, context)}
    essentials = {site.id: site for site in pool if site.essential_rank and site.town_id in towns}
    seen = (*essentials.values(), *(context.sites[id] for id in inputs.baseline.taken if id in context.sites))
    done = [(tag, site.location) for site in seen for tag in site.tags if tag in DONE_ONCE]
    by_merit = sorted(pool, key=lambda site: site.prominence + inputs.candidates.convenience(site))
    best_of_its_kind = {_kind_had_once(site, request): site for site in by_merit}
    tagged = {site for site, _ in best_for_the_tags(pool, request, inputs.candidates.convenience)}
    values = {}
    for site in pool:
        value = worths[site.id] * scale
        if site.id in essentials:
            values[site.id] = value + AN_ESSENTIAL
            continue
        is_for_children = is_a_park_for_children(site, request)
        if not (site in tagged or is_for_children or any(is_made_for(site, theme) for theme in holidays_of(request))):
            is_done = any(tag in site.tags[:2] and at.km_to(site.location) < NEAR_KM for tag, at in done)
            value *= THE_SAME_AGAIN * (site.visit_minutes < MEAL_INSIDE_MINUTES) if is_done else 1
        value *= site in tagged or best_of_its_kind[_kind_had_once(site, request)] is site
        value *= site.visit_minutes < A_DAYS_CLIMB or not is_replaced(site, essentials.values())
        diversity = inputs.diversity_factors[site.id] ** {5: 0, 4: 0.5}.get(site.prominence, 1)
        values[site.id] = value * diversity * prizes.chance(site.id, request.variant, *BY_VARIANT)
    return values


def _kind_had_once(site: Site, request: TripRequest) -> Hashable:
    """Only the best of a kind is worth anything: a trip's lesson, and a town's food walk or trek if few are wanted."""
    if (site.main_tag == "street_food" and not is_for_pastimes(request)) or is_an_unasked_trek(site, request):
        return site.main_tag, site.town_id
    return site.main_tag if site.main_tag in A_LESSON else site.id


def with_ties(
    inputs: Inputs, values: dict[str, float], essentials: Collection[str]
) -> tuple[dict[str, float], prizes.Ties]:
    """Of two sights that belong together, the lesser has most of its value only on the other's day."""
    pool, request = {site.id: site for site in inputs.candidates.sites}, inputs.task.request
    alone, ties = dict(values), {}
    for pair in ((site, pool[id]) for site in pool.values() for id in site.goes_with if id in pool):
        if sum(visit_minutes(site, request) for site in pair) + 60 <= PACE[request.pace].minutes:
            lesser, greater = sorted(pair, key=lambda site: values[site.id])
            stands_alone = lesser.essential_rank or is_asked_for(lesser, request)
            apart = WANTED_APART if stands_alone else APART_FROM_AN_ESSENTIAL if greater.essential_rank else APART
            alone[lesser.id] = min(alone[lesser.id], values[lesser.id] * apart)
            together = ESSENTIALS_TOGETHER if {lesser.id, greater.id} <= {*essentials} else TOGETHER
            together = together if lesser.prominence > 2 or lesser.id in essentials else IN_PASSING
            ties[lesser.id, greater.id] = USUAL_SCORE * (values[lesser.id] - alone[lesser.id]) + together
    return alone, ties
