from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from domain.catalog.hours import WHOLE_DAY, known_windows
from domain.catalog.restaurant import MealKind
from domain.itinerary.costs import meal_cost
from domain.itinerary.limits import MEALTIMES
from domain.planner import prizes
from domain.planner.draft import Draft, Slot
from domain.planner.options.model import StopOption, cents
from domain.planner.options.reach import Reach
from domain.requests.model import Pace

USUAL_DINNER = 18 * 60
NEAR_LODGING_MINUTES = 25  # for a restaurant at breakfast or dinner
DISHES_FOR_A_MEAL = 1.5  # since some are too far or closed
FINDING_A_PLACE = 15  # minutes; so that passing over a known restaurant never wins time for another visit
EVENING_REST = (15 * 60 + 30, 18 * 60 + 45, 45)  # the earliest and latest start, and the least length
MIDDAY_REST = (12 * 60 + 15, 14 * 60, 90)


def had_once(draft: Draft) -> dict[str, Hashable]:
    """What a meal at each restaurant uses up: its main dish in a town with enough of them, or else just itself."""
    meals = Counter(block.town.id for block in draft.blocks for _ in block.meals)
    places = {e.restaurant.id: e.restaurant for eateries in draft.eateries.values() for e in eateries if e.restaurant}
    dishes = {id: (r.town_id, prizes.dish_of(r.specialties[0])) for id, r in places.items() if r.specialties}
    variety = Counter(town for town, _ in set(dishes.values()))
    is_varied = {town for town, count in variety.items() if count >= DISHES_FOR_A_MEAL * meals[town]}
    return {id: dishes[id] if id in dishes and r.town_id in is_varied else id for id, r in places.items()}


def meal_choices(draft: Draft, reach: Reach, kind: MealKind, once: Mapping[str, Hashable]) -> Iterator[StopOption]:
    block, request, time = reach.block, draft.request, MEALTIMES[kind]
    lateness = prizes.LATE_LUNCH if kind is MealKind.LUNCH else 0.0
    for eatery in draft.eateries[block]:
        restaurant, (there, back) = eatery.restaurant, reach.of(eatery.waypoint)
        from_lodging = {MealKind.BREAKFAST: there, MealKind.LUNCH: 0, MealKind.DINNER: back}[kind]
        if restaurant and (kind not in restaurant.meals or from_lodging > NEAR_LODGING_MINUTES):
            continue
        if restaurant:
            prize = prizes.restaurant_prize(restaurant, block.town, request)
        else:
            prize = prizes.NO_RESTAURANT * (eatery.among_restaurants or kind is not MealKind.LUNCH)
        effort = FINDING_A_PLACE * eatery.among_restaurants
        earliest = time.earliest
        if kind is MealKind.DINNER and block.closes >= USUAL_DINNER + time.minutes + 45 + back:
            earliest = USUAL_DINNER
        cost = cents(meal_cost(restaurant, request, draft.currency)) if request.max_cost else 0
        for opens, closes in known_windows(restaurant, block.date, block.town.country) if restaurant else [WHOLE_DAY]:
            window = max(earliest, opens), min(time.latest, closes - time.minutes)
            first, last = reach.narrow(eatery.waypoint, *window, time.minutes)
            if first <= last:
                slot = Slot(eatery, eatery.waypoint, first, last, time.minutes, kind)
                yield StopOption(
                    slot,
                    (block, kind),
                    prize + lateness,
                    once[restaurant.id] if restaurant else None,
                    effort=effort,
                    cost=cost,
                )


def rest_choices(draft: Draft, reach: Reach, meals: Sequence[MealKind]) -> Iterator[StopOption]:
    """A rest before dinner for everyone, and one after lunch for those who take it easy."""
    block, request = reach.block, draft.request
    rests = {EVENING_REST: prizes.EVENING_REST} if MealKind.DINNER in meals else {}
    if meals and (request.pace is Pace.RELAXED or prizes.is_sensitive(request)):
        rests[MIDDAY_REST] = prizes.MIDDAY_REST
    for (earliest, latest, minutes), prize in rests.items():
        if block.lodging:
            first, last = reach.narrow(block.lodging, earliest, latest, minutes)
            if first <= last:
                yield StopOption(Slot(None, block.lodging, first, last, minutes), (block, earliest), prize)
