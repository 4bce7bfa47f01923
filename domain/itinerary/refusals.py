"""How a hard violation or a lock refuses a change."""

from domain.clock import local
from domain.errors import ErrorCode, Refusal
from domain.i18n import Text
from domain.itinerary.hours import in_words
from domain.itinerary.rules import Violation
from domain.itinerary.stops import BookedStop, Stop
from domain.itinerary.times import margins, span
from domain.travel.roads import NO_WAY

_DAY_START, _DAY_END = Text(vi="nơi xuất phát", en="the day's start"), Text(vi="nơi kết thúc ngày", en="the day's end")


def refusal_for(violation: Violation, *field: str) -> Refusal:
    lock = next((stop for stop in reversed(violation.stops) if stop.locked), None)
    if lock and violation.code != "CLOSED_THEN":
        return _cause(ErrorCode.LOCKED, violation).adding(locked=lock.name).at(*field)
    return _cause(ErrorCode.INFEASIBLE, violation).at(*field)


def locked(stop: Stop, *field: str) -> Refusal:
    reason = "stop_booked" if isinstance(stop, BookedStop) else "stop_locked"
    return Refusal(ErrorCode.LOCKED, reason, *field, name=stop.name)


def _cause(code: ErrorCode, violation: Violation) -> Refusal:
    stop, earlier = violation.stop, violation.earlier
    day, zone, leg = (violation.details[name] for name in ("date", "zone", "leg"))
    if not stop or violation.code == "IMPOSSIBLE_LEG":
        origin, goal = earlier.name if earlier else _DAY_START, stop.name if stop else _DAY_END
        if leg.minutes >= NO_WAY:
            return Refusal(code, "no_road", start=origin, end=goal)
        return Refusal(code, "leg_too_long", start=origin, end=goal, km=round(leg.meters / 1000), minutes=leg.minutes)
    name, start = stop.name, stop.starts_at
    if violation.code == "PAST_MIDNIGHT":
        return Refusal(code, "past_midnight", name=name, date=day)
    if violation.code == "CLOSED_THEN":
        if hours := violation.details["hours"]:
            return Refusal(code, "closed_then", name=name, start=start, end=stop.ends_at, hours=in_words(hours, zone))
        return Refusal(code, "closed_that_day", name=name, date=day)
    if not earlier:
        reason = "misses_check_in" if margins(stop).before else "arrives_too_late"
        arrival = local(violation.details["arrival"], str(start.tzinfo))
        return Refusal(code, reason, name=name, start=start, arrival=arrival)
    before, free = earlier.name, earlier.ends_at
    if span(earlier)[1] > span(stop)[0] or not leg:
        clash = Refusal(code, "stops_overlap", earlier=before, free=free, name=name, start=start)
    else:
        clash = Refusal(code, "no_time_between", earlier=before, free=free, name=name, start=start, minutes=leg.minutes)
    return clash.adding(margin=margins(earlier).after + margins(stop).before)
