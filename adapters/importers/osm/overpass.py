"""Asks an Overpass server, and reads its replies, live or saved."""

import json
import math
from typing import Literal

import httpx
from pydantic import BaseModel, Field, ValidationError

import data
from adapters.importers.osm.features import Feature
from adapters.outside.errors import Busy, Unavailable
from adapters.outside.retries import RetryPolicy, retry_after
from domain.catalog.area import Circle, bounds_of
from domain.geo import Coordinates

URL = "https://overpass-api.de"
QUERY_SECONDS = 180
WAIT_SECONDS = QUERY_SECONDS + 30
BUSY_SECONDS = 30  # the wait that the public server asks for
LONGEST_BUSY_SECONDS = 300
POLICY = RetryPolicy(seconds=math.inf)  # each attempt has its own timeout


class _Point(BaseModel):
    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)


class _Element(BaseModel):
    type: Literal["node", "way", "relation", "area", "count"]
    id: int
    tags: dict[str, str] = {}
    lat: float | None = Field(None, ge=-90, le=90)
    lon: float | None = Field(None, ge=-180, le=180)
    center: _Point | None = None  # with `out center`
    bounds: dict[Literal["minlat", "minlon", "maxlat", "maxlon"], float] = Field({}, max_length=4)  # with `out geom`
    nodes: list[int] = []  # with `out body; >; out skel`


class _Reply(BaseModel):
    elements: list[_Element]
    remark: str = ""


def features_in_reply(body: bytes) -> list[Feature]:
    """Raises `ValueError` for what is no whole reply."""
    try:
        reply = _Reply.model_validate(json.loads(body))
    except (ValidationError, RecursionError):
        raise ValueError("it is JSON, but not an Overpass reply with `elements`") from None
    if "error" in reply.remark:
        raise ValueError(f"it is incomplete ({reply.remark.rstrip('.')})")
    nodes = {e.id: Coordinates(e.lat, e.lon) for e in reply.elements if e.lat is not None and e.lon is not None}

    def location(element: _Element) -> Coordinates | None:
        if element.center:
            return Coordinates(element.center.lat, element.center.lon)
        points = [nodes[id] for id in ([element.id] if element.type == "node" else element.nodes) if id in nodes]
        if len(box := element.bounds) == 4:
            points = [Coordinates(box["minlat"], box["minlon"]), Coordinates(box["maxlat"], box["maxlon"])]
        return bounds_of(points).middle if points else None

    tagged = (element for element in reply.elements if element.tags and element.type not in ("area", "count"))
    return [Feature(element.type, element.id, element.tags, location(element)) for element in tagged]


class Overpass:
    def __init__(self, client: httpx.AsyncClient, base_url: str) -> None:
        self._client = client
        self._url = base_url.removesuffix("/interpreter").removesuffix("/api") + "/api/interpreter"

    async def places_in(self, circle: Circle) -> list[Feature]:
        vocabulary = data.table("importing")["osm"]
        rules = [rule["when"] for rule in vocabulary["sites"]] + [{"amenity": "|".join(vocabulary["meals"])}]
        around = f"(around:{circle.radius_km * 1000:.0f},{circle.centre.lat},{circle.centre.lng})"
        return await self._ask("".join(f"nwr{_filters(rule)}[name]{around};" for rule in rules))

    async def towns_called(self, name: str) -> list[Feature]:
        """The most populous first."""
        quoted, kinds = json.dumps(name, ensure_ascii=False), _filters({"place": "city|town|village|island"})
        towns = await self._ask("".join(f'nwr["{key}"={quoted}]{kinds};' for key in ("name", "name:en", "name:vi")))
        return sorted(
            towns, key=lambda town: -int("0" + "".join(filter(str.isdecimal, town.tags.get("population", ""))))
        )

    async def _ask(self, statements: str) -> list[Feature]:
        query = f"[out:json][timeout:{QUERY_SECONDS}];({statements});out center;"
        body = await POLICY.run(lambda: self._post(query))
        try:
            return features_in_reply(body)
        except ValueError as reason:
            raise Unavailable(f"Overpass sent a reply that cannot be used: {reason}. Try a smaller --radius.") from None

    async def _post(self, query: str) -> bytes:
        try:
            response = await self._client.post(self._url, data={"data": query}, timeout=WAIT_SECONDS)
        except httpx.HTTPError as error:
            raise Unavailable(f"Overpass could not be reached ({type(error).__name__}).") from None
        message = f"Overpass answered with HTTP {response.status_code}."
        if response.status_code == 429 or response.is_server_error:
            asked = "Retry-After" in response.headers
            raise Busy(message, retry_after(response, LONGEST_BUSY_SECONDS) if asked else BUSY_SECONDS)
        if not response.is_success:
            raise Unavailable(message)
        return response.content


def _filters(when: dict[str, str]) -> str:
    return "".join(f'["{key}"]' if value == "*" else f'["{key}"~"^({value})$"]' for key, value in when.items())
