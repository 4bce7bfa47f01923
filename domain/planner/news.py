"""What a replan has to say of itself: above all, what became of each stop that the traveller chose."""

from collections.abc import Iterator, Sequence

from domain.i18n import Notice, format_list
from domain.itinerary.notices import still_outdoors
from domain.itinerary.plan import Day, seen_in
from domain.itinerary.rain import spoilt_stops
from domain.itinerary.stops import Stop, Visit
from domain.itinerary.times import is_cruise, is_night_away, is_own, span
from domain.itinerary.wording import notice
from domain.planner.outline.trip import MUCH_MISSED
from domain.planner.selection import Selection
from domain.planner.task import Task
from domain.planner.timetable import Timetable
from domain.travel.roads import Roads

ON_A_CHANGE = {"CHOICE_MOVED", "CHOICE_RETIMED", "CHOICE_SHORTENED", "DID_NOT_FIT", "NIGHT_ASHORE", "SEARCH_CUT_SHORT"}
SLIGHT_MINUTES = 15  # a stop that starts within this of its time is still at its time


def news_of(task: Task, timetable: Timetable, selection: Selection, roads: Roads) -> list[Notice]:
    shortcomings = {"SEARCH_CUT_SHORT": selection.timed_out, "ROADS_ESTIMATED": roads.router_failed}
    on_the_search = [notice(code, task.request.language) for code, holds in shortcomings.items() if holds]
    if not task.previous:
        return on_the_search
    # A day that is assumed wet says by itself what is still outdoors.
    mended = (day for day in timetable.days if task.is_mended_for_rain(day.date) and not day.assumed_wet)
    outdoors = [told for day in mended for told in still_outdoors(day, task.context)]
    return [*outdoors, *_on_the_choices(task, task.previous.stops, timetable.days), *on_the_search]


def _on_the_choices(task: Task, earlier: Sequence[Stop], days: Sequence[Day]) -> Iterator[Notice]:
    language, now = task.request.language, {stop.key: (n, stop) for n, day in enumerate(days, 1) for stop in day.stops}
    seen, gone, changed = seen_in(stop for _, stop in now.values()), [], []
    for was in earlier:
        number, stop = now.get(was.key, (None, None))
        is_wanted = (was.chosen or is_own(was)) and not task.is_replaced(was)
        if not stop or stop.chosen != was.chosen:  # another meal or rest may have taken its key
            if is_wanted or (isinstance(was, Visit) and was.site_id not in seen and _is_missed(task, was)):
                gone.append(was)
        elif is_cruise(was) and not is_night_away(stop):
            changed.append(notice("NIGHT_ASHORE", language, name=stop.name).at(number, stop.key))
        elif is_wanted:
            about = {"name": stop.name, "date": stop.starts_at.date(), "time": stop.starts_at, "minutes": stop.minutes}
            changed += [notice(code, language, **about).at(number, stop.key) for code in _changes(was, stop)]
    wet = {
        stop.key for day in task.earlier_days.values() if task.avoids_rain for stop in spoilt_stops(task.context, day)
    }
    for wording, is_wet in (("DID_NOT_FIT", False), ("rained_off", True)):
        if names := [stop.name for stop in gone if (stop.key in wet) == is_wet]:
            yield notice(wording, language, names=format_list(names, language, None))
    yield from changed


def _is_missed(task: Task, visit: Visit) -> bool:
    """Its loss deserves a notice, unless the traveller asked for a whole new plan."""
    is_partial = task.avoids_rain or len(task.dates) < task.request.days
    is_prominent = task.context.sites[visit.site_id].prominence >= MUCH_MISSED
    return (is_prominent and is_partial) or (is_night_away(visit) and task.keeps_route)


def _changes(was: Stop, stop: Stop) -> Iterator[str]:
    if stop.starts_at.date() != was.starts_at.date():
        yield "CHOICE_MOVED"
    elif abs(span(stop)[0] - span(was)[0]) > SLIGHT_MINUTES:
        yield "CHOICE_RETIMED"
    if stop.minutes < was.minutes:
        yield "CHOICE_SHORTENED"
