"""A first route for a request: which towns to sleep in, in what order, and for how long."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Town
from domain.clock import minute_of
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language, format_list
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import DAY_START
from domain.itinerary.plan import Plan
from domain.itinerary.scoring import is_sensitive
from domain.planner.outline.bases import LODGING_KM, BaseCandidate, bases_for
from domain.planner.outline.circuits import loop_nights
from domain.planner.outline.cruises import cruise_at
from domain.planner.outline.day_allocation import Allocation, Move, TravelGraph, allocate_days
from domain.planner.outline.model import Base, Night, RouteDay
from domain.planner.outline.transfers import Connection, travel_hours
from domain.requests.model import TravelMode, TripRequest
from domain.travel.network import TravelNetwork, TravelOption, TravelPreference, is_long_haul
from domain.travel.roads import Mobility, Roads, Waypoint

FARTHEST_DAY_TRIP_MINUTES = 4 * 60


def choose_route(context: PlanContext, previous: Plan | None, *, roomy: bool) -> list[RouteDay]:
    """A roomy route counts time cautiously, and gives each far must-visit a day near it."""
    request, atlas = context.request, context.atlas
    bases = bases_for(request, atlas, context.sights, roomy=roomy)
    origin, end = homes_of(request, atlas)
    graph = _travel_graph(request, bases, origin, end)
    nights = (day.end for day in previous.days if day.end and day.overnight) if previous else ()
    allocations = _allocate(context, bases, graph, [atlas.nearest_town(night) for night in nights], roomy=roomy)
    return list(_days(request, allocations, graph, origin, end))


def homes_of(request: TripRequest, atlas: Atlas) -> tuple[Base | None, Base | None]:
    """Where the trip starts and ends, if that is not simply at its first and last base."""
    origin = _origin(request, atlas)
    return origin, _end(request, atlas) or origin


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


def _travel_graph(
    request: TripRequest, bases: Sequence[BaseCandidate], origin: Base | None, end: Base | None
) -> TravelGraph:
    if len(bases) == 1 and not origin and not end:
        return TravelGraph({}, {}, {}, has_origin=False, has_end=False)
    ends: dict[BaseCandidate | None, Base] = {base: Base(base.town, base.waypoint) for base in bases}
    waypoints = [each.waypoint for each in (*ends.values(), origin, end) if each]
    network = TravelNetwork(waypoints, TravelPreference.of(request))
    takes_sleepers = request.travel_mode not in (TravelMode.CAR, TravelMode.MOTORBIKE) and not is_sensitive(request)
    takes_sleepers &= all(stay.nights is None for stay in request.stays)
    between: dict[Move, TravelOption] = {}
    for one, start in (ends | ({None: origin} if origin else {})).items():
        for other, stop in (ends | ({None: end} if end else {})).items():
            if one is other:
                continue
            sleeper = network.by_night(start.waypoint, stop.waypoint) if one and other and takes_sleepers else None
            option = sleeper or network.by_day(start.waypoint, stop.waypoint)
            if option and (sleeper or _fits_a_day(Connection(start, stop, option), request, not one, not other)):
                between[one, other] = option
    roads = Roads([base.waypoint for base in bases], Mobility.of(request))
    minutes = {
        (host, town): roads.time(host.waypoint, town.waypoint) for host in bases for town in bases if host is not town
    }
    day_trips = {pair: time for pair, time in minutes.items() if time <= FARTHEST_DAY_TRIP_MINUTES}
    to_airport = {base: network.to_airport(each.waypoint) for base, each in ends.items()}
    return TravelGraph(between, day_trips, to_airport, has_origin=origin is not None, has_end=end is not None)


def _fits_a_day(connection: Connection, request: TripRequest, is_first: bool, is_last: bool) -> bool:
    opens, closes = travel_hours(request, is_first=is_first, is_last=is_last)
    light = (connection.departures(day) for day in (request.start_date, request.dates[-1]))
    return all(max(earliest, opens) <= min(latest, closes - connection.option.minutes) for earliest, latest in light)


def _allocate(
    context: PlanContext, bases: list[BaseCandidate], graph: TravelGraph, earlier: Sequence[Town], *, roomy: bool
) -> list[Allocation]:
    request, destinations = context.request, context.destinations
    if len(bases) == 1 and not graph.has_origin and not graph.has_end:
        return [Allocation(bases[0], request.days)]
    if allocations := allocate_days(request, destinations, bases, graph, earlier, roomy=roomy):
        return allocations
    if request.stays and allocate_days(replace(request, stays=()), destinations, bases, graph, earlier, roomy=roomy):
        message = f"Those nights do not add up to a trip of {request.days} days through all its destinations."
        raise Refusal(ErrorCode.INFEASIBLE, message, "stays")
    musts = [site for base in bases for site in base.sites if site.id in request.must_visit_site_ids]
    texts = [*(destination.name for destination in destinations), *(site.name for site in musts)]
    names = format_list([text.of(request.language) for text in texts], Language.EN, 12)
    days = "1 day is" if request.days == 1 else f"{request.days} days are"
    message = f"{days} too few for {names}, with the journeys that it takes. Add days, or leave a place out."
    if graph.has_origin and not all(any(pair[side] is None for pair in graph.between) for side in (0, 1)):
        message = f"The journey between the origin and {names} cannot be made safely within one day's hours."
        raise Refusal(ErrorCode.INFEASIBLE, message, "origin")
    raise Refusal(ErrorCode.INFEASIBLE, message, "mustVisitSiteIds" if musts else "days")


def _days(
    request: TripRequest, allocations: Sequence[Allocation], graph: TravelGraph, origin: Base | None, end: Base | None
) -> Iterator[RouteDay]:
    dates, language, mobility = iter(request.dates), request.language, Mobility.of(request)
    bases = [Base(allocation.base.town, allocation.base.waypoint) for allocation in allocations]
    night = Night(origin.location, origin, is_home=True) if origin else Night.at(bases[0], language)
    for position, (allocation, base) in enumerate(zip(allocations, bases, strict=True)):
        is_last, onward = base is bases[-1], None
        if is_last and end:
            onward = Night(end.location, end, is_home=True)
        elif not is_last and graph.between[allocation.base, allocations[position + 1].base].overnight:
            onward = Night.at(bases[position + 1], language)
        late_start = position == 0 and request.arrival_time and minute_of(request.arrival_time) > DAY_START + 60
        before = int(bool(night.location != base.location or late_start))
        after = int(bool((onward and onward.location != base.location) or (is_last and request.departure_time)))
        towns, on_loop = [base.town] * allocation.days, allocation.days - before - after
        if len(allocation.base.ring) > 1 and on_loop > 1 and not (request.day_start or request.day_end):
            towns[before : before + on_loop] = loop_nights(allocation.base, on_loop, mobility)
        cruise = cruise_at(allocation.base, request)
        for number, town in enumerate(towns, 1):
            via = base if town == base.town else Base(town, Waypoint.in_town(town))
            leaves = onward if number == allocation.days else None
            start, night = night, leaves or Night.at(via, language)
            yield RouteDay(
                date=next(dates), start=start, end=night, via=via, by_night=bool(leaves and not is_last), cruise=cruise
            )
