"""`/metrics`, for Prometheus. Each process counts for itself, and labels its series with its PID."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, Gauge, Histogram, Metric, generate_latest
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from adapters.outside.watch import service_states
from db.connection import connections_in_use
from db.database import Database
from domain.itinerary.plan import StepTiming
from domain.planner.planner import Planner
from resolvers.guards.documents import cache_counts
from resolvers.services import Services

STEP_BUCKETS = (0.001, 0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
STEPS = Histogram("lotrinh_planning_step_seconds", "The steps of plans and routes.", ["step"], buckets=STEP_BUCKETS)
CONNECTIONS = Gauge("lotrinh_database_connections_in_use", "Connections taken from the pool.")
DOWN = Gauge("lotrinh_outside_service_down", "1 when a service's last call failed.", ["service"])


class MeasuredPlanner(Planner):
    def observe(self, timings: Sequence[StepTiming]) -> None:
        for timing in timings:
            STEPS.labels(timing.step).observe(timing.milliseconds / 1000)


def with_measured_planner(services: Services) -> Services:
    planner = MeasuredPlanner(**vars(services.planner))
    return replace(services, planner=planner, trips=replace(services.trips, planner=planner))


def metrics_route(database: Database) -> Route:
    async def scrape(_: Request) -> Response:
        CONNECTIONS.set(connections_in_use(database))
        for service, state in service_states().items():
            DOWN.labels(service).set(state == "down")
        return Response(generate_latest(_ThisWorker()), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return Route("/metrics", scrape)


class _ThisWorker(Collector):
    """Workers share a port. Without a label of its own, one's count would read as a reset of another's."""

    def collect(self) -> Iterator[Metric]:
        worker = {"worker": str(os.getpid())}
        for metric in (*REGISTRY.collect(), _query_cache()):
            samples = (sample for sample in metric.samples if not sample.name.endswith("_created"))
            metric.samples = [sample._replace(labels=sample.labels | worker) for sample in samples]
            yield metric


def _query_cache() -> Metric:
    metric = Metric("lotrinh_query_cache_lookups", "Query texts, by whether they had been checked before.", "counter")
    for found, count in zip(("memory", "nowhere"), cache_counts(), strict=True):
        metric.add_sample(f"{metric.name}_total", {"found": found}, count)
    return metric
