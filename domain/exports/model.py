"""One version of a trip, with all that a file of it needs."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from domain.catalog.ports import Catalog
from domain.i18n import Language, Text
from domain.itinerary.plan import Plan

LONGEST_STEM = 60  # at four bytes a letter, still under the 255 that file systems allow
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class ExportFormat(StrEnum):
    """Each value is the file's suffix."""

    HTML = "html"
    PDF = "pdf"
    ICS = "ics"
    GPX = "gpx"
    GEOJSON = "geojson"


@dataclass(frozen=True, slots=True, kw_only=True)
class TripExport:
    trip_id: str
    title: str
    version: int
    changed_at: datetime
    plan: Plan
    language: Language
    site_names: Mapping[str, Text] = field(default_factory=dict)  # of the sites that were left out

    def filename(self, format: ExportFormat) -> str:
        """The title's words and nothing else, so it is harmless in a header, a path and a shell."""
        stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", self.title)))[:LONGEST_STEM].strip("-")
        return f"{stem if stem and not _WINDOWS_DEVICE.fullmatch(stem) else 'trip'}.{format}"


async def left_out_names(catalog: Catalog, plan: Plan) -> dict[str, Text]:
    sites = await catalog.sites([left_out.site_id for left_out in plan.left_out])
    return {id: site.name for id, site in sites.items()}
