from functools import cached_property

import strawberry

from domain.rate_limits import Client
from resolvers.assistant.loaders import AssistantLoaders
from resolvers.bookings.loaders import BookingLoaders
from resolvers.catalog.loaders import CatalogLoaders
from resolvers.guards.meter import Meter
from resolvers.services import Services
from resolvers.trips.loaders import TripLoaders


class RequestContext:
    """One caller's view of the services, with loaders that batch and cache for one result."""

    def __init__(self, services: Services, client: Client, origin: str) -> None:
        self.services = services
        self.client = client  # with the token of the header, or of a WebSocket's `connection_init`
        self.origin = origin  # of the links that we hand out
        self.meter = Meter()

    def refresh(self) -> None:
        """Forgets what was loaded, after a change or before a subscription's next event."""
        if trips := vars(self).get("trips"):
            trips.drop_plans()
        for name in ("trips", "catalog", "bookings", "assistant"):  # made when first needed, since most need few
            vars(self).pop(name, None)

    def end_result(self) -> None:
        self.meter.reset()
        self.refresh()

    @cached_property
    def trips(self) -> TripLoaders:
        return TripLoaders(self.services.trips, self.client.authorization, self.origin, self.meter)

    @cached_property
    def catalog(self) -> CatalogLoaders:
        return CatalogLoaders(self.services.catalog)

    @cached_property
    def bookings(self) -> BookingLoaders:
        return BookingLoaders(self.services.bookings, self.trips)

    @cached_property
    def assistant(self) -> AssistantLoaders:
        return AssistantLoaders(self.services.assistant, self.trips)


Info = strawberry.Info[RequestContext, None]
