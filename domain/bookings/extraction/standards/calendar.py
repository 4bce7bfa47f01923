"""An iCalendar event gives the times, and its wording gives the rest."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from domain.bookings.extraction import notices
from domain.bookings.extraction.contents import CalendarEvent
from domain.bookings.extraction.draft import BookingDraft, Point, Source
from domain.bookings.extraction.ports import Gazetteer, place_named
from domain.bookings.extraction.text.clues import Clues
from domain.bookings.extraction.text.places import ends_of
from domain.bookings.extraction.text.rules import drafts_in, price_in
from domain.bookings.extraction.text.words import kind_of
from domain.itinerary.stops import BookingKind


def event_drafts(event: CalendarEvent, page: int, clues: Clues, gazetteer: Gazetteer) -> list[BookingDraft]:
    told = drafts_in(clues, gazetteer, Point.at(event.start, None).day)
    cancelled = (notices.CANCELLED,) if event.cancelled else ()
    if len(told) > 1:  # one event for a journey with changes
        return [replace(draft, notices=draft.notices + cancelled) for draft in told]
    draft = told[0] if told else _untold(page, clues, gazetteer)
    origin, destination = draft.start.place, draft.end.place
    if not draft.kind.is_journey:
        origin = destination = place_named(event.location, draft.kind, gazetteer) or origin
    doubts = [doubt for doubt in draft.notices if doubt != notices.TIMES_UNSURE]
    doubts += [notices.TIMES_DISAGREE] * _disagree(event, draft.start)
    timed = replace(
        draft,
        source=Source.STANDARD,
        name=event.summary or draft.name,
        start=_point(Point.at(event.start, origin), draft.start),
        end=_point(Point.at(event.end, destination), draft.end),
        notices=(*doubts, *cancelled),
    )
    return [timed]


def _disagree(event: CalendarEvent, told: Point) -> bool:
    if not (isinstance(event.start, datetime) and told.clock):
        return False
    zone = told.place.time_zone if told.place and event.start.tzinfo else None
    return (event.start.astimezone(ZoneInfo(zone)) if zone else event.start).time() != told.clock


def _point(stated: Point, told: Point) -> Point:
    return stated if stated.clock else replace(told, day=stated.day or told.day, place=stated.place)


def _untold(page: int, clues: Clues, gazetteer: Gazetteer) -> BookingDraft:
    service = clues.services[0].value if clues.services else None
    kind = service.kind if service else kind_of(clues.text, BookingKind) or BookingKind.ACTIVITY
    origin, destination = ends_of(clues, range(len(clues.lines)), (None, None), kind, gazetteer)
    return BookingDraft(
        kind=kind,
        source=Source.STANDARD,
        code=next((code.value for code in clues.codes), None),
        service=service.number if service else None,
        start=Point(place=origin),
        end=Point(place=destination),
        price=price_in(clues),
        excerpt=clues.text,
        page=page,
    )
