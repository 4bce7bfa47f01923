"""A first route for a request: which towns to sleep in, in what order, and for how long."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import zip_longest

from domain.catalog.destination import Town
from domain.clock import minute_of
from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import DAY_START
from domain.itinerary.plan import Plan
from domain.itinerary.stops import TripEnd
from domain.planner.outline.bases import bases_for
from domain.planner.outline.circuits import loop_nights, way_off
from domain.planner.outline.day_allocation import Allocation, allocate_days
from domain.planner.outline.day_trips import day_trips_of
from domain.planner.outline.homes import home_at, town_named_at
from domain.planner.outline.model import Base, Night, RouteDay
from domain.planner.outline.route_steps import Steps
from domain.planner.outline.travel_graph import TravelGraph, travel_graph
from domain.planner.outline.trip_ends import link_for
from domain.requests.model import TripRequest
from domain.travel.roads import Mobility, Waypoint

A_DAY_IS_OVER = 19 * 60


def choose_route(context: PlanContext, previous: Plan | None, *, roomy: bool) -> list[RouteDay]:
    """A roomy route counts time cautiously, and gives each far must-visit a day near it."""
    request = context.request
    origin, home = (home_at(context, end) for end in TripEnd)
    start, end = origin or town_named_at(context, TripEnd.ARRIVAL), home or town_named_at(context, TripEnd.DEPARTURE)
    graph = travel_graph(context, bases_for(context, roomy=roomy), start, end)
    nights = (day.end for day in previous.days if day.end and day.overnight) if previous else ()
    earlier = [context.atlas.nearest_town(night) for night in nights]
    if not (allocations := allocate_days(context.destinations, Steps(request, graph, earlier, roomy=roomy))):
        raise _no_route(context, graph, roomy=roomy)
    first, last = allocations[0].base.base, allocations[-1].base.base
    if link_for(context, TripEnd.ARRIVAL, first):
        origin = start = None
    if link_for(context, TripEnd.DEPARTURE, last):
        home = end = None
    night = Night.at(start if start and start.town != first.town else first, request.language)
    if start and (origin or (start.town != first.town and start.town not in context.towns)):
        night = Night(start.location, start, is_home=True)
    final = Night(end.location, end, is_home=True) if end and (home or end.town != last.town) else None
    return list(_days(context, allocations, night, final))


def _no_route(context: PlanContext, graph: TravelGraph, *, roomy: bool) -> Refusal:
    request, destinations = context.request, context.destinations
    if request.stays and allocate_days(destinations, Steps(replace(request, stays=()), graph, (), roomy=roomy)):
        return Refusal(ErrorCode.INFEASIBLE, "nights_do_not_fit", "stays", days=request.days)
    musts = [site for base in graph.between for site in base.sites if site.id in request.must_visit_site_ids]
    places = [*(destination.name for destination in destinations), *(site.name for site in musts)]
    for end, ways in zip(TripEnd, (graph.first, graph.last), strict=True):
        if not ways and not home_at(context, end):
            reason = "arrival_too_far" if end is TripEnd.ARRIVAL else "departure_too_far"
            return Refusal(ErrorCode.INFEASIBLE, reason, end.value, places=places)
    if not (graph.first and graph.last):
        return Refusal(ErrorCode.INFEASIBLE, "origin_too_far", "origin", places=places)
    reason = "too_few_days_by_these_modes" if request.transfer_modes else "too_few_days"
    field = "mustVisitSiteIds" if musts else "days"
    return Refusal(ErrorCode.INFEASIBLE, reason, field, count=request.days, places=places)


def _days(
    context: PlanContext, allocations: Sequence[Allocation], night: Night, final: Night | None
) -> Iterator[RouteDay]:
    """`night` is where the trip starts, and `final` where it ends, if not at its last base."""
    request, first, keeps_the_morning = context.request, 0, False
    for allocation, following in zip_longest(allocations, allocations[1:]):
        base, dates = allocation.base.base, request.dates[first : first + allocation.days]
        onward = final if not following else None
        if following and following.by_night:
            onward = Night.at(following.base.base, request.language)
        arrives = night.location != base.location or (not first and _starts_late(context, base))
        leaves = (onward and onward.location != base.location) or (not following and _ends_early(context, base))
        whole_days = dates[int(arrives) : len(dates) - bool(leaves)]
        trips = day_trips_of(request, allocation, whole_days)
        nearby = {town for town, _ in allocation.day_trips} - {town for town, _ in trips.values()}
        free = _free_days([on for on in dates if on not in trips], whole_days, allocation.free_days, request)
        riding = dates[int(arrives) :] if following and following.by_night else whole_days
        last = way_off(allocation.base, following.base) if following and not following.by_night else base
        on_the_loop = _loop(context, allocation, [on for on in riding if on not in free], last.town)
        for on in dates:
            town = on_the_loop.get(on, night.base.town if on in free and night.base and on != dates[0] else base.town)
            via = base if town == base.town else Base(town, Waypoint.in_town(town))
            goes_on = onward if on == dates[-1] else None
            start, night = night, goes_on or Night.at(via, request.language)
            yield RouteDay(
                date=on,
                start=start,
                end=night,
                via=via,
                by_night=bool(goes_on and following),
                legs_to_keep=trips[on][1] if on in trips else (),
                cruise=None if on in free or on in trips else allocation.base.cruise,
                day_trips=frozenset(each.town for each in nearby),
                keeps_the_morning=keeps_the_morning and on == dates[0],
                is_free=on in free,
            )
        first, keeps_the_morning = first + allocation.days, allocation.days == 1 and allocation.base.has_a_dawn


def _free_days(dates: Sequence[date], whole_days: Sequence[date], count: int, request: TripRequest) -> list[date]:
    """Whole days, with those for the sights spread among them. The trip's last day is one only if no other is left."""
    last = request.dates[-1]
    whole = [on for on in dates if on in whole_days and on != last]
    if not request.free_days and count > 1:  # ours give way, so that the town has one whole day
        count = min(count, len(whole) - 1)
    busy = max(0, len(whole) - count)
    for_sights = {whole[(2 * k + 1) * (len(whole) - 1) // (2 * busy)] for k in range(busy)}
    for_sights |= {*[on for on in whole if on not in for_sights][: busy - len(for_sights)]}
    ranked = sorted(dates, key=lambda on: (on not in for_sights, on in whole_days, on != last, on), reverse=True)
    return ranked[:count]


def _starts_late(context: PlanContext, base: Base) -> bool:
    link, told = link_for(context, TripEnd.ARRIVAL, base), context.request.arrival_time
    return max(link.at_the_lodging if link else 0, minute_of(told) if told else 0) > DAY_START + 60


def _ends_early(context: PlanContext, base: Base) -> bool:
    link = link_for(context, TripEnd.DEPARTURE, base)
    return bool(context.request.departure_time or (link and link.at_the_lodging < A_DAY_IS_OVER))


def _loop(context: PlanContext, allocation: Allocation, dates: Sequence[date], last: Town) -> dict[date, Town]:
    """Where the nights on a circuit are spent."""
    request = context.request
    if len(allocation.base.ring) == 1 or len(dates) < 2 or request.day_start or request.day_end:
        return {}
    return dict(zip(dates, loop_nights(allocation.base, len(dates), Mobility.of(request), last), strict=True))
