from typing import Annotated

import strawberry

from resolvers.context import Info
from resolvers.guards.work import READ, SEARCH, costs
from schema.basics import Node
from schema.catalog.destination import Destination
from schema.catalog.filters import DestinationFilter, RestaurantFilter, SiteFilter
from schema.catalog.restaurant import Restaurant
from schema.catalog.site import Site
from schema.pagination import After, Connection, First, connection, page_request

_NARROWS = strawberry.argument(description="Narrows the list.")


@strawberry.type
class CatalogQuery:
    @costs(READ)
    @strawberry.field(description="One site, even if it has been removed. Null when there is no such site.")
    async def site(
        self, info: Info, id: Annotated[strawberry.ID, strawberry.argument(description="Such as `site_my-son`.")]
    ) -> Site | None:
        return await info.context.catalog.sites.load(id)

    @costs(SEARCH)
    @strawberry.field(
        description="Sites: by best match with `search`, else by distance with `near`, else by prominence."
    )
    async def sites(
        self,
        info: Info,
        filter: Annotated[SiteFilter | None, _NARROWS] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Site]:
        catalog, wanted = info.context.catalog.services.catalog, (filter or SiteFilter()).value()
        return connection(await catalog.list_sites(wanted, page_request(first, after)), Site.of)

    @costs(SEARCH)
    @strawberry.field(description="Restaurants: by best match, else by distance, else the curated ones first.")
    async def restaurants(
        self,
        info: Info,
        filter: Annotated[RestaurantFilter | None, _NARROWS] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Restaurant]:
        catalog, wanted = info.context.catalog.services.catalog, (filter or RestaurantFilter()).value()
        return connection(await catalog.list_restaurants(wanted, page_request(first, after)), Restaurant.of)

    @costs(SEARCH)
    @strawberry.field(description="The places that a trip can go to: cities and areas, then provinces and regions.")
    async def destinations(
        self,
        info: Info,
        filter: Annotated[DestinationFilter | None, _NARROWS] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Destination]:
        catalog, wanted = info.context.catalog.services.catalog, (filter or DestinationFilter()).value()
        return connection(await catalog.list_destinations(wanted, page_request(first, after)), Destination.of)


async def find_catalog_node(info: Info, id: str) -> Node | None:
    match id.partition("_")[0]:
        case "site":
            return await info.context.catalog.sites.load(id)
        case "rest":
            return await info.context.catalog.restaurants.load(id)
        case "dest":
            return await info.context.catalog.destinations.load(id)
        case "review":
            return await info.context.catalog.reviews.load(id)
    return None
