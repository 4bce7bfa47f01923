"""The nights and the lodgings of a request, with each hotel and quarter set on the map."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.catalog.atlas import Atlas
from domain.catalog.site import Site
from domain.i18n import Language
from domain.requests import destinations
from domain.requests.hotels import Geocoder, Quarter, locate_hotel, sites_to_stay_near, with_hotel
from domain.requests.model import RequestFields, Stay
from domain.requests.notices import Guess
from domain.requests.text.model import ParsedRequest


async def located_stays(
    fields: RequestFields,
    whole: RequestFields,
    reading: ParsedRequest,
    ids: tuple[str, ...],
    days: int,
    atlas: Atlas,
    geocoder: Geocoder | None,
    guesses: list[Guess],
) -> tuple[Stay, ...]:
    """Adds a guess for each hotel that is not found."""
    stays = fields.stays or destinations.fitting_stays(whole.stays or (), ids, days)
    if not (fields.start or any(stay.hotel or stay.location for stay in fields.stays or ())):
        for name, id in reading.hotels:
            stays = with_hotel(stays, name, sorted(ids, key=lambda each: each != id), atlas)
    located = await asyncio.gather(*(locate_hotel(stay, atlas, geocoder) for stay in stays))
    guesses += [guess for _, guess in located if guess]
    return tuple(stay for stay, _ in located)


def in_quarters(
    stays: tuple[Stay, ...],
    quarters: Iterable[Quarter],
    ids: tuple[str, ...],
    sites: Sequence[Site],
    atlas: Atlas,
    language: Language,
    guesses: list[Guess],
) -> tuple[Stay, ...]:
    """A hotel that we found stays where it is, and a named site beats the beach. Adds a guess for each quarter."""
    by_id = {stay.destination: stay for stay in stays}
    settled = {stay.destination for stay in stays if stay.nights == 0 or (stay.hotel and stay.location)}
    has_a_region = any(atlas.destinations[id].is_region for id in ids)  # the route finds its beach
    for quarter in sorted(quarters, key=lambda quarter: not quarter.site_id):
        found = sites_to_stay_near(quarter, ids, sites, atlas)
        guesses += [] if found or (has_a_region and not quarter.site_id) else [Guess("unmet_quarter", "", {})]
        for id in (id for id in found if id not in settled):
            settled.add(id)
            by_id[id] = replace(by_id.get(id, Stay(id)), location=found[id].location)
            guesses.append(Guess("quarter", "", {"name": found[id].name.of(language)}))
    return tuple(by_id.values())
