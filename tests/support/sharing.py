"""Work that tests would repeat is done once in each worker, keyed by all of its inputs. Nothing outlives a run.

A test of that work itself is marked `unshared`. A server or a command in a process of its own shares nothing.
"""

import hashlib
import pickle
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial, partialmethod
from io import BytesIO

import pytest
from httpx._transports import default as transports

_solutions, _readings = {}, {}
_ssl_context = cache(transports.create_ssl_context)  # each client would parse every root certificate


@pytest.fixture(autouse=True)
def shared_work(request) -> Iterator[None]:
    from adapters.documents.sandbox import SandboxedReader
    from domain.planner import solver  # not before `pytest_configure` has told Numba where its cache is

    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("unshared"):
            patch.setattr(solver, "solve", partial(_solved_once, solver.solve))
            patch.setattr(SandboxedReader, "read", partialmethod(_read_once, SandboxedReader.read))
            patch.setattr(transports, "create_ssl_context", _ssl_context)
        yield


def _solved_once(solve, problem, stop):
    """With no cap on its time, so that a busy machine gives the same plan."""
    key = _digest(problem, stop.count)
    if key not in _solutions:
        _solutions[key] = solve(problem, replace(stop, cap_seconds=float("inf")))
    return deepcopy(_solutions[key])


async def _read_once(reader, read, content, trip):
    key = _digest(content, trip, reader._seconds, reader._memory_bytes)
    if key not in _readings:
        _readings[key] = await read(reader, content, trip)
    return deepcopy(_readings[key])


def _digest(*values) -> bytes:
    pickler = pickle.Pickler(pickled := BytesIO())
    pickler.fast = True  # by value alone, whichever objects are the same one
    pickler.dump(values)
    return hashlib.sha256(pickled.getvalue()).digest()
