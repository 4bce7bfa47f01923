"""A getaway becomes an ordinary saved trip."""

from dataclasses import dataclass

from domain.getaways.getaways import Getaways, required
from domain.itinerary.plan import Plan
from domain.trips.callers import Caller
from domain.trips.create import PlannedTrip, plan_and_save
from domain.trips.ports import UnitOfWork
from domain.trips.progress import Report


@dataclass(frozen=True, slots=True)
class GetawayChoice:
    getaway_id: str
    preview_id: str | None
    title: str | None


async def plan_getaway(
    getaways: Getaways, uow: UnitOfWork, caller: Caller | None, choice: GetawayChoice, key: str | None, report: Report
) -> PlannedTrip:
    async def make_plan() -> Plan:
        entry = required(await getaways.entry(choice.getaway_id))
        if choice.preview_id:
            preview = await getaways.previewed(entry, choice.preview_id)
        else:
            preview = await getaways.preview(entry, report=report)
        report("planned", entry.wishes.language)
        return preview.plan

    inputs = choice.getaway_id, choice.preview_id
    return await plan_and_save(uow, caller, make_plan, choice.title, "planGetaway", key, *inputs)
