"""Places beyond our own. A model names them; a page must name them too, and the journey is checked."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

import data
from domain.catalog.destination import Terrain, Town
from domain.catalog.profiles import Profile
from domain.clock import round_up
from domain.geo import Coordinates
from domain.getaways.journeys import Miss, candidate_for
from domain.getaways.model import GetawayCandidate, Wishes
from domain.getaways.places import SAME_NAME_KM, Places, bare_profile, names_of
from domain.getaways.ports import TownFinder, WebResult
from domain.getaways.web.evidence import names_any
from domain.getaways.web.reader import LOOKUP_FAILURES, Name, Web, whole_text
from domain.getaways.web.rides import Ride, read_ride
from domain.i18n import Text
from domain.itinerary.scoring import clamp
from domain.text.normalize import fold
from domain.travel.estimates import TravelEstimate, estimate_travel
from domain.travel.terminals import around_a_ride

MOST_A_ROUND = 8
NAMESAKE_KM = 400  # a town of that name this near to home is the one meant, wherever the model puts it


class PlaceAnswer(BaseModel):
    name: Name = Field(description="Its own name, in the local script.")
    latin_name: Name | None = None
    lat: float
    lng: float
    scenery: float = Field(allow_inf_nan=False, description="Your estimate, from 0 to 1.")
    food: float = Field(allow_inf_nan=False, description="Your estimate, from 0 to 1.")
    walking: float = Field(allow_inf_nan=False, description="From 0, flat and compact, to 1, mountain trails.")
    tags: list[str] = []


class PlacesAnswer(BaseModel):
    places: list[PlaceAnswer]


@dataclass(frozen=True, slots=True)
class SuggestedPlace:
    place: Profile
    named_by: WebResult | None


@dataclass(frozen=True, slots=True)
class Check:
    outcome: GetawayCandidate | Miss | None  # None for a place that no page names
    has_failed: bool


@dataclass(frozen=True)
class Scout:
    web: Web
    gazetteer: TownFinder

    async def suggest(self, wishes: Wishes, round: int, tried: Sequence[Profile]) -> list[SuggestedPlace]:
        home = wishes.home
        if not (hits := await self.web.about(home, f"getaways_{round + 1}")):
            return []
        task = (
            f"List up to {MOST_A_ROUND} towns or areas for a {wishes.days}-day trip from {home.name.en}, at most "
            f"{wishes.max_minutes} minutes away. Add each one's position and your estimates. "
            f"Choose tags from: {', '.join(_tags())}. Leave out: {', '.join(p.name.en for p in (home, *tried))}."
        )
        answers = (await self.web.read(PlacesAnswer, task, hits)).places[:MOST_A_ROUND]
        found = await asyncio.to_thread(lambda: [self._profile(answer, home) for answer in answers])
        return [SuggestedPlace(place, _naming(place, hits)) for place in found if place]

    async def check(self, suggestion: SuggestedPlace, wishes: Wishes, places: Places) -> Check:
        """Where the look-up fails or tells no time, our estimate from the distance stands."""
        home, place, page = wishes.home, suggestion.place, suggestion.named_by
        ride, has_failed = None, False
        try:
            hits = await self.web.about(place, "journey", start=home, end=place)
            page = page or _naming(place, hits)
            ride = await read_ride(self.web, hits, home, place)
        except LOOKUP_FAILURES:
            has_failed = True
        if not page:
            return Check(None, has_failed)
        outcome = candidate_for(place, _ways(home, place, ride), wishes, places)
        return Check(outcome if isinstance(outcome, Miss) else replace(outcome, source_url=page.url), has_failed)

    def _profile(self, answer: PlaceAnswer, home: Profile) -> Profile | None:
        """The gazetteer's position beats the model's, and it alone gives the country and the time zone."""
        if not fold(answer.name) or not (abs(answer.lat) <= 90 and abs(answer.lng) <= 180):
            return None
        claimed, names = Coordinates(answer.lat, answer.lng), [answer.name, *filter(None, [answer.latin_name])]
        namesakes = [town for name in names for town in self.gazetteer.named(name)]
        near_claim = (town for town in namesakes if town.location.km_to(claimed) <= SAME_NAME_KM)
        near_home = (
            town for town in self.gazetteer.named(answer.name) if town.location.km_to(home.location) <= NAMESAKE_KM
        )
        town = next(near_claim, None) or next(near_home, None) or self._town_at(claimed, answer.name)
        tags = tuple(dict.fromkeys(tag for tag in answer.tags if tag in _tags()))
        terrain = Terrain.HILLS if "mountains" in tags else town.terrain
        profile = bare_profile(replace(town, name=Text(answer.name, answer.name), terrain=terrain), names[1:])
        scenery, food, walking = map(clamp, (answer.scenery, answer.food, answer.walking))
        return replace(profile, tags=tags, scenery=scenery, food=food, walking=walking)

    def _town_at(self, location: Coordinates, name: str) -> Town:
        neighbour = self.gazetteer.nearest(location)
        return replace(neighbour, id=f"town_{fold(name).replace(' ', '-')}", location=location, terrain=Terrain.PLAIN)


def _ways(home: Profile, place: Profile, ride: Ride | None) -> Sequence[TravelEstimate]:
    """A time that a page tells beats our estimates, whose fares are still all that we have."""
    estimates = estimate_travel(home, place)
    if not ride or not ride.minutes or not estimates:
        return estimates
    by_rail = estimate_travel(replace(home, rail=True), replace(place, rail=True))
    like = next((way for way in (*estimates, *by_rail) if way.mode is ride.mode), estimates[0])
    return [replace(like, mode=ride.mode, minutes=round_up(ride.minutes + around_a_ride(ride.mode)))]


def _naming(place: Profile, hits: Sequence[WebResult]) -> WebResult | None:
    """By the name that we would show."""
    shown = names_of(replace(place, aliases=()))
    return next((hit for hit in hits if names_any(whole_text(hit), shown)), None)


def _tags() -> list[str]:
    return list(data.table("vocabulary/getaways")["tags"])
