"""How different a place is from home, on those dates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import data
from domain.catalog.destination import Terrain
from domain.catalog.festivals import next_start
from domain.catalog.profiles import Occasion, Profile
from domain.catalog.site import Festival
from domain.getaways.model import Wishes
from domain.getaways.wording import say
from domain.text.normalize import fold

# What one would travel for counts double; every town has some history and a market.
STRIKING = {"beach", "mountains", "lake", "harbour", "wildlife", "hiking", "skiing", "spa", "castles", "wine"}
HEIGHT = {Terrain.METROPOLIS: 0.0, Terrain.PLAIN: 0.2, Terrain.HILLS: 0.5, Terrain.MOUNTAIN: 1.0}
DATED, THAT_MONTH = 0.7, 0.4  # of the way to full novelty, for an occasion


@dataclass(frozen=True, slots=True)
class Novelty:
    value: float
    new_tags: tuple[str, ...]
    occasion: str | None


def novelty_of(place: Profile, wishes: Wishes, festivals: Sequence[Festival]) -> Novelty:
    home = wishes.home
    new = sorted((tag for tag in place.tags if tag not in home.tags), key=lambda tag: tag not in STRIKING)
    value = (
        0.6 * min(1, sum(2 if tag in STRIKING else 1 for tag in new) / 7)
        + 0.2 * abs(HEIGHT[place.terrain] - HEIGHT[home.terrain])
        + 0.1 * min(1, place.location.km_to(home.location) / 250)
        + 0.1 * (place.country != home.country or place.island != home.island)
    )
    lift, occasion = max(_occasions(place, wishes, festivals), key=lambda found: found[0], default=(0, None))
    return Novelty(value + lift * (1 - value), tuple(new), occasion)


def _occasions(place: Profile, wishes: Wishes, festivals: Sequence[Festival]) -> Iterator[tuple[float, str]]:
    """A festival whose days we know counts on those days alone. Of the others we know only the months."""
    language, dates = wishes.language, wishes.dates
    for festival in festivals:
        if next_start(festival, dates[0]) <= dates[-1]:
            yield DATED, say("occasion_dated", language, name=festival.name.of(language))
    dated = {fold(name) for festival in festivals for name in (festival.name.vi, festival.name.en)}
    at_home = {_kind(occasion) for occasion in wishes.home.festivals if _may_fall_on(occasion, dates)}
    for occasion in place.festivals:
        if _may_fall_on(occasion, dates) and not dated & {fold(occasion.name.vi), fold(occasion.name.en)}:
            lift = 0 if _kind(occasion) in at_home else THAT_MONTH
            yield lift, say("occasion_that_month", language, name=occasion.name.of(language))


def _may_fall_on(occasion: Occasion, dates: Sequence[date]) -> bool:
    first, last = _kinds().get(_kind(occasion), {}).get("days", ("01-01", "12-31"))
    return any(day.month in occasion.months and first <= f"{day:%m-%d}" <= last for day in dates)


def _kind(occasion: Occasion) -> str:
    name = fold(occasion.name.en)
    return next((kind for kind, entry in _kinds().items() if any(word in name for word in entry["words"])), name)


def _kinds() -> dict[str, Any]:
    kinds: dict[str, Any] = data.table("vocabulary/getaways")["occasions"]
    return kinds
