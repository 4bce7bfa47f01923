"""From a request as it was given to one that can be planned."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from domain.catalog.atlas import Atlas
from domain.catalog.names import narrowest
from domain.catalog.ports import Catalog
from domain.catalog.restaurant import Diet
from domain.catalog.site import Site
from domain.clock import VIETNAM_ZONE
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.requests import checks, destinations
from domain.requests.amendments import apply_amendment
from domain.requests.defaults import (
    default_days,
    default_destination,
    is_left_open,
    level_of,
    one_base,
    stays_for_themes,
)
from domain.requests.form import check_form
from domain.requests.hotels import Geocoder, known_hotel
from domain.requests.layers import added_to, fields_of, over, said, without, without_repeats
from domain.requests.model import MEATLESS, Interest, Pace, RequestFields, TripRequest
from domain.requests.notices import Guess
from domain.requests.period import period_of, start_from_now
from domain.requests.site_wishes import rides_refused, with_site_wishes
from domain.requests.stays import in_quarters, located_stays
from domain.requests.terminals import complete_ends, time_of
from domain.requests.text import read_text
from domain.requests.text.model import ParsedRequest

_DEFAULT_INTERESTS = (Interest.HISTORY, Interest.LOCAL_FOOD)
_NEXT_BEST = (
    Interest.ARCHITECTURE,
    Interest.SPIRITUAL,
    Interest.CRAFT_VILLAGE,
    Interest.MUSEUM,
    Interest.NATURE,
    Interest.PHOTOGRAPHY,
)


async def parse_request(
    fields: RequestFields,
    catalog: Catalog,
    now: datetime,
    earlier: TripRequest | None = None,
    geocoder: Geocoder | None = None,
) -> TripRequest:
    """A field beats the text, and the text beats `earlier` or else the default. Raises a `Refusal`."""
    fields = await check_form(checks.drop_blanks(fields), catalog)
    atlas = await catalog.atlas()
    before = fields_of(earlier) if earlier else RequestFields()

    def read(today: date) -> ParsedRequest:
        return apply_amendment(read_text(fields.text or "", atlas, today, before.destinations or ()), earlier, atlas)

    reading = await asyncio.to_thread(read, today := now.astimezone(ZoneInfo(VIETNAM_ZONE)).date())
    stated = over(fields, reading.fields)
    language = fields.language or before.language or stated.language or Language.VI

    ids = {*(stated.must_visit_site_ids or ()), *(fields.avoid_site_ids or ()), *(before.must_visit_site_ids or ())}
    ids |= {quarter.site_id for quarter in reading.quarters if quarter.site_id}
    sites = await catalog.sites(ids) if ids else {}
    if not (earlier or fields.origin or fields.destinations) and _tours_from_its_origin(stated, sites, atlas):
        tour = replace(reading.fields, origin=None, destinations=(stated.origin or "",))
        reading = replace(reading, fields=tour, likely=replace(reading.likely, pace=reading.likely.pace or Pace.PACKED))
        stated = replace(stated, origin=None, destinations=tour.destinations)
    destination_ids, guesses = _destinations(stated, reading, before, sites, atlas, language)
    before = destinations.moved(before, destination_ids, sites, atlas)

    zone = atlas.destinations[destination_ids[0]].base.time_zone if destination_ids else VIETNAM_ZONE
    now = now.astimezone(ZoneInfo(zone))
    if now.date() != today:
        reading = await asyncio.to_thread(read, now.date())
    if before.days == 1 and before.arrival_time and before.departure_time and reading.fields.days:
        before = without(before, "arrival_time", "departure_time")  # they were its length: half a day
    before = replace(before, tags=tuple(tag for tag in before.tags or () if tag not in reading.unwanted_tags))
    text = added_to(over(reading.fields, reading.likely), before)
    _check_text(text, reading, fields)
    given = over(fields, over(text, before))
    is_open = not (given.days or given.end_date or fields.stays or fields.destinations)
    if is_open and (guessed := default_days(destination_ids, given, atlas)) > 1:
        text = replace(text, days=guessed)
        guesses.append(Guess("default_length", "days", {"days": str(guessed)}))
    start_date, days = _period(fields, text, before, now.date())
    dates = [start_date + timedelta(day) for day in range(days)]
    if not destination_ids or (reading.is_anywhere and not fields.destinations and is_left_open(stated, atlas)):
        if reading.is_anywhere and stated.origin:  # who asks where to go from home gets scenery, failing all else
            stated = replace(stated, interests=(*(stated.interests or ()), Interest.NATURE))
        destination_ids, guess = default_destination(stated, dates, atlas, language)
        guesses = _instead(guesses, [guess])
    if reading.wants_one_base and not (fields.destinations or fields.stays):
        destination_ids, chosen = one_base(destination_ids, given, dates, atlas, language)
        guesses = _instead(guesses, chosen)
    elif not (earlier or fields.destinations):
        for stay, guess in stays_for_themes(destination_ids, given, dates, atlas, language):
            destination_ids = (*destination_ids, stay.destination)
            free_days = text.free_days and min(text.free_days, (stay.nights or 1) - 1)  # whole days within the stay
            text = replace(text, stays=(*(text.stays or ()), stay), free_days=free_days)
            guesses.append(guess)
    destinations.check_lodgings(fields, destination_ids, days, atlas)

    # In a change, only "just an afternoon" shortens the day; "coffee in the afternoon" does not.
    part = reading.part_of_day if days == 1 and (text.days or not earlier) and not _has_hours(fields) else None
    text = _with_whole_sums(over(text, part) if part else text, reading, over(fields, over(text, before)).people, days)
    has_a_ceiling = fields.max_cost or fields.total_budget
    if not (earlier or text.budget_level or has_a_ceiling) and (
        level := level_of(text, over(fields, text).people or 1, days)
    ):
        text = replace(text, budget_level=level)
        guesses += [] if fields.budget_level else [Guess(f"{level}_sum", "budget_level", {})]
    is_newly_dated = not earlier or earlier.start_date != start_date
    started_now = [notice for notice in earlier.notices if notice.code == "STARTS_NOW"] if earlier else []
    if started_now and is_newly_dated:
        before = without(before, "arrival_time")
    whole = without_repeats(over(fields, over(text, before)))
    whole = await with_site_wishes(whole, fields, reading, destination_ids, catalog)
    guesses += rides_refused(reading.refused_tags, (sites[id] for id in stated.must_visit_site_ids or ()), language)
    _check_hours(whole, days, fields)
    overruled = {*said(fields), *(() if part else ("part_of_day",))}
    guesses += [guess for guess in reading.guesses if guess.about not in overruled]
    guesses += [Guess("unknown_place", "text", {"typed": name}) for name in reading.unknown_places]
    guesses += [Guess("avoided_dishes", "", {})] * bool(whole.avoid_dishes)
    if start_date < now.date():
        guesses.append(Guess("past_date", "start_date", {"date": f"{start_date:%d/%m/%Y}"}))
    elif start_date == now.date() and is_newly_dated:
        whole = _from_now(whole, days, now, guesses)
    stays = await located_stays(fields, whole, reading, destination_ids, days, atlas, geocoder, guesses)
    afloat = [
        each.site_id for each in reading.quarters if each.site_id and sites[each.site_id].pier
    ]  # "sleep on the bay"
    if afloat and not fields.must_visit_site_ids:
        whole = without_repeats(replace(whole, must_visit_site_ids=(*(whole.must_visit_site_ids or ()), *afloat)))
    if (quarters := [each for each in reading.quarters if each.site_id not in afloat]) and not (
        fields.start or fields.stays
    ):
        nearby = await catalog.sites_in(atlas.town_ids(destination_ids))
        stays = in_quarters(stays, quarters, destination_ids, nearby, atlas, language, guesses)
    arrival, departure = complete_ends(whole.arrival, whole.departure, days)
    still_true = started_now if whole.arrival_time == before.arrival_time and not is_newly_dated else []

    settled: dict[str, Any] = {
        "destination_ids": destination_ids,
        "origin_id": whole.origin if (whole.origin,) != destination_ids else None,
        "start_date": start_date,
        "days": days,
        "interests": whole.interests or _default_interests(whole.dislikes or (), earlier),
        "has_default_interests": not whole.interests,
        "stays": stays,
        "arrival": arrival,
        "departure": departure,
        "is_budget_firm": _is_budget_firm(fields, reading, earlier),
        "vegetarian": whole.vegetarian or whole.diet in MEATLESS,
        "diet": whole.diet or (Diet.VEGETARIAN if whole.vegetarian else None),
        "free_days": _free_days(fields, whole, days),
        "avoid_destinations": destinations.still_avoided(
            fields, whole.avoid_destinations or (), destination_ids, atlas
        ),
        "language": language,
        "notices": tuple(dict.fromkeys((*still_true, *(guess.notice(language) for guess in guesses)))),
    }
    return TripRequest(**(said(without(whole, "destinations", "origin", "end_date")) | settled))


def _instead(guesses: list[Guess], new: list[Guess]) -> list[Guess]:
    subjects = {guess.about for guess in new}
    return [*(guess for guess in guesses if guess.about not in subjects), *new]


def _tours_from_its_origin(stated: RequestFields, sites: Mapping[str, Site], atlas: Atlas) -> bool:
    """A day out with one of its sights in the town that it sets out from, as Củ Chi and Tây Ninh are from Sài Gòn."""
    home, ids = atlas.destinations.get(stated.origin or ""), stated.must_visit_site_ids or ()
    is_at_home = {sites[id].town_id in home.town_ids for id in ids if id in sites} if home else set()
    return stated.days == 1 and is_at_home == {True, False}


def _destinations(
    stated: RequestFields,
    reading: ParsedRequest,
    before: RequestFields,
    sites: Mapping[str, Site],
    atlas: Atlas,
    language: Language,
) -> tuple[tuple[str, ...], list[Guess]]:
    """None at all if nothing in the request points to a place."""
    if stated.destinations:
        return stated.destinations, []
    if before.destinations and not reading.unknown_places:
        return tuple(atlas.require(id, "destinations").id for id in before.destinations), []
    hotels = filter(None, (known_hotel(name, (), atlas) for name, _ in reading.hotels))
    ids = tuple(dict.fromkeys(narrowest(atlas.destinations.values(), hotel.town_id).id for hotel in hotels))
    ids = ids or tuple(dict.fromkeys(sites[each.site_id].destination_id for each in reading.quarters if each.site_id))
    ids = ids or destinations.implied_destinations(stated, sites, atlas)
    if not ids and reading.unknown_places:
        ids = (destinations.require_destination(reading.unknown_places[0], atlas, "text").id,)
    checks.check_size(ids, checks.MAX_DESTINATIONS, "too_many_destinations", "mustVisitSiteIds")
    names = ", ".join(atlas.destinations[id].name.of(language) for id in ids)
    return ids, [Guess("implied_destination", "destinations", {"name": names})]


def _with_whole_sums(text: RequestFields, reading: ParsedRequest, people: int | None, days: int) -> RequestFields:
    max_cost, total = (sum and reading.total_cost(sum, people or 1, days) for sum in (text.max_cost, text.total_budget))
    return replace(text, max_cost=max_cost, total_budget=total)


def _is_budget_firm(fields: RequestFields, reading: ParsedRequest, earlier: TripRequest | None) -> bool:
    """A field's is, and a text's is not. One that the text only raises or lowers stays as it was."""
    if fields.total_budget:
        return True
    if reading.fields.total_budget and not (reading.change and reading.change.cost):
        return False
    return earlier is None or earlier.is_budget_firm


def _free_days(fields: RequestFields, whole: RequestFields, days: int) -> int:
    """Those of the text or of an earlier request give way to the length."""
    checks.check_free_days(fields.free_days, days)
    return min(whole.free_days or 0, days - 1)


def _from_now(whole: RequestFields, days: int, now: datetime, guesses: list[Guess]) -> RequestFields:
    """For a trip that starts today. One whose hours are all over keeps them, with a notice."""
    if not (start := start_from_now(whole, now)):
        return whole
    ends = (whole.departure_time or whole.day_end or time(22), time_of(whole.departure))
    is_over = days == 1 and any(end <= start for end in ends if end)
    guesses.append(Guess("past_hours" if is_over else "starts_now", "", {"start": f"{start:%H:%M}"}))
    return whole if is_over else replace(whole, arrival_time=start)


def _period(fields: RequestFields, text: RequestFields, before: RequestFields, today: date) -> tuple[date, int]:
    nights = sum(stay.nights or 0 for stay in fields.stays or ())
    blame = "endDate" if fields.end_date else "text"
    start_date, days = period_of((fields, text, before), today + timedelta(1), nights + 1, blame)
    checks.check_days(days, "stays")  # every other source of a length has been checked
    return start_date, days


def _check_hours(whole: RequestFields, days: int, fields: RequestFields) -> None:
    checks.check_times(whole)
    start = max(filter(None, (whole.arrival_time, time_of(whole.arrival))), default=None)
    for end, is_given, path in (
        (whole.departure_time, fields.departure_time, ("departureTime",)),
        (time_of(whole.departure), fields.departure, ("departure", "time")),
    ):
        if days == 1 and start and end and end <= start:
            raise Refusal(
                ErrorCode.INVALID,
                "hours_out_of_order",
                *(path if is_given or not fields.text else ("text",)),
                start=start,
                end=end,
            )


def _has_hours(fields: RequestFields) -> bool:
    return bool(fields.arrival_time or fields.departure_time or fields.day_start or fields.day_end)


def _default_interests(dislikes: tuple[Interest, ...], earlier: TripRequest | None) -> tuple[Interest, ...]:
    if earlier and earlier.has_default_interests and earlier.dislikes == dislikes:
        return earlier.interests  # a getaway's come from its weights
    usual = tuple(interest for interest in _DEFAULT_INTERESTS if interest not in dislikes)
    return usual or tuple(interest for interest in _NEXT_BEST if interest not in dislikes) or _DEFAULT_INTERESTS


def _check_text(text: RequestFields, reading: ParsedRequest, fields: RequestFields) -> None:
    """The text has the same limits as the fields, wherever no field overrules it."""
    if reading.impossible_date and fields.start_date is None:
        raise Refusal(ErrorCode.INVALID, "no_such_date", "text", typed=reading.impossible_date[:80])
    overruled = [*said(fields), *(("days", "end_date") if fields.start_date and fields.end_date else ())]
    try:
        checks.check(without(text, *overruled))
    except Refusal as refusal:
        raise refusal.at("text") from None
