"""`/metrics`, for Prometheus. Each worker counts under its own PID, and the one that is scraped asks the rest."""

import asyncio
import os
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hmac import compare_digest
from itertools import chain

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, Gauge, Histogram, Metric, generate_latest
from prometheus_client.registry import Collector
from pydantic import SecretStr
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from adapters.outside.watch import service_states
from db.connection import connections_in_use
from db.database import Database
from domain.itinerary.plan import StepTiming
from domain.planner.planner import Planner
from lotrinh.settings import Settings
from lotrinh.web.mailboxes import Mailbox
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


def metrics_routes(settings: Settings, database: Database, mailbox: Mailbox | None) -> list[Route]:
    async def scrape(request: Request) -> Response:
        if not _may_scrape(request, settings.metrics_token):
            return PlainTextResponse(
                "Send LOTRINH_METRICS_TOKEN as a bearer token.", 401, {"WWW-Authenticate": "Bearer"}
            )
        others = await mailbox.ask_others() if mailbox else []
        workers = _Workers([snapshot(database), *others])
        return Response(await asyncio.to_thread(generate_latest, workers), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return [Route("/metrics", scrape)] if settings.metrics else []


def snapshot(database: Database) -> bytes:
    """This worker's series. Pickled, since it passes only between our own processes."""
    CONNECTIONS.set(connections_in_use(database))
    for service, state in service_states().items():
        DOWN.labels(service).set(state == "down")
    metrics, worker = [*REGISTRY.collect(), _query_cache()], {"worker": str(os.getpid())}
    for metric in metrics:
        samples = (sample for sample in metric.samples if not sample.name.endswith("_created"))
        metric.samples = [sample._replace(labels=sample.labels | worker) for sample in samples]
    return pickle.dumps(metrics)


def _may_scrape(request: Request, token: SecretStr | None) -> bool:
    if token is None:
        return True
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and compare_digest(given.encode("latin-1"), token.get_secret_value().encode())


class _Workers(Collector):
    """Series are not summed: a sum would fall when a worker ends, and that would read as a reset."""

    def __init__(self, snapshots: Sequence[bytes]) -> None:
        self._snapshots = snapshots

    def collect(self) -> Iterable[Metric]:
        families: dict[str, Metric] = {}
        for metric in chain.from_iterable(map(pickle.loads, self._snapshots)):
            if families.setdefault(metric.name, metric) is not metric:
                families[metric.name].samples += metric.samples
        return families.values()


def _query_cache() -> Metric:
    metric = Metric("lotrinh_query_cache_lookups", "Query texts, by whether they had been checked before.", "counter")
    for found, count in zip(("memory", "nowhere"), cache_counts(), strict=True):
        metric.add_sample(f"{metric.name}_total", {"found": found}, count)
    return metric
