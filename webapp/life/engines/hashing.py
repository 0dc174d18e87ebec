"""Helpers for open-addressed hash tables of row numbers, in which 0 marks a free slot."""

import numpy as np
from numpy.typing import NDArray

from .compiler import inline

Numbers = NDArray[np.uint32]

# 2**64 divided by the golden ratio: multiplying by it spreads similar words far apart.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def empty_slots(entries: int) -> Numbers:
    """Return a table, a power of two in size, that this many entries fill at most halfway."""
    return np.zeros(1 << (2 * entries - 1).bit_length(), np.uint32)


@inline
def mix(digest: np.uint64, first: int | np.uint32, second: int | np.uint32) -> np.uint64:
    """Mix two 32-bit numbers into a 64-bit hash."""
    stirred = (digest ^ np.uint64(first) ^ (np.uint64(second) << _HALF)) * _GOLDEN
    return stirred ^ (stirred >> _HALF)


@inline
def first_slot(slots: np.ndarray, digest: np.uint64) -> np.uint64:
    return (digest >> _HALF) & np.uint64(len(slots) - 1)


@inline
def next_slot(slots: Numbers, slot: np.uint64) -> np.uint64:
    return (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
