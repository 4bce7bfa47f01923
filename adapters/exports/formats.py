from collections.abc import Callable
from dataclasses import dataclass

from adapters.exports.calendar import as_ics
from adapters.exports.geojson import as_geojson
from adapters.exports.gpx import as_gpx
from adapters.exports.html import as_html
from adapters.exports.pdf import as_pdf
from domain.exports.model import ExportFormat, TripExport


@dataclass(frozen=True, slots=True)
class Exporter:
    media_type: str
    write: Callable[[TripExport], bytes]


EXPORTERS = {
    ExportFormat.HTML: Exporter("text/html", as_html),
    ExportFormat.PDF: Exporter("application/pdf", as_pdf),
    ExportFormat.ICS: Exporter("text/calendar", as_ics),
    ExportFormat.GPX: Exporter("application/gpx+xml", as_gpx),
    ExportFormat.GEOJSON: Exporter("application/geo+json", as_geojson),
}
