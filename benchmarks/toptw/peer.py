"""PyVRP, an open routing solver that takes these cases as they are."""

from importlib import import_module
from typing import Any

import numpy as np

from benchmarks.race import Run
from benchmarks.toptw.instance import Instance

PRIZE_SCALE = 100_000  # the best of four scales, on eight of the cases


def search(instance: Instance, tours: int, run: Run) -> None:
    pyvrp = import_module("pyvrp")  # not among the project's dependencies
    depot, *points = instance.points
    clients = [
        pyvrp.Client(
            number,
            service_duration=point.duration,
            tw_early=point.opens,
            tw_late=point.closes,
            prize=point.score * PRIZE_SCALE,
            required=False,
        )
        for number, point in enumerate(points, 1)
    ]
    travel = instance.travel.astype(np.int64)
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(point.x, point.y) for point in instance.points],
        clients=clients,
        depots=[pyvrp.Depot(0)],
        vehicle_types=[pyvrp.VehicleType(tours, tw_early=depot.opens, tw_late=depot.closes)],
        distance_matrices=[travel],
        duration_matrices=[travel],
    )

    def offer(best: Any) -> None:
        routes = (route for route in best.routes() if route.is_feasible())
        run.offer([[stop.idx + 1 for stop in route if stop.is_client()] for route in routes])

    callbacks = pyvrp.IteratedLocalSearchCallbacks()
    callbacks.on_start, callbacks.on_best = lambda search: offer(search.initial_solution), offer
    parameters = pyvrp.SolveParams(ils=pyvrp.IteratedLocalSearchParams(callbacks=callbacks))
    pyvrp.solve(data, lambda _cost: run.is_over(), seed=1, collect_stats=False, params=parameters)
