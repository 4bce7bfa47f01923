"""The days between arrival and departure: by the solver where the catalog has sites, else an outline of highlights."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from domain.catalog.restaurant import MealKind
from domain.clock import minute_of, moment_at, round_down, round_up
from domain.errors import ErrorCode, Refusal
from domain.geo import Place
from domain.getaways import costs
from domain.getaways.journeys import Journeys
from domain.getaways.model import ListedGetaway, TasteWeights
from domain.getaways.wording import say
from domain.itinerary import wording
from domain.itinerary.limits import MEALTIMES
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import CustomStop, Meal, Stop
from domain.money import Money
from domain.planner.planner import Planner
from domain.requests.model import Constraint, Interest, TripRequest

SPARES_LEGS = 0.3  # a walking tolerance at or under this
MINDS_FOOD = 0.3
MORNING, AFTERNOON = (9 * 60, 12 * 60), (13 * 60 + 45, 17 * 60 + 45)
MEAL_STARTS = {MealKind.LUNCH: 12 * 60 + 15, MealKind.DINNER: 18 * 60 + 30}
SHORTEST_SIGHT, LONGEST_SIGHT, BETWEEN = 60, 120, 30  # minutes


async def solved(entry: ListedGetaway, journeys: Journeys, planner: Planner) -> Plan | None:
    """None where the catalog has no sites, or none that fit. The budget binds if it can; else the verdict says so."""
    wishes, place = entry.wishes, entry.getaway.candidate.place
    if not entry.getaway.destination_id:
        return None
    request = TripRequest(
        destination_ids=(entry.getaway.destination_id,),
        start_date=wishes.start_date,
        days=wishes.days,
        arrival_time=journeys.out.ends_at.time(),
        departure_time=journeys.back.starts_at.time(),
        interests=_interests(wishes.weights),
        constraints=(Constraint.AVOID_LONG_WALKING,) if wishes.weights.walking_tolerance <= SPARES_LEGS else (),
        start=place.location,
        end=place.location,
        language=wishes.language,
    )
    for max_cost in dict.fromkeys((_left_to_spend(entry), None)):
        try:
            return await planner.plan(replace(request, max_cost=max_cost))
        except Refusal as refusal:
            if refusal.code is not ErrorCode.INFEASIBLE:
                raise
    return None


def outlined(
    entry: ListedGetaway, journeys: Journeys, sights: Mapping[str, str], dishes: Sequence[str]
) -> tuple[Day, ...]:
    """`sights` maps names to their sources. With no position or opening hours known, each says it is a suggestion."""
    wishes, place = entry.wishes, entry.getaway.candidate.place
    hours = {day: _hours_there(day, journeys) for day in wishes.dates}
    stops: list[Stop] = [*_meals(entry, hours, dishes), *_sights(entry, hours, sights)]
    night = Place(place.name.of(wishes.language), place.location, place.time_zone)
    return tuple(
        Day(
            date=day,
            time_zone=place.time_zone,
            start=place.location,
            end=place.location,
            overnight=night if day != wishes.dates[-1] else None,
            stops=tuple(sorted((stop for stop in stops if stop.starts_at.date() == day), key=lambda s: s.starts_at)),
            forecast=forecast,
        )
        for day, forecast in zip(wishes.dates, entry.getaway.forecasts, strict=True)
    )


def leaving_when_done(last: Day, journeys: Journeys) -> Journeys:
    """Nobody sits out an empty afternoon to keep to the usual hour."""
    back = journeys.back
    if not last.stops:
        return journeys
    to_the_base = round_up(last.return_leg.minutes if last.return_leg else 0)
    after_lunch = back.starts_at.replace(hour=13, minute=0)
    ready = max(last.stops[-1].ends_at + timedelta(minutes=to_the_base + BETWEEN), after_lunch)
    if (idle := back.starts_at - ready) < timedelta(hours=1):
        return journeys
    return replace(journeys, back=replace(back, starts_at=ready, ends_at=back.ends_at - idle))


def from_door_to_door(days: Sequence[Day], journeys: Journeys, entry: ListedGetaway) -> tuple[Day, ...]:
    whole, home = list(days), entry.wishes.home.location
    whole[0] = replace(whole[0], start=home, stops=(journeys.out, *whole[0].stops))
    way_back = replace(journeys.back, leg=whole[-1].return_leg)
    whole[-1] = replace(whole[-1], end=home, stops=(*whole[-1].stops, way_back), return_leg=None)
    return tuple(whole)


def _interests(weights: TasteWeights) -> tuple[Interest, ...]:
    keenest = max(weights.scenery, weights.food)
    scenery = (Interest.NATURE, Interest.PHOTOGRAPHY) if weights.scenery == keenest else (Interest.HISTORY,)
    return (*scenery, Interest.LOCAL_FOOD) if weights.food >= min(keenest, MINDS_FOOD) else scenery


def _left_to_spend(entry: ListedGetaway) -> Money | None:
    wishes, candidate = entry.wishes, entry.getaway.candidate
    if not wishes.max_cost:
        return None
    fixed = costs.fare(candidate.way, wishes).amount * 2 + costs.room(candidate.place, wishes).amount * (
        wishes.days - 1
    )
    return Money(wishes.max_cost.amount - fixed, wishes.currency)


def _hours_there(day: date, journeys: Journeys) -> tuple[int, int]:
    arrival, departure = journeys.out.ends_at, journeys.back.starts_at
    opens = minute_of(arrival) + 15 if day == arrival.date() else 0
    return opens, minute_of(departure) - 15 if day == departure.date() else 24 * 60


def _meals(entry: ListedGetaway, hours: dict[date, tuple[int, int]], dishes: Sequence[str]) -> Iterator[Meal]:
    """Each gets all the dishes to choose from, since we cannot tell a main course from a sweet."""
    zone = entry.getaway.candidate.place.time_zone
    for day, (opens, closes) in hours.items():
        for kind, usual in MEAL_STARTS.items():
            mealtime = MEALTIMES[kind]
            start = min(max(usual, opens), closes - mealtime.minutes)
            if max(opens, mealtime.earliest) <= start <= mealtime.latest:
                yield Meal(
                    key=f"meal-{day}-{kind}",
                    name=wording.say(f"free_{kind}", entry.wishes.language),
                    location=None,
                    starts_at=moment_at(day, start, zone),
                    ends_at=moment_at(day, start + mealtime.minutes, zone),
                    kind=kind,
                    dishes=tuple(dishes),
                )


def _sights(
    entry: ListedGetaway, hours: dict[date, tuple[int, int]], sights: Mapping[str, str]
) -> Iterator[CustomStop]:
    """Spread over the half-days, the longest first."""
    zone, language, lunch = entry.getaway.candidate.place.time_zone, entry.wishes.language, MEALTIMES[MealKind.LUNCH]
    halves = []
    for day, (opens, closes) in hours.items():
        halves.append((day, max(opens, MORNING[0]), min(MORNING[1], closes - lunch.minutes - 15)))
        halves.append((day, max(opens + lunch.minutes + 15, AFTERNOON[0]), min(AFTERNOON[1], closes)))
    seats = [
        (seat, half)
        for half in sorted(halves, key=lambda half: half[1] - half[2])
        for seat in range(min(2, (half[2] - half[1] + BETWEEN) // (SHORTEST_SIGHT + BETWEEN)))
    ]
    taken = sorted(half for _, half in sorted(seats, key=lambda seat: seat[0])[: len(sights)])
    for number, (half, (name, source)) in enumerate(zip(taken, sights.items(), strict=False)):
        day, opens, closes = half
        share = round_down((closes - opens + BETWEEN) // taken.count(half))
        start = opens + share * (number - taken.index(half))
        yield CustomStop(
            key=f"sight-{number + 1}",
            name=name,
            location=None,
            starts_at=moment_at(day, start, zone),
            ends_at=moment_at(day, start + min(LONGEST_SIGHT, share - BETWEEN), zone),
            note=say("suggested_stop", language, source=source),
        )
