from dataclasses import dataclass

from domain.catalog.destination import Destination
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site


@dataclass(frozen=True, slots=True)
class CatalogContents:
    """A whole catalog, as its files give it."""

    destinations: tuple[Destination, ...]
    sites: tuple[Site, ...]
    restaurants: tuple[Restaurant, ...]
