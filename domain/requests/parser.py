"""From a request as it was given to one that can be planned."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from domain.catalog.atlas import Atlas
from domain.catalog.ports import Catalog
from domain.catalog.site import Site
from domain.clock import VIETNAM_ZONE
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.requests import checks, destinations
from domain.requests.amendments import apply_amendment
from domain.requests.layers import added_to, fields_of, over, said, without, without_repeats
from domain.requests.model import Interest, RequestFields, TripRequest
from domain.requests.notices import Guess
from domain.requests.period import period_of
from domain.requests.text import read_text
from domain.requests.text.model import ParsedRequest

_RIDES = ("boat_trip", "cable_car")
_DEFAULT_INTERESTS = (Interest.HISTORY, Interest.LOCAL_FOOD)


async def parse_request(
    fields: RequestFields, catalog: Catalog, now: datetime, earlier: TripRequest | None = None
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
    sites = await catalog.sites(ids) if ids else {}
    destinations.check_sites(fields, sites)
    destination_ids, guesses = _destinations(stated, reading, before, sites, atlas, language)
    before = destinations.moved(before, destination_ids, sites, atlas)

    local_today = now.astimezone(ZoneInfo(atlas.destinations[destination_ids[0]].base.time_zone)).date()
    if local_today != today:
        reading = read(local_today)
    if before.days == 1 and before.arrival_time and before.departure_time and reading.fields.days:
        before = without(before, "arrival_time", "departure_time")  # they were its length: half a day
    text = added_to(over(reading.fields, reading.likely), before)
    _check_text(text, reading, fields)
    start_date, days = _period(fields, text, before, local_today)
    destinations.check_lodgings(fields, destination_ids, days, atlas)

    # In a change, only "just an afternoon" shortens the day; "coffee in the afternoon" does not.
    part = reading.part_of_day if days == 1 and (text.days or not earlier) and not _has_hours(fields) else None
    text = over(text, part) if part else text
    whole = without_repeats(over(fields, over(text, before)))
    if reading.refused_tags:
        whole = _avoiding(whole, reading.refused_tags, await catalog.sites_in(atlas.town_ids(destination_ids)))
    _check_hours(whole, days, "departureTime" if fields.departure_time or not text.departure_time else "text")
    if fields.max_cost is None and text.max_cost is not None:
        whole = replace(whole, max_cost=reading.total_cost(text.max_cost, whole.people or 1, days))
    overruled = {*said(fields), *(() if part else ("part_of_day",))}
    guesses += [guess for guess in reading.guesses if guess.about not in overruled]
    guesses += [Guess("unknown_place", "text", {"typed": name}) for name in reading.unknown_places]
    if start_date < local_today:
        guesses.append(Guess("past_date", "start_date", {"date": f"{start_date:%d/%m/%Y}"}))

    settled: dict[str, Any] = {
        "destination_ids": destination_ids,
        "origin_id": whole.origin if (whole.origin,) != destination_ids else None,
        "start_date": start_date,
        "days": days,
        "interests": whole.interests or _default_interests(whole.dislikes or ()),
        "stays": fields.stays or destinations.fitting_stays(whole.stays or (), destination_ids, days),
        "language": language,
        "notices": tuple(dict.fromkeys(guess.notice(language) for guess in guesses)),
    }
    return TripRequest(**(said(without(whole, "destinations", "origin", "end_date")) | settled))


def _destinations(
    stated: RequestFields,
    reading: ParsedRequest,
    before: RequestFields,
    sites: Mapping[str, Site],
    atlas: Atlas,
    language: Language,
) -> tuple[tuple[str, ...], list[Guess]]:
    if stated.destinations:
        return stated.destinations, []
    if before.destinations and not reading.unknown_places:
        return tuple(atlas.require(id, "destinations").id for id in before.destinations), []
    wording, ids = "implied_destination", destinations.implied_destinations(stated, sites, atlas)
    if not ids and reading.unknown_places:
        ids = (destinations.require_destination(reading.unknown_places[0], atlas, "text").id,)
    if not ids:
        wording, ids = "default_destination", (destinations.default_destination(stated.origin, atlas),)
    checks.check_size(ids, checks.MAX_DESTINATIONS, "destinations", "mustVisitSiteIds")
    names = ", ".join(atlas.destinations[id].name.of(language) for id in ids)
    return ids, [Guess(wording, "destinations", {"name": names})]


def _period(fields: RequestFields, text: RequestFields, before: RequestFields, today: date) -> tuple[date, int]:
    nights = sum(stay.nights or 0 for stay in fields.stays or ())
    blame = "endDate" if fields.end_date else "text"
    start_date, days = period_of((fields, text, before), today + timedelta(1), nights + 1, blame)
    checks.check_days(days, "stays")  # every other source of a length has been checked
    return start_date, days


def _check_hours(whole: RequestFields, days: int, blame: str) -> None:
    checks.check_times(whole)
    arrival, departure = whole.arrival_time, whole.departure_time
    if days == 1 and arrival is not None and departure is not None and departure <= arrival:
        message = f"A one-day trip cannot end at {departure:%H:%M} when it starts at {arrival:%H:%M}."
        raise Refusal(ErrorCode.INVALID, message, blame)


def _has_hours(fields: RequestFields) -> bool:
    return bool(fields.arrival_time or fields.departure_time or fields.day_start or fields.day_end)


def _avoiding(whole: RequestFields, tags: Collection[str], sites: Iterable[Site]) -> RequestFields:
    """A landmark goes by what it is first of all, but a ride is a ride."""
    refused = (
        site.id
        for site in sites
        if site.id not in (whole.must_visit_site_ids or ())
        and any(tag in tags and (at == 0 or site.prominence < 5 or tag in _RIDES) for at, tag in enumerate(site.tags))
    )
    return replace(whole, avoid_site_ids=tuple(dict.fromkeys((*(whole.avoid_site_ids or ()), *refused))))


def _default_interests(dislikes: tuple[Interest, ...]) -> tuple[Interest, ...]:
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
