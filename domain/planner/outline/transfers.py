"""Gives a way between two bases its hours: in daylight where it crosses mountains or the sea."""

from dataclasses import dataclass, replace
from datetime import UTC, date, timedelta
from zoneinfo import ZoneInfo

from domain.catalog.destination import Terrain, Town
from domain.catalog.hours import daylight
from domain.catalog.restaurant import MealKind
from domain.catalog.transport import HubKind, LegMode
from domain.clock import instant_at, minute_of, moment_at, round_down, round_up, time_of
from domain.geo import Place
from domain.i18n import Language
from domain.itinerary.legs import Legs
from domain.itinerary.limits import DAWN_START, DAY_END, PASS_MINUTES
from domain.itinerary.stops import Stop, Transfer
from domain.itinerary.times import is_journey, release, span, starting
from domain.itinerary.wording import say
from domain.planner.outline.model import Base
from domain.requests.model import TripRequest
from domain.travel.network import LONGEST_MINUTES, ROAD_MODES, Hours, TravelOption, TravelPreference, by_day, by_night

A_REAL_DRIVE_KM = 40
A_DETOUR = 15  # minutes
A_DAYS_DRIVE, DRIVEN_HOME_BY = 7 * 60 + 30, 18 * 60
MOUNTAIN_ROAD_MINUTES = 150  # out of the mountains, to the plain
EARLIEST_WAY_HOME, SET_OUT_HOME, HOME_BY = 10 * 60, 16 * 60 + 30, 20 * 60


@dataclass(frozen=True)
class Connection:
    start: Base
    end: Base
    option: TravelOption

    def departures(self, day: date) -> tuple[int, int]:
        """The earliest and the latest time to set out, for the light."""
        earliest, latest, minutes = 0, 24 * 60, self.option.minutes
        dawn, dusk = daylight(self.start.town, day, twilight=True)
        if minutes > PASS_MINUTES and self.start.waypoint.terrain is Terrain.MOUNTAIN:
            earliest, latest = dawn, dusk - min(minutes, MOUNTAIN_ROAD_MINUTES)
        if minutes > PASS_MINUTES and self.end.waypoint.terrain is Terrain.MOUNTAIN:
            latest = daylight(self.end.town, day, twilight=True)[1] - minutes
        if self.option.via and self.option.via[0].kind is HubKind.HARBOUR:
            latest = min(latest, dusk - min(minutes, 240))
        if self.option.via and self.option.via[-1].kind is HubKind.HARBOUR:
            latest = min(latest, dusk + 30 - minutes)
        return round_up(earliest), round_down(latest)

    @property
    def with_time_to_spare(self) -> int:
        """A long way is only an estimate, and a booking does not wait."""
        return self.option.minutes + self.option.minutes // 10

    def homeward(self, day: date, opens: int, closes: int, *, is_told: bool) -> int:
        """When to set out for home, after a day there from `opens`."""
        minutes = self.option.minutes
        usual = max(min(SET_OUT_HOME, HOME_BY - minutes), opens + 390 if minutes < 240 else 13 * 60)
        if minutes >= A_DAYS_DRIVE and self.option.mode in ROAD_MODES:
            usual = max(opens, DRIVEN_HOME_BY - minutes)
        return max(0, min(closes - minutes, self.departures(day)[1], 24 * 60 if is_told else usual))

    def leaving_at(self, day: date, minute: int, language: Language) -> Transfer:
        origin, town = self.start.town, self.end.town
        starts_at = moment_at(day, minute, origin.time_zone)
        ends_at = starts_at.astimezone(UTC) + timedelta(minutes=self.option.minutes)
        via = tuple(Place(hub.name.of(language), hub.location, origin.time_zone) for hub in self.option.via)
        points = (self.start.waypoint.location, *(hub.location for hub in self.option.via), self.end.waypoint.location)
        return Transfer(
            key=f"transfer-{day}-{town.id}-{minute}",
            name=transfer_name(origin, town, self.option.mode, language, self.option),
            location=self.end.waypoint.location,
            starts_at=starts_at,
            ends_at=ends_at.astimezone(ZoneInfo(town.time_zone)),
            to=Place(town.name.of(language), self.end.waypoint.location, town.time_zone),
            mode=self.option.mode,
            meters=self.option.meters,
            via=via,
            path=tuple((point.lng, point.lat) for point in points),
            departure=self.option.departure,
        )


def connect(start: Base, end: Base, preference: TravelPreference, hours: Hours | None) -> Connection | None:
    """By day. Only with `hours` to look in can it be a train."""
    option = by_day(start.waypoint, end.waypoint, preference, hours)
    return Connection(start, end, option) if option else None


def connect_by_night(
    start: Base, end: Base, preference: TravelPreference, longest: int = LONGEST_MINUTES
) -> Connection | None:
    option = by_night(start.waypoint, end.waypoint, (start.town.id, end.town.id), preference, longest)
    return Connection(start, end, option) if option else None


def travel_hours(request: TripRequest, *, is_first: bool, is_last: bool) -> tuple[int, int]:
    """When a transfer may run. After a late start or before an early end, it has the rest of that day."""
    arrival, departure = request.arrival_time if is_first else None, request.departure_time if is_last else None
    start, end = arrival or request.day_start, departure or request.day_end
    opens = 0 if departure and not arrival and request.days > 1 else minute_of(start) if start else DAWN_START
    return opens, 24 * 60 if arrival and not departure and request.days > 1 else minute_of(end) if end else DAY_END


def transfer_name(
    origin: Town, town: Town, mode: LegMode, language: Language, option: TravelOption | None = None
) -> str:
    how = say(f"by_night_{mode}" if option and option.overnight else f"by_{mode}", language)
    if option and mode is LegMode.BOAT and option.via:
        at_sea = option.via[0].location.km_to(option.via[-1].location)
        how = say("by_road_and_boat", language) if option.meters / 1000 - at_sea > A_REAL_DRIVE_KM else how
    if option and (ride := option.departure) and ride.name:
        how = f"{how} {ride.name} ({time_of(ride.leaves):%H:%M}–{time_of(ride.arrives):%H:%M})"
    start, end = (each.name.of(language) or "…" for each in (origin, town))  # a far end may have no name
    return say("transfer", language, origin=start, town=end, how=how)


def leave_when_done(home: Transfer, last: Stop, legs: Legs) -> Transfer:
    """The way home, from when the day's last stop is over. Dinner is then had at home, if they are back by it."""
    way = home.leg.minutes if home.leg else legs.minutes(last.location, home.entrance)
    earliest = instant_at(home.starts_at.date(), EARLIEST_WAY_HOME, str(home.starts_at.tzinfo))
    ready = max(round_up(release(last)) + round_up(way), earliest)
    if ready >= span(home)[0] or MealKind.LUNCH in home.included_meals:
        return home
    home = starting(home, ready)
    return replace(home, included_meals=home.included_meals if home.ends_at.hour >= 19 else ())


def straight_from(last: Stop, home: Transfer, legs: Legs) -> Transfer:
    """The drive home from a last stop that lies along it, for those who have no bags to fetch."""
    here = last.location
    if not (here and home.leg and home.mode in ROAD_MODES) or home.via or is_journey(last):
        return home
    direct, usual = (legs.leg(start, home.location) for start in (here, home.entrance))
    if not (direct and usual) or direct.minutes >= usual.minutes or home.leg.minutes < A_DETOUR:
        return home
    share = direct.minutes / usual.minutes  # the transfer's own estimate knows the highways
    home = starting(home, span(home)[0], round_up(round(home.minutes * share)))
    return replace(home, leg=None, meters=direct.meters, path=((here.lng, here.lat), home.path[-1]))
