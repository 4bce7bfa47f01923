"""The limits of a request, and the checks that need nothing but its fields."""

import unicodedata
from collections.abc import Iterator, Sized
from dataclasses import replace
from datetime import date, time

import data
from domain.catalog.matching import could_mean
from domain.catalog.transport import LegMode
from domain.clock import check_year
from domain.errors import ErrorCode, Refusal, Refusals
from domain.i18n import Messages
from domain.money import Money, is_known_currency
from domain.requests.layers import said, without
from domain.requests.model import (
    MAX_AVOIDED_DISHES,
    MAX_DISHES,
    MAX_TAGS,
    MEATLESS,
    Constraint,
    RequestFields,
    Terminal,
)
from domain.text.names import UNSTORABLE, check_characters, check_length
from domain.text.normalize import squeeze

MAX_DAYS = 30
MAX_DESTINATIONS = 12
MAX_PEOPLE = 500
MAX_MUST_VISITS = 50
MAX_AVOIDED = 500
MAX_TEXT = 2000
MAX_AMOUNT = 10**12
MAX_NAME = 200
YEARS = range(2000, 2100)
TERMINAL_MODES = (LegMode.FLIGHT, LegMode.TRAIN, LegMode.BUS, LegMode.BOAT)
TRANSFER_MODES = (LegMode.CAR, LegMode.MOTORBIKE, LegMode.BUS, LegMode.TRAIN, LegMode.BOAT, LegMode.FLIGHT)

_PLANS = Messages("plans")
# Each list's attribute, its name in the API, and how many items it may have.
_LISTS = (
    ("destinations", "destinations", MAX_DESTINATIONS),
    ("stays", "stays", MAX_DESTINATIONS),
    ("must_visit_site_ids", "mustVisitSiteIds", MAX_MUST_VISITS),
    ("avoid_site_ids", "avoidSiteIds", MAX_AVOIDED),
    ("avoid_destinations", "avoidDestinations", MAX_DESTINATIONS),
    ("tags", "tags", MAX_TAGS),
    ("dishes", "dishes", MAX_DISHES),
    ("avoid_dishes", "avoidDishes", MAX_AVOIDED_DISHES),
)


def drop_blanks(fields: RequestFields) -> RequestFields:
    """A blank string or an empty list is "not said", except that a trip may have no meals."""
    arrival, departure = (end and replace(end, place=_filled(end.place)) for end in (fields.arrival, fields.departure))
    stays = tuple(replace(stay, hotel=_filled(stay.hotel)) for stay in fields.stays or ())
    fields = replace(fields, arrival=arrival, departure=departure, stays=stays)
    fields = replace(fields, dishes=_tidied(fields.dishes), avoid_dishes=_tidied(fields.avoid_dishes))
    empty = (
        name
        for name, value in said(fields).items()
        if value in ((), Terminal()) or (isinstance(value, str) and not value.strip())
    )
    return without(fields, *(name for name in empty if name != "meals"))


def check(fields: RequestFields) -> None:
    with Refusals() as found:
        _check_sizes(fields, found)
        for path, string in _strings(fields):
            found.check(check_characters, string, UNSTORABLE, *path)
        fields = readable(fields)
        found.check(_check_dates, fields)
        _check_numbers(fields, found)
        _check_locations(fields, found)
        found.check(check_times, fields)
        _check_contradictions(fields, found)
        _check_modes(fields, found)
        _check_tags(fields, found)
        _check_dishes(fields, found)
        for name, money in (("maxCost", fields.max_cost), ("totalBudget", fields.total_budget)):
            if money is not None:
                found.check(check_money, money, name)


def readable(fields: RequestFields) -> RequestFields:
    """Without the lists that are refused as too long or unstorable, whose items are then not looked up."""
    unstorable = {path[0] for path, string in _strings(fields) if UNSTORABLE.search(string)}
    refused = (own for own, name, most in _LISTS if name in unstorable or len(getattr(fields, own) or ()) > most)
    return without(fields, *refused)


def check_count(count: float | None, most: int, reason: str, *field: str) -> None:
    """Above 0 and at most `most`."""
    if count is not None and not 0 < count <= most:
        code = ErrorCode.TOO_LARGE if count > most else ErrorCode.INVALID
        raise Refusal(code, reason, *field, most=most, value=count)


def check_days(days: int | None, *field: str) -> None:
    check_count(days, MAX_DAYS, "trip_length", *field)


def check_free_days(free_days: int | None, days: int) -> None:
    if (free_days or 0) >= days:
        raise Refusal(ErrorCode.INVALID, "too_many_free_days", "freeDays", days=days, value=free_days)


def days_between(start: date, end: date, field: str) -> int:
    """Counting both."""
    if end < start:
        raise _invalid("dates_out_of_order", field, start=start, end=end)
    return (end - start).days + 1


def check_date(day: date, *field: str) -> None:
    check_year(day, YEARS, *field)


def check_currency(code: str, *field: str) -> None:
    if not is_known_currency(code):
        raise _invalid("unknown_currency", *field, currency=code[:20])


def check_money(money: Money, field: str) -> None:
    with Refusals() as found:
        found.check(check_currency, money.currency, field, "currency")
        is_positive = money.amount.is_finite() and money.amount >= 0
        if not is_positive or money.amount > MAX_AMOUNT:
            code = ErrorCode.TOO_LARGE if is_positive else ErrorCode.INVALID
            found.add(Refusal(code, "bad_amount", field, "amount", most=MAX_AMOUNT))


def check_times(fields: RequestFields) -> None:
    times = {
        "arrivalTime": fields.arrival_time,
        "departureTime": fields.departure_time,
        "dayStart": fields.day_start,
        "dayEnd": fields.day_end,
        **{f"{name}.time": end.at for name, end in _ends(fields)},
    }
    with Refusals() as found:
        for name, moment in times.items():
            if moment is not None and moment.tzinfo is not None:
                found.add(_invalid("local_time_needed", *name.split("."), time=moment.replace(tzinfo=None)))
        start, end = fields.day_start or time(8), fields.day_end or time(22)
        if not (start.tzinfo or end.tzinfo) and end <= start:
            field = "dayStart" if fields.day_end is None else "dayEnd"
            found.add(_invalid("hours_out_of_order", field, start=start, end=end))


def check_size(items: Sized | None, most: int, reason: str, *field: str | int) -> None:
    if items is not None and len(items) > most:
        raise Refusal(ErrorCode.TOO_LARGE, reason, *field, most=most, count=len(items))


def _check_sizes(fields: RequestFields, found: Refusals) -> None:
    found.check(check_length, fields.text or "", MAX_TEXT, "text")
    for own, name, most in _LISTS:
        reason = "too_many_destinations" if name == "destinations" else "too_many"
        found.check(check_size, getattr(fields, own), most, reason, name)
    for index, stay in enumerate(fields.stays or ()):
        found.check(check_length, stay.hotel or "", MAX_NAME, "stays", index, "hotel")


def _strings(fields: RequestFields) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """Each with its path."""
    yield ("text",), fields.text or ""
    yield ("origin",), fields.origin or ""
    for own, name, _ in _LISTS:
        for index, item in enumerate(getattr(fields, own) or ()):
            if isinstance(item, str):
                yield (name, index), item
    for index, stay in enumerate(fields.stays or ()):
        yield ("stays", index, "destination"), stay.destination
        yield ("stays", index, "hotel"), stay.hotel or ""
    for name, end in _ends(fields):
        yield (name, "place"), end.place or ""


def _check_modes(fields: RequestFields, found: Refusals) -> None:
    for name, end in _ends(fields):
        if end.mode not in (None, *TERMINAL_MODES):
            found.add(_invalid("bad_terminal_mode", name, "mode"))
    for index, mode in enumerate(fields.transfer_modes or ()):
        if mode not in TRANSFER_MODES:
            found.add(_invalid("bad_transfer_mode", "transferModes", index))


def _check_tags(fields: RequestFields, found: Refusals) -> None:
    known = data.table("catalog/tags")
    for index, tag in enumerate(fields.tags or ()):
        if tag not in known:
            typed = squeeze(tag[:80])
            near = [each for each in known if could_mean(typed, squeeze(each)) or typed in each.split("_")]
            found.add(_invalid("unknown_tag", "tags", index, name=tag[:80], suggestions=near))


def _check_dishes(fields: RequestFields, found: Refusals) -> None:
    for name, dishes in (("dishes", fields.dishes), ("avoidDishes", fields.avoid_dishes)):
        for index, dish in enumerate(dishes or ()):
            found.check(check_length, dish, MAX_NAME, name, index)
            if not dish:
                found.add(_invalid("blank", name, index))
    for index, dish in enumerate(fields.avoid_dishes or ()):
        if dish.casefold() in map(str.casefold, fields.dishes or ()):
            found.add(_invalid("wanted_and_avoided", "avoidDishes", index, names=[dish]))


def _check_numbers(fields: RequestFields, found: Refusals) -> None:
    found.check(check_days, fields.days, "days")
    found.check(check_count, fields.people, MAX_PEOPLE, "party_size", "people")
    found.check(check_count, fields.max_hotels, MAX_DAYS, "hotel_count", "maxHotels")
    for name, count in (("freeDays", fields.free_days), ("variant", fields.variant)):
        if count is not None and count < 0:
            found.add(_invalid("negative", name))
    if fields.diversity is not None and not 0 <= fields.diversity <= 1:
        found.add(_invalid("out_of_range", "diversity", least=0, most=1, value=fields.diversity))
    for index, stay in enumerate(fields.stays or ()):
        if stay.nights is not None and not 0 <= stay.nights < MAX_DAYS:
            code = ErrorCode.INVALID if stay.nights < 0 else ErrorCode.TOO_LARGE
            found.add(Refusal(code, "stay_length", "stays", index, "nights", most=MAX_DAYS - 1, value=stay.nights))


def _check_dates(fields: RequestFields) -> None:
    start, end = fields.start_date, fields.end_date
    with Refusals() as found:
        for name, day in (("startDate", start), ("endDate", end)):
            if day is not None:
                found.check(check_date, day, name)
    if start is None or end is None:
        return
    days = days_between(start, end, "endDate")
    if fields.days not in (None, days):
        raise _invalid("length_disagrees", "days", start=start, end=end, count=days, days=fields.days)
    check_days(days, "endDate")


def _check_locations(fields: RequestFields, found: Refusals) -> None:
    for name, location in (("start", fields.start), ("end", fields.end)):
        if location is not None:
            found.check(location.checked, name)
    for index, stay in enumerate(fields.stays or ()):
        if stay.location is not None:
            found.check(stay.location.checked, "stays", index, "location")


def _check_contradictions(fields: RequestFields, found: Refusals) -> None:
    if {Constraint.PREFER_INDOOR, Constraint.PREFER_OUTDOOR} <= set(fields.constraints or ()):
        found.add(_invalid("indoors_and_outdoors", "constraints"))
    if fields.vegetarian is False and fields.diet in MEATLESS:
        found.add(_invalid("diet_disagrees", "vegetarian"))
    for index, interest in enumerate(fields.dislikes or ()):
        if interest in (fields.interests or ()):
            found.add(_invalid("wanted_and_avoided", "dislikes", index, names=[_PLANS.text(f"interest_{interest}")]))
    for index, id in enumerate(fields.avoid_site_ids or ()):
        if id in (fields.must_visit_site_ids or ()):
            found.add(_invalid("site_wanted_and_avoided", "avoidSiteIds", index))


def _ends(fields: RequestFields) -> list[tuple[str, Terminal]]:
    return [(name, end) for name, end in (("arrival", fields.arrival), ("departure", fields.departure)) if end]


def _filled(name: str | None) -> str | None:
    return (name or "").strip() or None


def _tidied(names: tuple[str, ...] | None) -> tuple[str, ...]:
    """Spaced and composed as the catalog's are."""
    return tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in names or ())


def _invalid(reason: str, /, *field: str | int, **params: object) -> Refusal:
    return Refusal(ErrorCode.INVALID, reason, *field, **params)
