"""The places that we know, and which of them a name or a position means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.names import without_title
from domain.catalog.profiles import Profile
from domain.catalog.site import Festival, Site
from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.getaways.ports import TownFinder
from domain.i18n import Text
from domain.requests.text.typos import perhaps_meant
from domain.text.normalize import fold

SAME_TOWN_KM, SAME_NAME_KM = 5, 100
HOME_KM = 15  # nearer than this is not away
COVERED_KM = 150  # from the nearest place that we know
TYPO_RATIO = 90  # so like a name of ours that the world's towns need not be loaded
_LANDSCAPES = ("beach", "mountains", "lake", "river", "hiking", "skiing", "wine")
_CHINESE_TITLES = ("市", "县", "古镇", "古城", "镇")


class Places:
    def __init__(self, atlas: Atlas, profiles: Mapping[str, Profile], sites: Sequence[Site]) -> None:
        self.catalog = atlas
        self.profiles = [self._with_town_name(profile) for profile in profiles.values()]
        self.unsafe_countries = {profile.country for profile in self.profiles if profile.advisory}
        self.festivals: dict[str, list[Festival]] = {}  # with their exact dates, by town
        for site in sites:
            self.festivals.setdefault(site.town_id, []).extend(site.festivals)

    def town_of(self, place: Profile) -> Town:
        return self.catalog.towns.get(place.town_id) or Town(
            id=place.town_id,
            name=place.name,
            location=place.location,
            terrain=place.terrain,
            island=place.island,
            country=place.country,
            time_zone=place.time_zone,
            currency=place.currency,
        )

    def home_named(self, name: str) -> Profile | None:
        """Of "München, Germany", the part before the comma will do."""
        found = self.catalog.find(name) or self.catalog.find(name.partition(",")[0])
        return self._home_in(found.base) if found else None

    def home_elsewhere(self, name: str, gazetteer: TownFinder, *, can_search: bool) -> Profile:
        """A town that we have no profile of. Without web search, only one among the places that we do know."""
        alike = perhaps_meant(name, self.catalog)
        is_typo = any(fuzz.ratio(fold(name), fold(ours)) >= TYPO_RATIO for place in alike for ours in place.names)
        town = None if is_typo else next(iter(gazetteer.named(name.partition(",")[0])), None)
        if town and (can_search or self._nearest(town.location).location.km_to(town.location) <= COVERED_KM):
            is_latin = fold(name).isascii()
            return self._home_in(town if is_latin else replace(town, name=Text(name, name)), town.name.en)
        name, meant = name[:80], [destination.name for destination in alike]
        reason = "origin_not_covered" if town else "unknown_origin"
        raise Refusal(ErrorCode.UNKNOWN_DESTINATION, reason, "origin", name=name, suggestions=meant)

    def is_home(self, place: Profile, home: Profile) -> bool:
        return is_same_place(place, home) or place.location.km_to(home.location) < HOME_KM

    def knows(self, found: Profile) -> bool:
        return any(is_same_place(place, found) for place in self.profiles)

    def _home_in(self, town: Town, *aliases: str) -> Profile:
        """A town without a profile borrows its neighbour's landscape, which only novelty reads."""
        near = self._nearest(town.location)
        km = near.location.km_to(town.location)
        if near.town_id == town.id or km <= SAME_TOWN_KM:
            return near
        home = bare_profile(town, aliases)
        tags = tuple(tag for tag in near.tags if tag in _LANDSCAPES)
        return replace(home, tags=tags, climate=near.climate, rail=near.rail) if km <= COVERED_KM else home

    def _nearest(self, location: Coordinates) -> Profile:
        return min(self.profiles, key=lambda place: place.location.km_to(location))

    def _with_town_name(self, place: Profile) -> Profile:
        town = self.town_of(place).name
        return replace(place, aliases=tuple(dict.fromkeys((*place.aliases, town.vi, town.en))))


def bare_profile(town: Town, aliases: Sequence[str] = ()) -> Profile:
    """Of a place about which we know only where it is."""
    return Profile(
        destination_id="",
        town_id=town.id,
        name=town.name,
        aliases=tuple(aliases),
        country=town.country,
        location=town.location,
        time_zone=town.time_zone,
        currency=town.currency,
        terrain=town.terrain,
        island=town.island,
        cost_level=2,
        popularity=0.3,
        crowding=(),
        climate=(),
        scenery=0.5,
        food=0.5,
        walking=0.3,
    )


def names_of(place: Profile) -> list[str]:
    """With and without a title such as "city"."""
    names = [name for name in (place.name.vi, place.name.en, *place.aliases) if fold(name)]
    untitled = (name.removesuffix(title) for name in names for title in _CHINESE_TITLES)
    return list(dict.fromkeys([*names, *(name for name in untitled if len(name) > 1)]))


def is_same_place(one: Profile, other: Profile) -> bool:
    km = one.location.km_to(other.location)
    return one.town_id == other.town_id or km <= SAME_TOWN_KM or (km <= SAME_NAME_KM and share_a_name(one, other))


def share_a_name(one: Profile, other: Profile) -> bool:
    ours, theirs = ({without_title(name).replace(" ", "") for name in names_of(place)} for place in (one, other))
    return bool(ours & theirs)
