"""What a source gives: places that are not yet in any town, and an account of the rest."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic

import data
from domain.catalog.entry import Origin, Place
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import BestTime, Category, Site
from domain.geo import Coordinates
from domain.i18n import Text

UNPLACED = ""  # stands for a town or destination until the place is given one


@dataclass(frozen=True)
class ImportedPlace(Generic[Place]):
    record: str  # the source's own name for it, such as `osm:node/1`
    label: str  # where an operator finds it, such as `line 7`
    place: Place
    local_price: Decimal | None = None  # a ticket whose currency is that of the country
    wikidata: str | None = None


@dataclass
class ImportBatch:
    origin: Origin
    sites: list[ImportedPlace[Site]] = field(default_factory=list)
    restaurants: list[ImportedPlace[Restaurant]] = field(default_factory=list)
    # Each gives the labels of the records that a reason or remark concerns.
    skipped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    bad_rows: list[tuple[str, str]] = field(default_factory=list)  # each by its label, with its problem

    @property
    def locations(self) -> list[Coordinates]:
        return [find.place.location for find in self.sites] + [find.place.location for find in self.restaurants]


def typical_site(id: str, name: Text, location: Coordinates, tag: str, prominence: int) -> Site:
    """A site of which only the kind is known."""
    typical = data.table("catalog/tags")[tag]
    return Site(
        id=id,
        name=name,
        town_id=UNPLACED,
        destination_id=UNPLACED,
        location=location,
        categories=tuple(map(Category, typical["categories"])),
        tags=(tag,),
        prominence=prominence,
        visit_minutes=typical["minutes"],
        indoor_score=typical["indoor"],
        outdoor_score=round(1 - typical["indoor"], 2),
        suitable_for_elderly=not typical.get("strenuous"),
        best_time=BestTime(typical["best_time"]) if "best_time" in typical else None,
    )
