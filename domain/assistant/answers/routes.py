"""The route tool: between towns by each mode, and across a town on real roads when there is a router."""

import re
from dataclasses import replace

from domain.assistant.answers import waypoints
from domain.assistant.citations import quote
from domain.assistant.context import TurnContext
from domain.assistant.nlu.own_bookings import is_own
from domain.assistant.nlu.references import origin_in
from domain.assistant.replies import Action, Reply, ToolResult
from domain.assistant.state import Topic
from domain.assistant.wording import bullet_list
from domain.retrieval.passages import Section
from domain.travel.estimates import estimate_travel, greenest
from domain.travel.legs import LegSource
from domain.travel.roads import NO_WAY, Mobility, Roads, Waypoint

WALKABLE_KM = 2.5
_HOW_FAR = re.compile(r"\b(?:far|distance|km|kilometres|xa)\b")
_MODES = ("BOOKED:FLIGHT", "BOOKED:TRAIN", "BOOKED:BUS", "BOOKED:BOAT", "BOOKED:LODGING", "WISH:overland", "AIRPORT")


async def route(context: TurnContext) -> Reply | None:
    said = context.said
    modes = set(said.values("BOOKED")) - {"LODGING"}
    is_of_a_fare = not context.trip and modes and context.topics & {Topic.PRICE, Topic.DURATION}
    is_asked = (
        Topic.ROUTE in context.topics or is_of_a_fare or (origin_in(said) and len(said.each("PLACE", "SITE")) > 1)
    )
    if not is_asked or said.rest("TOPIC:route", "TOPIC:duration", "TOPIC:price", "TOPIC:overview", *_MODES):
        return None
    if said.has("ELSEWHERE") or (said.has("AIRPORT") and not waypoints.airport(context)):
        return None
    if said.has("AIRPORT") and not context.trip and not _HOW_FAR.search(said.bare):
        return None  # the guide knows the airport's buses
    if said.has("SITE", "AIRPORT") or (context.state.site and not context.named):
        return await _across_town(context)
    if modes and is_own(said):
        return None
    start = _start(context)
    end = next((id for id in context.named if id != start), context.place)
    return _between_towns(context, start if start != end else None, end) if end else None


def _start(context: TurnContext) -> str | None:
    said = context.said
    if mark := origin_in(said):
        return mark.value
    if any(said.before(mark, "FROM") or said.words[mark.start - 1].bare == "from" for mark in said.each("THERE")):
        return context.before.place
    return context.named[0] if len(context.named) > 1 else context.trips_place() or context.state.origin


def _between_towns(context: TurnContext, start: str | None, end: str) -> Reply:
    say, guide = context.say, context.guide(end, Section.GET_IN)
    ways = estimate_travel(context.places.endpoint(start), context.places.endpoint(end)) if start else ()
    if not start or not ways:
        question = Reply(text=say("ask_origin"), action=Action.REQUEST_INFORMATION, found=False)
        return quote(say, [guide]) if guide else question
    lines = (say.way(way) + say("is_greenest") * (way is greenest(ways) and len(ways) > 1) for way in ways)
    text = bullet_list(
        say("ways", start=context.name(start), end=context.name(end), km=say.number(min(w.km for w in ways))), lines
    )
    figures = [
        {"mode": way.mode.name, "minutes": way.minutes, "km": way.km, "co2Kg": way.co2_kg}
        | {"cost": str(way.cost.amount), "currency": way.cost.currency}
        for way in ways
    ]
    tool = ToolResult("route", {"from": start, "to": end, "source": "ESTIMATED", "ways": figures})
    return replace(quote(say, [guide], text), tools=(tool,))


async def _across_town(context: TurnContext) -> Reply | None:
    say, atlas, spots = context.say, context.places.atlas, await waypoints.spots_named(context)
    if not spots and (implied := await waypoints.spot_implied(context)):
        spots = [implied]
    if len(spots) == 1:
        town = atlas.nearest_town(spots[0].location)
        named = [id for id in context.named if id != waypoints.airports_town(context)]
        start = waypoints.centre_of(context, named[0]) if named else waypoints.lodging(context)
        if not start and context.place and context.said.has("AIRPORT"):
            start = waypoints.centre_of(context, context.place)
        spots.insert(0, start or waypoints.town_centre(context, town))
    elif len(spots) > 1 and context.said.before(context.said.each("SITE", "BOOKED", "AIRPORT")[1], "FROM", reach=3):
        spots.reverse()
    if len(spots) < 2:
        return None
    points = [spot.location for spot in spots[:2]]
    sites = await context.catalog.sites(context.said.values("SITE"))
    piers = {site.location: site.pier for site in sites.values()}
    ends = [Waypoint.in_town(atlas.nearest_town(point), point, piers.get(point)) for point in points]
    router = context.services.planner.router
    leg = Roads(ends, Mobility(), await router.table([end.roadside for end in ends]) if router else None).leg(*ends)
    if leg.minutes >= NO_WAY or not leg.meters:
        return None
    ways = [f"{say.minutes(leg.minutes)} {say(f'by_{leg.mode}')}"]
    if leg.meters <= WALKABLE_KM * 1000 and not leg.piers:
        ways.append(f"{say.minutes(Roads(ends, Mobility(None)).time(*ends))} {say('by_walk')}")
    names = {"start": spots[0].name, "end": spots[1].name}
    text = say("leg", **names, distance=say.distance(leg.meters / 1000), ways=f" {say('or')} ".join(ways))
    figures = {"mode": leg.mode.name, "minutes": leg.minutes, "meters": leg.meters, "source": leg.source.name}
    return Reply(
        text=text,
        tools=(ToolResult("route", {"from": spots[0].name, "to": spots[1].name, **figures}),),
        notices=() if leg.source is LegSource.ROUTED else (say.notice("ROUTE_ESTIMATED"),),
    )
