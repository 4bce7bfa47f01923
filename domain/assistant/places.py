"""The destinations that can be talked about, whether or not they have a profile of their own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.catalog.profiles import Profile
from domain.i18n import Language
from domain.retrieval.corpus import bundled_passages
from domain.retrieval.passages import Passage, Section
from domain.weather.climate import usual_weather


@dataclass(frozen=True, eq=False)
class KnownDestinations:
    atlas: Atlas
    profiles: Mapping[str, Profile]

    def name(self, id: str, language: Language) -> str:
        return self.atlas.destinations[id].name.of(language)

    def base(self, id: str) -> Town:
        return self.atlas.destinations[id].base

    def towns(self, id: str) -> set[str]:
        return self.atlas.destinations[id].town_ids

    def profile(self, id: str) -> Profile | None:
        """Its own, or that of the same town under another name."""
        town = self.base(id).id
        return self.profiles.get(id) or next((each for each in self.profiles.values() if each.town_id == town), None)

    def endpoint(self, id: str) -> Profile:
        """Enough of a profile to travel from or to it, and to tell its climate. The rest is its neighbour's."""
        if own := self.profile(id):
            return own
        town = self.base(id)
        nearest = min(self.profiles.values(), key=lambda each: each.location.km_to(town.location))
        where = replace(nearest, town_id=town.id, location=town.location, terrain=town.terrain, island=town.island)
        return replace(where, country=town.country, climate=usual_weather(town))

    def guide(self, id: str, section: Section, language: Language) -> Passage | None:
        """One section of the bundled guide."""
        profile = self.profile(id)
        passage = _guide(self.atlas, profile).get(section) if profile else None
        return passage.in_language(language) if passage else None


@lru_cache(maxsize=512)
def _guide(atlas: Atlas, profile: Profile) -> dict[Section, Passage]:
    return {each.section: each for each in bundled_passages(atlas, {profile.destination_id: profile}, (), ())}
