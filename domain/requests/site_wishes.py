"""Wishes of a text that come to particular sites, to be avoided or to be seen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from domain.catalog.destination import Terrain
from domain.catalog.ports import Catalog
from domain.catalog.site import Site
from domain.i18n import Language
from domain.requests.model import RequestFields
from domain.requests.notices import Guess
from domain.requests.text.model import ParsedRequest

_RIDES = ("boat_trip", "cable_car")
_RIPE_RICE = "lúa chín"


async def with_site_wishes(
    whole: RequestFields, fields: RequestFields, reading: ParsedRequest, ids: Sequence[str], catalog: Catalog
) -> RequestFields:
    atlas = await catalog.atlas()
    if reading.refused_tags or reading.fewer:
        whole = _avoiding(whole, reading, await catalog.sites_in(atlas.town_ids(ids)))
    is_lowland = all(atlas.destinations[id].base.terrain is Terrain.PLAIN for id in ids)
    if reading.seeks_ripe_rice and is_lowland and not fields.tags:
        whole = _with_paddies(whole, await catalog.sites_in(atlas.town_ids(ids)))
    return whole


def _avoiding(whole: RequestFields, reading: ParsedRequest, sites: Iterable[Site]) -> RequestFields:
    """A landmark goes by what it is first of all, but a ride is a ride."""

    def is_refused(site: Site) -> bool:
        is_lesser = site.prominence < 5
        if is_lesser and not site.essential_rank and {*site.tags[:1], *site.categories[:1]} & {*reading.fewer}:
            return True
        return any(t in reading.refused_tags and (not at or is_lesser or t in _RIDES) for at, t in enumerate(site.tags))

    refused = (site.id for site in sites if site.id not in (whole.must_visit_site_ids or ()) and is_refused(site))
    return replace(whole, avoid_site_ids=tuple(dict.fromkeys((*(whole.avoid_site_ids or ()), *refused))))


def _with_paddies(whole: RequestFields, sites: Collection[Site]) -> RequestFields:
    """Where there are no terraces, ripe rice is seen at the best site that the catalog describes with it."""
    if any("terraces" in site.tags for site in sites):
        return whole
    paddies = [site for site in sites if site.description and _RIPE_RICE in site.description.vi.lower()]
    best = [site.id for site in sorted(paddies, key=lambda site: -site.prominence)[:1]]
    wanted = (*(whole.must_visit_site_ids or ()), *(id for id in best if id not in (whole.avoid_site_ids or ())))
    tags = tuple(tag for tag in whole.tags or () if tag != "terraces")
    return replace(whole, tags=tags, must_visit_site_ids=tuple(dict.fromkeys(wanted)))


def rides_refused(tags: Collection[str], wanted: Iterable[Site], language: Language) -> list[Guess]:
    """For each site that is asked for, but that we know only with a ride that is refused."""
    rides = set(tags).intersection(_RIDES)
    return [Guess("unmet_ride", "", {"name": site.name.of(language)}) for site in wanted if rides & set(site.tags)]
