from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

from domain.catalog.hours import WHOLE_DAY, known_windows
from domain.catalog.restaurant import MealKind, Restaurant
from domain.clock import TICK
from domain.itinerary.costs import meal_cost
from domain.itinerary.dining import dish_of, restaurant_prize
from domain.itinerary.limits import MEALTIMES, STILL_HUNGRY
from domain.itinerary.scoring import is_sensitive
from domain.planner import prizes
from domain.planner.options.model import Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach
from domain.planner.task import Task
from domain.requests.model import Pace
from domain.travel.roads import Waypoint

USUAL_DINNER = 18 * 60
NEAR_LODGING_MINUTES = 25  # for a restaurant at breakfast or dinner
EARLY_AT_A_TERMINAL = 60  # minutes, at most, between a meal there and the time to check in
DISHES_FOR_A_MEAL = 1.5  # since some are too far or closed
FINDING_A_PLACE = 15  # minutes; so that passing over a known restaurant never wins time for another visit
EVENING_REST = (15 * 60 + 30, 18 * 60 + 45, 45)  # the earliest and latest start, and the least length
MORNING_REST = (8 * 60, 12 * 60, 45)
MIDDAY_REST = (12 * 60 + 15, 14 * 60, 90)


def had_once(inputs: Inputs) -> dict[str, Hashable]:
    """What a meal at each restaurant uses up: its main dish in a town with enough of them, or else just itself."""
    eateries = inputs.candidates.eateries
    meals = Counter(block.town.id for block in eateries for _ in block.meals)
    places = {e.restaurant.id: e.restaurant for of_block in eateries.values() for e in of_block if e.restaurant}
    dishes = {id: (r.town_id, dish_of(r.specialties[0])) for id, r in places.items() if r.specialties}
    variety = Counter(town for town, _ in set(dishes.values()))
    is_varied = {town for town, count in variety.items() if count >= DISHES_FOR_A_MEAL * meals[town]}
    return {id: dishes[id] if id in dishes and r.town_id in is_varied else id for id, r in places.items()}


def meal_options(inputs: Inputs, reach: Reach, once: Mapping[str, Hashable]) -> Iterator[StopOption]:
    block, request, roads = reach.block, inputs.task.request, inputs.roads
    currency, (morning, evening) = inputs.task.context.currency if request.max_cost else None, block.ends_in_town
    for kind in block.meals:
        minutes = MEALTIMES[kind].minutes
        for eatery in inputs.candidates.eateries[block]:
            restaurant, at = eatery.restaurant, eatery.waypoint
            if restaurant and kind not in restaurant.meals:
                continue
            way = (morning, at) if kind is MealKind.BREAKFAST else (at, evening) if kind is MealKind.DINNER else None
            if restaurant and way and roads.time(*way) > NEAR_LODGING_MINUTES:
                continue
            if restaurant:
                prize = restaurant_prize(restaurant, block.town, request)
            else:
                prize = prizes.NO_RESTAURANT * (eatery.among_restaurants or kind is not MealKind.LUNCH)
            for first, last, lateness in meal_windows(inputs.task, reach, kind, restaurant, at, minutes):
                yield StopOption(
                    Slot(eatery, at, first, last, minutes, kind),
                    (block.date, kind),
                    prize + lateness,
                    once[restaurant.id] if restaurant else None,
                    effort=FINDING_A_PLACE * eatery.among_restaurants,
                    cost=cents(meal_cost(restaurant, request, currency)) if currency else 0,
                )


def meal_windows(
    task: Task, reach: Reach, kind: MealKind, restaurant: Restaurant | None, at: Waypoint, minutes: int
) -> Iterator[tuple[int, int, prizes.ByHour | float]]:
    """When a meal can start there, and what it loses by being late."""
    block, time = reach.block, MEALTIMES[kind]
    earliest = time.earliest
    if kind is MealKind.DINNER and block.closes >= USUAL_DINNER + minutes + 45 + reach.of(at)[1]:
        earliest = USUAL_DINNER
    if at.is_terminal and at == block.end:
        earliest = max(earliest, block.bounds[1] - minutes - EARLY_AT_A_TERMINAL)
    spans = [(earliest, time.latest, prizes.LATE_LUNCH if kind is MealKind.LUNCH else 0.0)]
    if task.is_late:
        spans.append((time.latest + TICK, time.latest + STILL_HUNGRY, prizes.PAST_MEALTIME))
    for opens, closes in known_windows(restaurant, block.date, block.town.country) if restaurant else [WHOLE_DAY]:
        for start, end, lateness in spans:
            first, last = reach.narrow(at, max(start, opens), min(end, closes - minutes), minutes)
            if first <= last:
                yield first, last, lateness


def rest_options(inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    """A rest before dinner for everyone, and one after lunch for those who take it easy."""
    block, request = reach.block, inputs.task.request
    rests = {EVENING_REST: prizes.EVENING_REST} if MealKind.DINNER in block.meals else {}
    if block.meals and (request.pace is Pace.RELAXED or is_sensitive(request)):
        rests[MIDDAY_REST] = prizes.MIDDAY_REST
    if inputs.baseline.wet.get(block.date):  # or a long ride to lunch would beat a morning's wait
        rests[MORNING_REST] = 0.0
    for (earliest, latest, minutes), prize in rests.items():
        if block.lodging:
            first, last = reach.narrow(block.lodging, earliest, latest, minutes)
            if first <= last:
                yield StopOption(Slot(None, block.lodging, first, last, minutes), (block, earliest), prize)
