import asyncio
from datetime import UTC, date, datetime
from typing import Annotated

import strawberry

from domain.weather.lookup import DEFAULT_DAYS, MAX_DAYS, dates_meant, place_meant
from resolvers.context import Info
from resolvers.guards.work import SEARCH, costs
from schema.basics import CoordinatesInput
from schema.weather import DayForecast


@strawberry.type
class WeatherQuery:
    @costs(SEARCH)
    @strawberry.field(
        description="The weather by the hour. Give a destination's name or a location. "
        "Past the forecast's 16 days, or when it cannot be had, the month's climate stands in."
    )
    async def forecasts(
        self,
        info: Info,
        destination: Annotated[str | None, strawberry.argument(description="A name, such as Huế, or an ID.")] = None,
        location: Annotated[CoordinatesInput | None, strawberry.argument(description="Anywhere on earth.")] = None,
        start_date: Annotated[date | None, strawberry.argument(description="By default, today in that place.")] = None,
        days: Annotated[
            int | None, strawberry.argument(description=f"From 1 to {MAX_DAYS}; {DEFAULT_DAYS} by default.")
        ] = None,
    ) -> list[DayForecast] | None:
        services = info.context.services
        atlas = await services.planner.catalog.atlas()
        # In a thread, since the first look-up of a location loads the map of time zones.
        town = await asyncio.to_thread(place_meant, atlas, destination, location.value() if location else None)
        dates = dates_meant(town, start_date, days, datetime.now(UTC))
        return [DayForecast.of(day) for day in await services.forecasts.in_town(town, dates)]
