"""Applies a traveller's edits to a plan: all of them, or none."""

from collections.abc import Sequence

from domain.editing.applying import apply
from domain.editing.board import Board
from domain.editing.edits import AddMeal, AddVisit, Edit, SetRestaurant
from domain.editing.totals import finished
from domain.editing.world import World, world_of
from domain.errors import ErrorCode, Refusal
from domain.planning.plan import Plan
from domain.planning.planner import Planner

MOST_EDITS = 100


async def edited(planner: Planner, plan: Plan, edits: Sequence[Edit]) -> Plan:
    """Raises a `Refusal` whose path starts at `edits`."""
    if not edits:
        raise Refusal(ErrorCode.INVALID, "Give at least one edit.", "edits")
    if len(edits) > MOST_EDITS:
        raise Refusal(ErrorCode.TOO_LARGE, f"A call takes at most {MOST_EDITS} edits, not {len(edits)}.", "edits")
    sites = {edit.site_id for edit in edits if isinstance(edit, AddVisit)}
    tables = {edit.restaurant_id for edit in edits if isinstance(edit, AddMeal | SetRestaurant) and edit.restaurant_id}
    world = await world_of(planner, plan, sites, tables)
    return await finished(plan, await world.work_out(lambda: _board_after(world, plan, edits)), asked_for=sites)


def _board_after(world: World, plan: Plan, edits: Sequence[Edit]) -> Board:
    board = Board(world, list(plan.days))
    blame: dict[str, tuple[str, int, str]] = {}  # each clash's message, with the edit that first brought it about
    for number, edit in enumerate(edits):
        path = "edits", number, edit.input_name
        try:
            apply(board, edit)
        except Refusal as refusal:
            raise refusal.under(*blame.get(refusal.message, path)) from None
        blame = {clash.message: blame.get(clash.message, path) for _, clash in board.unsettled.values()}
    for _, clash in board.unsettled.values():
        raise clash.under(*blame[clash.message])
    return board
