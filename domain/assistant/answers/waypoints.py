"""The points on the map that a question names: sites, the hotel, the airport, or a town's centre."""

from dataclasses import dataclass

from domain.assistant.context import TurnContext
from domain.catalog.destination import Town
from domain.catalog.transport import HubKind, gateways
from domain.geo import Coordinates
from domain.itinerary.stops import BookingKind

AIRPORT_REACH_KM = 300


@dataclass(frozen=True, slots=True)
class Spot:
    name: str
    location: Coordinates
    id: str | None = None  # in the catalog
    note: str = ""


async def spots_named(context: TurnContext) -> list[Spot]:
    """In the order said."""
    said, language = context.said, context.state.language
    sites = await context.catalog.sites(said.values("SITE")) if said.has("SITE") else {}
    spots = []
    for mark in said.each("SITE", "BOOKED", "AIRPORT"):
        if site := sites.get(mark.value):
            spots.append(Spot(site.name.of(language), site.location))
        elif mark.value == BookingKind.LODGING and (hotel := lodging(context)):
            spots.append(hotel)
        elif mark.kind == "AIRPORT" and (booked := airport(context)):
            spots.append(booked)
    return spots


def airport(context: TurnContext) -> Spot | None:
    """The booked flights' nearest to the place in question, or else the one that serves it."""
    named = airports_town(context)
    if not (id := named or context.place):
        return None
    town, bookings = context.places.base(id), context.trip.bookings if context.trip else ()
    flights = (each.facts for each in bookings if each.facts.kind is BookingKind.FLIGHT)
    ends = (end for facts in flights for end in (facts.start_place, facts.end_place) if end)
    near = [Spot(end.name, at) for end in ends if (at := end.location) and at.km_to(town.location) <= AIRPORT_REACH_KM]
    booked = min(near, key=lambda end: end.location.km_to(town.location), default=None)
    hubs = (hub for hub in gateways(town) if hub.kind is HubKind.AIRPORT)
    serving = next((Spot(hub.name.of(context.state.language), hub.location) for hub in hubs), None)
    return (serving or booked) if named else (booked or serving)


def airports_town(context: TurnContext) -> str | None:
    """As in "Da Nang airport" and "sân bay Đà Nẵng"."""
    pairs = ((name, mark) for name in context.said.each("PLACE") for mark in context.said.each("AIRPORT"))
    return next((name.value for name, mark in pairs if name.end == mark.start or name.start == mark.end), None)


def lodging(context: TurnContext) -> Spot | None:
    """The booked one if its position is known, or else the plan's base, or else the town's centre."""
    if not (trip := context.trip):
        return None
    day = trip.on(context.day or context.now.date()) or trip.plan.days[0]
    for stay in (booking.facts for booking in trip.bookings if booking.facts.kind is BookingKind.LODGING):
        if stay.is_on(day.date) and stay.start_place and stay.start_place.location:
            return Spot(stay.title, stay.start_place.location)
    if not (base := trip.base_on(day)):
        place = context.trips_place()
        return centre_of(context, place) if place else None
    town = context.places.atlas.nearest_town(base)
    return town_centre(context, town) if base == town.location else Spot(context.say("your_base"), base)


async def spot_implied(context: TurnContext) -> Spot | None:
    if context.state.site and not context.named:
        site = (await context.catalog.sites([context.state.site]))[context.state.site]
        return Spot(site.name.of(context.state.language), site.location)
    if not context.named and (hotel := lodging(context)):
        return hotel
    return centre_of(context, context.place) if context.place else None


def centre_of(context: TurnContext, id: str) -> Spot:
    return town_centre(context, context.places.base(id))


def town_centre(context: TurnContext, town: Town) -> Spot:
    return Spot(context.say("centre", name=town.name.of(context.state.language)), town.location)
