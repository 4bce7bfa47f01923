from adapters.catalog_files import BUNDLED, fingerprint, read_bundled
from adapters.outside import Outside
from adapters.outside.retries import RetryPolicy
from adapters.outside.service import Service
from adapters.wikimedia import commons, wikipedia
from db.catalog.edits import load_if_changed
from db.catalog.repository import PostgresCatalog
from db.database import Database
from db.reviews.reviews import SqlReviews
from domain.catalog.wiki.encyclopedia import Encyclopedia
from lotrinh.settings import Settings
from resolvers.catalog.services import CatalogServices

WIKIS = RetryPolicy(seconds=4, at_once=3)  # a call holds up to fifty pages


async def open_catalog(database: Database) -> PostgresCatalog:
    await load_if_changed(database, fingerprint(BUNDLED), read_bundled)
    return PostgresCatalog(database)


def catalog_services(
    settings: Settings, database: Database, catalog: PostgresCatalog, outside: Outside
) -> CatalogServices:
    return CatalogServices(catalog, SqlReviews(database), _encyclopedia(settings, outside))


def _encyclopedia(settings: Settings, outside: Outside) -> Encyclopedia:
    wikipedia_url = settings.wikipedia_base_url or (wikipedia.URL if settings.public_services else None)
    commons_url = settings.commons_base_url or (commons.URL if settings.public_services else None)
    if wikipedia_url is None:
        return Encyclopedia()

    def wiki(language: str) -> Service:
        return outside.service(f"Wikipedia ({language})", wikipedia_url.replace("{language}", language), WIKIS)

    images = commons.WikimediaCommons(outside.service("Wikimedia Commons", commons_url, WIKIS)) if commons_url else None
    return Encyclopedia(wikipedia.Wikipedias(wiki), images)
