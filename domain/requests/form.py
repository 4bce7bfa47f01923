"""The trip request as a form: every mistake that its fields show, before any text is read."""

from domain.catalog.ports import Catalog
from domain.errors import Refusals
from domain.requests import checks, destinations
from domain.requests.model import RequestFields


async def check_form(fields: RequestFields, catalog: Catalog) -> RequestFields:
    """The same fields with an ID for every name."""
    atlas = await catalog.atlas()
    with Refusals() as found:
        found.check(checks.check, fields)
        fields = checks.readable(fields)
        if ids := {*(fields.must_visit_site_ids or ()), *(fields.avoid_site_ids or ())}:
            found.check(destinations.check_sites, fields, await catalog.sites(ids))
        fields = destinations.resolve_names(fields, atlas, found)
        # What the text or a default supplies is checked against the rest once it is known.
        days = None if found.blames("days") else fields.days
        places = None if found.blames("destinations") else fields.destinations
        if days:
            found.check(checks.check_free_days, fields.free_days, days)
        if places and days and not (found.blames("stays") or found.blames("start")):
            found.check(destinations.check_lodgings, fields, places, days, atlas)
        if places and not found.blames("avoidDestinations"):
            found.check(destinations.still_avoided, fields, (), places, atlas)
    return fields
