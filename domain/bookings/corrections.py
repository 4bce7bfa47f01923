"""What the traveller types, laid over what a booking held."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, tzinfo
from enum import StrEnum
from zoneinfo import ZoneInfo

from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.facts import BookingFacts
from domain.clock import YEARS, check_year
from domain.errors import ErrorCode, Refusal, Refusals
from domain.geo import Place
from domain.itinerary.empty_plan import known_zone
from domain.itinerary.stops import BookingKind
from domain.money import Money
from domain.text.names import optional_name, required_name
from domain.weather.lookup import time_zone_at

HIGHEST_PRICE = 10**15 - 1

# A doubt about the dates is settled once the traveller has given them.
_ABOUT_THE_START = {"DATE_MISSING", "AMBIGUOUS_DATE", "YEAR_ASSUMED", "TIMES_UNSURE", "TIMES_DISAGREE"}


class BookingValue(StrEnum):
    CONFIRMATION_CODE = "confirmation_code"
    SERVICE_NUMBER = "service_number"
    STARTS_AT = "starts_at"
    ENDS_AT = "ends_at"
    END_DATE = "end_date"
    START_PLACE = "start_place"
    END_PLACE = "end_place"
    PRICE = "price"


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """None leaves a value as it is."""

    kind: BookingKind | None = None
    title: str | None = None
    confirmation_code: str | None = None
    service_number: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    start_place: Place | None = None
    end_place: Place | None = None
    price: Money | None = None
    clear: frozenset[BookingValue] = frozenset()


def apply_correction(facts: BookingFacts, given: Correction, gazetteer: Gazetteer, trip_zone: str) -> BookingFacts:
    """It may load the world's gazetteer, so keep it off the event loop."""
    cleared = given.clear | ({BookingValue.ENDS_AT} if BookingValue.END_DATE in given.clear else set())
    old = replace(facts, **dict.fromkeys(cleared))  # type: ignore[arg-type]
    kind = given.kind or old.kind
    new = replace(old, kind=kind, address=None if given.start_place or not old.start_place else old.address)
    with Refusals() as found:
        with found.caught():
            new = replace(new, title=optional_name(given.title, "title") or old.title)
        with found.caught():
            code = optional_name(given.confirmation_code, "confirmationCode")
            new = replace(new, confirmation_code=code or old.confirmation_code)
        with found.caught():
            number = optional_name(given.service_number, "serviceNumber")
            new = replace(new, service_number=number or old.service_number)
        with found.caught():
            new = replace(new, price=_price(given.price) if given.price else old.price)
        with found.caught():
            new = replace(new, start_place=_place(given.start_place, kind, gazetteer, "startPlace") or old.start_place)
        with found.caught():
            new = replace(new, end_place=_place(given.end_place, kind, gazetteer, "endPlace") or old.end_place)
        _check_years(given)
        if not (found.blames("startPlace") or found.blames("endPlace")):  # their time zones are needed
            new = _retimed(old, new, given, ZoneInfo(trip_zone))
            _check_order(new, given)
    settled = {"DATES_OUT_OF_ORDER"}
    if given.start_date or given.starts_at:
        settled |= _ABOUT_THE_START
    if new.start_place and new.start_place.time_zone and (not kind.is_journey or _zone(new.end_place)):
        settled.add("TIME_ZONE_ASSUMED")
    return replace(new, notices=tuple(notice for notice in new.notices if notice.code not in settled))


def _check_years(given: Correction) -> None:
    starts = {"startDate": given.start_date, "startsAt": given.starts_at}
    with Refusals() as found:
        for field, value in (starts | {"endDate": given.end_date, "endsAt": given.ends_at}).items():
            if value:
                found.check(check_year, value, YEARS, field)


def _check_order(facts: BookingFacts, given: Correction) -> None:
    if _is_in_order(facts):
        return
    field = "endDate" if given.end_date or not facts.ends_at else "endsAt"
    if facts.starts_at and facts.ends_at:
        raise Refusal(ErrorCode.INVALID, "times_out_of_order", field, start=facts.starts_at, end=facts.ends_at)
    raise Refusal(ErrorCode.INVALID, "dates_out_of_order", field, start=facts.start_date, end=facts.end_date)


def _is_in_order(facts: BookingFacts) -> bool:
    if facts.starts_at and facts.ends_at:
        return facts.starts_at <= facts.ends_at
    if not (facts.start_date and facts.end_date):
        return True
    # Across the date line, a flight lands on the day before it leaves.
    crosses = facts.kind is BookingKind.FLIGHT and _zone(facts.start_place) != _zone(facts.end_place)
    return (facts.end_date - facts.start_date).days >= (-1 if crosses else 0)


def _retimed(old: BookingFacts, new: BookingFacts, given: Correction, trip_zone: tzinfo) -> BookingFacts:
    start_zone = _zone(new.start_place)
    end_zone = _zone(new.end_place) or (None if new.kind.is_journey else start_zone)
    fallback = start_zone or end_zone or trip_zone
    start_date, starts_at = _when(given.start_date, given.starts_at, start_zone, fallback, "start")
    end_date, ends_at = _when(given.end_date, given.ends_at, end_zone, fallback, "end")
    if start_date and old.start_date and old.end_date and not (end_date or starts_at) and not _is_period(new.kind):
        end_date = start_date + min(old.end_date - old.start_date, timedelta(366))  # it arrives as much later
    moved_start = start_zone != _zone(old.start_place)
    moved_end = end_zone != (_zone(old.end_place) or (None if old.kind.is_journey else _zone(old.start_place)))
    return replace(
        new,
        start_date=start_date or old.start_date,
        end_date=end_date or old.end_date,
        starts_at=starts_at or _same_clock(old.starts_at, start_date, start_zone, moved_start),
        ends_at=ends_at or _same_clock(old.ends_at, end_date, end_zone, moved_end),
    )


def _is_period(kind: BookingKind) -> bool:
    return kind in (BookingKind.LODGING, BookingKind.RENTAL)


def _when(
    day: date | None, moment: datetime | None, zone: tzinfo | None, fallback: tzinfo, end: str
) -> tuple[date | None, datetime | None]:
    if not moment:
        return day, None
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone or fallback)
    elif zone or not moment.utcoffset():  # UTC is how a program writes an instant, not a word on the place
        moment = moment.astimezone(zone or fallback)
    if day and day != moment.date():
        raise Refusal(ErrorCode.INVALID, "time_on_another_date", f"{end}Date", at=moment, date=day)
    return moment.date(), moment


def _same_clock(moment: datetime | None, day: date | None, zone: tzinfo | None, moved: bool) -> datetime | None:
    """A ticket's times are local, so they stay as printed when its date or its place is corrected."""
    if not moment or not (day or moved):
        return moment
    return datetime.combine(day or moment.date(), moment.time(), zone or moment.tzinfo)


def _zone(place: Place | None) -> tzinfo | None:
    return ZoneInfo(place.time_zone) if place and place.time_zone else None


def _place(given: Place | None, kind: BookingKind, gazetteer: Gazetteer, field: str) -> Place | None:
    if not given:
        return None
    with Refusals() as found:
        with found.caught(field):
            name = required_name(given.name, "name")
        with found.caught(field):
            zone = known_zone(given.time_zone.strip()) if given.time_zone and given.time_zone.strip() else None
        if given.location:
            found.check(given.location.checked, field, "location")
    if given.location:
        return Place(name, given.location, zone or time_zone_at(given.location))
    known = gazetteer.find(name, kind) or Place(name)
    return Place(name, known.location, zone or known.time_zone)


def _price(price: Money) -> Money:
    amount, currency = price.amount, price.currency
    with Refusals() as found:
        if not (amount.is_finite() and 0 <= amount <= HIGHEST_PRICE and len(amount.as_tuple().digits) < 30):
            found.add(Refusal(ErrorCode.INVALID, "bad_amount", "price", "amount", most=HIGHEST_PRICE))
        if not (len(currency) == 3 and currency.isascii() and currency.isalpha()):
            found.add(Refusal(ErrorCode.INVALID, "unknown_currency", "price", "currency", currency=currency[:20]))
    return price
