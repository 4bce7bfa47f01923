"""Stops of the traveller's own. Each keeps the time that it was given, by the clock of its place."""

import hashlib
import unicodedata
from dataclasses import replace
from datetime import datetime, timedelta

from domain.clock import as_typed, instant, local
from domain.errors import ErrorCode, Refusal, Refusals
from domain.geo import Coordinates
from domain.itinerary import refusals
from domain.itinerary.edits.model import AddCustomStop, UpdateCustomStop
from domain.itinerary.edits.removal import take_out
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.stops import CustomStop
from domain.itinerary.times import is_journey, span
from domain.text.names import check_length, required_name
from domain.weather.lookup import time_zone_at

LONGEST_NOTE = 2000


def add_custom_stop(draft: WorkingCopy, edit: AddCustomStop) -> None:
    with Refusals() as found:
        found.check(_check_form, edit)
        if not found.blames("location"):
            zone = _zone(draft, edit.starts_at, edit.location)
            starts_at, ends_at = _times(draft, edit.starts_at, edit.ends_at, zone, zone)
    name, location = required_name(edit.name, "name"), edit.location
    # Made from what was typed, so that a preview shows the key that saving will give.
    key = draft.new_key("custom-" + hashlib.sha256(ascii((name, instant(starts_at))).encode()).hexdigest()[:12])
    stop = CustomStop(
        key=key, name=name, location=location, starts_at=starts_at, ends_at=ends_at, note=_note(edit.note)
    )
    _place(draft, stop)


def update_custom_stop(draft: WorkingCopy, edit: UpdateCustomStop) -> None:
    index, was = draft.find(edit.stop_key, "stopKey")
    if not isinstance(was, CustomStop):
        raise Refusal(ErrorCode.INVALID, "not_a_custom_stop", "stopKey", name=was.name)
    _check_form(edit)
    location = edit.location or (None if edit.clears_location else was.location)
    stop = replace(
        was,
        name=was.name if edit.name is None else required_name(edit.name, "name"),
        note=was.note if edit.note is None else _note(edit.note),
    )
    if edit.starts_at or edit.ends_at or location != was.location:
        stop = replace(stop, location=location, leg=None)
        if location != was.location:
            stop = replace(stop, former=None, minutes_before=0, minutes_after=0)
        given = edit.starts_at or was.starts_at
        zone = str(was.starts_at.tzinfo) if is_journey(stop) else _zone(draft, given, location)
        start = as_typed(given, zone, "startsAt")
        end = edit.ends_at or local(instant(start) + was.minutes, "UTC")
        starts_at, ends_at = _times(draft, start, end, zone, str(was.ends_at.tzinfo) if is_journey(stop) else zone)
        stop = replace(stop, starts_at=starts_at, ends_at=ends_at)
    if (span(stop), stop.location) == (span(was), was.location):
        draft.put(index, draft.order(index).replacing(stop))
    elif was.locked:
        raise refusals.locked(was, "stopKey")
    elif stop.starts_at.date() == draft.days[index].date:
        draft.put(index, draft.order(index).without(was.key).with_timed(stop, draft.context.legs))
    else:
        take_out(draft, index, was)
        _place(draft, stop)


def _place(draft: WorkingCopy, stop: CustomStop) -> None:
    index = (stop.starts_at.date() - draft.days[0].date).days
    draft.put(index, draft.order(index).with_timed(stop, draft.context.legs))


def _check_form(edit: AddCustomStop | UpdateCustomStop) -> None:
    with Refusals() as found:
        if edit.name is not None:
            found.check(required_name, edit.name, "name")
        if edit.location:
            found.check(edit.location.checked, "location")
        found.check(_note, edit.note)


def _times(draft: WorkingCopy, start: datetime, end: datetime, zone: str, end_zone: str) -> tuple[datetime, datetime]:
    first, last = draft.days[0].date, draft.days[-1].date
    start, end = as_typed(start, zone, "startsAt"), as_typed(end, end_zone, "endsAt")
    if not first <= start.date() <= last:
        raise Refusal(ErrorCode.INVALID, "outside_trip", "startsAt", date=start.date(), first=first, last=last)
    if instant(end) <= instant(start):
        raise Refusal(ErrorCode.INVALID, "times_out_of_order", "endsAt", start=start, end=end)
    if end.date() > last + timedelta(1):
        raise Refusal(ErrorCode.INVALID, "stop_ends_after_trip", "endsAt", end=end.date(), last=last)
    return start, end


def _zone(draft: WorkingCopy, start: datetime, location: Coordinates | None) -> str:
    if location:
        return time_zone_at(location)
    day = min(draft.days, key=lambda day: abs(day.date - start.date()))
    for journey in filter(is_journey, day.stops):  # on a day that crosses zones, it is the clock of where one is
        if start.replace(tzinfo=start.tzinfo or journey.ends_at.tzinfo) < journey.ends_at:
            return str(journey.starts_at.tzinfo)
        day = replace(day, time_zone=str(journey.ends_at.tzinfo))
    return day.time_zone


def _note(text: str | None) -> str | None:
    note = unicodedata.normalize("NFC", text or "").strip()
    check_length(note, LONGEST_NOTE, "note")
    return note or None
