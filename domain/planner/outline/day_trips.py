"""A day in a town that is too far to share one with the base: there in the morning, and back for dinner."""

from collections.abc import Sequence
from datetime import date

from domain.catalog.restaurant import MealKind
from domain.catalog.transport import LegMode
from domain.clock import minute_of, round_up
from domain.itinerary.limits import DAY_START
from domain.itinerary.stops import Transfer
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.day_allocation import Allocation
from domain.planner.outline.model import Base
from domain.planner.outline.route_steps import NEXT_DOOR, USUAL_DAY_TRIP
from domain.planner.outline.transfers import connect
from domain.requests.model import TripRequest
from domain.travel.network import TravelPreference

BACK_BY, BACK_FROM_AFAR_BY = 18 * 60, 19 * 60 + 30
LEAST_MINUTES_THERE = 120

DayTrip = tuple[BaseCandidate, tuple[Transfer, Transfer]]


def day_trips_of(request: TripRequest, allocation: Allocation, dates: Sequence[date]) -> dict[date, DayTrip]:
    """They follow the base's own days, on dates when their sights are open, and avoid the trip's last day."""
    found: dict[date, DayTrip] = {}
    for town, days in allocation.day_trips if len(allocation.base.ring) == 1 else ():
        if days and (left := [on for on in dates if on not in found]):
            *_, day = max((_open_on(town, (on - request.start_date).days), on != request.dates[-1], on) for on in left)
            if transfers := _there_and_back(request, day, allocation.base.base, town.base):
                found[day] = town, transfers
    return found


def _open_on(town: BaseCandidate, day: int) -> float:
    return sum(occasion.value for occasion in town.occasions if day in occasion.days)


def _there_and_back(request: TripRequest, day: date, base: Base, town: Base) -> tuple[Transfer, Transfer] | None:
    preference = TravelPreference.of(request)
    by_coach = (preference.thrifty or not preference.allows(preference.vehicle)) and preference.allows(LegMode.BUS)
    by_road = TravelPreference(preference.vehicle, 0, False, (LegMode.BUS if by_coach else preference.vehicle,))
    out, back = connect(base, town, by_road, None), connect(town, base, by_road, None)
    if not (out and back) or (minutes := out.option.minutes) <= NEXT_DOOR:
        return None
    opens = minute_of(request.day_start) if request.day_start else DAY_START - 30 * (minutes // 75)
    opens = max(round_up(opens) + 60 * (MealKind.BREAKFAST in request.meals), out.departures(day)[0])
    closes = BACK_BY if minutes <= USUAL_DAY_TRIP else BACK_FROM_AFAR_BY
    closes = min(closes, minute_of(request.day_end) // 5 * 5) if request.day_end else closes
    leaves = min(closes - back.option.minutes, back.departures(day)[1])
    if leaves - opens - minutes < LEAST_MINUTES_THERE:
        return None
    return out.leaving_at(day, opens, request.language), back.leaving_at(day, leaves, request.language)
