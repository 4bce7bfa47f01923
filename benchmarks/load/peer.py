"""Bare Strawberry: Lotrinh's shapes from memory, on the same server, with parsing and validation cached.

It has no database, access check, limit or log, and below the root no resolver. Dates, enums and money are ready-made
strings. `REPLIES` holds what Lotrinh answered, by root field.
"""

import asyncio
import json
import os
import socket
from collections.abc import AsyncGenerator
from dataclasses import fields
from typing import Any

import strawberry
import uvicorn
from strawberry.asgi import GraphQL
from strawberry.extensions import ParserCache, ValidationCache
from strawberry.utils.str_converters import to_snake_case

from lotrinh.web.interpreter import tune_for_serving


@strawberry.type
class Coordinates:
    lat: float
    lng: float


@strawberry.type
class Money:
    amount: str
    currency: str


@strawberry.type
class Site:
    id: strawberry.ID
    name: str
    description: str | None
    province: str | None
    categories: list[str]
    prominence: int
    opening_hours: str | None
    visit_minutes: int
    location: Coordinates
    ticket_price: Money | None


@strawberry.type
class PageInfo:
    has_next_page: bool
    end_cursor: str | None


@strawberry.type
class SiteConnection:
    total_count: int
    page_info: PageInfo
    nodes: list[Site]


@strawberry.input
class SiteFilter:
    search: str | None = None


@strawberry.type
class Leg:
    mode: str
    minutes: int
    meters: int


@strawberry.interface
class Stop:
    key: strawberry.ID
    name: str
    starts_at: str
    ends_at: str
    locked: bool
    location: Coordinates | None
    leg: Leg | None


@strawberry.type
class Visit(Stop):
    reason: str
    cost: Money | None
    site: Site


@strawberry.type
class Meal(Stop):
    kind: str
    dishes: list[str]


@strawberry.type
class Rest(Stop):
    pass


@strawberry.type
class Day:
    number: int
    date: str
    stops: list[Stop]


@strawberry.type
class Itinerary:
    version: int
    summary: str
    days: list[Day]


@strawberry.type
class Trip:
    id: strawberry.ID
    title: str
    revision: int
    itinerary: Itinerary


@strawberry.type
class TripEvent:
    revision: int
    itinerary: Itinerary


STOPS = (Rest, Visit, Meal)
TYPES: tuple[Any, ...] = (Coordinates, Money, Site, PageInfo, SiteConnection, Leg, *STOPS, Day, Itinerary, Trip)


def objects_of(reply: Any) -> Any:
    """Each JSON object as the first type that has all of its keys."""
    if isinstance(reply, list):
        return [objects_of(item) for item in reply]
    if not isinstance(reply, dict):
        return reply
    values = {to_snake_case(name): objects_of(value) for name, value in reply.items()}
    blanks = ((type_, dict.fromkeys(field.name for field in fields(type_))) for type_ in TYPES)
    return next(type_(**blank | values) for type_, blank in blanks if values.keys() <= blank.keys())


HELD: dict[str, Any] = {}
QUEUES: set[asyncio.Queue[TripEvent]] = set()


@strawberry.type
class Query:
    @strawberry.field
    def sites(self, filter: SiteFilter | None, first: int) -> SiteConnection:
        page: SiteConnection = HELD["sites"]
        return page

    @strawberry.field
    def trip(self, id: strawberry.ID) -> Trip:
        trip: Trip = HELD["trip"]
        return trip


@strawberry.type
class Mutation:
    @strawberry.mutation
    def publish(self, revision: int) -> TripEvent:
        event = TripEvent(revision=revision, itinerary=HELD["trip"].itinerary)
        for queue in QUEUES:
            queue.put_nowait(event)
        return event


@strawberry.type
class Subscription:
    @strawberry.subscription
    async def trip_updated(self, trip_id: strawberry.ID) -> AsyncGenerator[TripEvent]:
        queue: asyncio.Queue[TripEvent] = asyncio.Queue()
        QUEUES.add(queue)
        try:
            yield TripEvent(revision=HELD["trip"].revision, itinerary=HELD["trip"].itinerary)
            while True:
                yield await queue.get()
        finally:
            QUEUES.remove(queue)


def main() -> None:
    HELD.update({root: objects_of(reply) for root, reply in json.loads(os.environ["REPLIES"]).items()})
    schema = strawberry.Schema(Query, Mutation, Subscription, types=STOPS, extensions=[ParserCache, ValidationCache])
    config = uvicorn.Config(GraphQL(schema), lifespan="off", log_level="warning", server_header=False)
    listener = socket.create_server(("127.0.0.1", 0))
    tune_for_serving()
    print(f"Ready at http://127.0.0.1:{listener.getsockname()[1]}/graphql", flush=True)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
