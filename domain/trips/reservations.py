"""What bookings mean for a version that is restored or copied."""

import asyncio
from dataclasses import replace

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import Services, context_of
from domain.itinerary.plan import Plan
from domain.itinerary.pricing import budget_of
from domain.itinerary.stops import BookedStop, CustomStop, Reservation, Stop
from domain.itinerary.totals import with_notices


def check_holds_bookings(restored: Plan, active: Plan) -> None:
    if lost := next((each for each in active.reservations if each not in restored.reservations), None):
        raise Refusal(ErrorCode.LOCKED, "version_lacks_booking", "version", name=lost.title)


async def with_only(services: Services, plan: Plan, reservations: tuple[Reservation, ...]) -> Plan:
    """The stops of all other bookings keep their hours, and become ones that the traveller can change."""

    def kept(stop: Stop) -> Stop:
        return _as_custom(stop) if isinstance(stop, BookedStop) and stop.reservation not in reservations else stop

    days = tuple(replace(day, stops=tuple(map(kept, day.stops))) for day in plan.days)
    plan = replace(plan, days=days, reservations=reservations, budget=None)
    try:
        context = await context_of(services, plan)
    except Refusal:
        return plan  # its places have left the catalog, so its saved notices are all that can be known
    budget = await asyncio.to_thread(budget_of, plan, context.atlas, context.sites)
    return await asyncio.to_thread(with_notices, context, replace(plan, budget=budget), plan)


def _as_custom(stop: BookedStop) -> CustomStop:
    return CustomStop(
        key=stop.key,
        name=stop.name,
        location=stop.location,
        starts_at=stop.starts_at,
        ends_at=stop.ends_at,
        leg=stop.leg,
        included_meals=stop.included_meals,
        former=replace(stop.reservation, booking_id=""),
        minutes_before=stop.minutes_before,
        minutes_after=stop.minutes_after,
    )
