"""Running one soup after another until it settles, on one plane and without leaving the kernel.

A rhythm in the population is the hint; `heaps` gives the proof.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .... import budget
from ...cells.leaves import SIDE, Bitmap, Integers, Words, pack
from ...rules import Rule
from ..bitwise.decision_diagrams import BitCode, bit_code
from ..bitwise.tiled import OVERFLOW, PARITY, TILES, Plane, fill, run_slice, top
from ..compiler import inline, kernel
from ..engine import SLICE
from ..simd import bit_count
from .clusters import (
    RESTLESS,
    SETTLED,
    Heaps,
    Trace,
    begin_trace,
    extend_trace,
    has_room,
    take_apart,
)

# In place of a lifespan.
EXPLODED, GROWING, UNSETTLED = -1, -2, -3

STRIDE = 12  # generations between two counts of the population; the common periods divide it
LONGEST_TRACE = 256  # strides
MOST_GENERATIONS = 100_000
MOST_POPULATION = 30_000

_MOST_WORK = 100 * SLICE
_TILES = 1 << 15
_COMMON_RHYTHM = 5  # strides; longer ones are seldom looked for
_LIFESPAN, _HEAPS = range(2)


class Ashes(NamedTuple):
    """Some soups in a row. Its arrays are good until the next is asked for."""

    lifespans: Integers  # to within a stride
    ends: Integers  # how many of the heaps belong to the soups up to each
    heaps: Heaps


class _Hearth(NamedTuple):
    trace: Trace
    place: Integers  # of the soup's tile
    counts: Integers  # [tile] -> its population, when it was last counted
    populations: Integers  # [stride]


def burn(
    bitmaps: Bitmap, rule: Rule, turns: Sequence[Sequence[int]]
) -> Iterator[tuple[int, Ashes]]:
    """The ashes of a few soups at a time, and which of ``bitmaps[soup, y, x]`` is their first.

    A soup must fit a tile, and the first turn must be the identity.
    """
    margins = [((SIDE - side) // 2, (SIDE - side + 1) // 2) for side in bitmaps.shape[1:]]
    soups = pack(np.pad(bitmaps, [(0, 0), *margins]))
    plane, heaps = Plane.with_room(_TILES), Heaps.under(np.array(turns, np.int64))
    populations = np.empty(MOST_GENERATIONS // STRIDE + LONGEST_TRACE + 2, np.int64)
    place, counts = np.zeros((1, 2), np.int64), np.zeros(_TILES, np.int64)
    hearth = _Hearth(Trace.of(plane), place, counts, populations)
    code, results = bit_code(rule), np.empty((len(soups), 2), np.int64)
    first = 0
    while first < len(soups):
        budget.tick()
        done = _burn(plane, hearth, soups[first:], heaps, results, code)
        yield first, Ashes(results[:done, _LIFESPAN], results[:done, _HEAPS], heaps)
        first += done


@kernel
def _burn(
    plane: Plane, hearth: _Hearth, soups: Words, heaps: Heaps, results: Integers, rule: BitCode
) -> int:
    """Returns how many soups it did in a few slices."""
    work = heaps.total[0] = 0
    for soup in range(len(soups)):
        if work > 4 * SLICE or not has_room(heaps):
            return soup
        hearth.counts[: plane.state[TILES]] = 0
        fill(plane, hearth.place, soups[soup : soup + 1])
        results[soup, _LIFESPAN], spent = _settle(plane, hearth, heaps, rule)
        results[soup, _HEAPS] = heaps.total[0]
        work += spent
    return len(soups)


@inline
def _settle(plane: Plane, hearth: _Hearth, heaps: Heaps, rule: BitCode) -> tuple[int, int]:
    """The soup's lifespan, and the work that it took."""
    populations = hearth.populations
    populations[0] = _population(plane, hearth.counts)
    now = work = next_try = failures = rhythm = traced_until = 0
    while now * STRIDE < MOST_GENERATIONS and work < _MOST_WORK:
        work += _stride(plane, hearth.trace, now < traced_until, rule)
        now += 1
        populations[now] = _population(plane, hearth.counts)
        if plane.state[OVERFLOW] or populations[now] > MOST_POPULATION:
            return EXPLODED, work
        if now == traced_until:
            verdict = take_apart(plane, hearth.trace, heaps)
            if verdict == SETTLED:
                return STRIDE * _onset(populations, now, rhythm), work
            failures += verdict == RESTLESS
            next_try = now + 2 + now // 32
        elif now > traced_until and now >= next_try:
            rhythm = _rhythm(populations, now)
            if rhythm:
                traced_until = now + _trace_length(rhythm, failures)
                begin_trace(plane, hearth.trace)
    return GROWING if 2 * populations[now] > 3 * populations[now // 2] else UNSETTLED, work


@inline
def _trace_length(rhythm: int, failures: int) -> int:
    """The population can repeat sooner than the cells do, so its multiples are tried too."""
    times = 1 if failures < 4 or failures % 2 else failures // 2 % 32 + 1
    return min(times, LONGEST_TRACE // rhythm) * rhythm


@inline
def _stride(plane: Plane, trace: Trace, is_traced: bool, rule: BitCode) -> int:
    left, work = STRIDE, 0
    while left and not plane.state[OVERFLOW]:
        done, spent = run_slice(plane, rule, 1 if is_traced else left)
        left, work = left - done, work + spent
        if is_traced:
            extend_trace(plane, trace)
    return work


@inline
def _population(plane: Plane, counts: Integers) -> int:
    """Nearly always: a tile that was empty and is asleep is not counted again."""
    total, parity = 0, plane.state[PARITY]
    for tile in range(1, plane.state[TILES]):
        if counts[tile] or plane.due[tile, parity]:
            rows, count = plane.rows[tile, parity, top(0, 0) :], 0
            for y in range(np.uint64(SIDE)):
                count += bit_count(rows[y])
            counts[tile] = count
            total += count
    return total


@inline
def _rhythm(populations: Integers, now: int) -> int:
    """The number of strides in which the population has lately been repeating, or 0."""
    longest = _COMMON_RHYTHM if now % 64 else LONGEST_TRACE
    for rhythm in range(1, min(longest, now // 3) + 1):
        if _onset(populations, now, rhythm) <= now - 3 * rhythm:
            return rhythm
    return 0


@inline
def _onset(populations: Integers, now: int, rhythm: int) -> int:
    """The stride since which the population has had that rhythm."""
    onset = now - rhythm + 1
    while onset and populations[onset - 1] == populations[onset - 1 + rhythm]:
        onset -= 1
    return onset
