"""How a day looks on a map. The trip page numbers and colours its stops in the same way."""

from domain.itinerary.plan import Day
from domain.itinerary.stops import Meal, Rest, Stop
from domain.itinerary.times import is_journey

DAY_COLOURS = ("#c2410c", "#0f766e", "#6d4bc9", "#be2a63", "#1d64c4", "#4d7c0f", "#96600a")


def colour_of(day_number: int) -> str:
    return DAY_COLOURS[(day_number - 1) % len(DAY_COLOURS)]


def pinned_stops(day: Day) -> list[Stop]:
    """The stops that get a number: places to go to, not a rest, a journey or a meal that is left open."""
    return [
        stop
        for stop in day.stops
        if stop.location
        and not (isinstance(stop, Rest) or is_journey(stop))
        and not (isinstance(stop, Meal) and not stop.restaurant_id)
    ]
