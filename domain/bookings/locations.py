"""Sets a booking on the map: by its coordinates, else by a site, a restaurant or a town that it names."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from domain.bookings.facts import BookingFacts
from domain.bookings.model import Booking
from domain.bookings.privacy import public_facts
from domain.catalog.destination import Town
from domain.catalog.site import Layout, Site
from domain.geo import Place
from domain.itinerary.context import PlanContext
from domain.itinerary.stops import BookingKind, Reservation
from domain.text.normalize import fold
from domain.travel.roads import Waypoint

T = TypeVar("T")

SAME_SITE_KM = 3
_AROUND_A_NAME = re.compile(r"^(?:tp|thanh pho|thi xa|thi tran|tinh|phuong|ben xe|ben tau|ben|cang|ga) | city$|\d{5,}")


def reservation_of(booking: Booking, context: PlanContext, trip_zone: str) -> Reservation:
    facts = public_facts(booking.facts)
    assert facts.start_date, "a confirmed booking has a date"
    start, end, site, town = facts.start_place, facts.end_place, _site_of(facts, context), None
    if facts.kind.is_journey:
        start, end = (_in_its_town(place, context) for place in (start, end))
    else:
        start = start or Place(facts.title)
        venue = Waypoint.of_site(site, context.town_of(site)) if site else _restaurant_of(facts, context)
        town = None if start.location or venue else _town_of(facts, context)
        if not start.location and (known := venue or town):
            start = Place(start.name, known.location, context.town_at(known.location).time_zone)
        end = end if facts.kind is BookingKind.RENTAL and end and end.location else start
    return Reservation(
        booking_id=booking.id,
        kind=facts.kind,
        title=facts.title,
        start_date=facts.start_date,
        end_date=facts.end_date,
        starts_at=_on_its_clock(facts.starts_at, start, trip_zone),
        ends_at=_on_its_clock(facts.ends_at, end, trip_zone),
        start=start,
        end=end,
        is_roughly_placed=town is not None,
        site_id=site.id if site else None,
    )


def _in_its_town(place: Place | None, context: PlanContext) -> Place | None:
    town = _town_in(place.name, context) if place and not place.location else None
    return replace(place, location=town.location, time_zone=town.time_zone) if place and town else place


def _town_of(facts: BookingFacts, context: PlanContext) -> Town | None:
    """A name is trusted only for the trip's own towns: the Saigon Morin stands in Huế."""
    texts = [text for text in (facts.address, facts.start_place and facts.start_place.name, facts.title) if text]
    if town := next(filter(None, (_town_in(text, context) for text in texts)), None):
        return town
    towns = [town for id in context.request.destination_ids for town in context.atlas.destinations[id].towns]
    names = [(name, town) for town in towns for name in (town.name.vi, town.name.en)]
    return _named_in(texts[:1] if facts.address else texts, names, shortest=3)


def _town_in(address: str, context: PlanContext) -> Town | None:
    """The first part that is wholly a town's name, so that a street called Phố Huế is not Huế."""
    towns = {fold(name): town for town in context.atlas.towns.values() for name in (town.name.vi, town.name.en)}
    for part in map(fold, re.split(r"[,;()]| [-–] ", address)):
        for name in (part, _AROUND_A_NAME.sub("", part).strip()):
            destination = context.atlas.find(name) if name else None
            if town := towns.get(name) or (destination and destination.base):
                return town
    return None


def _site_of(facts: BookingFacts, context: PlanContext) -> Site | None:
    """A boat that comes back to its pier is a cruise, and so a ticket like any other."""
    is_cruise = facts.kind is BookingKind.BOAT and (not facts.end_place or facts.end_place == facts.start_place)
    if not (is_cruise or facts.kind in (BookingKind.ACTIVITY, BookingKind.OTHER)):
        return None
    at = facts.start_place and facts.start_place.location
    sites = [site for site in context.sites.values() if site.layout is not Layout.WIDE and (site.pier or not is_cruise)]
    sites = [site for site in sites if not at or site.pier or site.location.km_to(at) <= SAME_SITE_KM]
    names = [(name, site) for site in sites for name in site.names]
    return _named_in(
        _names_of(facts), [(name, site) for name, site in names if site.pier or not context.atlas.find(name)]
    )


def _restaurant_of(facts: BookingFacts, context: PlanContext) -> Waypoint | None:
    places = context.restaurants.values() if facts.kind is BookingKind.RESTAURANT else ()
    return _named_in(_names_of(facts), [(place.name, Waypoint(place.location)) for place in places])


def _names_of(facts: BookingFacts) -> list[str]:
    return [facts.title, facts.start_place.name if facts.start_place else ""]


def _named_in(texts: list[str], names: Iterable[tuple[str, T]], shortest: int = 6) -> T | None:
    """The thing with the longest name that stands in the texts as whole words."""
    words = f" {' | '.join(map(fold, texts))} "
    folded = ((fold(name.partition("(")[0]), thing) for name, thing in names)
    found = [(name, thing) for name, thing in folded if len(name) >= shortest and f" {name} " in words]
    return max(found, key=lambda pair: len(pair[0]))[1] if found else None


def _on_its_clock(moment: datetime | None, place: Place | None, trip_zone: str) -> datetime | None:
    """A plan's times have named zones, and a booking's may have only an offset."""
    if not moment:
        return None
    offset = moment.utcoffset() or timedelta()
    hours = min(14, max(-12, offset // timedelta(hours=1)))
    zones = (place and place.time_zone, trip_zone, f"Etc/GMT{-hours:+}")
    local = [moment.astimezone(ZoneInfo(zone)).replace(second=0, microsecond=0) for zone in zones if zone]
    return next((each for each in local if each.utcoffset() == offset), local[0])
