"""The ways to keep time for a gala, a celebration or a company's games."""

from collections.abc import Iterator

from domain.catalog.destination import SeasonKind
from domain.catalog.hours import daylight, known_windows
from domain.catalog.restaurant import EateryKind, MealKind, Restaurant
from domain.catalog.site import BestTime, Site
from domain.clock import round_down
from domain.itinerary.costs import meal_cost
from domain.itinerary.dining import restaurant_prize, serves
from domain.itinerary.limits import MEALTIMES
from domain.planner.options.model import Event, Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach
from domain.planner.outline.model import TimeBlock
from domain.planner.task import Task
from domain.requests.model import Arrangement

GAMES_MINUTES, GAMES_START = 150, ((15 * 60, 15 * 60 + 30), (8 * 60, 9 * 60))  # out of the midday sun
DINNER_MINUTES = {Arrangement.GALA_DINNER: 150, Arrangement.CELEBRATION_DINNER: 120, Arrangement.SUNSET_DINNER: 105}
DINNER_START = (18 * 60 + 30, 19 * 60 + 30)
FINE_DINING = 3  # the least price level
NEAR_MINUTES = 45
NO_TABLES = {"dunes", "pass", "terraces"}
EACH_NIGHT_LATER, AT_A_PLACE = 0.4, 8.0  # prizes: a feast comes late in a trip, and a lodging is the last resort


def events_to_plan(task: Task) -> list[Arrangement]:
    """One that an earlier plan was asked for is now a stop like any other, which the traveller may have removed."""
    earlier = task.previous.request.arrangements if task.previous and task.previous.request else ()
    return [each for each in task.request.arrangements if not each.is_daily and each not in earlier]


def finest_restaurant(inputs: Inputs) -> Restaurant | None:
    """It is kept for a celebration, and so has no other meal."""
    if Arrangement.CELEBRATION_DINNER not in events_to_plan(inputs.task):
        return None
    request = inputs.task.request
    merits = {
        place: (min(place.price_level or 0, 4), block.date, restaurant_prize(place, block.town, request))
        for block, eateries in inputs.candidates.eateries.items()
        if _may_feast(inputs, block)
        for eatery in eateries
        if (place := eatery.restaurant)
        and place.kind is EateryKind.RESTAURANT
        and serves(place, MealKind.DINNER)
        and inputs.roads.time(eatery.waypoint, block.end) <= NEAR_MINUTES
    }
    return max((place for place in merits if merits[place][0] >= FINE_DINING), key=merits.__getitem__, default=None)


def event_options(inputs: Inputs, reach: Reach, finest: Restaurant | None) -> Iterator[StopOption]:
    block, context, request = reach.block, inputs.task.context, inputs.task.request
    currency = context.currency if request.spending_limit else None
    for kind in events_to_plan(inputs.task):
        if kind is Arrangement.TEAM_BUILDING:
            for slot in _games(inputs, reach):
                prize = AT_A_PLACE * (slot.waypoint != block.lodging) + AT_A_PLACE * block.has_a_room
                yield StopOption(slot, kind, prize, effort=slot.minutes, load=2)
        elif _may_feast(inputs, block):
            for event, slot in _dinners(inputs, reach, kind, finest):
                prize = EACH_NIGHT_LATER * (block.date - request.start_date).days
                prize += AT_A_PLACE * (slot.waypoint != block.lodging)
                cost = cents(meal_cost(event.restaurant, request, currency)) if currency else 0
                yield StopOption(slot, kind, prize, (block.date, MealKind.DINNER), cost=cost)


def _may_feast(inputs: Inputs, block: TimeBlock) -> bool:
    """A night in a bed follows, if the trip has any."""
    has_a_night = block.has_a_room and not block.ends_the_stay and block.date != inputs.task.last_date
    return MealKind.DINNER in block.meals and (has_a_night or inputs.task.request.days == 1)


def _games(inputs: Inputs, reach: Reach) -> Iterator[Slot]:
    block, context = reach.block, inputs.task.context
    beaches = (site for site in _near(inputs, reach) if site.main_tag == "beach")
    beach = max(beaches, key=lambda site: site.prominence - reach.of(context.waypoint_of(site))[1] / 10, default=None)
    beach = beach if block.town.is_in(SeasonKind.BEACH, block.date.month) else None
    if at := context.waypoint_of(beach) if beach else block.lodging:
        for window in GAMES_START:
            first, last = reach.narrow(at, *window, GAMES_MINUTES)
            if first <= last:
                yield Slot(Event(Arrangement.TEAM_BUILDING, site=beach), at, first, last, GAMES_MINUTES)


def _dinners(
    inputs: Inputs, reach: Reach, kind: Arrangement, finest: Restaurant | None
) -> Iterator[tuple[Event, Slot]]:
    block, minutes = reach.block, DINNER_MINUTES[kind]
    ways = [(Event(kind), block.lodging, *DINNER_START)] if block.lodging else []
    if kind is Arrangement.SUNSET_DINNER:
        start = max(MEALTIMES[MealKind.DINNER].earliest, round_down(daylight(block.town, block.date)[1] - 30))
        views = (site for site in _near(inputs, reach) if site.best_time is BestTime.SUNSET)
        shores = [site for site in views if NO_TABLES.isdisjoint(site.tags)]
        ways = [(event, at, start, start) for event, at, *_ in ways]
        ways += [(Event(kind, site), inputs.task.context.waypoint_of(site), start, start) for site in shores]
    elif kind is Arrangement.CELEBRATION_DINNER and finest:
        for eatery in (each for each in inputs.candidates.eateries[block] if each.restaurant == finest):
            for opens, closes in known_windows(finest, block.date, block.town.country):
                window = max(DINNER_START[0], opens), min(DINNER_START[1], closes - minutes)
                ways.append((Event(kind, restaurant=finest), eatery.waypoint, *window))
    for event, at, earliest, latest in ways:
        first, last = reach.narrow(at, earliest, latest, minutes)
        if first <= last:
            yield event, Slot(event, at, first, last, minutes, MealKind.DINNER)


def _near(inputs: Inputs, reach: Reach) -> Iterator[Site]:
    waypoint_of = inputs.task.context.waypoint_of
    ashore = (site for site in inputs.candidates.pools[reach.block] if not site.pier)
    return (site for site in ashore if reach.of(waypoint_of(site))[1] <= NEAR_MINUTES)
