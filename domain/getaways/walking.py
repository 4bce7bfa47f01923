"""How hard a plan is on the legs, on the scale of a profile's `walking`. The figures are estimates."""

from collections.abc import Mapping, Sequence

from domain.catalog.site import Site
from domain.itinerary.plan import Day
from domain.itinerary.times import is_night_away

SEATED = {"boat_trip", "bay", "floating_market", "beach", "snorkelling", "hot_spring", "show", "cafe", "cable_car"}
SEATED_EFFORT, STROLL_EFFORT, HARD_EFFORT = 0.1, 0.3, 0.9
FULL_DAY_MINUTES = 300
ANY_CLIMB = 0.4  # a day with one is never easy, however short it is


def is_hard_going(site: Site) -> bool:
    """A boat may be unsuitable for the elderly too, but is no walk."""
    return "hike" in site.tags or (not site.suitable_for_elderly and not _is_seated(site))


def walking_intensity(days: Sequence[Day], sites: Mapping[str, Site]) -> float:
    """That of the hardest day."""

    def of(day: Day) -> float:
        visits = [(sites[visit.site_id], visit) for visit in day.visits]
        effort = sum(_effort(site) * (site.visit_minutes if is_night_away(v) else v.minutes) for site, v in visits)
        return max(effort / FULL_DAY_MINUTES, ANY_CLIMB * any(is_hard_going(site) for site, _ in visits))

    return round(min(1.0, max(map(of, days))), 2)


def _effort(site: Site) -> float:
    return HARD_EFFORT if is_hard_going(site) else SEATED_EFFORT if _is_seated(site) else STROLL_EFFORT


def _is_seated(site: Site) -> bool:
    return site.main_tag in SEATED
