"""The shape of a whole journey: its direction, whether it is wider than the towns named, and what it leaves out."""

from datetime import timedelta

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, DestinationKind, Town
from domain.catalog.names import narrowest
from domain.i18n import Language
from domain.requests.defaults import COUNTRY, is_in_season
from domain.requests.model import A_TOUR_DAYS, Interest, RequestFields, Terminal
from domain.requests.terminals import destination_of
from domain.requests.text.cues import cues_in
from domain.requests.text.ends import Ends
from domain.requests.text.gazetteer import name_index_of
from domain.requests.text.places import NamedRoute
from domain.requests.text.sentence import Sentence

_DAYS_A_TOWN = 5  # the most that one named town fills, in a trip that names a region too
_DAYS_A_STOP = 4  # with more for each, the two ends counting as one, a route has room for other places
_END_TO_END_KM = 1000
_GATEWAY_KM, _OUTING_KM = 50, 110
_HOLIDAYS = (Interest.BEACH, Interest.TREKKING)  # what few towns can give
_SHORTEST_HOLIDAY = 4  # days, for which it is worth going on from the gateway
_NORTH, _SOUTH = "dest_ha-noi", "dest_ho-chi-minh"
_DIRECTIONS = {"south": (_NORTH, _SOUTH), "north": (_SOUTH, _NORTH)}
_ONE_TO_ANOTHER = r"PLACE:(\S+) (?:(?:DATE|LENGTH|on|IN|up|down) )*(?:TO|>|GO|-|RETURN) (?:TITLE )?PLACE:(\S+) "


def shape_route(
    sentence: Sentence, route: NamedRoute, ends: Ends, told: RequestFields, atlas: Atlas, is_change: bool
) -> RequestFields:
    """`told` has the length, start, interests and must-visits. In a change, the trip's ends are no new destinations."""
    days = told.days
    country = place.id if (place := atlas.find(COUNTRY)) else None
    named = list(dict.fromkeys(id for at, id in route.destinations.items() if at not in ends.places))
    cues = {cue.kind: cue.value for cue in cues_in(sentence, "routes")}
    origin, terminals = route.origin, dict(ends.terminals)
    is_long = (days or 0) >= A_TOUR_DAYS
    regions = [*route.regions.values(), *(id for id in named if atlas.destinations[id].is_region)]

    # A visitor's long tour still wants to see the town that it starts from.
    is_a_loop = any(word.bare in ("loop", "circuit") for term in sentence.terms for word in term.words)
    is_from_home = sentence.language is Language.VI or is_a_loop or not is_long
    if ends.loop and is_from_home and not (origin or is_change) and named and not {ends.loop, country} & {*named}:
        origin = ends.loop
        sentence.guess("origin", "origin", name=atlas.destinations[origin].name.vi)

    way = _DIRECTIONS.get(cues.get("DIRECTION", "")) if set(regions) <= {country} else None
    is_across = bool(way) and (days is None or days > _DAYS_A_TOWN * len(set(named) - {country}))
    way = way if is_across else None
    is_one_way = "ONE_WAY" in cues or country in regions or ("VIA" in cues and is_long)
    for one, other in (found.groups for found in sentence.find(_ONE_TO_ANOTHER)):
        is_end_to_end = (one, other) in _DIRECTIONS.values() and (is_long or country in regions)
        if one != other and (is_end_to_end or (one == origin and is_one_way)):
            way, origin = (one, other), None if origin == one else origin
    if route.origin and not origin:
        sentence.guesses[:] = [guess for guess in sentence.guesses if guess.about != "origin"]
    for name, id in zip(("arrival", "departure"), way or (), strict=False):
        terminals.setdefault(name, Terminal(id))
    terminals = {name: end for name, end in terminals.items() if not origin or end.place != origin}

    first, last = (destination_of(terminals.get(name), atlas) for name in ("arrival", "departure"))
    is_all_there = _is_all_spent_in(sentence, {at for at in route.destinations if at not in ends.places})
    if is_change:
        ids = named
    elif first and last and first != last:
        between = [id for id in named if id not in (first.id, last.id, country)]
        is_end_to_end = (first.id, last.id) in _DIRECTIONS.values()
        if country and (is_across or (not between and (country in regions or (is_end_to_end and is_long)))):
            ids = [country, *between]
        elif country and is_long and _has_room(first, last, between, told, atlas) and not is_all_there:
            ids = list(dict.fromkeys((country, *named)))
        elif not way and (is_all_there or (days and days < 2 * len(named) + 1)):
            ids = named  # there is no time for the towns that one only passes through
        else:
            ids = [first.id, *between, last.id]
    else:
        ids = named if is_all_there else _with_gateway(named, route, terminals, days, atlas)
    if not (is_change or named or ends.stops) and first and last in (None, first) and country:
        ids = _around_a_gateway(sentence, first, told, country, atlas) or ids
    if not is_change:
        wider = [id for at, id in route.regions.items() if _is_the_trip(sentence, at, route, days)]
        if named and country not in ids:
            is_by_vehicle = any(end.mode for end in terminals.values())
            gateways = [end for end in (first, last) if end and is_by_vehicle and end.id not in (*named, *ends.stops)]
            only_passed = {end.id for end in gateways if _is_only_a_gateway(end, named, atlas)}
            visited = ends.stops if first != last and 1 < len(named) < (days or 0) - 1 else set()
            before, after = ([end.id] if end and end.id in visited - {*ids} else [] for end in (first, last))
            ids = [*before, *(id for id in ids if id not in only_passed), *after]
        if country and (route.is_open_ended or (route.ends_on_a_beach and _lacks_a_beach(ids, told, atlas))):
            if not origin and len(ids) == 1:
                terminals.setdefault("arrival", Terminal(ids[0]))
            ids = [*ids, next(iter(route.regions.values()), country) if route.is_open_ended else country]
        ids = list(dict.fromkeys((*wider, *ids)))

    avoided = [id for id in route.refused if id not in ids and id != country]
    if not avoided and not is_change and ("AGAIN" in cues or country in route.refused):
        avoided = _usual_places(sentence, ids or ([country] if country and is_long else []), atlas)
    return RequestFields(
        arrival=terminals.get("arrival"),
        departure=terminals.get("departure"),
        destinations=tuple(ids) or None,
        origin=origin,
        avoid_destinations=tuple(avoided) or None,
    )


def outings_from_one_base(ids: tuple[str, ...], atlas: Atlas) -> list[str]:
    """The named towns that can be seen from the first in a day."""
    places = [place for id in ids if (place := atlas.destinations[id]).kind is not DestinationKind.REGION]
    return [place.id for place in places[1:] if place.base.location.km_to(places[0].base.location) < _OUTING_KM]


def _with_gateway(
    named: list[str], route: NamedRoute, terminals: dict[str, Terminal], days: int | None, atlas: Atlas
) -> list[str]:
    """A town where the trip only ends, or both starts and ends, is visited if the days allow."""
    first, last = (terminals[name].place if name in terminals else None for name in ("arrival", "departure"))
    gateway = next((id for id in route.destinations.values() if id in (first, last) and id not in named), None)
    if gateway is None or atlas.town_ids([gateway]) <= atlas.town_ids(named):
        return named
    if named and last and (days or 1) <= 2 * (len(named) + 1):
        return named
    return [gateway, *named] if gateway == first else [*named, gateway]


def _around_a_gateway(
    sentence: Sentence, gateway: Destination, told: RequestFields, country: str, atlas: Atlas
) -> list[str]:
    """The country if the only place named cannot give the holiday, or its part of the country for a long stay."""
    days = told.days or 0
    if days < _SHORTEST_HOLIDAY or gateway.base.country != "VN" or gateway.base.island:
        return []
    themes = set(_HOLIDAYS).intersection(told.interests or ())
    is_unfit = themes and not any(themes.intersection(town.known_for) for town in gateway.towns)
    if is_unfit or any(cue.kind == "UNSURE" for cue in cues_in(sentence, "anywhere")):
        return [country]
    regions = [place for place in atlas.destinations.values() if place.is_region]
    around = [place for place in regions if place.id != country and gateway.base in place.towns]
    return [max(around, key=lambda place: len(place.towns)).id, gateway.id] if around and days >= A_TOUR_DAYS else []


def _is_only_a_gateway(place: Destination, named: list[str], atlas: Atlas) -> bool:
    """The town of a flight or a train is, if it is little visited itself or is beside one of a list of places."""
    km = min(atlas.destinations[id].base.location.km_to(place.base.location) for id in named)
    return (place.base.standing or 0) < 3 or (km < _GATEWAY_KM and len(named) > 1)


def _is_all_spent_in(sentence: Sentence, places: set[int]) -> bool:
    """Whether the one length in the text is told of one of the places: "five days in Hội An", "it all in Huế"."""
    if any(cue.kind == "ALL_IN" and cue.end in places for cue in cues_in(sentence, "routes")):
        return True
    lengths = sentence.find(r"(?:for )?(?:LENGTH )+(?:(?:IN|on|GO|TITLE) )*")
    return len(lengths) == 1 and not places.isdisjoint((lengths[0].start - 1, lengths[0].end))


def _has_room(first: Destination, last: Destination, between: list[str], told: RequestFields, atlas: Atlas) -> bool:
    """Whether a trip from one end of the country to the other names too little for its days, or for its theme."""
    is_across = {first.base.country, last.base.country} == {"VN"}
    if not (is_across and told.days and first.base.location.km_to(last.base.location) > _END_TO_END_KM):
        return False
    if told.days > _DAYS_A_STOP * (len(between) + 1):
        return True
    towns = [atlas.towns[id] for id in atlas.town_ids([first.id, *between, last.id])]
    return told.days > 2 * (len(between) + 2) and any(
        not _offers(towns, theme, _months(told)) for theme in told.interests or () if theme in _HOLIDAYS
    )


def _lacks_a_beach(ids: list[str], told: RequestFields, atlas: Atlas) -> bool:
    """A must-visit's town counts as named. Only a week or more is worth going elsewhere for a beach in season."""
    if (told.days or _SHORTEST_HOLIDAY) < _SHORTEST_HOLIDAY:
        return False
    sites = name_index_of(atlas).sites
    town_ids = {*atlas.town_ids(ids), *(sites[id].town_id for id in told.must_visit_site_ids or ())}
    months = _months(told) if (told.days or 0) >= A_TOUR_DAYS else set()
    return not _offers([atlas.towns[id] for id in town_ids], Interest.BEACH, months)


def _offers(towns: list[Town], theme: Interest, months: set[int]) -> bool:
    return any(theme in town.known_for and is_in_season(town, theme, months) for town in towns)


def _months(told: RequestFields) -> set[int]:
    return {(told.start_date + timedelta(day)).month for day in range(told.days or 1)} if told.start_date else set()


def _is_the_trip(sentence: Sentence, at: int, route: NamedRoute, days: int | None) -> bool:
    """The region is in "two weeks in Vietnam, with Hạ Long", but not in "a week in Huế, Vietnam"."""
    towns = route.destinations
    if not days or days < A_TOUR_DAYS or days <= _DAYS_A_TOWN * len(set(towns.values())):
        return False
    if at - 1 in towns or at - 2 in towns or sentence.kind(at + 1) == ":":
        return False
    lengths = [each for each, _ in sentence.each("LENGTH", "DATE")]
    return min((at, *towns), key=lambda place: min((abs(place - each) for each in lengths), default=0)) == at


def _usual_places(sentence: Sentence, ids: list[str], atlas: Atlas) -> list[str]:
    """The towns of a region that are on every first trip, unless they are named too."""
    regions = {id for id in ids if atlas.destinations[id].is_region}
    towns = sorted(id for id in atlas.town_ids(regions) - atlas.town_ids({*ids} - regions))
    usual = [narrowest(atlas.destinations.values(), id) for id in towns if atlas.towns[id].standing == 5]
    if usual:
        sentence.guess("usual_places", "avoid_destinations", name=", ".join(place.name.vi for place in usual))
    return [place.id for place in usual]
