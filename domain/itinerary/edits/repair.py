"""Removal and reinsertion, for new dates: what no longer works is taken out of its day, and put where there is room."""

from collections.abc import Collection, Sequence

from domain.clock import round_up
from domain.i18n import format_list
from domain.itinerary.context import PlanContext
from domain.itinerary.edits.insertion import days_near, sound_insertions
from domain.itinerary.edits.meals import mend_meals
from domain.itinerary.edits.removal import take_out, without
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.order import StopOrder
from domain.itinerary.refusals import refusal_for
from domain.itinerary.rules import Violation, check_day
from domain.itinerary.scoring import worth
from domain.itinerary.sights import is_visitable
from domain.itinerary.stops import CustomStop, Meal, Rest, Stop, Transfer, Visit
from domain.itinerary.times import is_night_away, keeps_its_time, on_date, starting
from domain.itinerary.wording import notice


def make_room(draft: WorkingCopy, index: int, order: StopOrder, accepted: Collection[Violation]) -> list[Stop]:
    """Makes the change, and drops what would be impossible or newly unwise. Gives back what had to go."""
    lost: list[Stop] = []
    while True:
        trial = draft.copy()
        in_the_way = _force_order(trial, index, order)
        if not (victim := _victim(trial, index, accepted)):
            draft.days, draft.unsettled, draft.pinned = trial.days, trial.unsettled, trial.pinned
            return [*lost, *in_the_way]
        lost.append(victim)
        order = without(draft.context, draft.days[index], order, victim)


def reinsert(draft: WorkingCopy, lost: list[Stop]) -> None:
    """Visits go to the days that have room, the best first. The traveller is told of their own that moved or went."""
    context, language = draft.context, draft.context.request.language
    waiting = [stop for stop in lost if isinstance(stop, Visit) and not is_night_away(stop)]  # a cruise is its night
    gone = [stop for stop in lost if stop not in waiting and (stop.chosen or not isinstance(stop, Meal | Rest))]
    closed: list[Stop] = []
    while waiting:
        waiting.remove(visit := max(waiting, key=lambda each: (each.chosen, context.sites[each.site_id].prominence)))
        site, near = context.sites[visit.site_id], days_near(draft, visit, range(len(draft.days)))
        index = _insert(draft, visit, near)
        if index is None and (visit.chosen or context.is_must(visit)):
            index = next((k for k in near if _displace(draft, visit, k, waiting)), None)
        if index is None:
            day, town = visit.starts_at.date(), context.town_of(site)
            was_closed = day in context.request.dates and not is_visitable(site, [day], town)
            (closed if was_closed else gone).append(visit)
        elif visit.chosen:
            moved = notice("CHOICE_MOVED", language, name=visit.name, date=draft.days[index].date)
            draft.news.append(moved.at(index + 1, visit.key))
    for stops, reason, wording in (
        (closed, "closed_on_its_day", "closed_on_new_dates"),
        (gone, "NO_LONGER_FITS", "DID_NOT_FIT"),
    ):
        draft.dropped += [(stop, reason) for stop in stops]
        if stops:
            draft.news.insert(0, notice(wording, language, names=format_list((s.name for s in stops), language, None)))


def _insert(draft: WorkingCopy, visit: Visit, indexes: Sequence[int]) -> int | None:
    """At its best place on these days, if it has one. Gives back that day's index."""
    found = [each for k in indexes for each in sound_insertions(draft, on_date(visit, draft.days[k].date), k)]
    found.sort(key=lambda each: each.cost)
    return next((each.index for each in found if draft.settles(each.index, each.order)), None)


def _displace(draft: WorkingCopy, visit: Visit, index: int, waiting: list[Visit]) -> bool:
    """Inserts it in the place of the planner's own visits, the least first. Those then wait their turn."""
    context, trial, was = draft.context, draft.copy(), draft.days[index]
    free = (each for each in was.visits if not (each.chosen or keeps_its_time(each) or context.is_must(each)))
    lesser = sorted(free, key=lambda each: _worth(context, each))
    for count, other in enumerate(lesser, 1):
        take_out(trial, index, other)
        if not trial.unsettled and _insert(trial, visit, [index]) is not None:
            draft.days, draft.pinned = trial.days, trial.pinned
            mend_meals(draft, index, was, ())
            waiting += lesser[:count]
            return True
    return False


def _worth(context: PlanContext, visit: Visit) -> float:
    return worth(context.sites[visit.site_id], context.request)


def _force_order(draft: WorkingCopy, index: int, order: StopOrder) -> list[Stop]:
    """Makes the change, and drops what stands in its way until the day works. Gives back what had to go."""
    lost: list[Stop] = []
    draft.put(index, order)
    while index in draft.unsettled:
        order, violation = draft.unsettled[index]
        keys = {stop.key for stop in violation.stops}
        later = violation.stop
        follows_a_transfer = violation.code == "HARD_TO_REACH" and isinstance(violation.earlier, Transfer)
        if follows_a_transfer and isinstance(later, Transfer) and not later.locked:  # its time is only our estimate
            draft.put(index, order.replacing(starting(later, round_up(violation.details["arrival"]))))
            continue
        named = [s for s in order.stops if s.key in keys and not s.locked and not isinstance(s, Transfer)]
        if not (victim := min(named, key=lambda stop: (isinstance(stop, CustomStop), stop.chosen), default=None)):
            raise refusal_for(violation)
        take_out(draft, index, victim)
        lost.append(victim)
    return lost


def _victim(draft: WorkingCopy, index: int, accepted: Collection[Violation]) -> Stop | None:
    """The visit that pushes a meal too late, one that is left in the dark, or the least of a day that is too full."""
    context, day = draft.context, draft.days[index]
    new = {(each.code, each.stop and each.stop.key) for each in check_day(day, context) if each not in accepted}
    movable = [stop for stop in day.stops if not keeps_its_time(stop)]
    visits = [stop for stop in movable if isinstance(stop, Visit)]
    for position, stop in enumerate(movable):
        if ("ODD_MEALTIME", stop.key) in new:
            return next((other for other in reversed(movable[:position]) if isinstance(other, Visit)), stop)
        if ("ODD_HOUR", stop.key) in new:
            return stop
    if not new & {("OVER_PACE", None), ("LATE_END", None)}:
        return None
    lesser = (visit for visit in visits if not context.is_must(visit))
    return min(lesser, key=lambda visit: (visit.chosen, _worth(context, visit)), default=None)
