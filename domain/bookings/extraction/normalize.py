"""From a draft to facts: real dates, and times in the zone of their place."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from domain.bookings.extraction import notices
from domain.bookings.extraction.date_resolution import DateResolver
from domain.bookings.extraction.draft import BookingDraft, Point
from domain.bookings.facts import BookingFacts
from domain.geo import Place

EXCERPT_CHARACTERS = 800
NAME_CHARACTERS = 200
DOUBT = 0.1  # what each notice takes off the confidence


def normalize(draft: BookingDraft, dating: DateResolver) -> BookingFacts:
    start, end = draft.start, draft.end
    start_date, start_doubts = dating.settle(start.day) if start.day else (None, (notices.NO_DATE,))
    end_date, end_doubts = dating.settle(end.day, after=start_date) if end.day else (None, ())
    doubts = [*draft.notices, *start_doubts, *end_doubts]

    assumed = _zone_of(start) or _zone_of(end) or dating.trip.time_zone
    located = [start, end] if draft.kind.is_journey else [start]
    if any(point.clock and point.zone in (None, UTC) and not _zone_of(point) for point in located):
        doubts.append(notices.zone_assumed(assumed))
    starts_at = _instant(start_date, start, assumed)
    ends_at = _instant(end_date, end, assumed) if end_date else _undated_end(start_date, starts_at, end, assumed)
    start_date = starts_at.date() if starts_at else start_date
    end_date = ends_at.date() if ends_at else end_date
    if ends_at < starts_at if starts_at and ends_at else start_date and end_date and end_date < start_date:
        doubts.append(notices.ENDS_BEFORE_START)

    return BookingFacts(
        kind=draft.kind,
        title=_title(draft)[:NAME_CHARACTERS],
        confirmation_code=draft.code and draft.code[:NAME_CHARACTERS],
        service_number=draft.service and draft.service[:NAME_CHARACTERS],
        start_date=start_date,
        end_date=end_date,
        starts_at=starts_at,
        ends_at=ends_at,
        start_place=_short(start.place),
        end_place=_short(end.place),
        address=draft.address and draft.address[:NAME_CHARACTERS],
        price=draft.price,
        excerpt=draft.excerpt.strip()[:EXCERPT_CHARACTERS],
        page=draft.page,
        confidence=round(max(DOUBT, draft.source.value - DOUBT * len(set(doubts))), 2),
        notices=tuple(dict.fromkeys(doubts)),
    )


def _zone_of(point: Point) -> str | None:
    return point.place.time_zone if point.place else None


def _instant(day: date | None, point: Point, assumed: str) -> datetime | None:
    if day is None or point.clock is None:
        return None
    local = ZoneInfo(_zone_of(point) or assumed)
    written = datetime.combine(day, point.clock, point.zone or local)
    # UTC is how a machine writes an instant. Any other offset is the sender's word on the local time.
    return written.astimezone(local) if point.zone is UTC else written


def _undated_end(start_date: date | None, starts_at: datetime | None, end: Point, assumed: str) -> datetime | None:
    """The first such time after the start, which across the date line may be on the day before."""
    if start_date and end.days_later is not None:
        return _instant(start_date + timedelta(end.days_later), end, assumed)
    if starts_at is None:
        return None
    instants = (_instant(starts_at.date() + timedelta(days), end, assumed) for days in (-1, 0, 1, 2))
    return next((instant for instant in instants if instant and instant > starts_at), None)


def _title(draft: BookingDraft) -> str:
    kind = draft.kind.value.capitalize()
    if not draft.kind.is_journey:
        return draft.name or kind
    route = f": {draft.start.place.name} → {draft.end.place.name}" if draft.start.place and draft.end.place else ""
    return f"{draft.service or kind}{route}"


def _short(place: Place | None) -> Place | None:
    return place and replace(place, name=place.name[:NAME_CHARACTERS])
