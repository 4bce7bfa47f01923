"""What one could do with a long spell of free time. The plan offers it, and does not press it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from domain.catalog.site import Site
from domain.clock import minute_of
from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Day, seen_in
from domain.itinerary.sights import start_windows
from domain.itinerary.stops import Rest, Stop
from domain.itinerary.themes import is_asked_for, is_beside_the_point, is_out_of_season
from domain.itinerary.times import is_free_time

LONG_ENOUGH, THERE_AND_BACK = 150, 45  # minutes
NEAR_KM, ON_A_FREE_DAY_KM, KM_FOR_A_STEP = 6, 14, 3  # the last is a step of prominence
MOST_NEARBY = 2


def with_nearby(days: Sequence[Day], changed: Collection[date], context: PlanContext) -> list[Day]:
    """Only a changed day gets new ones. No place is offered twice, nor one that the plan visits."""
    language, seen = context.request.language, seen_in(stop for day in days for stop in day.stops)
    visited = {context.sites[id].name.of(language) for id in seen if id in context.sites}
    kept = (stop for day in days if day.date not in changed for stop in day.stops)
    taken = visited | {name for stop in kept if isinstance(stop, Rest) for name in stop.nearby}

    def filled(stop: Stop, day: Day) -> Stop:
        if not isinstance(stop, Rest):
            return stop
        if day.date not in changed:
            return replace(stop, nearby=tuple(name for name in stop.nearby if name not in visited))
        names = (site.name.of(language) for site in _options(stop, day, context))
        nearby = tuple(name for name in names if name not in taken)[:MOST_NEARBY]
        taken.update(nearby)
        return replace(stop, nearby=nearby)

    return [replace(day, stops=tuple(filled(stop, day) for stop in day.stops)) for day in days]


def _options(rest: Rest, day: Day, context: PlanContext) -> list[Site]:
    """The best first."""
    here, request, start = rest.location, context.request, minute_of(rest.starts_at)
    if not (here and is_free_time(rest) and rest.minutes >= LONG_ENOUGH) or rest.chosen or day.assumed_wet:
        return []

    def fits(site: Site) -> bool:
        town, end = context.town_of(site), start + rest.minutes - THERE_AND_BACK
        windows = start_windows(site, day.date, town)
        is_open = any(max(first, start) <= min(last, end - minutes) for first, last, minutes in windows)
        return is_open and not (site.pier or is_out_of_season(site, town, day.date.month))

    def merit(site: Site) -> float:
        taste = 2 * is_asked_for(site, request) - is_beside_the_point(site, request)
        return site.prominence + taste - here.km_to(site.location) / KM_FOR_A_STEP

    reach = ON_A_FREE_DAY_KM if day.is_free else NEAR_KM
    near = (site for site in context.sights.allowed.values() if here.km_to(site.location) <= reach)
    return sorted(filter(fits, near), key=merit, reverse=True)
