"""The nearby-places tool: sights and restaurants from the catalog, and amenities from OpenStreetMap."""

from domain.assistant.answers.waypoints import Spot, spot_implied, spots_named
from domain.assistant.context import TurnContext
from domain.assistant.replies import Reply, ToolResult
from domain.assistant.state import Topic
from domain.assistant.wording import bullet_list
from domain.catalog.site import Layout
from domain.geo import Coordinates

SHOWN = 5
REACHES_KM = (1.5, 4, 12)  # the first that holds three places is taken
_ALSO = ("TOPIC:nearby", "TOPIC:eat", "TOPIC:see", "TOPIC:do", "AMENITY", "MEAL", "BOOKED:LODGING", "TOPIC:overview")


async def nearby(context: TurnContext) -> Reply | None:
    said, say = context.said, context.say
    kind = next(iter(said.values("AMENITY")), None)
    is_asked = Topic.NEARBY in context.topics or (said.has("TABLE") and not context.day) or (kind and kind != "cafe")
    if not is_asked or said.rest(*_ALSO):
        return None
    if not (centre := next(iter(await spots_named(context)), None) or await spot_implied(context)):
        return None
    here, kind = centre.location, kind or ("food" if Topic.EAT in context.topics or said.has("MEAL") else "sights")
    if (everything := await _around(context, here, kind)) is None:
        return Reply(text=say("no_amenities"), found=False, notices=(say.notice("MAP_UNAVAILABLE"),))
    within = [[each for each in everything if 0.005 < here.km_to(each.location) <= km] for km in REACHES_KM]
    found = next((each for each in within if len(each) >= 3), within[-1])[:SHOWN]
    if not found:
        return None
    found.sort(key=lambda each: here.km_to(each.location))
    lines = (f"{each.name}, {say.distance(here.km_to(each.location))}{each.note}" for each in found)
    places = [{"id": each.id, "name": each.name, "lat": each.location.lat, "lng": each.location.lng} for each in found]
    text = bullet_list(say("near" if kind in ("food", "sights") else "near_on_map", name=centre.name), lines)
    return Reply(text=text, tools=(ToolResult("nearby", {"centre": centre.name, "kind": kind, "places": places}),))


async def _around(context: TurnContext, here: Coordinates, kind: str) -> list[Spot] | None:
    """The most worthwhile first."""
    towns = [town.id for town in context.places.atlas.towns.values() if town.location.km_to(here) < 60]
    if kind == "sights":
        sites = [site for site in await context.catalog.sites_in(towns) if site.layout is not Layout.WIDE]
        sites.sort(key=lambda site: (-site.prominence, here.km_to(site.location)))
        return [Spot(site.name.of(context.state.language), site.location, site.id) for site in sites]
    if kind == "food":
        spots = [
            Spot(each.name, each.location, each.id, f": {', '.join(each.specialties[:3])}".rstrip(": "))
            for each in await context.catalog.restaurants_in(towns)
            if set(context.said.values("MEAL")) <= set(each.meals)
        ]
    elif context.services.amenities and (places := await context.services.amenities.around(here, kind)) is not None:
        spots = [Spot(each.name, each.location) for each in places if each.location]
    else:
        return None
    return sorted(spots, key=lambda spot: here.km_to(spot.location))
