"""How kernels are compiled and cached."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler import Flags

from .cache import CACHE_FOLDER

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# Kernels allocate nothing, so counting references to their arrays is pure cost: two to four
# times HashLife's whole work. The switch is private to Numba; without it they are just slower.
if hasattr(Flags, "nrt") and hasattr(numba.core.cpu.CPUTargetOptions, "_nrt"):
    _OPTIONS["_nrt"] = False


def inline(function: Function) -> Function:
    """A helper that becomes part of the kernels that call it."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


def kernel(function: Function) -> Function:
    """A function that is compiled once, kept on disk and run without the GIL."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder is writable
        return cast(Function, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual
