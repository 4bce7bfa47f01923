from dataclasses import dataclass

from domain.getaways.getaways import Getaways
from domain.planner.planner import Planner
from domain.rate_limits import RateLimiter
from domain.retrieval.retriever import Retriever
from domain.weather.forecasts import Forecasts
from resolvers.assistant.services import ChatServices
from resolvers.bookings.services import BookingServices
from resolvers.catalog.services import CatalogServices
from resolvers.trips.services import TripServices


@dataclass(frozen=True)
class Services:
    """What the resolvers call. One set serves a whole process."""

    catalog: CatalogServices
    forecasts: Forecasts
    planner: Planner
    trips: TripServices
    retriever: Retriever
    bookings: BookingServices
    assistant: ChatServices
    getaways: Getaways
    rate_limiter: RateLimiter | None  # None when the rate limits are off
