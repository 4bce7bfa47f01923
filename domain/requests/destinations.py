"""Where a trip goes: names resolved to IDs, and the destinations that its sites and lodgings imply."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from domain.catalog.atlas import Atlas, unknown_destination
from domain.catalog.destination import Destination
from domain.catalog.names import narrowest
from domain.catalog.site import Site
from domain.errors import ErrorCode, Refusal, Refusals
from domain.geo import Coordinates
from domain.i18n import Text
from domain.requests import terminals
from domain.requests.model import RequestFields, Stay, Terminal
from domain.requests.text.typos import perhaps_meant

_LODGING_REACH_KM = 200


def require_destination(name: str, atlas: Atlas, *field: str | int) -> Destination:
    if found := atlas.find(name):
        return found
    raise unknown_destination(name, perhaps_meant(name, atlas), *field)


def resolve_names(fields: RequestFields, atlas: Atlas, found: Refusals) -> RequestFields:
    """The same fields with an ID for every name. One that is unknown is left out, and added to `found`."""

    def id_of(name: str, *field: str | int) -> str | None:
        with found.caught():
            return require_destination(name, atlas, *field).id
        return None

    def ids_of(names: Iterable[str] | None, field: str) -> tuple[str, ...]:
        return tuple(id for index, name in enumerate(names or ()) if (id := id_of(name, field, index)))

    def terminal_of(terminal: Terminal | None, field: str) -> Terminal | None:
        with found.caught():
            return _resolve_terminal(terminal, atlas, field)
        return None

    destinations = tuple(dict.fromkeys(ids_of(fields.destinations, "destinations")))
    stays: dict[str, Stay] = {}
    for index, stay in enumerate(fields.stays or ()):
        field = "stays", index, "destination"
        if (id := id_of(stay.destination, *field)) in stays:
            found.add(Refusal(ErrorCode.INVALID, "two_stays", *field, name=atlas.destinations[id].name))
        elif id:
            stays[id] = replace(stay, destination=id)
    return replace(
        fields,
        destinations=destinations or None,
        origin=id_of(fields.origin, "origin") if fields.origin else None,
        stays=tuple(stays.values()) or None,
        avoid_destinations=ids_of(fields.avoid_destinations, "avoidDestinations") or None,
        arrival=terminal_of(fields.arrival, "arrival"),
        departure=terminal_of(fields.departure, "departure"),
    )


def _resolve_terminal(terminal: Terminal | None, atlas: Atlas, field: str) -> Terminal | None:
    if terminal is None or terminal.place is None:
        return terminal
    hubs, place = terminals.find_hubs(terminal.place), atlas.find(terminal.place)
    if hub := next((hub for hub in hubs if terminal.mode in (None, hub.mode)), None):
        return Terminal(hub.id, hub.mode, terminal.at)
    if hubs and place is None:
        raise Refusal(ErrorCode.INVALID, "terminal_mode_disagrees", field, "mode", name=hubs[0].name)
    if place is None:
        meant = [each.name for each in perhaps_meant(terminal.place, atlas)]
        raise Refusal(
            ErrorCode.UNKNOWN_DESTINATION,
            "unknown_terminal",
            field,
            "place",
            name=terminal.place[:80],
            suggestions=meant,
        )
    return replace(terminal, place=place.id)


def check_sites(fields: RequestFields, sites: Mapping[str, Site]) -> None:
    with Refusals() as found:
        for name, ids in (("mustVisitSiteIds", fields.must_visit_site_ids), ("avoidSiteIds", fields.avoid_site_ids)):
            for index, id in enumerate(ids or ()):
                if id not in sites:
                    found.add(Refusal(ErrorCode.NOT_FOUND, "site_not_found", name, index))
                elif sites[id].removed and name == "mustVisitSiteIds":
                    found.add(Refusal(ErrorCode.NOT_FOUND, "site_removed", name, index, name=sites[id].name))


def implied_destinations(fields: RequestFields, sites: Mapping[str, Site], atlas: Atlas) -> tuple[str, ...]:
    """Those of the lodgings, the must-visits or the terminals. The planner reaches a must-visit wherever it is."""
    if fields.stays:
        return tuple(stay.destination for stay in fields.stays)
    if fields.must_visit_site_ids:
        return tuple(dict.fromkeys(sites[id].destination_id for id in fields.must_visit_site_ids))
    if fields.start is None:
        ends = (terminals.destination_of(end, atlas) for end in (fields.arrival, fields.departure))
        return tuple(dict.fromkeys(place.id for place in ends if place))
    town = atlas.nearest_town(fields.start)
    if (km := town.location.km_to(fields.start)) > _LODGING_REACH_KM:
        raise Refusal(ErrorCode.UNKNOWN_DESTINATION, "no_town_nearby", "start", town=town.name, km=round(km))
    return (narrowest(atlas.destinations.values(), town.id).id,)


def still_avoided(fields: RequestFields, avoided: Iterable[str], ids: tuple[str, ...], atlas: Atlas) -> tuple[str, ...]:
    """A place that would leave nothing of a destination gives way to it, unless a field is what avoids it."""

    def emptied(avoided_ids: Iterable[str]) -> list[str]:
        towns = atlas.town_ids(avoided_ids)
        return [id for id in ids if atlas.destinations[id].town_ids <= towns]

    for index in range(len(given := fields.avoid_destinations or ())):
        if lost := emptied(given[: index + 1]):
            raise Refusal(
                ErrorCode.INVALID, "wanted_and_avoided", "avoidDestinations", index, names=_names(lost, atlas)
            )
    return tuple(id for id in avoided if not emptied([id]))


def moved(earlier: RequestFields, ids: tuple[str, ...], sites: Mapping[str, Site], atlas: Atlas) -> RequestFields:
    """An earlier request without what belonged to the destinations that the trip has now left."""
    before = earlier.destinations or ()
    left = atlas.town_ids(before) - atlas.town_ids(ids)
    wanted = (id for id in earlier.must_visit_site_ids or () if id in sites and not sites[id].removed)
    is_elsewhere = left == atlas.town_ids(before)

    def kept(end: Terminal | None) -> Terminal | None:
        """A flight's airport outlasts a change of route, but not a move of the whole trip."""
        if end and (is_elsewhere or (not end.mode and atlas.town_ids([end.place or ""]) <= left)):
            return replace(end, place=None) if end.at else None
        return end

    return replace(
        earlier,
        arrival=kept(earlier.arrival),
        departure=kept(earlier.departure),
        must_visit_site_ids=tuple(id for id in wanted if sites[id].town_id not in left),
        start=earlier.start if before[:1] == ids[:1] else None,
        end=earlier.end if before[-1:] == ids[-1:] else None,
    )


def check_lodgings(fields: RequestFields, ids: tuple[str, ...], days: int, atlas: Atlas) -> None:
    with Refusals() as found:
        if fields.start is not None:
            found.check(_check_near, fields.start, ids, atlas, "start")
        nights = 0
        for index, stay in enumerate(fields.stays or ()):
            with found.caught("stays", index):
                if stay.destination not in ids:
                    name, named = atlas.destinations[stay.destination].name, _names(ids, atlas)
                    raise Refusal(ErrorCode.INVALID, "stay_elsewhere", "destination", name=name, destinations=named)
                if stay.location is not None:
                    _check_near(stay.location, [stay.destination], atlas, "location")
            earlier, nights = nights, nights + (stay.nights or 0)
            if earlier < days <= nights:
                field = "stays", index, "nights"
                found.add(Refusal(ErrorCode.INVALID, "too_many_nights", *field, count=nights, days=days, most=days - 1))


def fitting_stays(stays: Iterable[Stay], ids: tuple[str, ...], days: int) -> tuple[Stay, ...]:
    """Stays from the text or an earlier request give way when the trip has changed around them."""
    kept = tuple(stay for stay in stays if stay.destination in ids)
    nights = sum(stay.nights or 0 for stay in kept)
    all_fixed = sum(stay.nights is not None for stay in kept) == len(ids)
    if nights == days - 1 or (nights < days and not all_fixed):
        return kept
    return tuple(replace(stay, nights=None) for stay in kept if stay.location or stay.hotel)


def _check_near(location: Coordinates, ids: Iterable[str], atlas: Atlas, *field: str | int) -> None:
    km = min(atlas.towns[town].location.km_to(location) for town in atlas.town_ids(ids))
    if km > _LODGING_REACH_KM:
        raise Refusal(
            ErrorCode.INVALID,
            "lodging_too_far",
            *field,
            places=_names(ids, atlas),
            km=round(km),
            most=_LODGING_REACH_KM,
        )


def _names(ids: Iterable[str], atlas: Atlas) -> list[Text]:
    return [atlas.destinations[id].name for id in ids]
