"""What a file holds once its format is taken off. Pages count from 1."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from domain.i18n import Notice

Json = dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class CalendarEvent:
    summary: str
    location: str
    start: date | datetime | None
    end: date | datetime | None
    cancelled: bool


@dataclass(frozen=True, slots=True)
class DocumentPage:
    text: str  # a tab stands between a table's cells
    items: tuple[Json, ...] = ()  # of schema.org
    barcodes: tuple[str, ...] = ()
    wallet_pass: Json | None = None
    event: CalendarEvent | None = None
    continues: bool = False  # the page before it, in the same PDF


@dataclass(slots=True)
class DocumentContents:
    pages: list[DocumentPage] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    written_on: date | None = None
