"""Where each night is spent. Bookings fix some; the rest stay as planned, as far as the booked journeys let them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from domain.catalog.destination import Town
from domain.clock import minute_of
from domain.geo import Coordinates, Place
from domain.itinerary.hours import is_night_away
from domain.itinerary.limits import DAWN_START, DAY_END, DAY_START
from domain.itinerary.stops import BookedStop, Reservation, Stop
from domain.planner.fitting.anchors import Anchor, day_holding
from domain.planner.fitting.region import SAME_STAY_KM, Region
from domain.planner.outline.transfers import Base

# In nights that are not spent where they were planned:
SEEING_A_TOWN, TURNING_THE_ROUTE = 12.0, 3.0
PER_KM_MOVED, PER_KM_TO_A_BOOKING, PER_HOUR_BEFORE_DAWN = 1 / 150, 1 / 25, 2.0
FOR_A_TICKET = 3  # times the cost of the way to an airport, since it is made there and back
NEARBY_KM = 40
MINUTES_PER_KM, FLYING_MINUTES, AT_A_PINCH = 1.5, 330, 60  # roughly, door to door
WIDTH = 60  # of the search
LANDS_TO_SLEEP_BEFORE = 4  # o'clock


@dataclass(frozen=True, slots=True)
class Night:
    """Also the trip's very start and end. Without a door, the traveller is on the way or elsewhere."""

    location: Coordinates | None
    door: Base | None = None
    place: Place | None = None
    stay: Reservation | None = None
    is_home: bool = False


@dataclass(frozen=True, slots=True)
class _Path:
    cost: float
    nights: tuple[Night, ...]
    seen: frozenset[Town]


def nights_for(
    region: Region, journeys: Sequence[Anchor], stays: Sequence[Reservation], fixed: Sequence[Stop], goals: set[Town]
) -> list[Night]:
    """The trip's start, then the end of each day. `goals` are the towns that should have a night."""
    dates = region.context.request.dates
    cruises = [stop for stop in fixed if isinstance(stop, BookedStop) and is_night_away(stop)]
    options = [
        _on_board(day, cruises) or _options(region, day, journeys, stays) for day in (dates[0] - timedelta(1), *dates)
    ]
    goals = {
        goal
        for goal in goals
        if not any(s.location and _km(s.location, goal.location) <= SAME_STAY_KM for s in cruises)
    }
    days = [
        ([j for j in journeys if j.date == day], [s for s in fixed if day_holding(s, dates) == day]) for day in dates
    ]

    def best(usual: Sequence[Town | None], handicap: float) -> _Path:
        paths = [_Path(handicap, (), frozenset())]
        for k, choices in enumerate(options):
            longer: dict[object, _Path] = {}
            for path, night in ((path, night) for path in paths for night in choices):
                town = night.door.town if night.door and not night.is_home else None
                cost = path.cost + bool(usual[k] and town != usual[k])
                if k:
                    as_planned = (path.nights[-1].door and path.nights[-1].door.town, town) == (usual[k - 1], usual[k])
                    cost += _day_cost(path.nights[-1], night, *days[k - 1], as_planned)
                at = night.location if town and (0 < k < len(dates) or town == usual[k]) else None
                new = {goal for goal in goals - path.seen if at and _serves(night, goal, at)}
                step = _Path(cost - SEEING_A_TOWN * len(new), (*path.nights, night), path.seen | new)
                if (key := (night.location, step.seen)) not in longer or step.cost < longer[key].cost:
                    longer[key] = step
            paths = sorted(longer.values(), key=lambda path: path.cost + _haste(path, usual[: k + 1]))[:WIDTH]
        return min(paths, key=lambda path: path.cost)

    chosen = min(best(region.usual, 0), best(region.usual[::-1], TURNING_THE_ROUTE), key=lambda path: path.cost)
    nights = list(chosen.nights)
    for end, beside in ((0, 1), (-1, -2)):  # a trip starts and ends at its hotel, not in the middle of that town
        here, there = nights[end], nights[beside]
        is_near = here.door and _km(here.location, there.location) <= SAME_STAY_KM
        if is_near and there.stay and not (here.is_home or here.stay):
            nights[end] = replace(there, stay=None)
    return nights if nights[-1].stay or not nights[-1].door else [*nights[:-1], replace(nights[-1], place=None)]


def _serves(night: Night, goal: Town, at: Coordinates) -> bool:
    return goal.location.km_to(at) <= SAME_STAY_KM if night.stay else bool(night.door and night.door.town == goal)


def _haste(path: _Path, usual: Sequence[Town | None]) -> float:
    """Seeing a town ahead of its time is no gain yet, and must not crowd the patient paths out of the search."""
    return SEEING_A_TOWN * len(path.seen - set(usual))


def _on_board(day: date, cruises: Sequence[BookedStop]) -> list[Night]:
    """A booked cruise or trek is where its nights are spent."""
    during = (stop for stop in cruises if stop.starts_at.date() <= day < stop.ends_at.date())
    return [Night(stop.location, place=Place(stop.name, None, str(stop.ends_at.tzinfo))) for stop in during][:1]


def _options(region: Region, day: date, journeys: Sequence[Anchor], stays: Sequence[Reservation]) -> list[Night]:
    dates, language = region.context.request.dates, region.context.request.language
    made = [journey for journey in journeys if journey.date <= day]
    if made:
        last, landing = made[-1], made[-1].stop.ends_at
        if (landing.date(), landing.hour) >= (day + timedelta(1), LANDS_TO_SLEEP_BEFORE):
            return [Night(last.stop.location, place=Place(last.stop.name, None, str(landing.tzinfo)))]
        if not last.into_trip:
            return [Night(last.stop.location)]
    elif journeys and not journeys[0].from_trip:
        return [Night(journeys[0].start)]
    stay = next((stay for stay in stays if day in stay.nights), None)
    if day in (dates[0] - timedelta(1), dates[-1]) and not stay and (home := region.home(at_the_end=day == dates[-1])):
        arrived = made and made[-1].date == day and made[-1].stop.location
        if not (arrived and arrived.km_to(home.waypoint.location) > 4 * NEARBY_KM):
            return [Night(home.waypoint.location, home, is_home=True)]
    if stay and stay.start and stay.start.location:
        door = region.door_at(stay.start.location)
        door = region.base_in(door.town) if stay.is_roughly_placed else door
        return [
            Night(door.waypoint.location, door, Place(stay.title, door.waypoint.location, door.town.time_zone), stay)
        ]
    doors = [(door, door.waypoint.location) for door in map(region.base_in, region.towns)]
    return [Night(at, door, Place(door.town.name.of(language), at, door.town.time_zone)) for door, at in doors]


def _day_cost(start: Night, end: Night, journeys: Sequence[Anchor], fixed: Sequence[Stop], as_planned: bool) -> float:
    kms = (_km_to_reach(stop, start, end, is_carried=bool(journeys)) for stop in fixed)
    cost = sum(_detour(km) for km in kms) * FOR_A_TICKET
    points = [
        start.location,
        *(at for journey in journeys for at in (journey.start, journey.stop.location)),
        end.location,
    ]
    if not journeys or not all(points[1:-1]):
        km = _km(start.location, end.location)
        return cost + (0 if as_planned or km < 1 else 1 + km * PER_KM_MOVED)
    ways = [_km(*pair) for pair in [*pairwise(points)][::2]]
    first = journeys[0]
    due = minute_of(first.stop.starts_at) - (first.free - first.due - first.stop.minutes)
    before_dawn = max(0, DAWN_START - (due - ways[0] * MINUTES_PER_KM)) / 60
    return cost + sum(map(_detour, ways)) + ways[0] / 100 * min(before_dawn, 5) * PER_HOUR_BEFORE_DAWN


def _km_to_reach(stop: Stop, start: Night, end: Night, *, is_carried: bool) -> float:
    """From the nearer night; but an early stop needs the night before close by, and a late one the night after."""
    kms = [night.location.km_to(stop.location) if night.location and stop.location else None for night in (start, end)]
    spare = minute_of(stop.starts_at) - DAY_START, DAY_END - minute_of(stop.starts_at) - stop.minutes
    tight = [km for km, minutes in zip(kms, spare, strict=True) if km and _minutes(km) > minutes + AT_A_PINCH]
    return max(tight) if tight and not is_carried else min((km for km in kms if km is not None), default=0)


def _minutes(km: float) -> float:
    return min(km * MINUTES_PER_KM, FLYING_MINUTES)


def _km(one: Coordinates | None, other: Coordinates | None) -> float:
    return one.km_to(other) if one and other else 0


def _detour(km: float) -> float:
    return max(0, km - NEARBY_KM) * PER_KM_TO_A_BOOKING
