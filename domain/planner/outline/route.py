"""The shape of a whole journey: where each day is spent, and how the travellers get there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.catalog.atlas import Atlas
from domain.clock import minute_of
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.itinerary.limits import DAWN_START, DAY_END, DAY_START
from domain.itinerary.sights import Sights
from domain.itinerary.stops import Transfer
from domain.itinerary.wording import listed
from domain.planner.outline.bases import LODGING_KM, BaseCandidate, bases_for
from domain.planner.outline.circuits import loop_nights, towns_passed
from domain.planner.outline.cruises import with_cruise
from domain.planner.outline.day_allocation import Allocation, TravelGraph, allocate_days
from domain.planner.outline.days import Whereabouts, outline_day
from domain.planner.outline.model import DayOutline
from domain.planner.outline.transfers import Base, Connection
from domain.planner.prizes import is_sensitive
from domain.requests.model import TravelMode, TripRequest
from domain.travel.network import TravelNetwork, TravelOption, TravelPreference
from domain.travel.roads import Mobility, Roads, Waypoint

FARTHEST_DAY_TRIP_MINUTES, DAY_TRIP_KM = 4 * 60, 190
LONG_HAUL_KM = 2000  # more than Vietnam's length


def outline_journey(request: TripRequest, atlas: Atlas, sights: Sights, *, roomy: bool) -> list[DayOutline]:
    """A roomy outline counts time cautiously, and gives each far must-visit a day near it."""
    bases = bases_for(request, atlas, sights, roomy=roomy)
    origin = _origin(request, atlas)
    end = _end(request, atlas) or origin
    ways = _ways(request, bases, origin, end)
    sojourns = _sojourns(request, atlas, bases, ways, roomy=roomy)

    outline: list[DayOutline] = []
    for where in _whereabouts(request, atlas, sights, sojourns, ways, origin, end):
        last_night = outline[-1].parts[-1] if outline else None
        outline.append(outline_day(where, request, last_night if isinstance(last_night, Transfer) else None))
    for sojourn in sojourns:
        outline = with_cruise(outline, sojourn.base, request)
    return outline


def is_long_haul(request: TripRequest, atlas: Atlas) -> bool:
    """Whether the origin is so far away that the trip's days are only those at its destinations."""
    if not request.origin_id:
        return False
    home, places = (
        atlas.destinations[request.origin_id].base,
        map(atlas.destinations.__getitem__, request.destination_ids),
    )
    return all(home.location.km_to(place.base.location) > LONG_HAUL_KM for place in places)


def _origin(request: TripRequest, atlas: Atlas) -> Base | None:
    if not request.origin_id or is_long_haul(request, atlas):
        return None
    town = atlas.destinations[request.origin_id].base
    return Base(town, Waypoint.in_town(town))


def _end(request: TripRequest, atlas: Atlas) -> Base | None:
    if request.end is None:
        return None
    town = atlas.nearest_town(request.end)
    if town.location.km_to(request.end) > 2 * LODGING_KM:
        raise Refusal(ErrorCode.INVALID, "The trip's end lies far from every town that we know.", "end")
    return Base(town, Waypoint.in_town(town, request.end))


def _ways(request: TripRequest, bases: Sequence[BaseCandidate], origin: Base | None, end: Base | None) -> TravelGraph:
    if len(bases) == 1 and not origin and not end:
        return TravelGraph({}, {}, {}, has_origin=False, has_end=False)
    doors: dict[BaseCandidate | None, Base] = {base: Base(base.town, base.waypoint) for base in bases}
    waypoints = [door.waypoint for door in (*doors.values(), origin, end) if door]
    passages = TravelNetwork(waypoints, TravelPreference.of(request))
    takes_sleepers = request.travel_mode not in (TravelMode.CAR, TravelMode.MOTORBIKE) and not is_sensitive(request)
    takes_sleepers &= all(stay.nights is None for stay in request.stays)
    between: dict[tuple[BaseCandidate | None, BaseCandidate | None], TravelOption] = {}
    for one, start in (doors | ({None: origin} if origin else {})).items():
        for other, stop in (doors | ({None: end} if end else {})).items():
            if one is other:
                continue
            sleeper = passages.by_night(start.waypoint, stop.waypoint) if one and other and takes_sleepers else None
            passage = sleeper or passages.by_day(start.waypoint, stop.waypoint)
            if passage and (sleeper or _fits_a_day(Connection(start, stop, passage), request, not one, not other)):
                between[one, other] = passage
    roads = Roads([base.waypoint for base in bases], Mobility.of(request))
    minutes = {
        (host, town): roads.time(host.waypoint, town.waypoint) for host in bases for town in bases if host is not town
    }
    day_trips = {pair: time for pair, time in minutes.items() if time <= FARTHEST_DAY_TRIP_MINUTES}
    to_airport = {base: passages.to_airport(door.waypoint) for base, door in doors.items()}
    return TravelGraph(between, day_trips, to_airport, has_origin=origin is not None, has_end=end is not None)


def _fits_a_day(move: Connection, request: TripRequest, is_first: bool, is_last: bool) -> bool:
    told_start = (is_first and request.arrival_time) or request.day_start
    told_end = (is_last and request.departure_time) or request.day_end
    opens = minute_of(told_start) if told_start else DAWN_START
    closes = minute_of(told_end) if told_end else DAY_END
    light = (move.departures(day) for day in (request.start_date, request.dates[-1]))
    return all(max(earliest, opens) <= min(latest, closes - move.passage.minutes) for earliest, latest in light)


def _sojourns(
    request: TripRequest, atlas: Atlas, bases: list[BaseCandidate], ways: TravelGraph, *, roomy: bool
) -> list[Allocation]:
    if len(bases) == 1 and not ways.has_origin and not ways.has_end:
        return [Allocation(bases[0], request.days)]
    destinations = [atlas.destinations[id] for id in request.destination_ids]
    if sojourns := allocate_days(request, destinations, bases, ways, roomy=roomy):
        return sojourns
    if request.stays and allocate_days(replace(request, stays=()), destinations, bases, ways, roomy=roomy):
        message = f"Those nights do not add up to a trip of {request.days} days through all its destinations."
        raise Refusal(ErrorCode.INFEASIBLE, message, "stays")
    musts = [site for base in bases for site in base.sites if site.id in request.must_visit_site_ids]
    names = listed(
        [name.of(request.language) for name in (*(d.name for d in destinations), *(s.name for s in musts))],
        Language.EN,
        12,
    )
    days = "1 day is" if request.days == 1 else f"{request.days} days are"
    message = f"{days} too few for {names}, with the journeys that it takes. Add days, or leave a place out."
    if ways.has_origin and not all(any(pair[side] is None for pair in ways.between) for side in (0, 1)):
        message = f"The journey between the origin and {names} cannot be made safely within one day's hours."
        raise Refusal(ErrorCode.INFEASIBLE, message, "origin")
    raise Refusal(ErrorCode.INFEASIBLE, message, "mustVisitSiteIds" if musts else "days")


def _whereabouts(
    request: TripRequest,
    atlas: Atlas,
    sights: Sights,
    sojourns: Sequence[Allocation],
    ways: TravelGraph,
    origin: Base | None,
    end: Base | None,
) -> Iterator[Whereabouts]:
    dates = iter(request.dates)
    route: list[BaseCandidate | None] = [None, *(sojourn.base for sojourn in sojourns), None]
    doors = [origin, *(Base(sojourn.base.town, sojourn.base.waypoint) for sojourn in sojourns), end]
    moves = [_move(ways.between.get((route[k], route[k + 1])), doors[k], doors[k + 1]) for k in range(len(route) - 1)]
    slept_in = {town.id for sojourn in sojourns for town in sojourn.base.ring}
    others = [atlas.towns[id] for id in {site.town_id for site in sights.allowed.values()} - slept_in]
    for position, sojourn in enumerate(sojourns):
        base, arrives, departs = sojourn.base, moves[position], moves[position + 1]
        is_last, door = sojourn is sojourns[-1], Base(base.town, base.waypoint)
        day_trips = frozenset(town.id for town in others if town.location.km_to(base.town.location) <= DAY_TRIP_KM)
        ends_at = None
        if is_last and request.end and departs and departs.passage.by_road and departs.passage.minutes <= 100:
            ends_at, departs = (end, None) if Mobility.of(request).is_motorised else (None, departs)
        arrives = arrives if arrives and not arrives.passage.overnight else None
        departs = departs if departs and (is_last or departs.passage.overnight) else None
        passed = frozenset([arrives.start.town.id] if arrives else [])
        late_start = position == 0 and request.arrival_time and minute_of(request.arrival_time) > DAY_START + 60
        before = int(bool(arrives or late_start))
        after = int(bool(departs or ends_at or (is_last and request.departure_time)))
        nights = [base.town] * sojourn.days
        if len(base.ring) > 1 and sojourn.days - before - after > 1 and not (request.day_start or request.day_end):
            nights[before : sojourn.days - after] = loop_nights(
                base, sojourn.days - before - after, Mobility.of(request)
            )
        here = door
        for day, town in enumerate(nights):
            there = door if town == base.town else Base(town, Waypoint.in_town(town))
            is_first_day, is_last_day = day == 0, day == sojourn.days - 1
            ring = towns_passed(base.ring, here.town, town) if here != there else {town.id for town in base.ring}
            yield Whereabouts(
                date=next(dates),
                door=there,
                sight_towns=day_trips | ring | (passed if is_first_day else frozenset()),
                arrives=arrives if is_first_day else None,
                tours_from=here if here != there else None,
                departs=departs if is_last_day else None,
                ends_at=ends_at if is_last_day else None,
            )
            here = there


def _move(passage: TravelOption | None, start: Base | None, end: Base | None) -> Connection | None:
    """None where there is nothing to travel, as when the trip starts in its origin."""
    return Connection(start, end, passage) if passage and start and end and start.waypoint != end.waypoint else None
