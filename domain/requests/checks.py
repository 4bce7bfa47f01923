"""The limits of a request, and the checks that need nothing but its fields."""

import unicodedata
from collections.abc import Sized
from dataclasses import replace
from datetime import date, time
from difflib import get_close_matches

import data
from domain.catalog.transport import LegMode
from domain.errors import ErrorCode, Refusal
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

MAX_DAYS = 30
MAX_DESTINATIONS = 12
MAX_PEOPLE = 500
MAX_MUST_VISITS = 50
MAX_AVOIDED = 500
MAX_TEXT = 2000
MAX_AMOUNT = 10**12
MAX_NAME = 200
FIRST_YEAR, LAST_YEAR = 2000, 2099
TERMINAL_MODES = (LegMode.FLIGHT, LegMode.TRAIN, LegMode.BUS, LegMode.BOAT)
TRANSFER_MODES = (LegMode.CAR, LegMode.MOTORBIKE, LegMode.BUS, LegMode.TRAIN, LegMode.BOAT, LegMode.FLIGHT)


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
    _check_sizes(fields)
    _check_strings(fields)
    _check_dates(fields)
    _check_numbers(fields)
    _check_locations(fields)
    check_times(fields)
    _check_contradictions(fields)
    _check_modes(fields)
    _check_tags(fields)
    _check_dishes(fields)
    for name, money in (("maxCost", fields.max_cost), ("totalBudget", fields.total_budget)):
        if money is not None:
            check_money(money, name)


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


def check_currency(code: str, *field: str) -> None:
    if not is_known_currency(code):
        raise _invalid(f"Unknown currency {code[:20]!r}. Use an ISO code such as VND, USD or EUR.", *field)


def check_money(money: Money, field: str) -> None:
    check_currency(money.currency, field, "currency")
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
        **{f"{name}.time": end.at for name, end in _ends(fields)},
    }
    for name, moment in times.items():
        if moment is not None and moment.tzinfo is not None:
            message = f"Give the destination's local time with no offset, such as {moment:%H:%M}."
            raise _invalid(message, *name.split("."))
    start, end = fields.day_start or time(8), fields.day_end or time(22)
    if end <= start:
        message = f"A day must end after it starts, but it would run from {start:%H:%M} to {end:%H:%M}."
        raise _invalid(message, "dayStart" if fields.day_end is None else "dayEnd")


def check_size(items: Sized | None, limit: int, what: str, *field: str | int) -> None:
    if items is not None and len(items) > limit:
        raise Refusal(ErrorCode.TOO_LARGE, f"A request takes at most {limit:,} {what}, not {len(items):,}.", *field)


def _check_sizes(fields: RequestFields) -> None:
    check_size(fields.text, MAX_TEXT, "characters of text", "text")
    check_size(fields.destinations, MAX_DESTINATIONS, "destinations", "destinations")
    check_size(fields.stays, MAX_DESTINATIONS, "stays", "stays")
    check_size(fields.must_visit_site_ids, MAX_MUST_VISITS, "must-visit sites", "mustVisitSiteIds")
    check_size(fields.avoid_site_ids, MAX_AVOIDED, "sites to avoid", "avoidSiteIds")
    check_size(fields.avoid_destinations, MAX_DESTINATIONS, "destinations to avoid", "avoidDestinations")
    check_size(fields.tags, MAX_TAGS, "tags", "tags")
    check_size(fields.dishes, MAX_DISHES, "dishes", "dishes")
    check_size(fields.avoid_dishes, MAX_AVOIDED_DISHES, "dishes to avoid", "avoidDishes")
    for index, stay in enumerate(fields.stays or ()):
        check_size(stay.hotel, MAX_NAME, "characters in a hotel's name", "stays", index, "hotel")


def _check_strings(fields: RequestFields) -> None:
    _storable(fields.text or "", "text")
    _storable(fields.origin or "", "origin")
    for name, strings in (
        ("destinations", fields.destinations),
        ("mustVisitSiteIds", fields.must_visit_site_ids),
        ("avoidSiteIds", fields.avoid_site_ids),
        ("avoidDestinations", fields.avoid_destinations),
        ("tags", fields.tags),
        ("dishes", fields.dishes),
        ("avoidDishes", fields.avoid_dishes),
    ):
        for index, string in enumerate(strings or ()):
            _storable(string, name, index)
    for index, stay in enumerate(fields.stays or ()):
        _storable(stay.destination, "stays", index, "destination")
        _storable(stay.hotel or "", "stays", index, "hotel")
    for name, end in _ends(fields):
        _storable(end.place or "", name, "place")


def _check_modes(fields: RequestFields) -> None:
    for name, end in _ends(fields):
        if end.mode not in (None, *TERMINAL_MODES):
            raise _invalid(f"A trip begins or ends by {_one_of(TERMINAL_MODES)}. Or give only the town.", name, "mode")
    for index, mode in enumerate(fields.transfer_modes or ()):
        if mode not in TRANSFER_MODES:
            message = f"Between towns one goes by {_one_of(TRANSFER_MODES)}, not by {mode.name}."
            raise _invalid(message, "transferModes", index)


def _check_tags(fields: RequestFields) -> None:
    known = data.table("catalog/tags")
    for index, tag in enumerate(fields.tags or ()):
        if tag not in known:
            typed = tag[:80].lower()
            near = [*get_close_matches(typed, known), *(each for each in known if typed in each.split("_"))]
            hint = f"Did you mean {' or '.join(dict.fromkeys(near))}?" if near else f"The tags are {', '.join(known)}."
            raise _invalid(f"Unknown tag '{tag[:80]}'. {hint}", "tags", index)


def _check_dishes(fields: RequestFields) -> None:
    for name, dishes in (("dishes", fields.dishes), ("avoidDishes", fields.avoid_dishes)):
        for index, dish in enumerate(dishes or ()):
            check_size(dish, MAX_NAME, "characters in a dish's name", name, index)
            if not dish:
                raise _invalid("A dish needs a name, such as phở.", name, index)
    for index, dish in enumerate(fields.avoid_dishes or ()):
        if dish.casefold() in map(str.casefold, fields.dishes or ()):
            raise _invalid(f"'{dish}' is both a dish to have and one to avoid.", "avoidDishes", index)


def _check_numbers(fields: RequestFields) -> None:
    check_days(fields.days, "days")
    check_count(fields.people, MAX_PEOPLE, "A plan is for 1 to {} people", "people")
    check_count(fields.max_hotels, MAX_DAYS, "A trip has 1 to {} hotels", "maxHotels")
    for name, count in (("freeDays", fields.free_days), ("variant", fields.variant)):
        if count is not None and count < 0:
            raise _invalid(f"`{name}` is zero or more, not {count}.", name)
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
    if fields.vegetarian is False and fields.diet in MEATLESS:
        raise _invalid("`vegetarian` is false, but `diet` is a vegetarian one. Give only `diet`.", "vegetarian")
    for index, interest in enumerate(fields.dislikes or ()):
        if interest in (fields.interests or ()):
            raise _invalid(f"{interest.name} is both an interest and a dislike.", "dislikes", index)
    for index, id in enumerate(fields.avoid_site_ids or ()):
        if id in (fields.must_visit_site_ids or ()):
            raise _invalid(f"Site '{id[:80]}' is both a must-visit and to be avoided.", "avoidSiteIds", index)


def _ends(fields: RequestFields) -> list[tuple[str, Terminal]]:
    return [(name, end) for name, end in (("arrival", fields.arrival), ("departure", fields.departure)) if end]


def _one_of(modes: tuple[LegMode, ...]) -> str:
    return f"{', '.join(mode.name for mode in modes[:-1])} or {modes[-1].name}"


def _filled(name: str | None) -> str | None:
    return (name or "").strip() or None


def _tidied(names: tuple[str, ...] | None) -> tuple[str, ...]:
    """Spaced and composed as the catalog's are."""
    return tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in names or ())


def _storable(string: str, *field: str | int) -> None:
    if "\0" in string:
        raise _invalid("Text cannot hold a NUL character.", *field)
    try:
        string.encode()
    except UnicodeEncodeError:
        raise _invalid("Text cannot hold half of a Unicode surrogate pair.", *field) from None


def _invalid(message: str, *field: str | int) -> Refusal:
    return Refusal(ErrorCode.INVALID, message, *field)
