"""How a hard violation or a lock refuses a change."""

from domain.clock import local
from domain.errors import ErrorCode, Refusal
from domain.itinerary.hours import in_words
from domain.itinerary.rules import Violation
from domain.itinerary.stops import BookedStop, Stop
from domain.itinerary.times import margins, span
from domain.travel.legs import Leg
from domain.travel.roads import NO_WAY


def refusal_for(violation: Violation, *field: str) -> Refusal:
    lock = next((stop for stop in reversed(violation.stops) if stop.locked), None)
    if lock and violation.code != "CLOSED_THEN":
        return Refusal(ErrorCode.LOCKED, f"{_cause(violation)} '{lock.name}' is locked.", *field)
    return Refusal(ErrorCode.INFEASIBLE, _cause(violation), *field)


def locked(stop: Stop, *field: str) -> Refusal:
    if isinstance(stop, BookedStop):
        return Refusal(ErrorCode.LOCKED, f"'{stop.name}' is booked. Correct or cancel its booking instead.", *field)
    return Refusal(ErrorCode.LOCKED, f"'{stop.name}' is locked. Unlock it first, in the same call if you like.", *field)


def _cause(violation: Violation) -> str:
    stop, earlier = violation.stop, violation.earlier
    day, zone, leg = (violation.details[name] for name in ("date", "zone", "leg"))
    if not stop or violation.code == "IMPOSSIBLE_LEG":
        start, end = f"'{earlier.name}'" if earlier else "the day's start", f"'{stop.name}'" if stop else "its end"
        why = f"it is {leg.meters / 1000:.0f} km and takes {_length(leg)}"
        why = why if leg.minutes < NO_WAY else "no road joins them"
        return f"The way from {start} to {end} cannot be made within the day: {why}."
    if violation.code == "PAST_MIDNIGHT":
        return f"'{stop.name}' would be pushed past the end of {day}, into the next day."
    if violation.code == "CLOSED_THEN":
        if hours := violation.details["hours"]:
            return f"'{stop.name}' would be closed during {_times(stop)}. That day it is open {in_words(hours, zone)}."
        return f"'{stop.name}' is closed on {day:%A %Y-%m-%d}."
    if not earlier:
        arrival = local(violation.details["arrival"], str(stop.starts_at.tzinfo))
        message = f"'{stop.name}' starts at {stop.starts_at:%H:%M}, and cannot be reached before {arrival:%H:%M}."
        return f"{message} That is too late to check in." if margins(stop).before else message
    if span(earlier)[1] > span(stop)[0] or not leg:
        message = f"'{earlier.name}' ({_times(earlier)}) would overlap '{stop.name}' ({_times(stop)})."
    else:
        message = f"There is no time to get from '{earlier.name}', which ends at {earlier.ends_at:%H:%M}, to "
        message += f"'{stop.name}' at {stop.starts_at:%H:%M} on {stop.starts_at:%Y-%m-%d}: it takes {_length(leg)}."
    minutes = margins(earlier).after + margins(stop).before
    return f"{message} Checking in or getting out takes {minutes} min more." if minutes else message


def _times(stop: Stop) -> str:
    return f"{stop.starts_at:%H:%M}–{stop.ends_at:%H:%M} on {stop.starts_at:%Y-%m-%d}"


def _length(leg: Leg) -> str:
    return f"{leg.minutes} min" if leg.minutes < 120 else f"{leg.minutes / 60:.1f} hours"
