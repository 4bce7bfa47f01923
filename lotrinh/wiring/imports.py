"""The importers, each joined to its source and to the catalog."""

from pathlib import Path

from adapters.importers import wikidata
from adapters.importers.files import read_file
from adapters.importers.locales import locale_at
from adapters.importers.osm import overpass
from adapters.importers.osm.nominatim import Nominatim
from adapters.importers.osm.places import batch_of
from adapters.importers.osm.sources import features_in_file, locate
from adapters.outside.retries import RetryPolicy
from db.catalog.edits import editing
from db.database import Database
from domain.catalog.area import Bounds, Circle
from domain.catalog.imports.destinations import Target
from domain.catalog.imports.model import ImportBatch
from domain.catalog.imports.places import import_places
from domain.catalog.imports.ports import Track
from domain.catalog.imports.report import ImportReport
from domain.catalog.imports.verification import confirm_sites, look_up
from domain.errors import LotrinhError
from domain.geo import Coordinates
from lotrinh.settings import Settings
from lotrinh.wiring.catalog import open_catalog
from lotrinh.wiring.outside import open_outside

UNHURRIED = RetryPolicy(seconds=180, at_once=1)
EVERYWHERE = Bounds(Coordinates(-90, -180), Coordinates(90, 180))


class Importers:
    def __init__(self, settings: Settings, database: Database, track: Track, *, keep: bool = True) -> None:
        self._settings = settings
        self._database = database
        self._track = track
        self._keep = keep

    async def file(
        self, path: Path, target: Target | None = None, *, encoding: str | None = None, strict: bool = True
    ) -> ImportReport:
        return await self._add(read_file(path, encoding), target, strict=strict)

    async def osm_file(self, path: Path, target: Target | None = None) -> ImportReport:
        return await self._add(batch_of(self._track(features_in_file(path), "Reading")), target)

    async def osm_place(self, place: str, radius_km: float, country: str | None = None) -> ImportReport:
        url = self._address(self._settings.overpass_base_url, overpass.URL, "OVERPASS_BASE_URL")
        atlas = await (await open_catalog(self._database)).atlas()
        async with open_outside(self._settings, self._database) as outside:
            server = overpass.Overpass(outside.client, url)
            # Nominatim's policy leaves its use to the operator, so it has no default address.
            own = self._settings.nominatim_base_url
            gazetteer = Nominatim(outside.service("Nominatim", own, UNHURRIED)) if own else server
            target, centres = await locate(place, country, atlas, gazetteer)
            circles = [Circle(centre, radius_km) for centre in centres]
            replies = [await server.places_in(circle) for circle in self._track(circles, "Asking Overpass")]
        return await self._add(batch_of(feature for reply in replies for feature in reply), target)

    async def wikidata(self, destination: str | None = None) -> ImportReport:
        url = self._address(self._settings.wikidata_base_url, wikidata.URL, "WIKIDATA_BASE_URL")
        atlas = await (await open_catalog(self._database)).atlas()
        towns = {town.id for town in atlas.require(destination).towns} if destination else atlas.towns.keys()
        async with editing(self._database, keep=False) as edit:
            entries = [entry for entry in await edit.sites((), EVERYWHERE) if entry.stated.town_id in towns]
        async with open_outside(self._settings, self._database) as outside:
            items = wikidata.Wikidata(outside.service("Wikidata", url.removesuffix("/sparql"), UNHURRIED))
            candidates = await look_up(entries, items, self._track)
        async with editing(self._database, keep=self._keep) as edit:
            return await confirm_sites(candidates, edit, self._track)

    async def _add(self, batch: ImportBatch, target: Target | None, *, strict: bool = False) -> ImportReport:
        catalog = await open_catalog(self._database)
        async with editing(self._database, keep=self._keep) as edit:
            return await import_places(
                batch, target, await catalog.atlas(), edit, locale_at, self._track, strict=strict
            )

    def _address(self, own: str | None, public: str, setting: str) -> str:
        if own is None and not self._settings.public_services:
            raise LotrinhError(f"LOTRINH_PUBLIC_SERVICES is off, so this import needs {setting}.")
        return own or public
