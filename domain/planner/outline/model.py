"""The route says where each night is spent. The outline cuts each day into fixed stops and blocks of free time."""

from dataclasses import dataclass, field
from datetime import date

from domain.catalog.destination import Town
from domain.catalog.restaurant import MealKind
from domain.catalog.site import Site
from domain.geo import Coordinates, Place
from domain.i18n import Language
from domain.itinerary.plan import Day
from domain.itinerary.stops import Reservation, Stop
from domain.itinerary.times import is_journey, release
from domain.travel.roads import Waypoint


@dataclass(frozen=True, slots=True)
class Base:
    """A lodging, or the middle of a town's hotel quarter."""

    town: Town
    waypoint: Waypoint
    hotel: str | None = field(default=None, compare=False)

    @property
    def location(self) -> Coordinates:
        return self.waypoint.location


@dataclass(frozen=True, slots=True)
class Night:
    """Also the trip's very start and end. Without a base, the traveller is on the way or elsewhere."""

    location: Coordinates | None
    base: Base | None = None
    place: Place | None = None
    stay: Reservation | None = None
    is_home: bool = False

    @classmethod
    def at(cls, base: Base, language: Language) -> "Night":
        name = base.hotel or base.town.name.of(language)
        return cls(base.location, base, Place(name, base.location, base.town.time_zone))

    @property
    def lodging(self) -> Base | None:
        return None if self.is_home else self.base


@dataclass(frozen=True, kw_only=True)
class RouteDay:
    date: date
    start: Night
    end: Night
    via: Base | None  # where the day is spent. Usually that is tonight's base
    by_night: bool = False  # a sleeper leads to `end`
    is_as_planned: bool = True  # no fixed stop has moved its nights to other towns
    legs_to_keep: tuple[Stop, ...] = ()  # transfers and a night on board, which stay unless a fixed stop is in the way
    cruise: Site | None = None  # that the night could be spent on
    day_trips: frozenset[Town] = frozenset()  # that have no stay, and whose sites this day may visit
    keeps_the_morning: bool = False  # the move to the next base waits for a dawn place
    is_free: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class TimeBlock:
    """A span of one day for the solver to fill. Like opening hours, its times are minutes after local midnight."""

    date: date
    base: Base  # whose clock, weather and dishes it has
    start: Waypoint
    end: Waypoint
    opens: int
    closes: int
    bounds: tuple[int, int]  # outside its usual hours, the time that no other stop or journey takes
    roads_to: tuple[Coordinates, ...] = ()  # where the transfers before and after it come from and go to by road
    sight_towns: frozenset[str] = frozenset()  # whose sites it may visit
    day_trips: frozenset[Town] = frozenset()  # those of them that the route chose
    meals: tuple[MealKind, ...] = ()
    fixed: tuple[Stop, ...] = ()  # that lie inside it
    minutes: int = 0  # its share of the day's pace, in minutes and in halves of visits
    halves: int = 0
    leaves: Town | None = None  # on a day that moves on by road, the town that it starts from
    lodging: Waypoint | None = None  # where the travellers can rest, or pass the time until they leave
    has_a_room: bool = True
    ends_the_stay: bool = False  # a sleeper follows, so the lodging only keeps the bags
    may_start_at_dawn: bool = False
    follows_a_journey: bool = False  # its day has a long one
    is_after_arriving: bool = False  # on the first day of several
    is_before_leaving: bool = False  # and on the last
    has_bags: bool = False  # it starts as a transfer or a sleeper sets the travellers down at their lodging
    is_free: bool = False
    is_as_planned: bool = True  # the earlier plan spent this date in the same towns, between the same journeys

    @property
    def town(self) -> Town:
        return self.base.town

    def place_for(self, stop: Stop) -> Coordinates:
        """A stop without a location is made at the base, but on the morning of a drive, before setting out."""
        return stop.location or (self.start if self.leaves and stop.starts_at.hour < 12 else self.base).location

    @property
    def ends_in_town(self) -> tuple[Waypoint, Waypoint]:
        """Its ends, with the base in the place of an airport or a station."""
        start, end = (self.base.waypoint if end.is_terminal else end for end in (self.start, self.end))
        return start, end


Part = TimeBlock | Stop


@dataclass(frozen=True, kw_only=True)
class Gap:
    """The time between two stops that cut a day, or between one and the night."""

    here: Coordinates | None
    free_at: int  # the instant from which the traveller can go on
    next_stop: Stop | None = None  # None: the night
    is_first: bool = False
    lodging: Base | None = None  # last night's, until a journey leaves it behind
    has_arrived: bool = False  # the day's move to another town is made

    def after(self, stop: Stop, so_far: Coordinates | None) -> "Gap":
        free_at = max(self.free_at, release(stop))
        if is_journey(stop):
            return Gap(here=stop.location, free_at=free_at, has_arrived=True)
        return Gap(here=stop.location or so_far, free_at=free_at, lodging=self.lodging, has_arrived=self.has_arrived)


@dataclass(frozen=True, kw_only=True)
class DayOutline:
    day: Day  # whole if it is carried over from the earlier plan; else only its date, its ends and its night
    parts: tuple[Part, ...] | None = None  # what lies ahead, in order. None if it is carried over
    as_it_was: Day | None = None  # for a spare day, which is solved only to take in visits that other days have lost

    @property
    def blocks(self) -> list[TimeBlock]:
        return [part for part in self.parts or () if isinstance(part, TimeBlock)]

    @property
    def timed_stops(self) -> list[Stop]:
        """Those that have their times before the solver runs."""
        if self.parts is None:
            return list(self.day.stops)
        return [stop for part in self.parts for stop in (part.fixed if isinstance(part, TimeBlock) else [part])]
