"""A getaway becomes an ordinary saved trip."""

from dataclasses import dataclass

from domain.getaways.getaways import Getaways, required
from domain.text.names import optional_name
from domain.trips.callers import Caller
from domain.trips.create import PlannedTrip
from domain.trips.idempotency import find_earlier_result, key_for
from domain.trips.identity import add_guest
from domain.trips.model import Cause
from domain.trips.ports import UnitOfWork
from domain.trips.progress import Report
from domain.trips.versions import NewVersion, add_trip


@dataclass(frozen=True, slots=True)
class GetawayChoice:
    getaway_id: str
    preview_id: str | None
    title: str | None


async def plan_getaway(
    getaways: Getaways, uow: UnitOfWork, caller: Caller | None, choice: GetawayChoice, key: str | None, report: Report
) -> PlannedTrip:
    if caller:
        caller.person_id()  # a share is refused before any planning
    title = optional_name(choice.title, "title")
    idempotency_key = key_for("planGetaway", caller, key, choice.getaway_id, choice.preview_id, title)
    if earlier := await find_earlier_result(uow, idempotency_key):
        return PlannedTrip(earlier)
    entry = required(await getaways.entry(choice.getaway_id))
    if choice.preview_id:
        plan = (await getaways.previewed(entry, choice.preview_id)).plan
    else:
        plan = (await getaways.preview(entry, report=report)).plan
    report("planned", entry.wishes.language)
    async with uow.transaction() as repos:
        owner, token = (caller, None) if caller else await add_guest(repos)
        trip = await add_trip(repos, owner, title or plan.title, NewVersion(plan, Cause.PLANNED), idempotency_key)
    return PlannedTrip(trip, guest_token=token)
