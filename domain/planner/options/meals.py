from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

from domain.catalog.hours import WHOLE_DAY, known_windows
from domain.catalog.restaurant import MealKind, Restaurant
from domain.catalog.site import BestTime
from domain.clock import TICK, round_up
from domain.itinerary.costs import meal_cost
from domain.itinerary.dining import dish_of, has_a_main_dish, meal_minutes, restaurant_prize, serves
from domain.itinerary.limits import MEALTIMES, STILL_HUNGRY
from domain.itinerary.themes import takes_it_easy
from domain.planner import prizes
from domain.planner.options.model import Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach
from domain.planner.task import Task
from domain.requests.model import Arrangement
from domain.travel.roads import Waypoint

ON_A_DIET = 1.5  # times more that a meal without a restaurant loses, since not any place will do
USUAL_DINNER = 18 * 60
NEAR_LODGING_MINUTES = 25  # for a restaurant at breakfast or dinner
EARLY_AT_A_TERMINAL = 60  # minutes, at most, between a meal there and the time to check in
DISHES_FOR_A_MEAL = 1.5  # since some are too far or closed
FINDING_A_PLACE = 15  # minutes; so that passing over a known restaurant never wins time for another visit
BY_VARIANT = (0.1, 1.7)
EVENING_REST = (15 * 60 + 30, 18 * 60 + 45, 45)  # the earliest and latest start, and the least length
BEFORE_LEAVING = (12 * 60, 18 * 60, 60)
MORNING_REST = (8 * 60, 12 * 60, 45)
MIDDAY_REST = (12 * 60 + 15, 14 * 60, 90)
LEAVING_THE_BAGS, AFTER_A_SLEEPER = 30, 45
NAP, FREE_AFTERNOON = (12 * 60 + 15, 14 * 60, 110), (12 * 60 + 15, 13 * 60 + 45, 240)
ASKED_FOR_RESTS = {NAP[2], FREE_AFTERNOON[2]}  # by their lengths


def had_once(inputs: Inputs) -> dict[str, Hashable]:
    """What a meal at each restaurant uses up: its main dish in a town with enough of them, or else just itself."""
    eateries = inputs.candidates.eateries
    meals = Counter(block.town.id for block in eateries for _ in block.meals)
    places = {e.restaurant.id: e.restaurant for of_block in eateries.values() for e in of_block if e.restaurant}
    dishes = {id: (r.town_id, dish_of(r.specialties[0])) for id, r in places.items() if has_a_main_dish(r)}
    variety = Counter(town for town, _ in {dishes.get(id, (r.town_id, id)) for id, r in places.items()})
    is_varied = {town for town, count in variety.items() if count >= DISHES_FOR_A_MEAL * meals[town]}
    return {id: dishes[id] if id in dishes and r.town_id in is_varied else id for id, r in places.items()}


def meal_options(
    inputs: Inputs, reach: Reach, once: Mapping[str, Hashable], reserved: Restaurant | None
) -> Iterator[StopOption]:
    block, request, roads = reach.block, inputs.task.request, inputs.roads
    currency, (morning, evening) = inputs.task.context.currency if request.spending_limit else None, block.ends_in_town
    has_restaurants = any(eatery.restaurant for eatery in inputs.candidates.eateries[block])
    for kind in block.meals:
        for eatery in inputs.candidates.eateries[block]:
            restaurant, at = eatery.restaurant, eatery.waypoint
            if restaurant and (restaurant == reserved or not serves(restaurant, kind)):
                continue
            minutes = meal_minutes(kind, restaurant)
            way = (morning, at) if kind is MealKind.BREAKFAST else (at, evening) if kind is MealKind.DINNER else None
            if restaurant and way and roads.time(*way) > NEAR_LODGING_MINUTES:
                continue
            if restaurant:
                prize = restaurant_prize(restaurant, block.town, request, kind)
                prize += prizes.chance(restaurant.id, request.variant, *BY_VARIANT) - 1
            else:
                weight = 2 if kind is MealKind.DINNER else 1 if eatery.among_restaurants else 0.4
                prize = prizes.NO_RESTAURANT * (weight + ON_A_DIET * bool(request.diet and not inputs.task.previous))
            for first, last, lateness in meal_windows(inputs.task, reach, kind, restaurant, at, minutes):
                yield StopOption(
                    Slot(eatery, at, first, last, minutes, kind),
                    (block.date, kind),
                    prize + lateness,
                    once[restaurant.id] if restaurant else None,
                    effort=FINDING_A_PLACE * (eatery.among_restaurants or (not restaurant and has_restaurants)),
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
    spans = [(earliest, time.latest, prizes.LATE_MEALS.get(kind, 0.0))]
    if task.is_late:
        spans.append((time.latest + TICK, time.latest + STILL_HUNGRY, prizes.PAST_MEALTIME))
    for opens, closes in known_windows(restaurant, block.date, block.town.country) if restaurant else [WHOLE_DAY]:
        for start, end, lateness in spans:
            first, last = reach.narrow(at, max(start, opens), min(end, closes - minutes), minutes)
            if first <= last:
                yield first, last, lateness


def bags_option(inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    """A stop at the lodging before anything else, and a longer one after a night's journey."""
    block, start = reach.block, round_up(reach.block.opens)
    if block.has_bags and block.lodging and block.sight_towns and not inputs.task.previous:
        minutes = LEAVING_THE_BAGS if block.follows_a_journey else AFTER_A_SLEEPER
        yield StopOption(Slot(None, block.lodging, start, start, minutes), (block, "bags"), 0.0)


def rest_options(inputs: Inputs, reach: Reach) -> Iterator[StopOption]:
    """A rest before dinner for everyone, and one after lunch for those who take it easy or on a hot day."""
    block, request = reach.block, inputs.task.request
    rests = {EVENING_REST: prizes.EVENING_REST} if MealKind.DINNER in block.meals else {}
    if block.meals and block.has_a_room and Arrangement.FREE_AFTERNOONS in request.arrangements:
        rests[FREE_AFTERNOON] = prizes.MIDDAY_REST
    elif block.meals and block.has_a_room and Arrangement.NAP in request.arrangements:
        rests[NAP] = prizes.MIDDAY_REST
    elif block.meals and takes_it_easy(request):
        rests[MIDDAY_REST] = prizes.MIDDAY_REST
    elif block.meals and block.has_a_room and prizes.is_hot(inputs.forecasts[block.town.id, block.date]):
        rests[MIDDAY_REST] = prizes.MIDDAY_REST / 4
    if not (block.has_a_room or rests):
        rests[BEFORE_LEAVING] = prizes.EVENING_REST / 4
    if block.is_free:
        rests |= {MORNING_REST: prizes.MIDDAY_REST, MIDDAY_REST: prizes.MIDDAY_REST}
    elif inputs.baseline.wet.get(block.date):  # or a long ride to lunch would beat a morning's wait
        rests[MORNING_REST] = 0.0
    elif any(site.best_time is BestTime.SUNSET and site.essential_rank for site in inputs.candidates.pools[block]):
        rests[MORNING_REST] = -3.0  # so that a day out can end with the sunset
    for (earliest, latest, minutes), prize in rests.items():
        if block.lodging:
            first, last = reach.narrow(block.lodging, earliest, latest, minutes)
            if first <= last:
                yield StopOption(Slot(None, block.lodging, first, last, minutes), (block, earliest), prize)
