"""The bags are left straight after the request's arrival, and the room before its departure."""

from collections.abc import Iterator, Sequence

from domain.catalog.site import BestTime
from domain.clock import instant_at
from domain.geo import Coordinates
from domain.itinerary.keys import free_key
from domain.itinerary.stops import Rest, RestKind, Stop, TripEnd
from domain.itinerary.times import overlaps, span, starting
from domain.itinerary.wording import say
from domain.planner.outline.setting import DaySetting
from domain.planner.outline.ways import AFTER_A_DAWN

AT_THE_DESK = 20  # minutes
CHECK_OUT_BY, ROOMS_ARE_READY = 12, 14  # o'clock


def desk_stops(setting: DaySetting, others: Sequence[Stop]) -> Iterator[Rest]:
    """Those that are clear of the day's other fixed stops. A booked stay has a check-in of its own."""
    if setting.task.request.days > 1 and not setting.task.resume_on(setting.route.date):
        for rest in filter(None, (_check_in(setting), _check_out(setting))):
            is_clear = not any(overlaps(rest, other) or other.key == rest.key for other in others)
            yield from [rest] * (is_clear and span(rest)[0] >= setting.awake_from)


def _check_in(setting: DaySetting) -> Rest | None:
    link, night = setting.link(TripEnd.ARRIVAL), setting.route.end
    if not link or night.stay or night.location != link.location or link.ends_at.date() != setting.route.date:
        return None
    wording = "leave_the_bags" if 5 <= link.ends_at.hour < ROOMS_ARE_READY else "check_in_on_arrival"
    return _at_the_desk(setting, RestKind.CHECK_IN, wording, link, span(link)[1], link.location)


def _check_out(setting: DaySetting) -> Rest | None:
    link, night = setting.link(TripEnd.DEPARTURE), setting.route.start
    if (
        not (link and night.lodging)
        or link.starts_at.date() < setting.route.date
        or (setting.start and setting.start.night_location)
    ):
        return None
    start, wording = span(link)[0] - AT_THE_DESK, "check_out"
    if link.starts_at.hour >= CHECK_OUT_BY or night.location != link.entrance:
        town, context = night.lodging.town, setting.task.context
        musts = (context.sites[id] for id in context.sights.must)
        has_a_dawn = any(site.best_time is BestTime.DAWN and site.town_id == town.id for site in musts)
        hour = max(setting.hours[0], AFTER_A_DAWN * has_a_dawn)
        start = min(start, instant_at(setting.route.date, hour, town.time_zone))
        wording = "check_out_and_leave_the_bags" if night.location == link.entrance else wording
    return _at_the_desk(setting, RestKind.CHECK_OUT, wording, link, start, night.location)


def _at_the_desk(
    setting: DaySetting, kind: RestKind, wording: str, link: Stop, start: int, location: Coordinates | None
) -> Rest:
    name, at = say(wording, setting.task.request.language), link.starts_at
    other_days = (day for on, day in setting.task.earlier_days.items() if on != setting.route.date)
    taken = {stop.key for day in other_days for stop in day.stops} if setting.task.keeps_route else set()
    rest = Rest(
        key=free_key(kind.replace("_", "-"), taken), name=name, location=location, starts_at=at, ends_at=at, kind=kind
    )
    return starting(rest, start, AT_THE_DESK)
