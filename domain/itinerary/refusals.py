"""The only reasons to refuse an edit: an overlap, an impossible leg, a known closure, a locked stop."""

from datetime import date

from domain.catalog.hours import Window
from domain.clock import local
from domain.errors import ErrorCode, Refusal
from domain.itinerary.hours import in_words
from domain.itinerary.order import margins
from domain.itinerary.stops import BookedStop, Stop
from domain.itinerary.times import span
from domain.travel.legs import Leg
from domain.travel.roads import NO_WAY


class Clash(Refusal):
    """A day cannot be as it was asked for. `stops` are those that are in each other's way."""

    def __init__(self, message: str, *stops: Stop, code: ErrorCode = ErrorCode.INFEASIBLE) -> None:
        super().__init__(code, message)
        self.stops = stops


def overlap(earlier: Stop, later: Stop, leg: Leg | None) -> Clash:
    if span(earlier)[1] > span(later)[0] or not leg:
        message = f"'{earlier.name}' ({_times(earlier)}) would overlap '{later.name}' ({_times(later)})."
    else:
        message = f"There is no time to get from '{earlier.name}', which ends at {earlier.ends_at:%H:%M}, to "
        message += f"'{later.name}' at {later.starts_at:%H:%M} on {later.starts_at:%Y-%m-%d}: it takes {_length(leg)}."
    if minutes := margins(earlier)[1] + margins(later)[0]:
        message += f" Checking in or getting out takes {minutes} min more."
    return _between(message, earlier, later)


def out_of_reach(stop: Stop, arrival: int, zone: str) -> Clash:
    message = f"'{stop.name}' starts at {stop.starts_at:%H:%M}, and cannot be reached before "
    message += f"{local(arrival, zone):%H:%M}." + (" It is locked." if stop.locked else "")
    return Clash(message, stop, code=ErrorCode.LOCKED if stop.locked else ErrorCode.INFEASIBLE)


def impossible_leg(start: str, end: str, leg: Leg, *stops: Stop) -> Clash:
    why = (
        "no road joins them" if leg.minutes >= NO_WAY else f"it is {leg.meters / 1000:.0f} km and takes {_length(leg)}"
    )
    return _between(f"The way from {start} to {end} cannot be made within the day: {why}.", *stops)


def closed(stop: Stop, day: date, windows: list[Window], zone: str) -> Clash:
    if not windows:
        return Clash(f"'{stop.name}' is closed on {day:%A %Y-%m-%d}.", stop)
    message = f"'{stop.name}' would be closed during {_times(stop)}. That day it is open {in_words(windows, zone)}."
    return Clash(message, stop)


def past_midnight(stop: Stop, day: date) -> Clash:
    return Clash(f"'{stop.name}' would be pushed past the end of {day}, into the next day.", stop)


def locked(stop: Stop, *field: str) -> Refusal:
    if isinstance(stop, BookedStop):
        return Refusal(ErrorCode.LOCKED, f"'{stop.name}' is booked. Correct or cancel its booking instead.", *field)
    return Refusal(ErrorCode.LOCKED, f"'{stop.name}' is locked. Unlock it first, in the same call if you like.", *field)


def _between(message: str, *stops: Stop) -> Clash:
    if lock := next((stop for stop in reversed(stops) if stop.locked), None):
        return Clash(f"{message} '{lock.name}' is locked.", *stops, code=ErrorCode.LOCKED)
    return Clash(message, *stops)


def _times(stop: Stop) -> str:
    return f"{stop.starts_at:%H:%M}–{stop.ends_at:%H:%M} on {stop.starts_at:%Y-%m-%d}"


def _length(leg: Leg) -> str:
    return f"{leg.minutes} min" if leg.minutes < 120 else f"{leg.minutes / 60:.1f} hours"
