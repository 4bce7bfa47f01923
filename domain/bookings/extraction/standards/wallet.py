"""Apple Wallet passes. Their barcode is read as a boarding pass, and their fields as text."""

from collections.abc import Iterator
from dataclasses import replace

from domain.bookings.extraction import notices
from domain.bookings.extraction.contents import Json
from domain.bookings.extraction.draft import BookingDraft, Point, Source
from domain.bookings.extraction.ports import Gazetteer, place_named
from domain.bookings.extraction.standards.values import coordinates, money, objects, part, point, words
from domain.bookings.extraction.text.clues import Clues
from domain.bookings.extraction.text.words import kind_of
from domain.geo import Place
from domain.itinerary.stops import BookingKind

_STYLES = ("boardingPass", "eventTicket", "generic", "coupon", "storeCard")
_FIELDS = ("headerFields", "primaryFields", "secondaryFields", "auxiliaryFields", "backFields")
_TRANSIT = {"Air": BookingKind.FLIGHT, "Train": BookingKind.TRAIN, "Bus": BookingKind.BUS, "Boat": BookingKind.BOAT}


def fields_of(wallet_pass: Json) -> list[Json]:
    return [field for group in _FIELDS for field in objects(part(wallet_pass, *_STYLES).get(group))]


def wallet_drafts(wallet_pass: Json, page: int, clues: Clues, gazetteer: Gazetteer) -> Iterator[BookingDraft]:
    """What the pass's standard keys say. A boarding pass is relevant at boarding, so that gives no departure time."""
    tags = {key: tag for each in (*fields_of(wallet_pass), wallet_pass) for key, tag in part(each, "semantics").items()}
    start = words(tags, "currentDepartureDate", "originalDepartureDate", "eventStartDate")
    start = start or words(part(tags, "eventStartDateInfo"), "date")
    end = words(tags, "currentArrivalDate", "originalArrivalDate", "eventEndDate")
    name = words(tags, "eventName") or words(wallet_pass, "description", "organizationName")
    relevant = words(wallet_pass, "relevantDate")
    if transit := part(wallet_pass, "boardingPass"):
        kind = _TRANSIT.get((words(transit, "transitType") or "Air").removeprefix("PKTransitType"), BookingKind.OTHER)
        shown = [words(field, "value") for field in objects(transit.get("primaryFields"))] + [None, None]
        origin, destination = (
            place_named(words(tags, f"{side}AirportCode", f"{side}StationName") or shown[index], kind, gazetteer)
            for index, side in enumerate(("departure", "destination"))
        )
        begins = point(start, origin) if start else Point(point(relevant, origin).day, place=origin)
    elif "eventTicket" in wallet_pass or start:
        kind = kind_of(clues.text, [BookingKind.ACTIVITY, BookingKind.LODGING]) or BookingKind.ACTIVITY
        venue = words(tags, "venueName") or name or ""
        town = gazetteer.find(venue, kind)
        origin = destination = Place(venue, coordinates(part(tags, "venueLocation")), town.time_zone if town else None)
        begins = point(start or relevant, origin)
    else:
        return
    total = part(tags, "totalPrice")
    draft = BookingDraft(
        kind=kind,
        source=Source.STANDARD,
        name=name,
        code=words(tags, "confirmationNumber") or next((code.value for code in clues.codes), None),
        service=words(tags, "flightCode", "vehicleNumber"),
        start=begins,
        end=point(end, destination),
        price=money(words(total, "amount"), words(total, "currencyCode")),
        excerpt=clues.text,
        page=page,
    )
    yield replace(draft, notices=(notices.CANCELLED,)) if wallet_pass.get("voided") is True else draft
