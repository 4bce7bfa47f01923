"""The sights that a trip lacks, and the kinds of sight that a wish stands for."""

from collections.abc import Sequence

from domain.assistant.context import TripContext, TurnContext
from domain.assistant.nlu.cues import EntitySpan
from domain.catalog.hours import known_windows
from domain.catalog.site import Site

NEAR_KM = 15
_KINDS = {  # the categories and tags of the sites that a wish's word stands for
    "museums": {"museum"},
    "religious": {"spiritual"},
    "markets": {"market", "night_market", "floating_market"},
    "beach": {"beach"},
    "lake": {"lake"},
    "parks": {"park"},
    "scenery": {"nature"},
    "history": {"history"},
}


async def unplanned_sites(context: TurnContext, trip: TripContext, place: str) -> list[Site]:
    """Near the day in question and open on it, of the kind that was asked for, the best first."""
    plan, day, town, wishes = trip.plan, trip.on(context.day), context.places.base(place), context.said.each("WISH")
    taken = {id for each in plan.days for visit in each.visits for id in (visit.site_id, *visit.part_ids)}
    taken |= {out.site_id for out in plan.left_out if out.reason.code == "REMOVED"}
    centre = (trip.base_on(day) if day and not context.named else None) or town.location
    found = [
        site
        for site in await context.catalog.sites_in(context.places.towns(place))
        if not taken & {site.id, site.part_of} and not site.layout and site.location.km_to(centre) < NEAR_KM
        if (not wishes or is_of_kind(site, wishes)) and (not day or known_windows(site, day.date, town.country))
    ]
    return sorted(found, key=lambda site: -site.prominence)


def is_of_kind(site: Site, wishes: Sequence[EntitySpan]) -> bool:
    return any(_KINDS.get(wish.value, set()) & {*site.categories, *site.tags} for wish in wishes)
