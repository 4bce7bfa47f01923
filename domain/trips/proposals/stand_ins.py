"""A nearby site for the gap that a visit has left."""

from collections.abc import Callable
from dataclasses import replace

from domain.catalog.site import Site
from domain.itinerary.edits.insertion import Insertion, is_affordable, sound_insertions
from domain.itinerary.edits.new_stops import new_visit
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.notices import seen_in
from domain.itinerary.plan import Plan
from domain.itinerary.rules import travel_minutes
from domain.itinerary.times import span
from domain.planner.prizes import worth

NEAR_KM = 15
MOST_TRIED = 16
VISIT_DETOUR_MINUTES = 45
WORTH_OF_A_MINUTE = 0.02


def add_stand_in(
    draft: WorkingCopy, index: int, plan: Plan, suits: Callable[[Site], bool], most_minutes: int, now: int
) -> int:
    """Adds the best nearby site that suits and is new to the trip. Gives the minutes that it takes, or 0."""
    context, day = draft.context, draft.days[index]
    unwanted = {*seen_in(draft.days), *seen_in(plan.days)}
    unwanted |= {out.site_id for out in plan.left_out if out.reason.code == "REMOVED"}
    around = [point for point in (day.start, day.end, *(stop.location for stop in day.stops)) if point]
    kinds = [context.sites[visit.site_id].tags[:1] for visit in day.visits]

    def appeal(site: Site) -> float:
        return worth(site, context.request) * 0.7 ** kinds.count(site.tags[:1])

    sites = [
        site
        for site in context.sights.allowed.values()
        if suits(site) and site.visit_minutes <= most_minutes and not site.overnight_cruise and not site.removed
        if not unwanted & {site.id, *(part.id for part in context.sights.parts.get(site.id, ()))}
        if any(point.km_to(site.location) <= NEAR_KM for point in around)
    ]
    options: list[tuple[float, Insertion, int]] = []
    for site in sorted(sites, key=appeal, reverse=True)[:MOST_TRIED]:
        visit = new_visit(draft, site, day)
        found = sound_insertions(draft, visit, index, replace(draft.order(index), closes_gaps=False))
        for fit in [fit for fit in found if all(span(v)[0] >= now for v in fit.day.visits if v.key == visit.key)][:1]:
            is_near = travel_minutes(fit.day) - travel_minutes(day) <= VISIT_DETOUR_MINUTES
            if is_near and is_affordable(draft, index, fit.day):
                options.append((appeal(site) - WORTH_OF_A_MINUTE * fit.cost, fit, visit.minutes))
    for _, fit, minutes in sorted(options, key=lambda option: -option[0]):
        if draft.settles(index, fit.order):
            return minutes
    return 0
