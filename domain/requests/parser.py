"""From a request as it was given to one that can be planned."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from domain.catalog.atlas import Atlas
from domain.catalog.destination import DestinationKind, Terrain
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
    usual_outing,
)
from domain.requests.hotels import Geocoder, Quarter, known_hotel, locate_hotel, sites_to_stay_near, with_hotel
from domain.requests.layers import added_to, fields_of, over, said, without, without_repeats
from domain.requests.model import MEATLESS, Interest, Pace, RequestFields, Stay, TripRequest
from domain.requests.notices import Guess
from domain.requests.period import period_of, start_from_now
from domain.requests.terminals import complete_ends, time_of
from domain.requests.text import read_text
from domain.requests.text.model import ParsedRequest

_RIDES = ("boat_trip", "cable_car")
_RIPE_RICE = "lúa chín"
_DEFAULT_INTERESTS = (Interest.HISTORY, Interest.LOCAL_FOOD)


async def parse_request(
    fields: RequestFields,
    catalog: Catalog,
    now: datetime,
    earlier: TripRequest | None = None,
    geocoder: Geocoder | None = None,
) -> TripRequest:
    """A field beats the text, and the text beats `earlier` or else the default. Raises a `Refusal`."""
    fields = checks.drop_blanks(fields)
    checks.check(fields)
    atlas = await catalog.atlas()
    fields = destinations.resolve_names(fields, atlas)
    before = fields_of(earlier) if earlier else RequestFields()

    def read(today: date) -> ParsedRequest:
        return apply_amendment(read_text(fields.text or "", atlas, today, before.destinations or ()), earlier, atlas)

    reading = read(today := now.astimezone(ZoneInfo(VIETNAM_ZONE)).date())
    stated = over(fields, reading.fields)
    language = fields.language or before.language or stated.language or Language.VI

    ids = {*(stated.must_visit_site_ids or ()), *(fields.avoid_site_ids or ()), *(before.must_visit_site_ids or ())}
    ids |= {quarter.site_id for quarter in reading.quarters if quarter.site_id}
    sites = await catalog.sites(ids) if ids else {}
    destinations.check_sites(fields, sites)
    if not (earlier or fields.origin or fields.destinations) and _tours_from_its_origin(stated, sites, atlas):
        tour = replace(reading.fields, origin=None, destinations=(stated.origin or "",))
        reading = replace(reading, fields=tour, likely=replace(reading.likely, pace=reading.likely.pace or Pace.PACKED))
        stated = replace(stated, origin=None, destinations=tour.destinations)
    destination_ids, guesses = _destinations(stated, reading, before, sites, atlas, language)
    before = destinations.moved(before, destination_ids, sites, atlas)

    zone = atlas.destinations[destination_ids[0]].base.time_zone if destination_ids else VIETNAM_ZONE
    now = now.astimezone(ZoneInfo(zone))
    if now.date() != today:
        reading = read(now.date())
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
        guesses = [guess]
    if reading.wants_one_base and not (fields.destinations or fields.stays):
        destination_ids, chosen = one_base(destination_ids, given, dates, atlas, language)
        guesses = chosen or guesses
    elif not (earlier or fields.destinations):
        added = stays_for_themes(destination_ids, given, dates, atlas, language)
        for stay, guess in (*added, *usual_outing(destination_ids, given, days, atlas, language)):
            destination_ids = (*destination_ids, stay.destination)
            free_days = text.free_days and min(text.free_days, (stay.nights or days) - 1)  # whole days within the stay
            text = replace(text, stays=(*(text.stays or ()), stay), free_days=free_days)
            guesses.append(guess)
    destinations.check_lodgings(fields, destination_ids, days, atlas)

    # In a change, only "just an afternoon" shortens the day; "coffee in the afternoon" does not.
    part = reading.part_of_day if days == 1 and (text.days or not earlier) and not _has_hours(fields) else None
    text = _with_whole_sums(over(text, part) if part else text, reading, over(fields, over(text, before)).people, days)
    if not (earlier or text.budget_level) and (level := level_of(text, over(fields, text).people or 1, days)):
        text = replace(text, budget_level=level)
        guesses += [] if fields.budget_level else [Guess(f"{level}_sum", "budget_level", {})]
    is_newly_dated = not earlier or earlier.start_date != start_date
    started_now = [notice for notice in earlier.notices if notice.code == "STARTS_NOW"] if earlier else []
    if started_now and is_newly_dated:
        before = without(before, "arrival_time")
    whole = without_repeats(over(fields, over(text, before)))
    if reading.refused_tags or reading.fewer:
        whole = _avoiding(whole, reading, await catalog.sites_in(atlas.town_ids(destination_ids)))
        guesses += _rides_refused(
            reading.refused_tags, (sites[id] for id in stated.must_visit_site_ids or ()), language
        )
    is_lowland = all(atlas.destinations[id].base.terrain is Terrain.PLAIN for id in destination_ids)
    if reading.seeks_ripe_rice and is_lowland and not fields.tags:
        whole = _with_paddies(whole, await catalog.sites_in(atlas.town_ids(destination_ids)))
    _check_hours(whole, days, fields)
    overruled = {*said(fields), *(() if part else ("part_of_day",))}
    guesses += [guess for guess in reading.guesses if guess.about not in overruled]
    guesses += [Guess("unknown_place", "text", {"typed": name}) for name in reading.unknown_places]
    guesses += [Guess("avoided_dishes", "", {})] * bool(whole.avoid_dishes)
    if start_date < now.date():
        guesses.append(Guess("past_date", "start_date", {"date": f"{start_date:%d/%m/%Y}"}))
    elif start_date == now.date() and is_newly_dated:
        whole = _from_now(whole, days, now, guesses)
    stays = await _stays(fields, whole, reading, destination_ids, days, atlas, geocoder, guesses)
    afloat = [
        each.site_id for each in reading.quarters if each.site_id and sites[each.site_id].pier
    ]  # "sleep on the bay"
    if afloat and not fields.must_visit_site_ids:
        whole = without_repeats(replace(whole, must_visit_site_ids=(*(whole.must_visit_site_ids or ()), *afloat)))
    if (quarters := [each for each in reading.quarters if each.site_id not in afloat]) and not (
        fields.start or fields.stays
    ):
        nearby = await catalog.sites_in(atlas.town_ids(destination_ids))
        stays = _in_quarters(stays, quarters, destination_ids, nearby, atlas, language, guesses)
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
    checks.check_size(ids, checks.MAX_DESTINATIONS, "destinations", "mustVisitSiteIds")
    names = ", ".join(atlas.destinations[id].name.of(language) for id in ids)
    return ids, [Guess("implied_destination", "destinations", {"name": names})]


async def _stays(
    fields: RequestFields,
    whole: RequestFields,
    reading: ParsedRequest,
    ids: tuple[str, ...],
    days: int,
    atlas: Atlas,
    geocoder: Geocoder | None,
    guesses: list[Guess],
) -> tuple[Stay, ...]:
    """Adds a guess for each hotel that is not found."""
    stays = fields.stays or destinations.fitting_stays(whole.stays or (), ids, days)
    if not (fields.start or any(stay.hotel or stay.location for stay in fields.stays or ())):
        for name, id in reading.hotels:
            stays = with_hotel(stays, name, sorted(ids, key=lambda each: each != id), atlas)
    located = await asyncio.gather(*(locate_hotel(stay, atlas, geocoder) for stay in stays))
    guesses += [guess for _, guess in located if guess]
    return tuple(stay for stay, _ in located)


def _in_quarters(
    stays: tuple[Stay, ...],
    quarters: Iterable[Quarter],
    ids: tuple[str, ...],
    sites: Sequence[Site],
    atlas: Atlas,
    language: Language,
    guesses: list[Guess],
) -> tuple[Stay, ...]:
    """A hotel that we found stays where it is, and a named site beats the beach. Adds a guess for each quarter."""
    by_id = {stay.destination: stay for stay in stays}
    settled = {stay.destination for stay in stays if stay.nights == 0 or (stay.hotel and stay.location)}
    has_a_region = any(atlas.destinations[id].kind is DestinationKind.REGION for id in ids)  # the route finds its beach
    for quarter in sorted(quarters, key=lambda quarter: not quarter.site_id):
        found = sites_to_stay_near(quarter, ids, sites, atlas)
        guesses += [] if found or (has_a_region and not quarter.site_id) else [Guess("unmet_quarter", "", {})]
        for id in (id for id in found if id not in settled):
            settled.add(id)
            by_id[id] = replace(by_id.get(id, Stay(id)), location=found[id].location)
            guesses.append(Guess("quarter", "", {"name": found[id].name.of(language)}))
    return tuple(by_id.values())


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
    if (fields.free_days or 0) >= days:
        message = f"A {days}-day trip can have at most {days - 1} free days, not {fields.free_days}."
        raise Refusal(ErrorCode.INVALID, message, "freeDays")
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
            message = f"A one-day trip cannot end at {end:%H:%M} when it starts at {start:%H:%M}."
            raise Refusal(ErrorCode.INVALID, message, *(path if is_given or not fields.text else ("text",)))


def _has_hours(fields: RequestFields) -> bool:
    return bool(fields.arrival_time or fields.departure_time or fields.day_start or fields.day_end)


def _avoiding(whole: RequestFields, reading: ParsedRequest, sites: Iterable[Site]) -> RequestFields:
    """A landmark goes by what it is first of all, but a ride is a ride."""

    def is_refused(site: Site) -> bool:
        is_lesser = site.prominence < 5
        if is_lesser and not site.essential_rank and {*site.tags[:1], *site.categories[:1]} & {*reading.fewer}:
            return True
        return any(t in reading.refused_tags and (not at or is_lesser or t in _RIDES) for at, t in enumerate(site.tags))

    refused = (site.id for site in sites if site.id not in (whole.must_visit_site_ids or ()) and is_refused(site))
    return replace(whole, avoid_site_ids=tuple(dict.fromkeys((*(whole.avoid_site_ids or ()), *refused))))


def _with_paddies(whole: RequestFields, sites: Collection[Site]) -> RequestFields:
    """Where there are no terraces, ripe rice is seen at the best site that the catalog describes with it."""
    if any("terraces" in site.tags for site in sites):
        return whole
    paddies = [site for site in sites if site.description and _RIPE_RICE in site.description.vi.lower()]
    best = [site.id for site in sorted(paddies, key=lambda site: -site.prominence)[:1]]
    wanted = (*(whole.must_visit_site_ids or ()), *(id for id in best if id not in (whole.avoid_site_ids or ())))
    tags = tuple(tag for tag in whole.tags or () if tag != "terraces")
    return replace(whole, tags=tags, must_visit_site_ids=tuple(dict.fromkeys(wanted)))


def _rides_refused(tags: Collection[str], wanted: Iterable[Site], language: Language) -> list[Guess]:
    """For each site that is asked for, but that we know only with a ride that is refused."""
    rides = set(tags).intersection(_RIDES)
    return [Guess("unmet_ride", "", {"name": site.name.of(language)}) for site in wanted if rides & set(site.tags)]


def _default_interests(dislikes: tuple[Interest, ...], earlier: TripRequest | None) -> tuple[Interest, ...]:
    if earlier and earlier.has_default_interests and earlier.dislikes == dislikes:
        return earlier.interests  # a getaway's come from its weights
    usual = tuple(interest for interest in _DEFAULT_INTERESTS if interest not in dislikes)
    return usual or tuple(interest for interest in Interest if interest not in dislikes) or _DEFAULT_INTERESTS


def _check_text(text: RequestFields, reading: ParsedRequest, fields: RequestFields) -> None:
    """The text has the same limits as the fields, wherever no field overrules it."""
    if reading.impossible_date and fields.start_date is None:
        raise Refusal(ErrorCode.INVALID, f"There is no such date as '{reading.impossible_date[:80]}'.", "text")
    overruled = [*said(fields), *(("days", "end_date") if fields.start_date and fields.end_date else ())]
    try:
        checks.check(without(text, *overruled))
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, "text") from None
