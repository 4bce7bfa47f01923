"""Changes that the traveller did not spell out, such as new dates, leave no day less wise than it was."""

from collections.abc import Collection

from domain.itinerary.edits.removal import force_order, without
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.order import StopOrder, keeps_its_time
from domain.itinerary.rules import Caution, cautions
from domain.itinerary.stops import Stop, Visit


def make_room(draft: WorkingCopy, index: int, order: StopOrder, accepted: Collection[Caution]) -> list[Stop]:
    """Makes the change, and drops what would be impossible or newly unwise. Gives back what had to go."""
    lost: list[Stop] = []
    while True:
        trial = draft.copy()
        in_the_way = force_order(trial, index, order)
        if not (victim := _victim(trial, index, accepted)):
            draft.days, draft.unsettled, draft.pinned = trial.days, trial.unsettled, trial.pinned
            return [*lost, *in_the_way]
        lost.append(victim)
        order = without(draft.context, draft.days[index], order, victim)


def _victim(draft: WorkingCopy, index: int, accepted: Collection[Caution]) -> Stop | None:
    """The visit that pushes a meal too late, one that is left in the dark, or the least of a day that is too full."""
    context, day = draft.context, draft.days[index]
    new = {(caution.code, caution.stop_key) for caution in cautions(context, day) if caution not in accepted}
    movable = [stop for stop in day.stops if not keeps_its_time(stop)]
    visits = [stop for stop in movable if isinstance(stop, Visit)]
    for position, stop in enumerate(movable):
        if ("ODD_MEALTIME", stop.key) in new:
            return next((other for other in reversed(movable[:position]) if isinstance(other, Visit)), stop)
        if ("ODD_HOUR", stop.key) in new:
            return stop
    lesser = [visit for visit in visits if not context.is_must(visit)]
    return min(lesser, key=context.worth_of, default=None) if new & {("OVER_PACE", ""), ("LATE_END", "")} else None
