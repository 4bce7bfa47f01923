"""The limits of a request, and the checks that need nothing but its fields."""

from collections.abc import Sized
from datetime import date, time

from domain.errors import ErrorCode, Refusal
from domain.money import Money, is_known_currency
from domain.requests.layers import said, without
from domain.requests.model import Constraint, RequestFields

MAX_DAYS = 30
MAX_DESTINATIONS = 12
MAX_PEOPLE = 100
MAX_MUST_VISITS = 50
MAX_AVOIDED = 500
MAX_TEXT = 2000
MAX_AMOUNT = 10**12
FIRST_YEAR, LAST_YEAR = 2000, 2099


def drop_blanks(fields: RequestFields) -> RequestFields:
    """A blank string or an empty list is "not said", except that a trip may have no meals."""
    empty = (
        name for name, value in said(fields).items() if value == () or (isinstance(value, str) and not value.strip())
    )
    return without(fields, *(name for name in empty if name != "meals"))


def check(fields: RequestFields) -> None:
    _check_sizes(fields)
    _check_strings(fields)
    _check_dates(fields)
    _check_numbers(fields)
    _check_locations(fields)
    check_times(fields)
    _check_contradictions(fields)
    if fields.max_cost is not None:
        check_money(fields.max_cost, "maxCost")


def check_count(count: float | None, most: int, rule: str, *field: str) -> None:
    """Above 0 and at most `most`, which takes the place of the braces in the `rule`."""
    if count is not None and not 0 < count <= most:
        code = ErrorCode.TOO_LARGE if count > most else ErrorCode.INVALID
        raise Refusal(code, f"{rule.format(most)}, not {count:.15g}.", *field)


def check_days(days: int | None, *field: str) -> None:
    check_count(days, MAX_DAYS, "A plan covers from 1 to {} days", *field)


def days_between(start: date, end: date, field: str) -> int:
    """Counting both."""
    if end < start:
        raise _invalid(f"The trip ends on {end}, before it starts on {start}.", field)
    return (end - start).days + 1


def check_date(day: date, *field: str) -> None:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise _invalid(f"A date lies in the years {FIRST_YEAR} to {LAST_YEAR}, not in {day.year}.", *field)


def check_money(money: Money, field: str) -> None:
    if not is_known_currency(money.currency):
        message = f"Unknown currency {money.currency[:20]!r}. Use an ISO code such as VND, USD or EUR."
        raise _invalid(message, field, "currency")
    if not money.amount.is_finite() or money.amount < 0:
        raise _invalid("An amount is a number that is zero or more.", field, "amount")
    if money.amount > MAX_AMOUNT:
        raise Refusal(ErrorCode.TOO_LARGE, f"An amount is at most {MAX_AMOUNT:,}.", field, "amount")


def check_times(fields: RequestFields) -> None:
    times = {
        "arrivalTime": fields.arrival_time,
        "departureTime": fields.departure_time,
        "dayStart": fields.day_start,
        "dayEnd": fields.day_end,
    }
    for name, moment in times.items():
        if moment is not None and moment.tzinfo is not None:
            raise _invalid(f"Give the destination's local time with no offset, such as {moment:%H:%M}.", name)
    start, end = fields.day_start or time(8), fields.day_end or time(22)
    if end <= start:
        message = f"A day must end after it starts, but it would run from {start:%H:%M} to {end:%H:%M}."
        raise _invalid(message, "dayStart" if fields.day_end is None else "dayEnd")


def check_size(items: Sized | None, limit: int, what: str, field: str) -> None:
    if items is not None and len(items) > limit:
        raise Refusal(ErrorCode.TOO_LARGE, f"A request takes at most {limit:,} {what}, not {len(items):,}.", field)


def _check_sizes(fields: RequestFields) -> None:
    check_size(fields.text, MAX_TEXT, "characters of text", "text")
    check_size(fields.destinations, MAX_DESTINATIONS, "destinations", "destinations")
    check_size(fields.stays, MAX_DESTINATIONS, "stays", "stays")
    check_size(fields.must_visit_site_ids, MAX_MUST_VISITS, "must-visit sites", "mustVisitSiteIds")
    check_size(fields.avoid_site_ids, MAX_AVOIDED, "sites to avoid", "avoidSiteIds")


def _check_strings(fields: RequestFields) -> None:
    _storable(fields.text or "", "text")
    _storable(fields.origin or "", "origin")
    for name, strings in (
        ("destinations", fields.destinations),
        ("mustVisitSiteIds", fields.must_visit_site_ids),
        ("avoidSiteIds", fields.avoid_site_ids),
    ):
        for index, string in enumerate(strings or ()):
            _storable(string, name, index)
    for index, stay in enumerate(fields.stays or ()):
        _storable(stay.destination, "stays", index, "destination")


def _check_numbers(fields: RequestFields) -> None:
    check_days(fields.days, "days")
    check_count(fields.people, MAX_PEOPLE, "A plan is for 1 to {} people", "people")
    if fields.diversity is not None and not 0 <= fields.diversity <= 1:
        raise _invalid(f"Diversity lies from 0 to 1, not at {fields.diversity:g}.", "diversity")
    for index, stay in enumerate(fields.stays or ()):
        if stay.nights is not None and not 0 <= stay.nights < MAX_DAYS:
            code = ErrorCode.INVALID if stay.nights < 0 else ErrorCode.TOO_LARGE
            raise Refusal(code, f"A stay has 0 to {MAX_DAYS - 1} nights, not {stay.nights}.", "stays", index, "nights")


def _check_dates(fields: RequestFields) -> None:
    start, end = fields.start_date, fields.end_date
    for name, day in (("startDate", start), ("endDate", end)):
        if day is not None:
            check_date(day, name)
    if start is None or end is None:
        return
    days = days_between(start, end, "endDate")
    if fields.days not in (None, days):
        raise _invalid(f"{start} to {end} is {days} days, counting both, but `days` is {fields.days}.", "days")
    check_days(days, "endDate")


def _check_locations(fields: RequestFields) -> None:
    for name, location in (("start", fields.start), ("end", fields.end)):
        if location is not None:
            location.checked(name)
    for index, stay in enumerate(fields.stays or ()):
        if stay.location is not None:
            stay.location.checked("stays", index, "location")


def _check_contradictions(fields: RequestFields) -> None:
    if {Constraint.PREFER_INDOOR, Constraint.PREFER_OUTDOOR} <= set(fields.constraints or ()):
        raise _invalid("Choose PREFER_INDOOR or PREFER_OUTDOOR, not both.", "constraints")
    for index, interest in enumerate(fields.dislikes or ()):
        if interest in (fields.interests or ()):
            raise _invalid(f"{interest.name} is both an interest and a dislike.", "dislikes", index)
    for index, id in enumerate(fields.avoid_site_ids or ()):
        if id in (fields.must_visit_site_ids or ()):
            raise _invalid(f"Site '{id[:80]}' is both a must-visit and to be avoided.", "avoidSiteIds", index)


def _storable(string: str, *field: str | int) -> None:
    if "\0" in string:
        raise _invalid("Text cannot hold a NUL character.", *field)
    try:
        string.encode()
    except UnicodeEncodeError:
        raise _invalid("Text cannot hold half of a Unicode surrogate pair.", *field) from None


def _invalid(message: str, *field: str | int) -> Refusal:
    return Refusal(ErrorCode.INVALID, message, *field)
