"""schema.org reservations, from JSON-LD or microdata."""

import json
import re
from collections.abc import Iterator

from domain.bookings.extraction import notices
from domain.bookings.extraction.contents import Json
from domain.bookings.extraction.draft import BookingDraft, Source
from domain.bookings.extraction.limits import MAX_NESTING
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.standards.values import coordinates, money, objects, part, point, words
from domain.bookings.extraction.text.clues import flight_number
from domain.geo import Place
from domain.itinerary.stops import BookingKind

_KINDS = {
    "FlightReservation": BookingKind.FLIGHT,
    "TrainReservation": BookingKind.TRAIN,
    "BusReservation": BookingKind.BUS,
    "BoatReservation": BookingKind.BOAT,
    "LodgingReservation": BookingKind.LODGING,
    "EventReservation": BookingKind.ACTIVITY,
    "FoodEstablishmentReservation": BookingKind.RESTAURANT,
    "RentalCarReservation": BookingKind.RENTAL,
    "TaxiReservation": BookingKind.OTHER,
    "Reservation": BookingKind.OTHER,
}
_STARTS = ("departureTime", "checkinTime", "checkinDate", "pickupTime", "startTime", "startDate")
_ENDS = ("arrivalTime", "checkoutTime", "checkoutDate", "dropoffTime", "endTime", "endDate")
_STOPS = ("Airport", "Station", "BusStop", "BoatTerminal")


def schema_org_drafts(item: Json, page: int, gazetteer: Gazetteer, depth: int = 0) -> Iterator[BookingDraft]:
    if kind := _KINDS.get((words(item, "@type") or "").rpartition("/")[2].rpartition(":")[2]):
        for subject in objects(item.get("reservationFor")) or [{}]:
            yield _draft(kind, item, subject, page, gazetteer)
    elif depth < MAX_NESTING:  # a package, a graph or a mail's own markup
        shared = {key: item[key] for key in ("reservationNumber", "reservationId") if key in item}
        for inner in (inner for value in item.values() for inner in objects(value)):
            yield from schema_org_drafts(shared | inner, page, gazetteer, depth + 1)


def barcode_in(item: Json) -> str:
    """A ticket's token may be its boarding pass, after a prefix such as "qrCode:"."""
    token = (part(item, "reservedTicket") or item).get("ticketToken")
    return re.sub(r"^\w+:", "", str(token[0] if isinstance(token, list) and token else token))


def _draft(kind: BookingKind, reservation: Json, subject: Json, page: int, gazetteer: Gazetteer) -> BookingDraft:
    both = subject | reservation
    if kind.is_journey:
        origin, destination = (
            _place(subject, [side + stop for stop in _STOPS], kind, gazetteer) for side in ("departure", "arrival")
        )
    else:
        origin = _place(both, ["pickupLocation", "location", "reservationFor"], kind, gazetteer)
        destination = _place(both, ["dropoffLocation"], kind, gazetteer) or origin
    code = words(reservation, "reservationNumber", "reservationId")
    start, end = words(both, *_STARTS), words(both, *_ENDS)
    service, name = _service(subject), words(subject, "name")
    stated = {"reservationNumber": code, "name": name, "number": service, "start": start, "end": end}
    price = part(reservation, "totalPrice") or reservation
    return BookingDraft(
        kind=kind,
        source=Source.STANDARD,
        name=name,
        code=code,
        service=service,
        start=point(start, origin),
        end=point(end, destination),
        address=None if kind.is_journey else _address(part(both, "pickupLocation", "location", "reservationFor")),
        price=money(words(price, "totalPrice", "price"), words(price, "priceCurrency")),
        excerpt=json.dumps({key: value for key, value in stated.items() if value}, ensure_ascii=False),
        page=page,
        notices=(notices.CANCELLED,) if "Cancel" in (words(reservation, "reservationStatus") or "") else (),
    )


def _address(waypoint: Json) -> str | None:
    lines = (words(part(waypoint, "address"), key) for key in ("streetAddress", "addressLocality", "addressRegion"))
    return ", ".join(filter(None, lines)) or words(waypoint, "address")


def _service(trip: Json) -> str | None:
    if number := words(trip, "flightNumber"):
        airline = words(part(trip, "airline", "provider"), "iataCode") or ""
        number = number.replace(" ", "").upper()
        found = re.fullmatch(r"([A-Z]{2,3}|[A-Z]\d|\d[A-Z])?(\d+[A-Z]?)", number)
        return flight_number(found[1] or airline, found[2]) if found else number
    return words(trip, "trainNumber", "busNumber")


def _place(item: Json, keys: list[str], kind: BookingKind, gazetteer: Gazetteer) -> Place | None:
    waypoint = part(item, *keys)
    code = words(waypoint, "iataCode")
    if code and (airport := gazetteer.airport(code)):
        return airport
    if not (name := words(item, *keys) or code):
        return None
    hints = [words(part(waypoint, "address"), "addressLocality") or words(waypoint, "address"), name]
    known = next((place for hint in hints if hint and (place := gazetteer.find(hint, kind))), Place(name))
    return Place(name, coordinates(part(waypoint, "geo")) or known.location, known.time_zone)
