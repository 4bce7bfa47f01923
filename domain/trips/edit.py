"""Saving a traveller's edits as a new version, or only showing what they would do."""

from collections.abc import Sequence

from domain.errors import Refusal
from domain.itinerary.diff import is_unchanged
from domain.itinerary.edits.editor import apply_edits
from domain.itinerary.edits.model import Edit
from domain.itinerary.plan import Plan
from domain.planner.planner import Planner
from domain.trips.callers import Caller
from domain.trips.history import active_plan
from domain.trips.idempotency import find_earlier_result, key_for
from domain.trips.model import Cause, Role, Trip
from domain.trips.ports import Repositories, UnitOfWork
from domain.trips.versions import NewVersion, add_version, change_trip, check_base


async def preview_edits(
    uow: UnitOfWork, planner: Planner, caller: Caller, trip_id: str, base_version: int, edits: Sequence[Edit]
) -> tuple[Plan, Plan]:
    """The active plan, and what the edits make of it."""
    trip, plan = await active_plan(uow, caller, trip_id)
    check_base(trip, base_version)
    return plan, await apply_edits(planner, plan, edits)


async def edit_itinerary(
    uow: UnitOfWork,
    planner: Planner,
    caller: Caller,
    trip_id: str,
    base_version: int,
    edits: Sequence[Edit],
    key: str | None,
) -> Trip:
    idempotency_key = key_for("editItinerary", caller, key, trip_id, base_version, list(edits))
    try:
        was, plan = await preview_edits(uow, planner, caller, trip_id, base_version, edits)
    except Refusal:
        if earlier := await find_earlier_result(uow, idempotency_key):  # a retry finds its own version in the way
            return earlier
        raise

    async def save(repos: Repositories, trip: Trip) -> Trip:
        if is_unchanged(was.days, plan.days):
            check_base(trip, base_version)
            return trip
        return await add_version(repos, caller, trip, base_version, NewVersion(plan, Cause.EDITED, replaces=was))

    return await change_trip(uow, caller, trip_id, Role.EDITOR, save, idempotency_key)
