from dataclasses import dataclass, field
from datetime import date

from domain.itinerary.plan import Day
from domain.itinerary.stops import Stop


@dataclass(frozen=True)
class Fit:
    """A trip's days with its bookings in them."""

    days: list[Day]
    out_of_reach: list[Stop] = field(default_factory=list)  # in the days all the same
    away: list[date] = field(default_factory=list)  # before the arrival, or after the departure
