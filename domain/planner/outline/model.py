"""The outline of a trip: for each date, the fixed moves and the free spans that the solver fills."""

from dataclasses import dataclass
from datetime import date

from domain.catalog.destination import Town
from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.geo import Place
from domain.itinerary.stops import Transfer
from domain.travel.roads import Waypoint


@dataclass(frozen=True, kw_only=True, eq=False)
class TimeBlock:
    """A span of one day, from one spot to another. Times are minutes after local midnight."""

    date: date
    town: Town  # whose clock, weather and dishes it has
    start: Waypoint
    end: Waypoint
    opens: int
    closes: int
    sight_towns: frozenset[str] = frozenset()  # whose sites it may visit
    meals: tuple[MealKind, ...] = ()
    leaves: Town | None = None  # on a day that moves on by road, the town that it starts from
    lodging: Waypoint | None = None  # where the travellers can rest
    may_start_at_dawn: bool = False
    spent: int = 0  # minutes of the day's pace that go to its bookings and its other frames
    cruise: Site | None = None  # boarded at the end, for the night


@dataclass(frozen=True, kw_only=True)
class DayOutline:
    date: date
    town: Town
    start: Waypoint
    end: Waypoint
    parts: tuple[TimeBlock | Transfer, ...]
    overnight: Place | None

    @property
    def blocks(self) -> list[TimeBlock]:
        return [part for part in self.parts if isinstance(part, TimeBlock)]
