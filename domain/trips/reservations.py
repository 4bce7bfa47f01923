"""What bookings mean for a version that is restored or copied."""

from collections.abc import Sequence
from dataclasses import replace

from domain.errors import ErrorCode, Refusal
from domain.i18n import Notice
from domain.itinerary.plan import Plan
from domain.itinerary.stops import BookedStop, CustomStop, Reservation, Stop


def with_todays_bookings(restored: Plan, active: Plan) -> Plan:
    """A version that lacks a booking is refused. One that has a booking since cancelled keeps only its hours."""
    if lost := next((each for each in active.reservations if each not in restored.reservations), None):
        message = f"That version does not hold the booking '{lost.title}' as it now stands. Restore a later one, or "
        raise Refusal(ErrorCode.LOCKED, message + "cancel the booking and apply that proposal first.", "version")
    if len(restored.reservations) == len(active.reservations):
        return restored
    return _only_with(restored, active.reservations, active.notices)


def without_bookings(plan: Plan) -> Plan:
    """For a copy, which has no bookings of its own."""
    return _only_with(plan, (), ())


def _only_with(plan: Plan, reservations: tuple[Reservation, ...], still_true: Sequence[Notice]) -> Plan:
    """The stops of all others become ones that the traveller can change."""

    def kept(stop: Stop) -> Stop:
        return _as_custom(stop) if isinstance(stop, BookedStop) and stop.reservation not in reservations else stop

    days = tuple(replace(day, stops=tuple(map(kept, day.stops))) for day in plan.days)
    notices = tuple(each for each in plan.notices if not each.code.startswith("BOOKING_") or each in still_true)
    return replace(plan, days=days, reservations=reservations, notices=notices)


def _as_custom(stop: BookedStop) -> CustomStop:
    return CustomStop(
        key=stop.key,
        name=stop.name,
        location=None if stop.reservation.kind.is_journey else stop.location,  # a custom stop has one place
        starts_at=stop.starts_at,
        ends_at=stop.ends_at,
        leg=stop.leg,
        included_meals=stop.included_meals,
    )
