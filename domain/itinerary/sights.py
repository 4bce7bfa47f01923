"""Which sites a request may visit, and why the others may not be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache

from domain.catalog.destination import Town
from domain.catalog.hours import visiting_windows
from domain.catalog.site import Layout, Site
from domain.clock import round_down, round_up
from domain.itinerary.dining import is_against_the_diet
from domain.requests.model import Constraint, TripRequest

ROUGH_GOING = frozenset(
    {"hike", "cave", "waterfall", "mountain", "dunes", "terraces", "boat_trip", "cycling", "kayaking"}
)
# The interests that are no category, by the first tag of the sites that a dislike of them bars.
DISLIKED_AS = {
    "beach": "beach",
    "hike": "trekking",
    "theme_park": "theme_park",
    "water_park": "theme_park",
    "zoo": "wildlife",
    "wildlife": "wildlife",
    "war": "war_history",
    "prison": "war_history",
    "nightlife": "nightlife",
    "cafe": "cafes",
    "shopping": "shopping",
}
CLIMBS = {"viewpoint", "mountain", "cave", "waterfall"}  # of those that are too hard for the elderly
ONLY_IF_ASKED = {"golf", "diving", "climbing", "turtles"}
NOT_IN_PREGNANCY = {"hike", "hot_spring", "snorkelling", "water_park"}


@dataclass(frozen=True)
class Sights:
    """A sight is what one visit sees: a site, or a walkable site with its parts."""

    allowed: dict[str, Site] = field(default_factory=dict)
    must: dict[str, int] = field(default_factory=dict)  # each must-visit sight, with its place in the request's list
    barred: dict[str, tuple[Site, str]] = field(default_factory=dict)  # with the code of the reason
    parts: dict[str, list[Site]] = field(default_factory=dict)


def sights_for(request: TripRequest, sites: Mapping[str, Site], wanted: set[str], towns: Mapping[str, Town]) -> Sights:
    """`sites` holds those of the `wanted` towns and of the must-visits' towns."""
    sights = Sights()
    for position, site_id in enumerate(request.must_visit_site_ids):
        if site_id in sites:
            sights.must.setdefault(_sight_of(sites[site_id], sites).id, position)
    for site in sites.values():
        if (sight := _sight_of(site, sites)) is not site:
            if site.layout is not Layout.WIDE and site.id not in request.avoid_site_ids:
                sights.parts.setdefault(sight.id, []).append(site)
        elif site.id in sights.must or (site.town_id in wanted and not _is_for_others(site, request)):
            bar = None if site.id in sights.must else why_unwanted(site, request, sites)
            if not bar and not is_visitable(site, request.dates, towns[site.town_id]):
                bar = "CLOSED"
            if bar:
                sights.barred[site.id] = site, bar
            else:
                sights.allowed[site.id] = site
    return sights


def with_piers(sites: Mapping[str, Site]) -> dict[str, Site]:
    """A part of a site across the water is reached from the same pier."""
    piers = {id: _lineage(site, sites)[-1].pier for id, site in sites.items() if site.part_of and not site.pier}
    return {id: replace(site, pier=piers[id]) if piers.get(id) else site for id, site in sites.items()}


@lru_cache(maxsize=20_000)
def start_windows(site: Site, day: date, town: Town) -> tuple[tuple[int, int, int], ...]:
    """The earliest and latest start and the length of a visit in each opening. A short opening may trim it a little."""
    windows = []
    for opens, closes in visiting_windows(site, day, town):
        opens, closes = round_up(opens), round_down(closes)
        minutes = min(round_up(site.visit_minutes), closes - opens)
        if minutes >= 0.75 * site.visit_minutes:
            windows.append((opens, closes - minutes, minutes))
    return tuple(windows)


def is_visitable(site: Site, dates: Iterable[date], town: Town) -> bool:
    return any(start_windows(site, day, town) for day in dates)


def why_unwanted(site: Site, request: TripRequest, sites: Mapping[str, Site]) -> str | None:
    """The code of the wish that it goes against."""
    if any(ancestor.id in request.avoid_site_ids for ancestor in _lineage(site, sites)):
        return "AVOIDED"
    meets = {
        Constraint.ELDERLY_FRIENDLY: site.suitable_for_elderly,
        Constraint.CHILD_FRIENDLY: site.suitable_for_children,
        Constraint.AVOID_LONG_WALKING: "hike" not in site.tags
        and (site.suitable_for_elderly or CLIMBS.isdisjoint(site.tags)),
        Constraint.PREFER_INDOOR: site.indoor_score >= 0.5,
        Constraint.PREFER_OUTDOOR: site.outdoor_score >= 0.5,
        Constraint.STEP_FREE: _takes_a_wheelchair(site),
        Constraint.PREGNANCY_FRIENDLY: site.suitable_for_elderly and NOT_IN_PREGNANCY.isdisjoint(site.tags),
    }
    if unmet := next((constraint for constraint in request.constraints if not meets[constraint]), None):
        return f"NOT_{unmet.name}" if unmet.name.endswith("FRIENDLY") else f"AGAINST_{unmet.name}"
    if is_against_the_diet(site, request):
        return "AGAINST_DIET"
    # A landmark goes by what it is first of all: one who dislikes pagodas still sees the Temple of Literature.
    categories = site.categories[:1] if site.prominence == 5 else site.categories
    kinds = {*categories, *(DISLIKED_AS.get(tag) for tag in site.tags[:1])}
    return "DISLIKED" if not kinds.isdisjoint(request.dislikes) else None


def _is_for_others(site: Site, request: TripRequest) -> bool:
    kinds = ONLY_IF_ASKED.intersection(site.tags[:2])
    return bool(kinds) and kinds.isdisjoint(request.tags)


def _takes_a_wheelchair(site: Site) -> bool:
    """Where that is unknown, whether nothing speaks against it. A notice names such sites."""
    if site.step_free is not None:
        return site.step_free
    return site.suitable_for_elderly and not site.pier and ROUGH_GOING.isdisjoint(site.tags)


def _lineage(site: Site, sites: Mapping[str, Site]) -> list[Site]:
    """A site, and then those that contain it."""
    lineage = [site]
    while (parent := sites.get(lineage[-1].part_of or "")) and parent not in lineage:
        lineage.append(parent)
    return lineage


def _sight_of(site: Site, sites: Mapping[str, Site]) -> Site:
    """What is visited to see a site: the walkable site around it, or the chief part of a wide one, or itself."""
    if site.layout is Layout.WIDE:
        parts = (part for part in sites.values() if part.part_of == site.id)
        site = max(parts, key=lambda part: (part.prominence, part.visit_minutes), default=site)
    walkable = [ancestor for ancestor in _lineage(site, sites) if ancestor.layout is Layout.WALKABLE]
    return walkable[-1] if walkable else site
