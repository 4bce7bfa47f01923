"""Gives a passage its hours: in daylight where it crosses mountains or the sea."""

from dataclasses import dataclass
from datetime import UTC, date, timedelta
from zoneinfo import ZoneInfo

from domain.catalog.destination import Terrain, Town
from domain.catalog.hours import daylight
from domain.catalog.transport import HubKind
from domain.clock import moment_at, round_down, round_up
from domain.geo import Place
from domain.i18n import Language
from domain.itinerary.limits import PASS_MINUTES
from domain.itinerary.stops import Transfer
from domain.itinerary.wording import say
from domain.travel.legs import LegMode
from domain.travel.network import TravelOption
from domain.travel.roads import Waypoint

MOUNTAIN_ROAD_MINUTES = 150  # out of the mountains, to the plain


@dataclass(frozen=True)
class Base:
    town: Town
    waypoint: Waypoint


@dataclass(frozen=True)
class Connection:
    start: Base
    end: Base
    passage: TravelOption

    def departures(self, day: date) -> tuple[int, int]:
        """The earliest and the latest time to set out, for the light."""
        earliest, latest, minutes = 0, 24 * 60, self.passage.minutes
        dawn, dusk = daylight(self.start.town, day, twilight=True)
        if minutes > PASS_MINUTES and self.start.waypoint.terrain is Terrain.MOUNTAIN:
            earliest, latest = dawn, dusk - min(minutes, MOUNTAIN_ROAD_MINUTES)
        if minutes > PASS_MINUTES and self.end.waypoint.terrain is Terrain.MOUNTAIN:
            latest = daylight(self.end.town, day, twilight=True)[1] - minutes
        if self.passage.via and self.passage.via[0].kind is HubKind.HARBOUR:
            latest = min(latest, dusk - min(minutes, 240))
        if self.passage.via and self.passage.via[-1].kind is HubKind.HARBOUR:
            latest = min(latest, dusk + 30 - minutes)
        return round_up(earliest), round_down(latest)

    def leaving_at(self, day: date, minute: int, language: Language) -> Transfer:
        origin, town = self.start.town, self.end.town
        starts_at = moment_at(day, minute, origin.time_zone)
        ends_at = starts_at.astimezone(UTC) + timedelta(minutes=self.passage.minutes)
        via = tuple(Place(hub.name.of(language), hub.location, origin.time_zone) for hub in self.passage.via)
        points = (self.start.waypoint.location, *(hub.location for hub in self.passage.via), self.end.waypoint.location)
        return Transfer(
            key=f"transfer-{day}-{town.id}-{minute}",
            name=transfer_name(origin, town, self.passage.mode, language, overnight=self.passage.overnight),
            location=self.end.waypoint.location,
            starts_at=starts_at,
            ends_at=ends_at.astimezone(ZoneInfo(town.time_zone)),
            to=Place(town.name.of(language), self.end.waypoint.location, town.time_zone),
            mode=self.passage.mode,
            meters=self.passage.meters,
            via=via,
            path=tuple((point.lng, point.lat) for point in points),
        )


def transfer_name(origin: Town, town: Town, mode: LegMode, language: Language, *, overnight: bool = False) -> str:
    how = say("by_night_train" if overnight else f"by_{mode}", language)
    return say("transfer", language, origin=origin.name.of(language), town=town.name.of(language), how=how)
