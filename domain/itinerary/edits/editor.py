"""Applies a traveller's edits to a plan: all of them, or none."""

from collections.abc import Iterator, Sequence

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext, Services, context_of
from domain.itinerary.edits.handlers import apply
from domain.itinerary.edits.model import AddMeal, AddVisit, Edit, SetRestaurant
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.plan import LeftOut, Plan
from domain.itinerary.refusals import refusal_for
from domain.itinerary.stops import Visit
from domain.itinerary.totals import assemble
from domain.itinerary.wording import notice

MOST_EDITS = 100
OF_THE_DATES = ("CLOSED", "BAD_WEATHER", "NO_TIME")  # reasons to be left out that other dates may lift


async def apply_edits(services: Services, plan: Plan, edits: Sequence[Edit]) -> Plan:
    """Raises a `Refusal` whose path starts at `edits`."""
    if not edits:
        raise Refusal(ErrorCode.INVALID, "nothing_to_change", "edits")
    if len(edits) > MOST_EDITS:
        raise Refusal(ErrorCode.TOO_LARGE, "too_many_edits", "edits", most=MOST_EDITS, count=len(edits))
    sites = {edit.site_id for edit in edits if isinstance(edit, AddVisit)}
    tables = {edit.restaurant_id for edit in edits if isinstance(edit, AddMeal | SetRestaurant) and edit.restaurant_id}
    context = await context_of(services, plan, sites, tables)
    draft = await context.run_on_real_roads(lambda: _apply_all(context, plan, edits))
    return await assemble(draft.context, draft.days, plan, [*_left_out(plan, draft)], draft.news)


def _apply_all(context: PlanContext, plan: Plan, edits: Sequence[Edit]) -> WorkingCopy:
    draft = WorkingCopy(context, plan.days, list(plan.days))
    blame: dict[str, tuple[str, int, str]] = {}  # each refusal's message, with the edit that first brought it about
    for number, edit in enumerate(edits):
        path = "edits", number, edit.input_name
        try:
            apply(draft, edit)
        except Refusal as refusal:
            raise refusal.under(*blame.get(refusal.message, path)) from None
        messages = (refusal_for(violation).message for _, violation in draft.unsettled.values())
        blame = {message: blame.get(message, path) for message in messages}
    for _, violation in draft.unsettled.values():
        unmended = refusal_for(violation)
        raise unmended.under(*blame[unmended.message])
    return draft


def _left_out(was: Plan, draft: WorkingCopy) -> Iterator[LeftOut]:
    language, is_redated = was.language, [day.date for day in was.days] != [day.date for day in draft.days]
    yield from (
        LeftOut(stop.site_id, notice(code, language)) for stop, code in draft.dropped if isinstance(stop, Visit)
    )
    for entry in was.left_out:
        is_outdated = is_redated and entry.reason.code in OF_THE_DATES
        yield LeftOut(entry.site_id, notice("OTHER_DATES", language)) if is_outdated else entry
