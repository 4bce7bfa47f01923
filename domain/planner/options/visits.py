from calendar import FRIDAY
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from math import sqrt
from statistics import median_low

from domain.catalog.hours import daylight, known_windows
from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import round_down, round_up
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import meal_cost, ticket_cost
from domain.itinerary.limits import (
    DAWN_START,
    EXCURSION_MINUTES,
    MEAL_INSIDE_MINUTES,
    PACE,
    SHORT_VISIT_MINUTES,
    halves,
)
from domain.itinerary.rain import is_indoors
from domain.itinerary.sights import start_windows
from domain.itinerary.themes import (
    is_a_park_for_children,
    is_asked_for,
    is_beach_time,
    is_for_pastimes,
    needs_gentle_days,
    takes_it_easy,
    visit_minutes,
)
from domain.itinerary.times import is_at_a_trip_end
from domain.planner import prizes
from domain.planner.options.essentials import spoilt_hours
from domain.planner.options.model import Inputs, Slot, StopOption, cents
from domain.planner.options.reach import Reach
from domain.planner.outings import OUT_OF_TOWN_KM
from domain.planner.outline.blocks import TO_A_MEAL, most_visits
from domain.planner.outline.model import TimeBlock
from domain.planner.outline.region import BESIDE_THE_ROAD
from domain.requests.model import Interest, Pace, TripRequest
from domain.travel.roads import Waypoint

LUNCH_INSIDE = (12 * 60 + 15, 13 * 60)  # a long visit includes lunch if it starts by the first and lasts to the second
DINNER_INSIDE = (18 * 60, 19 * 60 + 30)  # when a visit that is a dinner starts
A_LATE_BREAKFAST, AN_EARLY_LUNCH, A_SNACK = 8 * 60 + 45, 11 * 60, (15 * 60, 16 * 60 + 30)  # when a food walk starts
DAYS_FOR_A_DAWN, A_WHOLE_DAY = 3, 330
FRIDAY_PRAYERS = (12 * 60, 60)  # when one comes for them, and for how long
DAWN_RIDE_MINUTES, OUT_AGAIN_MINUTES = 75, 35
BEFORE_SUNSET, AFTER_SUNSET = 35, 10  # minutes, between which a visit for the sunset ends
AFTER_THE_HEAT, LEAVES_TOWN_BY = 15 * 60, 13 * 60 + 30
BEHIND_MINUTES, FOR_THE_PARTS = 45, 150
SHORTEST_SHARE, A_LONG_VISIT = 0.75, 120  # of a visit that is cut short, after a delay or for a ship or a flight


def visit_options(
    inputs: Inputs, reach: Reach, values: Mapping[str, float], essentials: Mapping[str, float]
) -> Iterator[StopOption]:
    block, context, request = reach.block, inputs.task.context, inputs.task.request
    sky = prizes.WeatherPrizes(inputs.forecasts[block.town.id, block.date], request)
    currency = context.currency if request.spending_limit else None
    lunch = cents(meal_cost(None, request, currency)) if currency else 0  # eaten there, not free
    is_for_the_beach = Interest.BEACH in request.stated_interests and is_beach_time(block.town, block.date.month)
    wants_an_afternoon = (_rests_at_noon(request) or sky.is_hot) and not (is_for_the_beach or inputs.task.previous)
    for site in inputs.candidates.pools[block]:
        is_planned = site.id in context.sights.must or site.id in inputs.baseline.visits
        if not (is_planned or values[site.id]):
            continue
        waypoint = context.waypoint_of(site)
        value = _on_the_road(site, reach, waypoint, values[site.id] * prizes.occasion(site, block.date, block.town))
        prize = sky.prize(site, inputs.scores[site.id, block.ends_in_town[0]], value)
        cost = cents(ticket_cost(site, request.people, currency)) if currency else 0
        if currency and request.economies.spending:  # the whole budget counts an outing's estimate too
            cost = cents(context.likely_ticket(site, currency))
        toll = _for_its_day(site, block, request)
        if not is_planned:
            toll += prizes.toll(site, request) + prizes.OFF_THE_BEACH * (
                is_for_the_beach and not is_asked_for(site, request)
            )
        is_near = not block.leaves and max(reach.of(waypoint)) <= OUT_AGAIN_MINUTES
        wet = {*_wet_hours_for(inputs, site, block.date)}
        if site.id in essentials and not is_planned:  # its priority would take it out in any weather
            wet |= spoilt_hours(inputs, site, block, essentials[site.id])
        for first, last, minutes, share in _openings(inputs, site, reach):
            load, allowance = load_of(request, reach, waypoint, minutes, site.visit_minutes)
            if allowance and not (is_planned or _is_worth_a_long_day(site, request)):
                continue
            if minutes >= MEAL_INSIDE_MINUTES and needs_gentle_days(request) and not is_planned:
                is_enough = request.pace is Pace.RELAXED or minutes >= A_WHOLE_DAY
                besides = 1 if is_enough else 2  # a glance, or one visit
                load = max(load, 2 * most_visits(request) - besides)
            load = load if is_planned or _is_in_passing(site, request) else max(load, 2)
            gain = (prize if share == 1 else prize * sqrt(share) - (1 - share) * 4) - toll
            gain = gain + _by_the_hour(site, minutes, sky.is_hot and request.pace is not Pace.PACKED)
            for slot, misses_the_sunset in _slots(inputs, reach, Slot(site, waypoint, first, last, minutes), site, wet):
                if is_planned or site.essential_rank or not misses_the_sunset:
                    is_out_again = wants_an_afternoon and is_near and slot.earliest == AFTER_THE_HEAT and not slot.meal
                    also: Hashable = (block.date, slot.meal or AFTER_THE_HEAT) if slot.meal or is_out_again else None
                    if site.best_time is BestTime.DAWN and not (is_planned or site.essential_rank or also):
                        also = (site.best_time, (block.date - request.start_date).days // DAYS_FOR_A_DAWN)
                    earns = gain - prizes.BEFORE_SUNSET if misses_the_sunset else gain
                    earns = earns + prizes.OUT_AGAIN if is_out_again and site.prominence >= 3 else earns
                    paid = cost + lunch * bool(slot.meal)
                    yield StopOption(slot, site.id, earns, also, minutes, load, allowance, site.id, paid)


def _for_its_day(site: Site, block: TimeBlock, request: TripRequest) -> float:
    """What a visit loses on this day: what people came for is not left to the day of leaving, nor is a dawn."""
    if site.best_time is BestTime.DAWN:
        is_hurried = any(map(is_at_a_trip_end, block.fixed)) or not (block.has_a_room or site.essential_rank)
    else:
        is_leaving = site.town_id == block.leaves.id if block.leaves else block.ends_the_stay or not block.has_a_room
        is_hurried = is_leaving and (site.essential_rank == 1 or site.main_tag in request.tags)
    return prizes.lateness(site, block.date, request) + prizes.ON_LEAVING_TOWN * is_hurried


def _rests_at_noon(request: TripRequest) -> bool:
    return takes_it_easy(request) or is_for_pastimes(request)


def _by_the_hour(site: Site, minutes: int, minds_the_heat: bool) -> prizes.ByHour | float:
    if site.main_tag == "beach" and not site.pier and minutes < MEAL_INSIDE_MINUTES:
        return prizes.on_hot_sand(minutes) * (1 if minds_the_heat else 0.4)
    if minds_the_heat and site.is_outdoor and minutes < MEAL_INSIDE_MINUTES:
        return prizes.IN_THE_HEAT
    fills_it = minutes > SHORT_VISIT_MINUTES and site.prominence > 2 and site.best_time is not BestTime.MORNING
    return prizes.IN_THE_AFTERNOON if fills_it else 0.0


def _is_worth_a_long_day(site: Site, request: TripRequest) -> bool:
    if any(tag in site.tags for tag in request.tags):
        return True
    if needs_gentle_days(request) and request.pace is Pace.RELAXED and not is_a_park_for_children(site, request):
        return bool(site.essential_rank and site.prominence == 5)
    return site.prominence >= 4


def _on_the_road(site: Site, reach: Reach, waypoint: Waypoint, value: float) -> float:
    """A site along the day's drive is worth more than its score says, and a famous one is the point of the drive."""
    block, detour = reach.block, min(reach.direct / 4 + 15, BESIDE_THE_ROAD)
    if not block.leaves or min(reach.of(waypoint)) < 30 or sum(reach.of(waypoint)) > reach.direct + detour:
        return value
    is_out_of_town = min(town.location.km_to(site.location) for town in (block.leaves, block.town)) > OUT_OF_TOWN_KM
    is_the_point = site.prominence >= 4 and is_out_of_town and site.best_time is not BestTime.SUNSET
    return value * prizes.ON_THE_WAY + prizes.A_SIGHT_OF_THE_ROAD * is_the_point


def _slots(
    inputs: Inputs, reach: Reach, opening: Slot, site: Site, wet: Collection[int]
) -> Iterator[tuple[Slot, bool]]:
    """The ways to make a visit within one opening, and whether each misses the sunset that the place is for."""
    block, at, minutes, last = reach.block, opening.waypoint, opening.minutes, opening.latest
    there, back = reach.of(at)
    is_at_dawn = site.best_time is BestTime.DAWN and block.may_start_at_dawn and there <= DAWN_RIDE_MINUTES
    if site.id not in inputs.baseline.visits and site.id not in inputs.task.context.sights.must:
        if block.leaves and back > max(2 * there, BEHIND_MINUTES):  # nobody drives back to the town that they have left
            last = min(last, LEAVES_TOWN_BY)
        if closing := _parts_close(inputs.task.context, site, block.date):
            last = min(last, max(opening.earliest, closing - FOR_THE_PARTS))
    first, last = reach.narrow(at, opening.earliest, last, minutes, DAWN_START if is_at_dawn else block.opens)
    sunset = daylight(block.town, block.date)[1]
    is_too_hot = site.is_outdoor and site.prominence >= 3 and prizes.is_hot(inputs.forecasts[block.town.id, block.date])
    naps = (is_too_hot or _rests_at_noon(inputs.task.request)) and block.has_a_room and block.lodging is not None
    naps |= site.main_tag == "beach"
    for dry in _dry(first, last, minutes, wet):
        for earliest, latest, meal, is_early in _ways_to_visit(site, *dry, minutes, block.meals, sunset, naps):
            if earliest <= latest:
                yield Slot(site, at, earliest, latest, minutes, meal), is_early


def _parts_close(context: PlanContext, site: Site, day: date) -> int | None:
    """An old town is open all evening, but its houses and halls are not."""
    parts = (part for part in context.sights.parts.get(site.id, ()) if part.opening_hours)
    windows = [window for part in parts for window in known_windows(part, day, context.town_of(site).country)[-1:]]
    return median_low(closes for _, closes in windows) if windows else None


def _is_in_passing(site: Site, request: TripRequest) -> bool:
    """A short look at a known sight counts as half a visit. Any other counts in full, lest a day become a list."""
    return (site.prominence >= 3 or bool(site.essential_rank)) and (
        request.pace is Pace.RELAXED or not needs_gentle_days(request)
    )


def load_of(request: TripRequest, reach: Reach, waypoint: Waypoint, minutes: int, usual: int = 0) -> tuple[int, int]:
    """Its share of the day's visits, and the minutes that it adds to the pace. An excursion is the day's only visit."""
    limit = PACE[request.pace]
    travel = sum(reach.of(waypoint)) - (reach.direct if reach.block.leaves else 0) + TO_A_MEAL
    if minutes + travel > limit.minutes:
        return 2 * most_visits(request), EXCURSION_MINUTES - limit.minutes
    return halves(max(minutes, usual)), 0


def _openings(inputs: Inputs, site: Site, reach: Reach) -> Iterator[tuple[int, int, int, float]]:
    """The earliest and latest start, the length, and its share of the whole. A visit keeps the length that it had."""
    task, was = inputs.task, inputs.baseline.visits.get(site.id)
    whole = was.minutes if was and (was.chosen or task.is_same_request) else visit_minutes(site, task.request)
    if site.main_tag == "mosque" and "mosque" in task.request.tags and reach.block.date.weekday() == FRIDAY and not was:
        yield FRIDAY_PRAYERS[0], FRIDAY_PRAYERS[0], max(whole, FRIDAY_PRAYERS[1]), 1
        return
    is_pressed = task.request.days == 1 and task.request.departure and whole >= A_LONG_VISIT and not site.pier
    shares = (1, SHORTEST_SHARE) if (was and task.is_late) or (is_pressed and site.essential_rank) else (1,)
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
    site: Site, first: int, last: int, minutes: int, meals: Collection[MealKind], sunset: int, naps: bool
) -> Iterator[tuple[int, int, MealKind | None, bool]]:
    """The solver starts each stop as early as it can, so a later start has to be an option of its own."""
    at_sunset, is_for_sunset = round_down(min(last, sunset - minutes + AFTER_SUNSET)), site.best_time is BestTime.SUNSET
    if is_for_sunset and at_sunset + minutes >= sunset - BEFORE_SUNSET:
        yield max(first, at_sunset - 20), last, None, False
        last = at_sunset - 25
    if site.best_time is BestTime.EVENING and first < round_up(sunset) <= last:
        first = round_up(sunset)
    own_meal = _meal_at(site)
    over_lunch = max(first, min(LUNCH_INSIDE[1] - minutes, AN_EARLY_LUNCH)), min(last, LUNCH_INSIDE[0])
    window = over_lunch if own_meal is MealKind.LUNCH else (max(first, DINNER_INSIDE[0]), min(last, DINNER_INSIDE[1]))
    is_a_meal = own_meal in meals and window[0] <= window[1]
    if is_a_meal:
        yield *window, own_meal, is_for_sunset
    if site.main_tag == "street_food" and own_meal is MealKind.LUNCH and own_meal in meals:
        yield first, min(last, A_LATE_BREAKFAST), MealKind.BREAKFAST if MealKind.BREAKFAST in meals else None, False
        yield max(first, A_SNACK[0]), min(last, A_SNACK[1]), None, False
    elif not is_a_meal:
        if minutes >= MEAL_INSIDE_MINUTES and MealKind.LUNCH in meals:
            yield *over_lunch, MealKind.LUNCH, is_for_sunset
        yield first, last, None, is_for_sunset
        if (naps or site.best_time is BestTime.AFTERNOON) and first < AFTER_THE_HEAT <= last:
            yield AFTER_THE_HEAT, last, None, is_for_sunset


def _meal_at(site: Site) -> MealKind | None:
    """One eats what one has cooked in a class, and makes a meal of a food street."""
    if site.main_tag == "street_food" and site.best_time is BestTime.EVENING:
        return MealKind.DINNER
    return MealKind.LUNCH if site.main_tag in ("cooking_class", "street_food") else None
