"""Where a trip starts and ends, if that is not simply at its first and last base."""

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext
from domain.itinerary.stops import TripEnd
from domain.planner.outline.bases import LODGING_KM, lodgings_of
from domain.planner.outline.model import Base
from domain.planner.outline.trip_ends import origin_of, terminal_at, timed_terminal
from domain.travel.roads import Waypoint
from domain.travel.stopovers import town_at


def home_at(context: PlanContext, end: TripEnd) -> Base | None:
    """The origin, or the request's `end`. An arrival or a departure that says where or when takes their place."""
    request, atlas = context.request, context.atlas
    if timed_terminal(context, end):
        return None
    if end is TripEnd.DEPARTURE and request.end:
        town = atlas.nearest_town(request.end)
        if (km := town.location.km_to(request.end)) > 2 * LODGING_KM:
            raise Refusal(ErrorCode.INVALID, "no_town_nearby", "end", town=town.name, km=round(km))
        return Base(town, Waypoint.in_town(town, request.end))
    return None if town_named_at(context, end) else origin_of(context)


def town_named_at(context: PlanContext, end: TripEnd) -> Base | None:
    """The town of an arrival or a departure that has no time."""
    town = town_at(terminal_at(context.request, end), context.atlas)
    if not town or timed_terminal(context, end):
        return None
    return lodgings_of(context.request, context.atlas).get(town) or Base(town, Waypoint.in_town(town))
