from datetime import datetime
from secrets import token_urlsafe
from typing import Self

import strawberry
from strawberry.scalars import JSON

from domain.planner import route_query
from schema.basics import CoordinatesInput, Language, UserError
from schema.plans.enums import TravelMode
from schema.plans.plan import LeftOut
from schema.plans.stops import Leg, Stop, line_string, stop_of


@strawberry.input(description="Sites to put in order, for one day.")
class RouteInput:
    start: CoordinatesInput = strawberry.field(description="Where the route starts.")
    site_ids: list[strawberry.ID] = strawberry.field(description="From 1 to 50 sites, in any order.")
    end: CoordinatesInput | None = strawberry.field(description="Default: the start.", default=strawberry.UNSET)
    travel_mode: TravelMode | None = strawberry.field(description="Default: mixed.", default=strawberry.UNSET)
    starts_at: datetime | None = strawberry.field(description="Default: 08:00 tomorrow.", default=strawberry.UNSET)
    language: Language | None = strawberry.field(description="Default: Vietnamese.", default=strawberry.UNSET)

    def value(self) -> route_query.RouteRequest:
        return route_query.RouteRequest(
            start=self.start.value(),
            end=self.end.value() if self.end else None,
            site_ids=self.site_ids,
            travel_mode=self.travel_mode or TravelMode.MIXED,
            starts_at=self.starts_at or None,
            language=self.language or Language.VI,
        )


@strawberry.type(description="As many of the sites as fit before midnight, in the order with the least travel.")
class Route:
    stops: list[Stop] = strawberry.field(description="The visits, each inside its opening hours. It holds no meals.")
    return_leg: Leg | None = strawberry.field(description="From the last stop to the end.")
    total_distance_km: float = strawberry.field(description="From the start to the end.")
    geometry: JSON | None = strawberry.field(description="A GeoJSON LineString.")
    left_out: list[LeftOut] = strawberry.field(description="Each site that does not fit, with the cause.")

    @classmethod
    def of(cls, found: route_query.DayRoute) -> Self:
        day, scope = found.day, f"route_{token_urlsafe(9)}"
        return cls(
            stops=[stop_of(stop, scope) for stop in day.stops],
            return_leg=Leg.of(day.return_leg) if day.return_leg else None,
            total_distance_km=day.local_km,
            geometry=line_string(day.path),
            left_out=[LeftOut.of(site) for site in found.left_out],
        )


@strawberry.type(description="The route, or why there is none.")
class RoutePayload:
    route: Route | None = strawberry.field(description="Null when there are errors.")
    errors: list[UserError] = strawberry.field(description="Mistakes in the input.")
