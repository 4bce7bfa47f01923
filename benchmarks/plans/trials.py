"""Times `recommendTrip` through the real app and its own Postgres, and keeps the problem that its solver was given."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from time import perf_counter

import httpx

from benchmarks.plans.evaluator import Merit, merit_of
from domain.planner.solver import search_and_compose
from domain.planner.solver.problem import Problem, Solution
from lotrinh.app import create_app
from lotrinh.logs import configure_logs
from lotrinh.settings import Settings
from lotrinh.web.interpreter import tune_for_serving
from lotrinh.wiring import open_services
from lotrinh.wiring.database import open_database

RECOMMEND = """
mutation ($text: String!, $start: Date!) {
  recommendTrip(input: {request: {text: $text, startDate: $start}}) {
    errors { message }
    trip { id itinerary { summary days { date stops { name startsAt endsAt } } } }
  }
}"""


@dataclass(frozen=True)
class Trial:
    seconds: float
    days: int  # 0 if no plan came back
    problem: Problem
    merit: Merit


class Bench:
    """The app's solver is `solve`, which passes each problem on to the real one and remembers the answer."""

    http: httpx.AsyncClient
    _solved: tuple[Problem, Solution] | None

    def solve(self, problem: Problem) -> Solution:
        solution = search_and_compose(problem)
        self._solved = self._solved or (problem, solution)  # under a budget, later problems depend on this answer
        return solution

    async def trial(self, text: str, start: str) -> Trial:
        self._solved = None
        started = perf_counter()
        reply = await self.http.post("/graphql", json={"query": RECOMMEND, "variables": {"text": text, "start": start}})
        return self._judged(text, reply, perf_counter() - started)

    def _judged(self, text: str, reply: httpx.Response, seconds: float) -> Trial:
        if self._solved is None:
            raise ValueError(f"'{text}' never reached the solver: {reply.text}")
        problem, solution = self._solved
        merit = merit_of(problem, solution.routes)
        if merit is None:
            raise ValueError(f"The routes for '{text}' break a rule.")
        trip = ((reply.json().get("data") or {}).get("recommendTrip") or {}).get("trip")
        return Trial(seconds, len(trip["itinerary"]["days"]) if trip else 0, problem, merit)


@asynccontextmanager
async def open_bench() -> AsyncIterator[Bench]:
    """On an embedded Postgres in a temporary folder, so that no benchmark's trip lands in a real database."""
    with tempfile.TemporaryDirectory(prefix="lotrinh-bench-") as folder:
        given = {"lotrinh_data_dir": folder, "lotrinh_public_services": False, "lotrinh_rate_limit": False}
        given |= {"lotrinh_search_models": False, "log_level": "WARNING"}  # else guides are embedded meanwhile
        settings, bench = Settings.model_validate({"database_url": None, **given}), Bench()
        configure_logs(settings)
        async with open_database(settings) as database, open_services(settings, database) as services:
            planner = replace(services.planner, solver=bench.solve)
            await planner.warm()
            app = create_app(settings, database, replace(services, planner=planner))
            tune_for_serving()
            async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as bench.http:
                yield bench
