from dataclasses import dataclass

from domain.catalog.queries import BrowsableCatalog
from domain.catalog.reviews import Reviews
from domain.catalog.wiki.encyclopedia import Encyclopedia


@dataclass(frozen=True)
class CatalogServices:
    catalog: BrowsableCatalog
    reviews: Reviews
    encyclopedia: Encyclopedia
