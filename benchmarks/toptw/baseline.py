"""OR-Tools routing with guided local search. It is given matrices, since Python callbacks would slow it down."""

from typing import Any

import numpy as np
from ortools.constraint_solver import pywrapcp, routing_enums_pb2  # type: ignore[import-untyped]

from benchmarks.race import Run
from benchmarks.toptw.instance import Instance

PRIZE_SCALE = 1000  # this and the first solution were the best of eight settings, on eight of the cases
STALL_SECONDS = 60  # by the wall clock, for a search that finds nothing and so never looks at the run's own


def guided_local_search(manager: Any, routing: Any, run: Run) -> None:
    """Offers each vehicle's nodes, without its start and end, for every solution that it meets."""

    def nodes_of(vehicle: int) -> list[int]:
        nodes, index = [], routing.Start(vehicle)
        while not routing.IsEnd(index := routing.NextVar(index).Value()):
            nodes.append(manager.IndexToNode(index))
        return nodes

    def at_solution() -> None:
        run.offer([nodes_of(vehicle) for vehicle in range(routing.vehicles())])
        if run.is_over():
            routing.CancelSearch()

    parameters = pywrapcp.DefaultRoutingSearchParameters()
    parameters.first_solution_strategy = routing_enums_pb2.FirstSolutionStrategy.PARALLEL_CHEAPEST_INSERTION
    parameters.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    parameters.time_limit.FromSeconds(STALL_SECONDS)
    routing.AddAtSolutionCallback(at_solution)
    routing.SolveWithParameters(parameters)


def search(instance: Instance, tours: int, run: Run) -> None:
    points = instance.points
    manager = pywrapcp.RoutingIndexManager(len(points), tours, 0)
    routing = pywrapcp.RoutingModel(manager)
    times = instance.travel + np.array([[point.duration] for point in points])
    routing.SetArcCostEvaluatorOfAllVehicles(routing.RegisterTransitMatrix(instance.travel.tolist()))
    routing.AddDimension(
        routing.RegisterTransitMatrix(times.tolist()), points[0].closes, points[0].closes, False, "time"
    )
    clock = routing.GetDimensionOrDie("time")
    for number, point in enumerate(points[1:], 1):
        index = manager.NodeToIndex(number)
        clock.CumulVar(index).SetRange(point.opens, point.closes)
        routing.AddDisjunction([index], point.score * PRIZE_SCALE)
    guided_local_search(manager, routing, run)
