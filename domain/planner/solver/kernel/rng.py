"""Random numbers that depend only on the seed, whatever thread draws them."""

import numpy as np

from domain.planner.solver.kernel.jit import Array, inlined

# Unsigned, because the compiler may assume that a signed product never overflows.
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


@inlined
def uniform(run: Array) -> float:
    """Above 0 and below 1."""
    run.random = run.random * _MULTIPLIER + _INCREMENT
    return (float(np.uint32(run.random >> np.uint64(32))) + 0.5) * 2.0**-32


@inlined
def below(run: Array, bound: int) -> int:
    return int(uniform(run) * bound)
