import re
from datetime import UTC, date, datetime, timedelta

from icalendar import Calendar, Component

from adapters.documents.text import tidy
from domain.bookings.extraction.contents import CalendarEvent, DocumentPage
from domain.bookings.extraction.limits import unreadable


def calendar_pages(text: str) -> list[DocumentPage]:
    """A page for each event."""
    whole = re.match(r"(?is).*END:VCALENDAR", text.strip())
    try:
        calendars = Calendar.from_ical(re.sub(r"\r+\n?", "\n", whole[0]), multiple=True) if whole else []
    except (ValueError, TypeError, AttributeError, KeyError, OSError):  # OSError: a TZID such as "Asia" is a folder
        calendars = []
    if not calendars:
        raise unreadable("file_damaged")
    return [_page(event) for calendar in calendars for event in calendar.walk("VEVENT")] or [DocumentPage(tidy(text))]


def _page(event: Component) -> DocumentPage:
    summary, location, description = (tidy(str(event.get(key, ""))) for key in ("SUMMARY", "LOCATION", "DESCRIPTION"))
    start, end = _when(event, "DTSTART"), _when(event, "DTEND")
    length = _value(event, "DURATION")
    if start and end is None and isinstance(length, timedelta) and abs(length.days) < 400:
        end = start + length
    cancelled = str(event.get("STATUS", "")).strip().upper() == "CANCELLED"
    stated = CalendarEvent(summary=summary, location=location, start=start, end=end, cancelled=cancelled)
    return DocumentPage("\n".join(filter(None, (summary, description, location))), event=stated)


def _when(event: Component, key: str) -> date | None:
    when = _value(event, key)
    if not (isinstance(when, date) and 1900 < when.year < 2200):
        return None
    return when.astimezone(UTC) if isinstance(when, datetime) and when.tzname() == "UTC" else when


def _value(event: Component, key: str) -> object:
    try:
        return getattr(event.get(key), "dt", None)
    except ValueError:
        return None
