from dataclasses import dataclass
from pkgutil import resolve_name

from domain.exports.model import ExportFormat, TripExport


@dataclass(frozen=True, slots=True)
class Exporter:
    media_type: str
    writer: str  # by name, so that its libraries are imported only when its format is asked for

    def write(self, export: TripExport) -> bytes:
        content: bytes = resolve_name(f"adapters.exports.{self.writer}")(export)
        return content


EXPORTERS = {
    ExportFormat.HTML: Exporter("text/html", "html:as_html"),
    ExportFormat.PDF: Exporter("application/pdf", "pdf:as_pdf"),
    ExportFormat.ICS: Exporter("text/calendar", "calendar:as_ics"),
    ExportFormat.GPX: Exporter("application/gpx+xml", "gpx:as_gpx"),
    ExportFormat.GEOJSON: Exporter("application/geo+json", "geojson:as_geojson"),
}
