"""Applies a traveller's edits to a plan: all of them, or none."""

from collections.abc import Sequence

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext, load_context
from domain.itinerary.edits.handlers import apply
from domain.itinerary.edits.model import AddMeal, AddVisit, Edit, SetRestaurant
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.plan import Plan
from domain.itinerary.totals import assemble
from domain.planner.planner import Planner

MOST_EDITS = 100


async def apply_edits(planner: Planner, plan: Plan, edits: Sequence[Edit]) -> Plan:
    """Raises a `Refusal` whose path starts at `edits`."""
    if not edits:
        raise Refusal(ErrorCode.INVALID, "Give at least one edit.", "edits")
    if len(edits) > MOST_EDITS:
        raise Refusal(ErrorCode.TOO_LARGE, f"A call takes at most {MOST_EDITS} edits, not {len(edits)}.", "edits")
    sites = {edit.site_id for edit in edits if isinstance(edit, AddVisit)}
    tables = {edit.restaurant_id for edit in edits if isinstance(edit, AddMeal | SetRestaurant) and edit.restaurant_id}
    context = await load_context(planner, plan, sites, tables)
    return await assemble(plan, await context.work_out(lambda: _board_after(context, plan, edits)), asked_for=sites)


def _board_after(context: PlanContext, plan: Plan, edits: Sequence[Edit]) -> WorkingCopy:
    draft = WorkingCopy(context, list(plan.days))
    blame: dict[str, tuple[str, int, str]] = {}  # each clash's message, with the edit that first brought it about
    for number, edit in enumerate(edits):
        path = "edits", number, edit.input_name
        try:
            apply(draft, edit)
        except Refusal as refusal:
            raise refusal.under(*blame.get(refusal.message, path)) from None
        blame = {clash.message: blame.get(clash.message, path) for _, clash in draft.unsettled.values()}
    for _, clash in draft.unsettled.values():
        raise clash.under(*blame[clash.message])
    return draft
