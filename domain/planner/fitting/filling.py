"""Has the planner fill the frames of the days that are planned anew, and joins each day's parts by their legs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date, time
from decimal import Decimal

from domain.errors import ErrorCode, Refusal
from domain.geo import Coordinates
from domain.itinerary.audit import Facts, violations
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import total_cost
from domain.itinerary.legs import entrance
from domain.itinerary.notices import seen_in
from domain.itinerary.order import is_journey
from domain.itinerary.plan import Day
from domain.itinerary.schedule import LONGEST_LEG
from domain.itinerary.stops import BookingKind, Meal, Stop, Transfer
from domain.money import Money
from domain.planner import steps
from domain.planner.draft import Draft
from domain.planner.fitting.placing import Layout
from domain.planner.fitting.region import Region
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.planner.timetable import day_of
from domain.requests.model import TripRequest
from domain.travel.legs import Leg

FAMILIAR = 1.3  # how much more a site is worth for being in the plan already


async def filled(
    context: PlanContext,
    layouts: Collection[Layout],
    kept: Sequence[Day],
    unwanted: set[str],
    familiar: Collection[str],
) -> dict[TimeBlock, Day]:
    """Each frame as a day of its own. `kept` are the trip's other days, whose sites and restaurants are taken."""
    blocks = [part for layout in layouts for part in layout.parts if isinstance(part, TimeBlock)]
    if not blocks:
        return {}
    outline = [
        DayOutline(date=f.date, town=f.town, start=f.start, end=f.end, parts=(f,), overnight=None) for f in blocks
    ]
    locked = [replace(stop, locked=True) for layout in layouts for stop in layout.inside]
    tried = {stop.restaurant_id for day in kept for stop in day.stops if isinstance(stop, Meal)}
    booked = {
        each.start.location for each in context.reservations if each.start and each.kind is BookingKind.RESTAURANT
    }

    def spare_restaurants(draft: Draft, means: steps.Means) -> None:
        draft.restaurants = [each for each in draft.restaurants if each.id not in tried and each.location not in booked]

    def favour_the_familiar(draft: Draft, means: steps.Means) -> None:
        draft.standings = {id: value * (FAMILIAR if id in familiar else 1) for id, value in draft.standings.items()}

    def audited_days(draft: Draft, means: steps.Means) -> None:
        draft.days = [day_of(draft, day) for day in outline]
        facts = Facts(draft.sites, {place.id: place for place in draft.restaurants}, draft.atlas.towns)
        if faults := [fault for day in draft.days for fault in violations([day], _for(day.date, draft.request), facts)]:
            raise steps.BrokenPlan("; ".join(faults))

    before = [steps.normalise, spare_restaurants, steps.candidates, steps.weather, steps.score, steps.mmr]
    way: list[steps.Step] = [*before, favour_the_familiar, steps.roads, steps.solve, steps.road_geometry, audited_days]
    request = _for_the_rest(context, kept, unwanted)
    try:
        await context.planner.run(way, draft := Draft(request, context.atlas, locked, outline=outline))
    except Refusal as refusal:
        if refusal.code is not ErrorCode.INFEASIBLE:
            raise
        # What was booked outranks what was wished for. The plan's notices say which wish is not met.
        request = replace(request, must_visit_site_ids=(), max_cost=None)
        await context.planner.run(way, draft := Draft(request, context.atlas, locked, outline=outline))
    return dict(zip(blocks, draft.days, strict=True))


def joined(day: Day, layout: Layout, pieces: Mapping[TimeBlock, Day], region: Region) -> Day:
    """`day` gives the date, the two ends and the night."""
    stops: list[Stop] = []
    here, way_back = day.start, None
    for part in layout.parts:
        piece = pieces[part] if isinstance(part, TimeBlock) else None
        new = list(piece.stops) if piece else [] if isinstance(part, TimeBlock) else [part]
        if piece:
            day = replace(day, forecast=piece.forecast, time_zone=piece.time_zone)
        if new and not (piece and piece.start == here):
            is_at_the_door = isinstance(new[0], Transfer) and here == entrance(new[0])
            new[0] = replace(new[0], leg=None if is_at_the_door else _ride(region, here, entrance(new[0])))
        for stop in new:
            here = stop.location or (None if is_journey(stop) else piece.end if piece else here)
            way_back = piece.return_leg if piece and piece.end == day.end else None
        stops += new
    is_there = here == day.end and (not stops or is_journey(stops[-1]))
    return replace(day, stops=tuple(stops), return_leg=None if is_there else way_back or _ride(region, here, day.end))


def _ride(region: Region, start: Coordinates | None, end: Coordinates | None) -> Leg | None:
    leg = region.ride(start, end)
    return leg if leg and leg.minutes <= LONGEST_LEG else None


def _for_the_rest(context: PlanContext, kept: Sequence[Day], unwanted: set[str]) -> TripRequest:
    request, taken = context.request, {*seen_in(kept), *unwanted}
    wholes = {context.sites[id].part_of for id in taken if id in context.sites}
    if request.max_cost and context.currency:
        left = request.max_cost.to(context.currency).amount - total_cost(kept, context.currency).amount
        request = replace(request, max_cost=Money(max(left, Decimal(0)), context.currency))
    must = tuple(id for id in request.must_visit_site_ids if id not in taken and id not in wholes)
    avoid = (*request.avoid_site_ids, *sorted(taken))
    return replace(request, origin_id=None, must_visit_site_ids=must, avoid_site_ids=avoid)


def _for(day: date, request: TripRequest) -> TripRequest:
    """What one frame is audited against: the pace and the places' hours, but no wish for the whole trip."""
    return TripRequest(destination_ids=request.destination_ids, start_date=day, pace=request.pace, day_start=time(0))
