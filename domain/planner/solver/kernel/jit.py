"""How the kernel is compiled, and how its machine code is cached."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Array = Any
Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates, so the reference counting that would dominate small calls is turned off.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a function that only the kernel calls."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """For a small or hot one: a call passes every array of `p` and `s` word by word."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def pasted(function: Function) -> Function:
    """For one that mostly calls large ones. Compiled apart, it would have them all optimised once more."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """For one that Python calls. Numba watches only its own file, so its cache is named after the whole kernel."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    function.__qualname__ += f"_{zlib.crc32(sources):x}"
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
