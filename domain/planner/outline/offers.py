"""What each further hour in a town is worth: its essentials share the town's draw, and its other sites add a little."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from domain.catalog.destination import Town
from domain.catalog.site import BestTime, Site
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import meal_cost
from domain.itinerary.limits import PACE
from domain.itinerary.sights import start_windows
from domain.itinerary.themes import holidays_of, is_made_for, visit_minutes
from domain.planner.outline.draw import TOP
from domain.planner.outline.model import Base
from domain.planner.prizes import WEIGHTS, essential_prize, site_value, toll
from domain.requests.model import Interest
from domain.travel.roads import Mobility, Waypoint, minutes_from

MUST_WORTH = 200.0
BESIDES_THE_ESSENTIALS = 0.55  # of their prizes, for a town's other sites
WITHOUT_ESSENTIALS = 1.8  # and for those of a town that lists none
A_SMALL_TOWN, A_FULL_TOWN_HOURS = 0.8, 6  # of its draw, for a lesser town whose essentials take less
ASHORE = 0.3  # for the other essentials of a town that people come to for a cruise
FOR_A_TAG, FOR_THE_HOLIDAY = 55.0, 14.0
BEST_OF_A_TOWN = 3
A_DEAR_TICKET = 8  # in the cheapest meals
FATIGUE = 0.8  # each further day of them is worth this much of the day before
ON_A_LOOP_MINUTES = 70  # of driving, for each site
DISAPPOINTMENT = 3.0  # a town on the wrong day loses more than its missed site is worth


class Offer(NamedTuple):
    site: Site
    minutes: float  # of the days' pace
    value: float


class Occasion(NamedTuple):
    """A site that needs the right day, or the night before in town."""

    value: float
    days: frozenset[int]
    is_at_dawn: bool


def offers_of(
    context: PlanContext,
    base: Base,
    sites: Mapping[Town, Sequence[Site]],
    draw: float,
    tagged: Mapping[str, int],
    *,
    roomy: bool,
) -> list[Offer]:
    """Must-visits, the headline sight, and then the best use of time first.

    `sites` has the barred ones too, and `tagged` ranks the best of each kind that was asked for.
    """
    request, sights, pace = context.request, context.sights, PACE[context.request.pace]
    holidays = {*holidays_of(request)} - {Interest.BEACH}  # days by the sea are worth it whatever their sites
    is_for_a_cruise = any(site.overnight_cruise for site in sites[base.town])

    def prize(site: Site) -> float:
        return essential_prize(site, request) * (ASHORE if is_for_a_cruise and not site.overnight_cruise else 1)

    essentials = sum(prize(site) for own in sites.values() for site in own)
    hours = sum(site.visit_minutes for own in sites.values() for site in own if site.essential_rank) / 60
    is_small = hours < A_FULL_TOWN_HOURS and (base.town.standing or 5) < 4
    draw *= A_SMALL_TOWN if is_small else 1
    share = (draw / TOP) ** 0.7 * (BESIDES_THE_ESSENTIALS if essentials else WITHOUT_ESSENTIALS)

    def offers_in(town: Town) -> Iterator[Offer]:
        allowed = [site for site in sites[town] if site.id in sights.allowed and not is_too_dear(context, site)]
        themed = (site for site in allowed if any(is_made_for(site, theme) for theme in holidays))
        for_the_holiday = sorted(themed, key=lambda site: -site.prominence)[: BEST_OF_A_TOWN // len(sites) or 1]
        home = base.waypoint if town == base.town else Waypoint.in_town(town)
        [ways] = minutes_from([home], [Waypoint.of_site(site, town) for site in allowed], Mobility.of(request))
        for site, way in zip(allowed, ways, strict=True):
            travel = max(1.3 * way, 2 * way - 25) + 15  # the near ones share some of the way back
            travel += ON_A_LOOP_MINUTES * (len(sites) > 1)
            minutes = max(visit_minutes(site, request) + travel, 0.8 * pace.minutes / pace.visits)
            if site.id in sights.must:
                minutes, value = minutes * (2 if roomy else 1), MUST_WORTH
            elif site.essential_rank:
                value = draw * prize(site) / essentials
            else:
                value = share * (site_value(site, town, request) - toll(site, request) - WEIGHTS.travel * travel)
            value += FOR_THE_HOLIDAY * (site in for_the_holiday)
            value += FOR_A_TAG / tagged[site.id] ** 1.5 if site.id in tagged else 0
            yield Offer(site, min(minutes, pace.minutes), value)

    def order(offer: Offer) -> tuple[bool, bool, float]:
        return offer.site.id not in sights.must, offer.site.essential_rank != 1, -offer.value / offer.minutes

    offers = sorted((offer for town in sites for offer in offers_in(town) if offer.value > 0), key=order)
    for k, used in enumerate(accumulate(offer.minutes for offer in offers)):
        if not (offers[k].site.essential_rank or offers[k].site.id in (*sights.must, *tagged)):
            offers[k] = offers[k]._replace(value=offers[k].value * FATIGUE ** (used / pace.minutes))
    return offers


def is_too_dear(context: PlanContext, site: Site) -> bool:
    """A trip that has had to cut its tickets makes no journey for an outing that it would then go without."""
    request, currency = context.request, context.currency
    if not (request.economies.spending and currency) or site.id in context.sights.must:
        return False
    meal, ticket = meal_cost(None, request, currency).amount, context.likely_ticket(site, currency)
    left = request.economies.spending.to(currency).amount - meal * request.days * len(request.meals)
    return bool(ticket and ticket.amount > max(left / 2, A_DEAR_TICKET * meal))


def occasions_in(context: PlanContext, offers: Sequence[Offer]) -> Iterator[Occasion]:
    dates = context.request.dates
    for site, _, value in offers:
        if site.id in context.sights.must or site.essential_rank in (1, 2):
            days = frozenset(k for k, day in enumerate(dates) if start_windows(site, day, context.town_of(site)))
            if (is_at_dawn := site.best_time is BestTime.DAWN) or len(days) < len(dates):
                yield Occasion(DISAPPOINTMENT * value, days, is_at_dawn)
